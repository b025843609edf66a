// Exact, fast checks of Latin squares and Sudoku grids. docs/javascript.md is the manual.

import { countGrids, items } from "./batches.js";
import { checkBytes, isValidBytes } from "./bytes.js";
import type { SymbolRows, Violation } from "./generated/gridcheck_wasm.js";
import { judgeFor } from "./judges.js";
import type {
  Batch,
  BatchOptions,
  CountOptions,
  ExplainOptions,
  Item,
  Options,
  PuzzleOptions,
  RepeatOptions,
} from "./types.js";

export type { Kind, Rules, SymbolRows, Violation } from "./generated/gridcheck_wasm.js";
export type * from "./types.js";

const FOR_GRID = ["givens"];
const FOR_BATCH = ["givens", "threads"];
const FOR_REPEATS = ["among", "amongRegions", "amongClues", "upTo", "threads"];
const NO_LIMIT = 2 ** 32 - 1;

/**
 * Whether one grid obeys the rules, and keeps the `givens` of its puzzle. With no option it must
 * be a Latin square of the numbers 1 to N. A ragged or malformed grid is false.
 *
 * Throws a TypeError or a RangeError for a wrong call, and a RangeError if a search is undecided.
 */
export function isValid(grid: Item, options: Options = {}): boolean {
  const judge = judgeFor(options, FOR_GRID);
  const { givens } = options;
  const verdict = givens == null ? isValidBytes(judge, grid) : undefined;
  return verdict ?? judge.explain(grid, givens, options, 1) === "[]";
}

/** Why one grid is invalid. Positions count from 0. It is empty exactly when `isValid` is true. */
export function explain(grid: Item, options: ExplainOptions = {}): Violation[] {
  const judge = judgeFor(options, [...FOR_GRID, "limit"]);
  const limit = Math.min(asLimit(options.limit ?? NO_LIMIT), NO_LIMIT);
  return JSON.parse(judge.explain(grid, options.givens, options, limit));
}

/** A verdict for each grid. A malformed one is false, and so is one whose search is undecided. */
export function checkBatch(grids: Batch, options: BatchOptions = {}): boolean[] {
  const judge = judgeFor(options, FOR_BATCH);
  const givens = options.givens ?? undefined;
  const verdicts = checkBytes(judge, grids, givens, countGrids(judge, grids, givens));
  if (verdicts) return verdicts;
  const tallies = judge.tallies(items(judge, grids), givens && items(judge, givens), options);
  const undecided = tallies.filter((tally) => tally < 0).length;
  if (undecided > 0) {
    console.warn(
      `gridcheck: ${undecided} puzzle(s) are undecided and count as false; raise maxSteps`,
    );
  }
  return Array.from(tallies, (tally) => tally === 1);
}

/**
 * For each puzzle, the number of its solutions up to `limit`. It is -1 if the search is undecided,
 * and -2 if the puzzle cannot be read.
 */
export function countSolutions(puzzles: Batch, options: CountOptions = {}): number[] {
  const judge = judgeFor(options, ["threads", "limit"], "search");
  countGrids(judge, puzzles);
  return Array.from(judge.counts(items(judge, puzzles), options, asLimit(options.limit ?? 2)));
}

/** Up to `limit` solutions. Throws a RangeError if the puzzle cannot be read, or is undecided. */
export function solutions(puzzle: Item, limit: number, options: PuzzleOptions = {}): SymbolRows[] {
  return JSON.parse(judgeFor(options, [], "search").solutions(puzzle, options, asLimit(limit)));
}

/** The rows of a puzzle's solution if it has exactly one. Throws as `solutions` does. */
export function solve(puzzle: Item, options: PuzzleOptions = {}): SymbolRows | null {
  const [first = null, second] = solutions(puzzle, 2, options);
  return second ? null : first;
}

/**
 * A reward from 0 to 1 for each answer, or one number for one string. Only a valid answer gets 1.
 *
 * Throws a RangeError if a puzzle cannot be read. No text of an answer makes it throw.
 */
export function score(answer: string, options?: Options): number;
export function score(answers: Batch, options?: BatchOptions): number[];
export function score(
  answers: string | Batch,
  options: Options | BatchOptions = {},
): number | number[] {
  const judge = judgeFor(options, FOR_BATCH);
  if (typeof answers === "string") {
    const { givens, regions, clues } = options;
    const puzzles = givens == null ? undefined : [givens];
    return (
      judge.scores([answers], puzzles, { regions, clues: clues == null ? clues : [clues] })[0] ?? 0
    );
  }
  const givens = (options as BatchOptions).givens ?? undefined;
  countGrids(judge, answers, givens);
  return Array.from(judge.scores(items(judge, answers), givens && items(judge, givens), options));
}

/**
 * For each grid, the index of the first same grid in `among`, or else -1. Without `among`, it is
 * that of the first earlier grid that is the same. Blanks are allowed, and no rule is checked.
 *
 * Throws a RangeError for a malformed grid, and for one that spends `maxSteps`.
 */
export function findRepeats(grids: Batch, options: RepeatOptions = {}): number[] {
  const judge = judgeFor(options, FOR_REPEATS);
  const [among, upTo] = [options.among ?? undefined, options.upTo ?? "symmetry"];
  if (typeof upTo !== "string") throw new TypeError('upTo must be a string, such as "isotopy"');
  countGrids(judge, grids);
  if (among !== undefined) countGrids(judge, among);
  const others = among && items(judge, among);
  const parts = { regions: options.amongRegions, clues: options.amongClues };
  return Array.from(judge.repeats(upTo, items(judge, grids), options, others, parts));
}

function asLimit(limit: number): number {
  if (!(Number.isInteger(limit) || limit === Infinity) || limit < 1) {
    throw new TypeError("limit must be a whole number from 1");
  }
  return limit;
}
