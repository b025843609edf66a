// What the functions take. The types of the rules and of the results are generated from Rust.

import type { Rules } from "./generated/gridcheck_wasm.js";

/** `null`, `undefined`, `NaN` and a hole are blanks. */
export type Cell = number | bigint | string | null | undefined;

export type TypedArray = ArrayLike<number | bigint> & ArrayBufferView;

/** Nested arrays, a flat or typed array, a string, or an array of packed rows. */
export type Grid = string | TypedArray | readonly (Cell | readonly Cell[] | TypedArray)[];

// biome-ignore lint/suspicious/noExplicitAny: only `any` lets an interface or a class have further keys
type AnyKeys = { readonly [key: string]: any };

/** A message of a chat, or a block of its content, as any provider or library has it. */
export type ChatMessage = AnyKeys &
  (
    | { role: unknown }
    | { from: unknown }
    | { type: unknown }
    | { content: unknown }
    | { text: unknown }
  );

/** Among its messages, a chat may have other objects, such as a tool's calls. */
export type Chat = ChatMessage | readonly AnyKeys[];

/** With `extract`, a grid lies inside other text or a chat, and a reply may be missing. */
export type Item = Grid | Chat | null | undefined;

/** An array of grids, or one typed array of all their cells together with `order`. */
export type Batch = readonly Item[] | TypedArray;

/** Such as `"cage 3 r1c1 r1c2; less r2c1 r2c2"`, or an array of such texts. */
export type Clues = string | readonly string[];

export interface PuzzleOptions extends Rules {
  /** Jigsaw regions, as a grid of any N labels. */
  regions?: Grid;
  clues?: Clues;
}

/** With these symbols, a solution holds numbers. */
export interface NumberSymbols {
  symbols?: number | `${number}..`;
}

export interface Options extends PuzzleOptions {
  /** The puzzle, whose givens the grid must keep. */
  givens?: Item;
}

export interface ExplainOptions extends Options {
  /** The most violations to return. */
  limit?: number;
}

export interface PuzzleBatchOptions extends Rules {
  /** One map of jigsaw regions for all grids, or an array with one for each. */
  regions?: Grid | readonly Grid[];
  /** One string for all grids, or an array with an item for each. */
  clues?: string | readonly Clues[];
  /** Has no effect, since WebAssembly runs on the calling thread. */
  threads?: number;
}

export interface CountOptions extends PuzzleBatchOptions {
  /** Where to stop counting. The default is 2. */
  limit?: number;
}

export interface BatchOptions extends PuzzleBatchOptions {
  /** A puzzle for each grid. */
  givens?: Batch;
}

/** What may differ between two grids that count as the same. */
export type UpTo = "exact" | "symbols" | "isotopy" | "symmetry" | "paratopy";

export interface RepeatOptions extends PuzzleBatchOptions {
  /** The grids to look among, in place of the earlier ones. */
  among?: Batch;
  /** The regions of `among`, unless one map serves all grids of both batches. */
  amongRegions?: PuzzleBatchOptions["regions"];
  /** The clues of `among`, unless one string serves all grids of both batches. */
  amongClues?: PuzzleBatchOptions["clues"];
  /** The default is `"symmetry"`. */
  upTo?: UpTo;
}
