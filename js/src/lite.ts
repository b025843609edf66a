// A small module for an app that has its board in memory. docs/javascript.md is the manual.

import { asLimit, mostViolations } from "./arguments.js";
import type { Violation } from "./generated/gridcheck_wasm.js";
import { readBatch, readOne } from "./lite/calls.js";
import { count, findSolution, violations } from "./lite/judge.js";
import { withRules } from "./lite/rules.js";
import type {
  Batch,
  BatchOptions,
  CountOptions,
  ExplainOptions,
  Grid,
  Options,
  PuzzleOptions,
} from "./lite/types.js";

export type { Kind, Violation } from "./generated/gridcheck_wasm.js";
export type * from "./lite/types.js";

/**
 * Whether one grid obeys the rules, and keeps the `givens` of its puzzle. With no option it must
 * be a Latin square of the numbers 1 to N. A ragged grid is false.
 *
 * Throws a TypeError or a RangeError for a wrong call.
 */
export function isValid(grid: Grid, options: Options = {}): boolean {
  return withRules(options, ["givens"], "check", (rules) => {
    return violations(readOne(grid, options, rules), rules, 1).length === 0;
  });
}

/** Why one grid is invalid. Positions count from 0. It is empty exactly when `isValid` is true. */
export function explain(grid: Grid, options: ExplainOptions = {}): Violation[] {
  return withRules(options, ["givens", "limit"], "check", (rules) => {
    const limit = mostViolations(options.limit);
    return violations(readOne(grid, options, rules), rules, limit);
  });
}

/** A verdict for each grid. */
export function checkBatch(grids: Batch, options: BatchOptions = {}): boolean[] {
  return withRules(options, ["givens"], "check", (rules) => {
    const cases = readBatch(grids, options, rules);
    return Array.from(cases, (item) => violations(item, rules, 1).length === 0);
  });
}

/**
 * For each puzzle, the number of its solutions up to `limit`. It is -1 if the search is undecided,
 * and -2 if the puzzle cannot be read.
 */
export function countSolutions(puzzles: Batch, options: CountOptions = {}): number[] {
  return withRules(options, ["limit"], "search", (rules) => {
    const limit = asLimit(options.limit ?? 2);
    return Array.from(readBatch(puzzles, options, rules), (item) => count(item, rules, limit));
  });
}

/**
 * The rows of a puzzle's solution if it has exactly one.
 *
 * Throws a RangeError if the puzzle cannot be read, or the search is undecided.
 */
export function solve(puzzle: Grid, options: PuzzleOptions = {}): number[][] | null {
  return withRules(options, [], "search", (rules) => {
    return findSolution(readOne(puzzle, options, rules), rules);
  });
}
