import assert from "node:assert/strict";
import { test } from "node:test";
import {
  checkBatch,
  countSolutions,
  explain,
  findRepeats,
  isValid,
  score,
  solutions,
  solve,
} from "gridcheck";

const GOOD = "4213134221343421";
const BAD = "4213134221343412";
const PUZZLE = "4..3.34..13.3...";
const sudoku = true;

const flat = (text) => Array.from(text, (letter) => (letter === "." ? 0 : Number(letter)));
const nested = (text) => text.match(/.{4}/g).map(flat);
const FORMS = {
  string: (text) => text,
  rows: (text) => text.match(/.{4}/g),
  nested,
  flat,
  bytes: (text) => Uint8Array.from(flat(text)),
  floats: (text) => Float32Array.from(flat(text)),
  bigints: (text) => BigInt64Array.from(flat(text), BigInt),
  typedRows: (text) => nested(text).map((row) => Int16Array.from(row)),
  strings: (text) => nested(text).map((row) => row.map(String)),
};

test("every form of a grid gets the same answers", () => {
  for (const [name, form] of Object.entries(FORMS)) {
    const [good, bad, givens] = [GOOD, BAD, PUZZLE].map(form);
    assert.deepEqual([isValid(good, { sudoku, givens }), isValid(bad)], [true, false], name);
    assert.deepEqual(checkBatch([good, bad], { sudoku }), [true, false], name);
    assert.deepEqual(explain(bad), explain(BAD), name);
    assert.deepEqual(solve(givens, { sudoku }), nested(GOOD), name);
    assert.deepEqual(score([good, bad], { sudoku, givens: [givens, givens] }), [1, 7 / 9], name);
  }
});

test("the quick way agrees with the textbook check on seeded near misses", () => {
  let seed = 1;
  const below = (end) => {
    seed = (seed * 48271) % 2147483647;
    return seed % end;
  };
  const holdsAll = (line) => line.every((_, at) => line.includes(at + 1));
  for (const order of [1, 2, 3, 4, 8, 9, 16, 17, 33, 70]) {
    const line = (item) => Array.from({ length: order }, (_, at) => item(at));
    const grids = Array.from({ length: 150 }, () => {
      const shift = below(order);
      const grid = line((row) => line((column) => ((row + column + shift) % order) + 1));
      const [a, b, c] = [below(order), below(order), below(order)];
      const change = below(5);
      if (change === 0) [grid[a][b], grid[a][c]] = [grid[a][c], grid[a][b]];
      if (change === 1) [grid[a][c], grid[b][c]] = [grid[b][c], grid[a][c]];
      if (change === 2) grid[a][b] = [0, order + 1, 255][c % 3];
      return grid;
    });
    const wanted = grids.map((grid) =>
      grid.every((row, at) => holdsAll(row) && holdsAll(grid.map((other) => other[at]))),
    );
    assert.deepEqual(
      grids.map((grid) => isValid(grid)),
      wanted,
    );
    assert.deepEqual(
      grids.map((grid) => explain(grid, { limit: 1 }).length === 0),
      wanted,
    );
    assert.deepEqual(checkBatch(grids), wanted);
    assert.deepEqual(checkBatch(Uint8Array.from(grids.flat(2)), { order }), wanted);
    assert.deepEqual(checkBatch(Float64Array.from(grids.flat(2)), { order }), wanted);
  }
});

test("no number is wrapped or rounded", () => {
  const odd = [257, 1.5, -255, 2 ** 32 + 1, 2 ** 53, 1 + 2 ** -52, 2n ** 64n + 1n, Infinity];
  for (const cell of [...odd, true, [1], {}, Symbol("1"), "1.5"]) {
    assert.equal(
      isValid([
        [cell, 2],
        [2, 1],
      ]),
      false,
      String(cell),
    );
    assert.deepEqual(
      checkBatch([
        [1, 2, 2, 1],
        [
          [1, 2],
          [2, cell],
        ],
      ]),
      [true, false],
    );
  }
  assert.deepEqual(checkBatch(Uint16Array.of(257, 2, 2, 1), { order: 2 }), [false]);
  const first = 2n ** 60n;
  const [one, two] = [first, first + 1n].map(String);
  assert.deepEqual(
    solve(
      [
        [first, null],
        [null, null],
      ],
      { symbols: `${first}..` },
    ),
    [
      [one, two],
      [two, one],
    ],
  );
  assert.equal(
    isValid(
      [
        ["\ud800", "b"],
        ["b", "\ud801"],
      ],
      { symbols: "any" },
    ),
    false,
  );
});

