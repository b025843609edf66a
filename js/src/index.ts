// Exact, fast checks of Latin squares and Sudoku grids. docs/javascript.md is the manual.

import { asLimit, items, mostViolations } from "./arguments.js";
import { checkBytes, isValidBytes } from "./bytes.js";
import type { Judge, SymbolRows, Violation } from "./generated/gridcheck_wasm.js";
import { judgeFor } from "./judges.js";
import type {
  Batch,
  BatchOptions,
  CountOptions,
  ExplainOptions,
  Item,
  NumberSymbols,
  Options,
  PuzzleOptions,
  RepeatOptions,
} from "./types.js";

export type { Kind, Rules, SymbolRows, Violation } from "./generated/gridcheck_wasm.js";
export type * from "./types.js";

const FOR_GRID = ["givens"];
const FOR_BATCH = ["givens", "threads"];
const FOR_REPEATS = ["among", "amongRegions", "amongClues", "upTo", "threads"];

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
  return JSON.parse(judge.explain(grid, options.givens, options, mostViolations(options.limit)));
}

/** A verdict for each grid. A malformed one is false, and so is one whose search is undecided. */
export function checkBatch(grids: Batch, options: BatchOptions = {}): boolean[] {
  const judge = judgeFor(options, FOR_BATCH);
  const givens = options.givens ?? undefined;
  const verdicts = checkBytes(judge, grids, givens);
  if (verdicts) return verdicts;
  const tallies = judge.tallies(items(grids, judge.order), puzzlesOf(judge, givens), options);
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
  const limit = asLimit(options.limit ?? 2);
  return Array.from(judge.counts(items(puzzles, judge.order), options, limit));
}

/** Up to `limit` solutions. Throws a RangeError if the puzzle cannot be read, or is undecided. */
export function solutions(
  puzzle: Item,
  limit: number,
  options?: PuzzleOptions & NumberSymbols,
): number[][][];
export function solutions(puzzle: Item, limit: number, options?: PuzzleOptions): SymbolRows[];
export function solutions(puzzle: Item, limit: number, options: PuzzleOptions = {}): SymbolRows[] {
  return JSON.parse(judgeFor(options, [], "search").solutions(puzzle, options, asLimit(limit)));
}

/** The rows of a puzzle's solution if it has exactly one. Throws as `solutions` does. */
export function solve(puzzle: Item, options?: PuzzleOptions & NumberSymbols): number[][] | null;
export function solve(puzzle: Item, options?: PuzzleOptions): SymbolRows | null;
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
  const givens = puzzlesOf(judge, (options as BatchOptions).givens);
  return Array.from(judge.scores(items(answers, judge.order), givens, options));
}

/**
 * For each grid, the index of the first same grid in `among`, or else -1. Without `among`, it is
 * that of the first earlier grid that is the same. Blanks are allowed, and no rule is checked.
 *
 * Throws a RangeError for a malformed grid, and for one that spends `maxSteps`.
 */
export function findRepeats(grids: Batch, options: RepeatOptions = {}): number[] {
  const judge = judgeFor(options, FOR_REPEATS);
  const upTo = options.upTo ?? "symmetry";
  if (typeof upTo !== "string") throw new TypeError('upTo must be a string, such as "isotopy"');
  const among = options.among == null ? undefined : items(options.among, judge.order, "among");
  const parts = { regions: options.amongRegions, clues: options.amongClues };
  return Array.from(judge.repeats(upTo, items(grids, judge.order), options, among, parts));
}

function puzzlesOf(judge: Judge, givens: Batch | undefined): unknown[] | undefined {
  return givens == null ? undefined : items(givens, judge.order, "givens");
}
