// How each kind of clue is drawn. The type comes from the library, so no kind can be left out.

import type { ClueKind } from "gridcheck/unstable";

interface Look {
  shape: "outline" | "line" | "groups" | "marks" | "slash";
  /** What follows the numbers in its label. */
  suffix?: string;
  /** Whether it is a cage of a KenKen. On two neighbours, it may be a dot instead. */
  isOperator?: true;
  /** Whether its number stands outside the grid, if its cells run in from the edge. */
  isOutside?: true;
}

export const LOOKS: Record<ClueKind, Look> = {
  cage: { shape: "outline" },
  sum: { shape: "outline", suffix: "+", isOperator: true },
  product: { shape: "outline", suffix: "×", isOperator: true },
  difference: { shape: "outline", suffix: "−", isOperator: true },
  quotient: { shape: "outline", suffix: "÷", isOperator: true },
  less: { shape: "line" },
  skyscraper: { shape: "line", isOutside: true },
  arrow: { shape: "line" },
  renban: { shape: "line" },
  whisper: { shape: "line" },
  distinct: { shape: "outline" },
  among: { shape: "marks" },
  equal: { shape: "groups", suffix: "=" },
  sandwich: { shape: "line", isOutside: true },
  xsum: { shape: "line", isOutside: true },
  between: { shape: "line" },
  contains: { shape: "outline", suffix: " in" },
  modular: { shape: "line" },
  not: { shape: "slash", suffix: "not" },
  or: { shape: "outline", suffix: "or" },
};
