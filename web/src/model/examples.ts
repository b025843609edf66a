// Grids to try, each showing one thing that the page can do.

import { emptyRows, type Source } from "./document";
import type { Settings } from "./settings";

const text = (own: string): Source => ({ type: "text", text: own });
const spaced = (row: string) => `${[...row].join(" ")}\n`;
const rows = (packed: string) => text(packed.split(" ").map(spaced).join(""));

/** It is locked while empty, so that what is typed counts as entries and not as givens. */
const NO_GIVENS: Source = {
  type: "board",
  cells: emptyRows(6),
  puzzle: emptyRows(6),
  labels: [[], []],
};

const KILLER = `cage 11 r1c1 r1c2 r1c3
cage 3 r1c4 r2c4
cage 14 r1c5 r1c6 r2c6
cage 14 r2c1 r2c2 r2c3 r3c1
cage 15 r2c5 r3c4 r3c5
cage 12 r3c2 r3c3 r4c2 r5c2
cage 6 r3c6 r4c5 r4c6
cage 8 r4c1 r5c1
cage 16 r4c3 r4c4 r5c3 r5c4
cage 3 r5c5 r6c5
cage 9 r5c6 r6c6
cage 8 r6c1 r6c2
cage 7 r6c3 r6c4
`;

export const EXAMPLES: [name: string, Source, Settings][] = [
  [
    "A Sudoku with a slip",
    rows(
      "268791354 791354268 354268791 687913542 913542687 542867913 879135426 135426879 426879135",
    ),
    {},
  ],
  [
    "A puzzle",
    rows(
      "79...4... .5.....91 ..8...3.. .13.426.. ..2...9.. ...91.... 1......7. ........5 .79...42.",
    ),
    { unique: true },
  ],
  ["A killer", NO_GIVENS, { kind: "sudoku", clues: KILLER, unique: true }],
  [
    "A futoshiki",
    text("_ < _   _   3\n        v\n_ > _   _   _\n\n_   4   _ > _\n^\n_   _   _   _\n"),
    {},
  ],
  ["A Latin square", text("[[1, 2, 3],\n [2, 3, 1],\n [3, 1, 2]]\n"), {}],
  [
    "A jigsaw",
    rows("12345 41523 54231 23154 35412"),
    { kind: "jigsaw", regions: "aaabb\naccbb\naccdb\necddd\neeeed\n" },
  ],
  [
    "A study's plan",
    text("Subject,Day 1,Day 2,Day 3\n1,A,B,C\n2,B,C,A\n3,C,A,B\n4,C,B,A\n5,A,C,B\n6,B,A,C\n"),
    { kind: "rectangle", require: ["balanced"] },
  ],
  [
    "A chat reply",
    text(
      "Sure! The first row lacks 2 and 1,\nso the solution is:\n\n" +
        "**Row 1:** 4 2 1 3\n**Row 2:** 1 3 4 2\n**Row 3:** 2 1 3 4\n**Row 4:** 3 4 1 2\n\n" +
        "I hope that helps.\n",
    ),
    { kind: "sudoku" },
  ],
];