test("null, undefined, NaN and a hole are blanks", () => {
  const holes = new Array(2);
  for (const row of [[null, null], [undefined, undefined], [Number.NaN, 0], holes]) {
    assert.equal(isValid([[1, 2], row], { partial: true }), true);
    assert.deepEqual(
      explain([[1, 2], row]).map(({ rule }) => rule),
      ["blank", "blank"],
    );
  }
});

test("a violation counts from 0", () => {
  assert.deepEqual(
    explain(
      [
        [1, 1],
        [null, null],
      ],
      { partial: true },
    ),
    [
      {
        rule: "duplicate",
        unit: "row",
        number: 0,
        symbol: "1",
        cells: [
          [0, 0],
          [0, 1],
        ],
        message: "row 0 repeats 1 in columns 0 and 1; 2 is missing",
      },
    ],
  );
});

test("a malformed item spoils only itself", () => {
  const items = [GOOD, null, 7, "no", [[1, 2], [1]], [], {}, new Array(2 ** 30), GOOD];
  assert.deepEqual(
    checkBatch(items),
    items.map((item) => item === GOOD),
  );
  assert.deepEqual(
    countSolutions(items),
    items.map((item) => (item === GOOD ? 1 : -2)),
  );
  assert.deepEqual(checkBatch([]), []);
});

test("each answer must keep its own puzzle", () => {
  const other = "2..3.34..13.3...";
  for (const form of [String, nested]) {
    const givens = [PUZZLE, other].map(form);
    assert.deepEqual(checkBatch([GOOD, GOOD].map(form), { givens }), [true, false]);
  }
  const [grids, givens] = [GOOD + GOOD, PUZZLE + other].map(FORMS.bytes);
  assert.deepEqual(checkBatch(grids, { givens, order: 4 }), [true, false]);
});

test("regions are one map for all, or one for each", () => {
  const grid = [
    [1, 2, 3],
    [3, 1, 2],
    [2, 3, 1],
  ];
  const [fits, clashes] = [
    ["aab", "abb", "ccc"],
    ["aab", "cab", "ccb"],
  ];
  assert.deepEqual(
    [fits, clashes].map((regions) => isValid(grid, { regions })),
    [true, false],
  );
  assert.deepEqual(checkBatch([grid, grid], { regions: clashes }), [false, false]);
  assert.deepEqual(checkBatch([grid, grid], { regions: [fits, clashes] }), [true, false]);
  assert.deepEqual(checkBatch([grid], { regions: [fits.join("")] }), [true]);
  assert.throws(() => checkBatch([grid], { regions: "aaaa" }), RangeError);
});

test("searches count, and say when they are undecided", (context) => {
  const empty = ".".repeat(16);
  assert.deepEqual(countSolutions([PUZZLE, empty, BAD], { sudoku }), [1, 2, 0]);
  assert.equal(solve(empty), null);
  assert.equal(explain(empty, { unique: true })[0].solutions.length, 2);
  const short = { unique: true, maxSteps: 1 };
  assert.deepEqual(countSolutions([empty], short), [-1]);
  assert.throws(() => isValid(empty, short), /undecided.*maxSteps/);
  const warn = context.mock.method(console, "warn", () => {});
  assert.deepEqual(checkBatch([empty], short), [false]);
  assert.equal(warn.mock.callCount(), 1);
});

test("replies and chats are scored", () => {
  const options = { sudoku, extract: true, givens: `Solve ${PUZZLE} please` };
  assert.equal(score(`<think>${BAD}</think><answer>${GOOD}</answer>`, options), 1);
  const thought = { type: "thinking", text: GOOD };
  const chat = (...content) => [
    { role: "user", content: GOOD },
    { role: "assistant", content },
  ];
  const replies = [chat({ type: "text", text: GOOD }), chat(thought), null];
  const givens = replies.map(() => [{ role: "user", content: options.givens }]);
  assert.deepEqual(score(replies, { ...options, givens }), [1, 0, 0]);
  assert.throws(() => score(GOOD, { ...options, givens: "no puzzle" }), /item 0/);
});

