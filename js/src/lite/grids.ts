// Reads arrays of numbers and packed strings. Any other input is for the main module.

import { isList } from "../arguments.js";
import { quote } from "../generated/gridcheck_lite.js";
import { counted, Flaw, needsMainModule } from "./errors.js";
import { BLANK, type Symbols, type Written } from "./symbols.js";

/** Rows of cells as they were written, square or not. */
export interface Rows {
  cells: Written[];
  widths: number[];
}

const MOST_CELLS = 2 ** 24;
const MAX_PACKED_ORDER = 36;
/** Each of these characters can only be a cell, where a space or a comma could be a separator. */
const PACKED = /^[\w.*?-]*$/;

/** A string or a flat array must have `order`, if that is given. */
export function readRows(grid: unknown, symbols: Symbols, order?: number): Rows | Flaw {
  if (Array.isArray(grid) && areNumbersAsText(grid, symbols)) throw otherInput();
  return read(grid, asNumber, order);
}

/** In a map of regions, a cell of an array may be one character too. */
export function readLabels(map: unknown): Rows | Flaw {
  const isLetter = (item: unknown): item is string =>
    typeof item === "string" && item.length === 1 && PACKED.test(item);
  return read(map, (item) => (isLetter(item) ? item : asNumber(item)), undefined);
}

function read(
  grid: unknown,
  cell: (item: unknown) => Written,
  order: number | undefined,
): Rows | Flaw {
  if (typeof grid === "string") return ofPacked(packed(grid), order);
  if (!isList(grid)) throw otherInput();
  const tooLarge = new Flaw("cannot be read: it is past the limit of 16,777,216 cells");
  if (grid.length > MOST_CELLS) return tooLarge;
  const items = Array.from(grid);
  if (items.length === 0) return new Flaw("is an empty list");
  if (arePackedRows(items)) return square([...items.join("")], undefined);
  if (!items.every(isList)) return square(items.map(cell), order);

  const widths = items.map((row) => row.length);
  if (widths.reduce((sum, width) => sum + width) > MOST_CELLS) return tooLarge;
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

function ofPacked(text: string, order: number | undefined): Rows | Flaw {
  if (text === "") return new Flaw("is missing or empty");
  const side = sideOf(text.length, order);
  if (side instanceof Flaw) return new Flaw(`${side.why}: ${quote(text)}`);
  if (side <= MAX_PACKED_ORDER) return square([...text], order);
  return new Flaw(`is packed, and past the limit of order ${MAX_PACKED_ORDER}: ${quote(text)}`);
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

/** Such as `["12", "21"]`. The main module takes `"1.00"` for a cell. */
function arePackedRows(items: unknown[]): items is string[] {
  const order = items.length;
  const isRow = (item: unknown) =>
    typeof item === "string" &&
    item.length === order &&
    PACKED.test(item) &&
    !/^\d+\.0+$/.test(item);
  return order >= 2 && order <= MAX_PACKED_ORDER && items.every(isRow);
}

/** Such as `["1.", "2."]`, which the main module takes for two cells and not for two rows. */
function areNumbersAsText(items: unknown[], symbols: Symbols): boolean {
  if (!arePackedRows(items)) return false;
  const isSymbol = (code: number) => code !== BLANK && code <= items.length;
  return items.every((row) => row[0] !== "0" && isSymbol(symbols.code(Number(row), items.length)));
}

function asNumber(item: unknown): Written {
  if (item == null || typeof item === "number" || typeof item === "bigint") return item;
  throw otherInput();
}

function packed(text: string): string {
  if (!PACKED.test(text.trim())) throw otherInput();
  return text.trim();
}

function otherInput(): TypeError {
  return needsMainModule("takes a grid only as arrays of numbers or as a packed string");
}
