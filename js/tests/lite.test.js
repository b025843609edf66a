// Compares gridcheck/lite with the main module, on seeded grids, puzzles and options.

import assert from "node:assert/strict";
import { test } from "node:test";
import { inspect, isDeepStrictEqual } from "node:util";
import * as main from "gridcheck";
import * as lite from "gridcheck/lite";

const ROUNDS = Number(process.env.ROUNDS ?? 3000);

let seed = 1;
function below(end) {
  seed = (seed * 48271) % 2147483647;
  return seed % end;
}
const pick = (items) => items[below(items.length)];
const isOneIn = (count) => below(count) === 0;
const times = (length, item) => Array.from({ length }, (_, at) => item(at));

/** A Sudoku where the order has boxes, and otherwise a cyclic square. */
function solved(order, first) {
  const height = { 4: 2, 6: 2, 9: 3, 12: 3 }[order] ?? 1;
  const shift = below(order);
  const start = (row) => (row % height) * (order / height) + Math.floor(row / height) + shift;
  return times(order, (row) => times(order, (column) => ((start(row) + column) % order) + first));
}

function withBlanks(rows, blank) {
  const oneIn = pick([2, 3, 8]);
  return rows.map((row) => row.map((cell) => (isOneIn(oneIn) ? blank : cell)));
}

/** Half of the grids stay as they are. A swap breaks only rows or only columns. */
function spoiled(grid) {
  const rows = grid.map((row) => [...row]);
  const [a, b, c] = times(3, () => below(rows.length));
  const odd = [0, null, undefined, Number.NaN, -1, 1, rows.length + 1, 35, 257, 65537, 1.5, 1e21];
  const change = below(12);
  if (change === 0) [rows[a][b], rows[a][c]] = [rows[a][c], rows[a][b]];
  if (change === 1) [rows[a][c], rows[b][c]] = [rows[b][c], rows[a][c]];
  if (change === 2) [rows[a], rows[b]] = [rows[b], rows[a]];
  if (change === 3 || change === 4) rows[a][b] = pick([...odd, -Infinity, 2n, 2n ** 64n + 1n]);
  if (change === 5) pick([rows, rows[a]]).pop();
  return rows;
}

function letter(cell) {
  if (cell == null) return ".";
  return Number.isInteger(cell) && cell >= 0 && cell < 36 ? cell.toString(36) : "-";
}

function inAnyForm(rows) {
  const packedRows = rows.map((row) => row.map(letter).join(""));
  const areRows = packedRows.every((row) => row.length === rows.length && /[1-9]/.test(row[0]));
  return pick([
    rows,
    rows,
    rows.flat(),
    Float64Array.from(rows.flat(), (cell) => Number(cell ?? Number.NaN)),
    packedRows.join(""),
    packedRows.join("").toUpperCase(),
    areRows && rows.length > 2 && !packedRows.join().includes(".0") ? packedRows : rows,
  ]);
}

function regions(order) {
  const labels = times(order, (row) => times(order, () => row));
  const [a, b, c] = times(3, () => below(order));
  [labels[a][c], labels[b][c]] = [labels[b][c], labels[a][c]];
  if (isOneIn(10)) labels[a][b] = pick([order, null]);
  const letters = labels.map((row) => row.map((label) => letter(label && label + 10)));
  return pick([labels, labels.flat(), letters, letters.flat().join("")]);
}

function someOptions(order) {
  const rules = ["windows", "disjoint", "pandiagonal", "anti-knight", "Anti_King", "reduced"];
  const choices = {
    sudoku: () => true,
    partial: () => true,
    diagonals: () => true,
    box: () => pick([[2, 2], [2, 3], "3x2", "3x3"]),
    order: () => pick([order, order, 4]),
    require: () => pick([...rules, "idempotent", "group", "symmetric", ["balanced", "reduced"]]),
    regions: () => regions(isOneIn(10) ? 4 : order),
    blank: () => pick([0, -1, "-", [0, "-1"], 2, "a"]),
    symbols: () => pick([0, 0, 1, 5, -2, -20]),
  };
  const isChosen = ([name]) => isOneIn(name === "partial" ? 2 : name === "sudoku" ? 4 : 8);
  const chosen = Object.entries(choices).filter(isChosen);
  return Object.fromEntries(chosen.map(([name, choose]) => [name, choose()]));
}

/** An answer, which may have blanks, and a puzzle. */
function someGrids(order, options) {
  const solution = solved(order, options.symbols ?? 1);
  const blank = () =>
    pick([null, null, 0, ...[options.blank ?? []].flat().filter(Number.isFinite)]);
  const answer = options.partial ? withBlanks(solution, blank()) : solution;
  const puzzle = withBlanks(answer, blank());
  return [spoiled(answer), isOneIn(2) ? spoiled(puzzle) : puzzle].map(inAnyForm);
}

/** Each module has its own words for rules that contradict each other, and for a bad list of maps. */
function outcome(call) {
  try {
    return call();
  } catch ({ name, message }) {
    if (/^regions (is no grid|cannot be read)|takes for regions/.test(message)) return "bad maps";
    return / cannot go with /.test(message) ? name : `${name}: ${message}`;
  }
}

function compare(name, input, options) {
  const [found, wanted] = [lite, main].map((module) => outcome(() => module[name](input, options)));
  if (!isDeepStrictEqual(found, wanted)) {
    assert.fail(inspect({ name, input, options, found, wanted }, { depth: 5, compact: 5 }));
  }
  return wanted;
}

