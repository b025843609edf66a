// The project's text cases get the same verdicts from the WebAssembly build as from the command.

import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { gzipSync } from "node:zlib";
import { check, initSync, write } from "../wasm/gridcheck_web.js";
import { COMMAND_FOLDER, DIST } from "./site.js";

const read = (path) => readFileSync(new URL(path, import.meta.url));
initSync({ module: read("../wasm/gridcheck_web_bg.wasm") });

function report(flags, bytes) {
  let offset = 0;
  const input = {
    read(buffer) {
      const taken = bytes.copy(buffer, 0, offset);
      offset += taken;
      return taken;
    },
    progress() {},
  };
  return JSON.parse(check(flags, "", input));
}

test("every case", () => {
  const cases = read("../../crates/gridcheck-cli/src/tests/cases.jsonl")
    .toString()
    .trim()
    .split("\n");
  assert(cases.length > 500);
  for (const { name, args, input, encoding, gzip } of cases.map((line) => JSON.parse(line))) {
    const flags = args
      .replace(/--expect \d+/, "")
      .split(" ")
      .filter(Boolean);
    const text =
      encoding === "utf-16" ? Buffer.from(`\ufeff${input}`, "utf16le") : Buffer.from(input);
    const bytes = gzip ? gzipSync(text) : text;
    const ran = spawnSync(join(COMMAND_FOLDER, "gridcheck"), [...flags, "--output", "json"], {
      input: bytes,
    });
    const lines = ran.stdout.toString().split("\n").filter(Boolean);
    const expected = lines
      .map((line) => JSON.parse(line))
      .map((grid) => [grid.verdict, grid.violations[0]?.message]);

    const { grids, items, failure } = report(flags, bytes);
    const found = Array.from({ length: grids }, () => ["VALID", undefined]);
    for (const item of items) found[item.index - 1] = [item.verdict, item.violations[0]?.message];
    if (failure) found.push(["ERROR", undefined]);
    assert.deepEqual(found, expected, name);
  }
});

test("an edited grid is read back cell for cell", () => {
  const cells = [
    "",
    "",
    "1",
    "2",
    "3",
    "12",
    "07x",
    "a b",
    "#",
    "-",
    "--",
    "|",
    '"',
    ",",
    "Row",
    "[",
    "é",
  ];
  let seed = 1;
  const below = (limit) => {
    seed = (seed * 48271) % 2147483647;
    return seed % limit;
  };
  for (let round = 0; round < 600; round++) {
    const [order, choices] = [[1, 2, 3, 4, 9, 16][below(6)], 3 + below(cells.length - 2)];
    const usable = cells.slice(0, choices);
    const grid = Array.from({ length: order }, () =>
      Array.from({ length: order }, () => usable[below(usable.length)]),
    );
    const flags = ["--partial", ...(round % 2 ? ["--symbols", "any"] : [])];
    const puzzle = round % 3 === 0 && order > 2 ? grid : null;
    const text = write(flags, JSON.stringify({ cells: grid, puzzle }));
    const { grids, items } = report(flags, Buffer.from(text));
    assert.deepEqual([grids, items[0]?.drawing?.cells], [1, grid], text);
    assert.deepEqual(items[0].drawing.puzzle, puzzle, text);
  }
});

test("the whole page is at most 800 kB gzipped", () => {
  const files = readdirSync(DIST, { recursive: true, withFileTypes: true }).filter((entry) =>
    entry.isFile(),
  );
  const sizes = files.map(
    (file) => gzipSync(readFileSync(join(file.parentPath, file.name))).length,
  );
  assert(files.some((file) => file.name.endsWith(".wasm")));
  assert(sizes.reduce((sum, size) => sum + size) <= 800_000, String(sizes));
});
