// Times this build beside one without vectors: node js/benches/against-scalar.js OTHER/index.js
//
// `RUSTFLAGS= scripts/build-js.sh` makes that one. Copy its js/dist to target/, and build again.

import { resolve } from "node:path";
import * as vectors from "gridcheck";
import { COUNT, sudoku, time } from "./timing.js";

const scalar = await import(resolve(process.argv[2]));

// Arto Inkala's puzzle of 2012, with its symbols shifted.
const HARD = "8..........36......7..9.2...5...7.......457.....1...3...1....68..85...1..9....4..";
const shifted = (_, by) => HARD.replace(/\d/g, (digit) => ((Number(digit) + by) % 9) + 1);
const puzzles = Array.from({ length: 18 }, shifted);
const cells = Uint8Array.from(Array.from({ length: COUNT }, (_, seed) => sudoku(seed)).flat(2));

for (const [name, count, batch, options] of [
  ["checkBatch, Uint8Array", COUNT, cells, { sudoku: true, order: 9 }],
  ["checkBatch, unique", puzzles.length, puzzles, { sudoku: true, unique: true }],
]) {
  const passed = (build) => () => (build.checkBatch(batch, options).includes(false) ? 0 : count);
  const [own, peer] = [vectors, scalar].map((build) => time(passed(build), count));
  console.log(`${name}: ${own.toFixed(0)} ns, ${(peer / own).toFixed(1)} times as fast`);
}