const ORDERS = [1, 2, 3, 4, 4, 4, 5, 6, 9, 12];

test("one grid gets the same verdict, violations and solution", () => {
  const seen = new Set();
  for (let round = 0; round < ROUNDS; round++) {
    const order = pick(ORDERS);
    const options = someOptions(order);
    const [grid, puzzle] = someGrids(order, options);
    const givens = isOneIn(3) ? puzzle : undefined;
    seen.add(compare("isValid", grid, { ...options, givens }));
    const found = compare("explain", grid, { ...options, givens, limit: pick([undefined, 2]) });
    for (const { rule } of found) seen.add(rule);
    const solution = compare("solve", puzzle, options);
    seen.add(Array.isArray(solution) ? "solved" : solution);
  }
  const rules = "shape symbol blank given duplicate reduced idempotent group symmetric balanced";
  for (const wanted of [true, false, null, "solved", ...rules.split(" ")]) {
    assert(seen.has(wanted), `no case gave ${wanted}`);
  }
});

test("a batch gets the same verdicts and counts", () => {
  const seen = new Set();
  for (let round = 0; round < ROUNDS / 3; round++) {
    const usual = pick(ORDERS.slice(1));
    const options = someOptions(usual);
    const orders = times(below(6), () => (isOneIn(8) ? pick([2, 3, 4]) : usual));
    if (options.regions && isOneIn(2)) options.regions = orders.map(regions);
    const pairs = orders.map((order) => someGrids(order, options));
    const [grids, puzzles] = [0, 1].map((side) => pairs.map((pair) => pair[side]));
    const givens = isOneIn(3) ? puzzles : undefined;
    for (const verdict of compare("checkBatch", grids, { ...options, givens })) seen.add(verdict);
    const limit = pick([undefined, 1, 5]);
    for (const count of compare("countSolutions", puzzles, { ...options, limit })) seen.add(count);
  }
  for (const wanted of [true, false, -2, 0, 1, 2, 5]) {
    assert(seen.has(wanted), `no case gave ${wanted}`);
  }
});

test("a typed array is cut into grids, and a search may be undecided", () => {
  const cells = Uint8Array.of(1, 2, 2, 1, 1, 2, 1, 2);
  assert.deepEqual(compare("checkBatch", cells, { order: 2 }), [true, false]);
  assert.match(compare("checkBatch", cells, {}), /RangeError.*give order/);
  const empty = ".".repeat(81);
  assert.deepEqual(compare("countSolutions", [empty], { maxSteps: 1 }), [-1]);
  assert.match(compare("solve", empty, { maxSteps: 1 }), /RangeError: undecided after 1 step;/);
  assert.deepEqual(compare("countSolutions", [".".repeat(16)], { limit: Infinity }), [576]);
  assert.match(compare("solve", new Uint8Array(65 * 65), {}), /RangeError.*limit of 64/);
  assert.equal(compare("isValid", new Array(2 ** 30), {}), false);
});

test("one flat grid is no batch, but a few short words are", () => {
  for (const cells of [[1, 0, 0, 0], [..."1221"], [..."1.x1"]]) {
    assert.match(compare("checkBatch", cells, { blank: "x" }), /TypeError.*one flat grid/);
  }
  assert.deepEqual(compare("checkBatch", ["no", "ok", "no", "no"], {}), new Array(4).fill(false));
});

test("packed rows that start with zeros are no padded numbers", () => {
  assert.equal(compare("isValid", ["0001", "0000", "0000", "0001"], { symbols: 0 }), false);
  assert.equal(compare("isValid", ["0001", "0002", "0002", "0001"], {}), false);
  assert.equal(compare("isValid", ["0001", "0002", "0003", "0004"], { partial: true }), true);
});

test("options may be the getters of a class", () => {
  class Settings {
    get diagonals() {
      return true;
    }
    save() {}
  }
  assert.equal(compare("isValid", "1221", new (class extends Settings {})()), false);
});

test("the limit on cells counts no rows", () => {
  const ragged = [new Uint8Array(2 ** 24 - 1).fill(1), [1]];
  assert.doesNotMatch(compare("explain", ragged, { limit: 1 })[0].message, /limit/);
  assert.match(compare("explain", [...ragged, [1]], {})[0].message, /past the limit/);
});

test("any other option or input names the main module", () => {
  const options = [{ clues: "less r1c1 r1c2" }, { unique: true }, { extract: true }, { limit: 1 }];
  const grids = [
    "12 21",
    "[[1,2],[2,1]]",
    ["1", "2", "2", "1"],
    ["1.", "2."],
    [[true]],
    [[1, 2], 2],
    {},
    null,
  ];
  const calls = [
    ...[...options, { symbols: "any" }].map((own) => () => lite.isValid("1221", own)),
    ...grids.map((grid) => () => lite.explain(grid)),
    ...grids.map((grid) => () => lite.checkBatch(["1221", grid])),
    () => lite.isValid("1221", { givens: "Solve 1..." }),
    () => lite.isValid("1221", { regions: "a a\nb b" }),
    () => lite.checkBatch(["1221"], { regions: ["a a", "b b"] }),
    () => lite.isValid([".0", "1."], { symbols: 0 }),
  ];
  for (const call of calls) {
    assert.throws(call, { name: "TypeError", message: /main module, "gridcheck"/ });
  }
});
