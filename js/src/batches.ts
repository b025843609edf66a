// The forms that a batch may have: an array of grids, or one typed array of all their cells.

import type { Judge } from "./generated/gridcheck_wasm.js";
import type { Batch } from "./types.js";

/** How many grids there are. Throws unless both are batches, with a puzzle for each grid. */
export function countGrids(judge: Judge, grids: Batch, givens?: Batch): number {
  const count = countOf(judge, grids, "the batch");
  const puzzles = givens == null ? count : countOf(judge, givens, "givens");
  if (puzzles !== count) {
    throw new RangeError(`there are ${count} grids, but ${puzzles} puzzles in givens`);
  }
  return count;
}

/** One item for each grid of a batch that has been counted. */
export function items(judge: Judge, batch: Batch): unknown[] {
  if (Array.isArray(batch)) return batch;
  const [cells, area] = [batch as Uint8Array, (judge.order ?? 1) ** 2];
  const grid = (_: unknown, at: number) => cells.subarray(at * area, (at + 1) * area);
  return Array.from({ length: cells.length / area }, grid);
}

function countOf(judge: Judge, batch: Batch, name: string): number {
  if (Array.isArray(batch)) return batch.length;
  if (!ArrayBuffer.isView(batch) || batch instanceof DataView) {
    throw new TypeError(`${name} must be an array of grids; put a single grid in [ ]`);
  }
  if (judge.order === undefined) {
    throw new RangeError(`${name} is one typed array; give order to cut it into grids`);
  }
  const count = batch.length / judge.order ** 2;
  if (!Number.isInteger(count)) {
    throw new RangeError(
      `${name} has ${batch.length} cells, which do not make whole grids of order ${judge.order}`,
    );
  }
  return count;
}
