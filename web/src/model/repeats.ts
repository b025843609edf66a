// Which grid a repeat is the same as.

import type { Listed } from "gridcheck/unstable";

/** The source and the number of the first copy. Null if the grid is no repeat. */
export function firstCopyOf({ source, judgement }: Listed): [string, number] | null {
  const repeat = judgement.violations.find(({ rule }) => rule === "repeat");
  return repeat?.other ? [repeat.other_source ?? source, repeat.other] : null;
}