test("a wrong call throws, and names its cause", () => {
  for (const [call, type, cause] of [
    [() => isValid(GOOD, { sodoku: true }), TypeError, /sodoku/],
    [() => isValid(GOOD, { max_steps: 5 }), TypeError, /max_steps/],
    [() => isValid(GOOD, { limit: 5 }), TypeError, /limit/],
    [() => isValid(GOOD, { sudoku: () => true }), TypeError, /sudoku/],
    [() => isValid(GOOD, { order: Number.NaN }), TypeError, /order/],
    [() => isValid(GOOD, { require: "knight" }), TypeError, /anti-knight/],
    [() => isValid(GOOD, true), TypeError, /object/],
    [() => solve(PUZZLE, { givens: PUZZLE }), TypeError, /givens/],
    [() => checkBatch(GOOD), TypeError, /array/],
    [
      () => isValid(GOOD, { sudoku, rectangle: true }),
      RangeError,
      /rectangle cannot go with sudoku/,
    ],
    [
      () =>
        isValid(
          [
            [1, 2],
            [2, 1],
          ],
          { sudoku },
        ),
      RangeError,
      /order 2/,
    ],
    [() => checkBatch([GOOD], { givens: [] }), RangeError, /0 puzzles/],
    [() => checkBatch(new Uint8Array(8)), RangeError, /order/],
    [() => checkBatch(new Uint8Array(7), { order: 2 }), RangeError, /7 cells/],
    [() => countSolutions([GOOD], { clues: "sum 3 r1c1 r99c9" }), RangeError, /r99c9/],
    [() => solve(".........", { clues: "sum 3 r1c1 r9c9" }), RangeError, /r9c9/],
    [() => explain(BAD, { limit: 0 }), TypeError, /limit/],
    [() => explain(BAD, { limit: "2" }), TypeError, /limit/],
    [() => isValid(GOOD, new Map([["sudoku", true]])), TypeError, /must be an object/],
  ]) {
    assert.throws(call, (error) => error instanceof type && cause.test(error.message), `${call}`);
  }
  assert.equal(isValid(GOOD, { sudoku, box: undefined, givens: null }), true);
});

test("no way to a verdict skips a clue", () => {
  const [holds, broken] = ["less r1c2 r1c1", "less r1c1 r1c2"];
  for (const form of Object.values(FORMS)) {
    const grid = form(GOOD);
    assert.deepEqual(
      [holds, [holds, broken]].map((clues) => isValid(grid, { clues })),
      [true, false],
    );
    assert.deepEqual(checkBatch([grid, grid], { clues: broken }), [false, false]);
    assert.deepEqual(checkBatch([grid, grid, grid], { clues: [[], [broken], "no"] }), [
      true,
      false,
      false,
    ]);
  }
  for (const missing of [null, undefined, [holds, null]]) {
    assert.deepEqual(checkBatch([GOOD, GOOD], { clues: ["", missing] }), [true, false]);
  }
  assert.equal(explain(GOOD, { clues: broken })[0].clue, broken);
  assert.deepEqual(countSolutions(["....", "...."], { clues: ["", broken] }), [2, 1]);
  assert.deepEqual(solve("....", { clues: [holds] }), [
    [2, 1],
    [1, 2],
  ]);
  assert.equal(score("2112", { givens: "....", clues: [holds, "sum 3 r1c1 r2c1"] }), 1);
  assert.throws(() => isValid(GOOD, { clues: "more r1c1" }), /more r1c1/);
  assert.equal(explain("none", { givens: PUZZLE, noSolution: "none" })[0].rule, "has-solution");
});

test("the search for 9x9 agrees with the general one", () => {
  const cell = (at) => ((Math.floor(at / 9) * 3 + Math.floor(at / 27) + at) % 9) + 1;
  const puzzles = Array.from({ length: 200 }, (_, seed) =>
    Array.from({ length: 81 }, (_, at) => {
      if (at === 80 && seed % 3 === 0) return (seed % 9) + 1;
      return (at * at * (seed + 3) + at * 7 + seed) % 101 < 25 + (seed % 40) ? cell(at) : 0;
    }),
  );
  // The boxes as regions make the same puzzle, which then takes the search for any rules.
  const box = (_, at) => Math.floor(at / 27) * 3 + Math.floor((at % 9) / 3);
  const counts = countSolutions(puzzles, { sudoku });
  assert.deepEqual(counts, countSolutions(puzzles, { regions: Array.from({ length: 81 }, box) }));
  assert.deepEqual(new Set(counts), new Set([0, 1, 2]));
});

