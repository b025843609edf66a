import assert from "node:assert/strict";
import { test } from "node:test";
import { findRepeats } from "gridcheck";

const sudoku = true;
const [PUZZLE, RENAMED, OTHER] = ["4..3.34..13.3...", "1..3.31..43.3...", "12.............."];
const ROWS_SWAPPED = ".34.4..3.13.3...";

test("each grid gets the first same one before it, or in among", () => {
  const grids = [OTHER, PUZZLE, RENAMED, ROWS_SWAPPED];
  assert.deepEqual(findRepeats(grids, { sudoku }), [-1, -1, 1, 1]);
  assert.deepEqual(findRepeats(grids, { sudoku, upTo: "symbols" }), [-1, -1, 1, -1]);
  assert.deepEqual(findRepeats(grids, { sudoku, among: [RENAMED, PUZZLE] }), [-1, 0, 0, 0]);
  assert.deepEqual(findRepeats(grids, { among: [] }), [-1, -1, -1, -1]);
  assert.deepEqual(findRepeats([]), []);
});

test("a batch may be one typed array, and longer than a piece", () => {
  const cells = Uint8Array.from({ length: 4 * 1000 }, (_, at) => (at === 3996 ? 1 : 0));
  assert.deepEqual(findRepeats(cells, { order: 2 }), [-1, ...Array(998).fill(0), -1]);
});

test("clues and regions move with their grids", () => {
  const grids = Array(3).fill("1...............");
  const among = grids.slice(2);
  const clues = ["less r1c2 r1c3", "less r2c1 r3c1", "less r1c3 r2c3"];
  assert.deepEqual(findRepeats(grids, { clues }), [-1, 0, -1]);
  assert.deepEqual(findRepeats(grids, { among, clues: clues[0] }), [0, 0, 0]);
  assert.deepEqual(findRepeats(grids, { among, clues, amongClues: [clues[2]] }), [-1, -1, 0]);
  assert.throws(() => findRepeats(grids, { among, clues }), /amongClues/);
  const regions = ["aabbaabcddbcddcc", "xxzzxxzzyyywywww", "aaaabbbbccccdddd"];
  assert.deepEqual(findRepeats(grids, { among, regions, amongRegions: regions[0] }), [0, 0, -1]);
});

test("a malformed grid or a wrong call throws", () => {
  const fails = (name, message, grids, options) =>
    assert.throws(() => findRepeats(grids, options), { name, message });
  fails("RangeError", /grids\[1\]/, [PUZZLE, "I give up"]);
  fails("RangeError", /among\[0\]/, [PUZZLE], { among: [null] });
  fails("RangeError", /maxSteps/, [PUZZLE], { maxSteps: 5 });
  fails("RangeError", /upTo: "paratopy"/, [PUZZLE], { sudoku, upTo: "paratopy" });
  fails("TypeError", /the levels are/, [PUZZLE], { upTo: "rotation" });
  fails("TypeError", /upTo/, [PUZZLE], { upTo: 3 });
  fails("TypeError", /array/, PUZZLE);
});
