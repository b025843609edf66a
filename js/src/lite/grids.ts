// Reads arrays of numbers and packed strings. Any other input is for the main module.

import { isList } from "../arguments.js";
import { quote } from "../generated/gridcheck_lite.js";
import { counted, Flaw, needsMainModule } from "./errors.js";
import type { Written } from "./symbols.js";

/** Rows of cells as they were written, square or not. */
export interface Rows {
  cells: Written[];
  widths: number[];
}

const MOST_CELLS = 2 ** 24;
const MAX_PACKED_ORDER = 36;
/** Each of these characters can only be a cell, where a space or a comma could be a separator. */
const PACKED = /^[\w.*?-]*$/;

/**
 * A string or a flat array must have `order`, if that is given. With `hasLetters`, as in a map of
 * regions, a cell of an array may be one character.
 */
export function readRows(grid: unknown, order?: number, hasLetters = false): Rows | Flaw {
  if (typeof grid === "string") return ofWord(packed(grid), order);
  if (!isList(grid)) throw otherInput();
  const tooLarge = new Flaw("cannot be read: it is past the limit of 16,777,216 cells");
  if (grid.length > MOST_CELLS) return tooLarge;
  const items = Array.from(grid);
  const cell = (item: unknown) => asCell(item, hasLetters);
  if (items.length === 0) return new Flaw("is an empty list");
  if (arePackedRows(items)) return square([...items.join("")], undefined);
  if (!items.every(isList)) return square(items.map(cell), order);

  const widths = items.map((row) => row.length);
  if (widths.reduce((sum, width) => sum + width, items.length) > MOST_CELLS) return tooLarge;
  const cells: Written[] = [];
  for (const row of items) {
    for (let at = 0; at < row.length; at++) cells.push(cell(row[at]));
  }
  return { cells, widths };
}

/** N, if there are N rows of N cells. */
export function orderOf({ widths }: Rows): number | undefined {
  return widths.every((width) => width === widths.length) ? widths.length : undefined;
}

function ofWord(word: string, order: number | undefined): Rows | Flaw {
  if (word === "") return new Flaw("is missing or empty");
  const side = sideOf(word.length, order);
  if (side instanceof Flaw) return new Flaw(`${side.why}: ${quote(word)}`);
  if (side <= MAX_PACKED_ORDER) return square([...word], order);
  return new Flaw(`is packed, and past the limit of order ${MAX_PACKED_ORDER}: ${quote(word)}`);
}

function square(cells: Written[], order: number | undefined): Rows | Flaw {
  const side = sideOf(cells.length, order);
  return side instanceof Flaw ? side : { cells, widths: new Array(side).fill(side) };
}

function sideOf(cells: number, order: number | undefined): number | Flaw {
  const side = order ?? Math.floor(Math.sqrt(cells));
  if (side ** 2 === cells) return side;
  const wanted = order === undefined ? "which is not a square number" : `not ${order ** 2}`;
  return new Flaw(`has ${counted(cells, "cell")}, ${wanted}`);
}

/** Such as `["12", "21"]`. The main module takes `["0001", "0002", …]` and `"1.00"` for cells. */
function arePackedRows(items: unknown[]): items is string[] {
  const order = items.length;
  const isRow = (item: unknown): item is string =>
    typeof item === "string" && item.length === order && PACKED.test(item);
  if (order < 2 || order > MAX_PACKED_ORDER || !items.every(isRow)) return false;
  const areSmallNumbers = items.every((row) => Number(row) > 0 && Number(row) <= order);
  return !areSmallNumbers && !items.some((row) => /^\d+\.0+$/.test(row));
}

function asCell(item: unknown, mayBeLetter: boolean): Written {
  if (item == null || typeof item === "number" || typeof item === "bigint") return item;
  if (mayBeLetter && typeof item === "string" && item.length === 1 && PACKED.test(item))
    return item;
  throw otherInput();
}

function packed(text: string): string {
  if (!PACKED.test(text.trim())) throw otherInput();
  return text.trim();
}

function otherInput(): TypeError {
  return needsMainModule("takes a grid only as arrays of numbers or as a packed string");
}