test("a reply may be a chat or blocks of any library, and no other object", () => {
  const [right, givens] = ["4213134221343421", ["Solve 4..3.34..13.3..."]];
  const scoreOf = (reply, more) => score([reply], { givens, extract: true, ...more })[0];
  class AiMessage {
    content = right;
    get type() {
      return "ai";
    }
  }
  const blocks = [right.slice(0, 7), right.slice(7)].map((text) => ({ type: "text", text }));
  for (const reply of [[{ from: "gpt", value: right }], blocks, [new AiMessage()]]) {
    assert.equal(scoreOf(reply), 1);
  }
  assert.equal(scoreOf([{ type: "tool", content: right }]), 0);
  assert.equal(scoreOf(right, { answerAfter: "</think>" }), 0);
  for (const reply of [{}, [{}], { choices: [] }]) {
    assert.throws(() => scoreOf(reply), TypeError);
  }
  assert.throws(() => score([right], { clues: "less r1c2 r1c1" }), RangeError);
});

test("solutions are counted and listed up to a limit, and a misread puzzle is not said to have none", () => {
  const [empty, dashes] = [".".repeat(16), PUZZLE.replaceAll(".", "-")];
  assert.deepEqual(countSolutions([empty, dashes, BAD, "1"], { limit: 1000 }), [576, -2, 0, -2]);
  assert.deepEqual(countSolutions([empty], { sudoku, limit: 100 }), [100]);
  const found = solutions(empty, 300, { sudoku });
  assert.equal(new Set(found.map(String)).size, 288);
  assert.ok(found.every((rows) => isValid(rows, { sudoku })));
  assert.throws(() => solve(dashes), RangeError);
  assert.throws(() => solutions(dashes, 2), /blank/);
  assert.throws(() => solutions(empty, 0), TypeError);
  assert.deepEqual(solve(dashes, { sudoku, blank: "-" }), nested(GOOD));
});

test("an array that throws spoils only its own item, however often", () => {
  const { proxy: revoked, revoke } = Proxy.revocable([], {});
  revoke();
  const detached = new Uint8Array(16);
  structuredClone(detached.buffer, { transfer: [detached.buffer] });
  const throwing = (list) => Object.defineProperty(list, 1, { get: () => assert.fail() });
  for (let round = 0; round < 500; round++) {
    const verdicts = checkBatch([GOOD, revoked, detached, throwing(flat(GOOD))]);
    assert.deepEqual(verdicts, [true, false, false, false]);
    assert.deepEqual(checkBatch(throwing([GOOD, GOOD])), [true, false]);
    assert.deepEqual(checkBatch([GOOD, GOOD], { clues: throwing(["", ""]) }), [true, false]);
  }
  const said = { role: "assistant", content: GOOD };
  const lastThrows = Object.defineProperty({}, "role", { get: () => assert.fail() });
  const chats = [[said, said], throwing([said, said]), [said, lastThrows]];
  assert.deepEqual(checkBatch(chats, { extract: true }), [true, false, false]);
  assert.match(explain(detached)[0].message, /detached/);
  assert(isValid(nested(GOOD)));
});

test("one flat grid is no batch", () => {
  for (const cells of [flat(PUZZLE), [...PUZZLE], [1n, null, undefined, Number.NaN]]) {
    for (const call of [countSolutions, checkBatch, findRepeats]) {
      assert.throws(() => call(cells), { name: "TypeError", message: /one flat grid/ });
    }
    const answers = cells.map(() => GOOD);
    assert.throws(() => score(answers, { givens: cells }), /givens is one flat grid/);
  }
  const others = [
    [[..."AAAA"], { symbols: "any" }],
    [["up", "down", "down", "up"], { symbols: ["up", "down"] }],
    [[1, 255, 255, 1], { blank: 255 }],
    [[100, 101, 101, 100], { symbols: 100 }],
  ];
  for (const [cells, options] of others) {
    assert.throws(() => checkBatch(cells, options), /one flat grid/);
  }
  assert.deepEqual(checkBatch([null, "", null, null]), [false, false, false, false]);
  assert.deepEqual(score([..."230."], { givens: new Array(4).fill(PUZZLE) }), [0, 0, 0, 0]);
});
