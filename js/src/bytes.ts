// The quick way for squares of small whole numbers. They cross into WebAssembly as bytes, where
// reading them in general would take many times as long as checking them.

import { countGrids, isList } from "./arguments.js";
import type { Judge } from "./generated/gridcheck_wasm.js";

const MOST_ORDER = 255;
/** A batch crosses in pieces of about this many cells, which stay in the cache. */
const PIECE_CELLS = 1 << 16;

let oneGrid = new Uint8Array(0);

/** The verdict, unless the grid or the rules need the general way. */
export function isValidBytes(judge: Judge, grid: unknown): boolean | undefined {
  const order = orderOf(grid);
  if (order === 0) return undefined;
  if (oneGrid.length !== order * order) oneGrid = new Uint8Array(order * order);
  return packGrid(grid, order, oneGrid, 0) ? judge.isValidBytes(oneGrid, order) : undefined;
}

/** The same for a batch. A typed array holds whole grids of the judge's order. */
export function checkBytes(
  judge: Judge,
  grids: ArrayLike<unknown>,
  givens: ArrayLike<unknown> | undefined,
): boolean[] | undefined {
  const count = countGrids(grids, judge.order, "the batch");
  if (givens !== undefined && countGrids(givens, judge.order, "givens") !== count) return undefined;
  const order = Array.isArray(grids) ? orderOf(grids[0]) : (judge.order ?? 0);
  if (order === 0 || order > MOST_ORDER) return undefined;
  if (givens && !Array.isArray(givens) && order !== judge.order) return undefined;
  const step = Math.ceil(PIECE_CELLS / order ** 2);
  const verdicts = new Array<boolean>(count);
  for (let first = 0; first < count; first += step) {
    const end = Math.min(first + step, count);
    const cells = packPiece(grids, first, end, order);
    const puzzles = givens && packPiece(givens, first, end, order);
    const valid = cells && puzzles !== null && judge.checkBytes(cells, puzzles, order);
    if (!valid) return undefined;
    for (let at = first; at < end; at++) verdicts[at] = valid[at - first] === 1;
  }
  return verdicts;
}

/** The order that a grid would have if it were square, or 0. */
function orderOf(grid: unknown): number {
  if (!isList(grid)) return 0;
  const order = isList(grid[0]) ? grid.length : Math.sqrt(grid.length);
  return Number.isInteger(order) && order <= MOST_ORDER ? order : 0;
}

function packPiece(
  batch: ArrayLike<unknown>,
  first: number,
  end: number,
  order: number,
): Uint8Array | null {
  const area = order * order;
  if (batch instanceof Uint8Array) return batch.subarray(first * area, end * area);
  const bytes = new Uint8Array((end - first) * area);
  if (!Array.isArray(batch))
    return packCells(batch, first * area, bytes.length, bytes, 0) ? bytes : null;
  for (let at = first; at < end; at++) {
    if (!packGrid(batch[at], order, bytes, (at - first) * area)) return null;
  }
  return bytes;
}

function packGrid(grid: unknown, order: number, bytes: Uint8Array, offset: number): boolean {
  if (!isList(grid)) return false;
  if (!isList(grid[0])) {
    return grid.length === order * order && packCells(grid, 0, grid.length, bytes, offset);
  }
  if (grid.length !== order) return false;
  for (let number = 0; number < order; number++) {
    const row = grid[number];
    if (!isList(row) || row.length !== order) return false;
    if (!packCells(row, 0, order, bytes, offset + number * order)) return false;
  }
  return true;
}

/** False unless every cell is a whole number from 0 to 255, so that none is wrapped or rounded. */
function packCells(
  cells: ArrayLike<unknown>,
  start: number,
  count: number,
  bytes: Uint8Array,
  offset: number,
): boolean {
  for (let at = 0; at < count; at++) {
    const cell = cells[start + at];
    if (typeof cell !== "number" || (cell & 255) !== cell) return false;
    bytes[offset + at] = cell;
  }
  return true;
}
