// What the functions of gridcheck/lite take.

import type { Rules } from "../generated/gridcheck_wasm.js";
import type { TypedArray } from "../types.js";

/** `null`, `undefined`, `NaN` and a hole are blanks. */
export type Cell = number | bigint | null | undefined;

/** Nested arrays, a flat or typed array, a packed string such as `"12.1"`, or packed rows. */
export type Grid =
  | string
  | TypedArray
  | readonly Cell[]
  | readonly string[]
  | readonly (readonly Cell[] | TypedArray)[];

/** An array of grids, or one typed array of all their cells together with `order`. */
export type Batch = readonly Grid[] | TypedArray;

/** Jigsaw regions, as a grid of any N numbers or letters. */
export type Regions = Grid | readonly (readonly string[])[];

type Shared =
  "sudoku" | "box" | "diagonals" | "partial" | "require" | "order" | "blank" | "maxSteps";

export interface RuleOptions extends Pick<Rules, Shared> {
  /** The first symbol, if that is not 1. */
  symbols?: number;
}

export interface PuzzleOptions extends RuleOptions {
  regions?: Regions;
}

export interface Options extends PuzzleOptions {
  /** The puzzle, whose givens the grid must keep. */
  givens?: Grid;
}

export interface ExplainOptions extends Options {
  /** The most violations to return. */
  limit?: number;
}

export interface PuzzleBatchOptions extends RuleOptions {
  /** One map for all grids, or an array with one for each. */
  regions?: Regions | readonly Regions[];
}

export interface CountOptions extends PuzzleBatchOptions {
  /** Where to stop counting. The default is 2. */
  limit?: number;
}

export interface BatchOptions extends PuzzleBatchOptions {
  /** A puzzle for each grid. */
  givens?: Batch;
}
