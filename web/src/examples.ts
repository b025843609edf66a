// Grids to try, each showing one thing that the page can do.

import type { Flags, Work } from "./work";

const rows = (packed: string): string =>
  `${packed
    .split(" ")
    .map((row) => [...row].join(" "))
    .join("\n")}\n`;
const example = (input: string, flags: Flags, map = ""): Work => ({ input, flags, map });

export const FIRST: Work = example(
  rows("268791354 791354268 354268791 687913542 913542687 542867913 879135426 135426879 426879135"),
  { sudoku: "" },
);

export const EXAMPLES: [string, Work][] = [
  ["A Sudoku with a slip", FIRST],
  [
    "A puzzle",
    example(
      rows(
        "79...4... .5.....91 ..8...3.. .13.426.. ..2...9.. ...91.... 1......7. ........5 .79...42.",
      ),
      { sudoku: "", partial: "", unique: "" },
    ),
  ],
  ["A Latin square", example("[[1, 2, 3],\n [2, 3, 1],\n [3, 1, 2]]\n", {})],
  [
    "A jigsaw",
    example(
      rows("12345 41523 54231 23154 35412"),
      { "regions-file": "-" },
      "aaabb\naccbb\naccdb\necddd\neeeed\n",
    ),
  ],
  [
    "A study's plan",
    example("Subject,Day 1,Day 2,Day 3\n1,A,B,C\n2,B,C,A\n3,C,A,B\n4,C,B,A\n5,A,C,B\n6,B,A,C\n", {
      rectangle: "",
      symbols: "any",
      require: "balanced",
    }),
  ],
  [
    "A chat reply",
    example(
      "Sure! The first row lacks 2 and 1,\nso the solution is:\n\n" +
        "**Row 1:** 4 2 1 3\n**Row 2:** 1 3 4 2\n**Row 3:** 2 1 3 4\n**Row 4:** 3 4 1 2\n\nI hope that helps.\n",
      { sudoku: "", extract: "" },
    ),
  ],
];
