// What the cells of a grid look like. These count the symbols, and never ask whether rules hold.

import type { Drawing } from "gridcheck/unstable";
import { BLANK_SIGNS, widthOf } from "../model/document";

const BLANKS_AMONG_NUMBERS = [...BLANK_SIGNS, "x", "X", "-1"];

export function count({ cells }: Drawing, text: string): number {
  return cells.flat().filter((cell) => cell === text).length;
}

export function hasBlanks(drawing: Drawing): boolean {
  return count(drawing, "") > 0;
}

/** The filled cells that are none of the numbers 1 to N. */
function strays(cells: string[], order: number): string[] {
  const isSymbol = (cell: string) => /^\d+$/.test(cell) && Number(cell) <= order;
  return cells.filter((cell) => cell !== "" && !isSymbol(cell));
}

/** A few labels over and over, as in `A B C` or `10 20 30`. A number out of range is only a slip. */
export function hasLabels({ cells }: Drawing): boolean {
  const order = widthOf(cells);
  const filled = cells.flat().filter((cell) => cell !== "" && !BLANK_SIGNS.includes(cell));
  const distinct = new Set(filled).size;
  const areFew = distinct <= order || (distinct <= 1.5 * order + 1 && distinct < filled.length);
  const odd = strays(filled, order);
  const repeated = new Set(odd.filter((cell, index) => odd.indexOf(cell) < index));
  const words = odd.filter((cell) => Number.isNaN(Number(cell)));
  const areWords =
    2 * words.length > filled.length && words.some((word) => !BLANKS_AMONG_NUMBERS.includes(word));
  // Numbers that start at 1 are meant to count up, however many of them are too large.
  const countsFromOne = words.length === 0 && filled.includes("1");
  return areFew && !countsFromOne && (repeated.size > 1 || areWords);
}

/** The sign that stands for a blank among numbers, such as `-` or `x`. */
export function blankSign({ cells, puzzle }: Drawing): string | undefined {
  const odd = strays((puzzle ?? cells).flat(), widthOf(cells));
  return BLANKS_AMONG_NUMBERS.find((sign) => odd.filter((cell) => cell === sign).length > 1);
}

/** A table whose edges repeat its symbols, as a group's does. It has one symbol fewer than rows. */
export function hasSymbolsForEdges({ cells }: Drawing): boolean {
  const [[corner, ...across] = [], ...rows] = cells;
  const inside = new Set(rows.flatMap((row) => row.slice(1)));
  const listsThem = (edge: (string | undefined)[]) =>
    new Set(edge).size === inside.size && [...inside].every((cell) => edge.includes(cell));
  const hasRoom = inside.size > 1 && inside.size === across.length && rows.length === across.length;
  // A corner that could be a cell makes the edges cells too.
  const isSign = !/[\p{L}\d]/u.test(corner ?? "");
  const isCornerApart = isSign && !inside.has(corner ?? "") && !inside.has("");
  return hasRoom && isCornerApart && listsThem(across) && listsThem(rows.map((row) => row[0]));
}

/** A "slip" is one 0 in a grid that is otherwise full. */
export type ZeroMeaning = "symbol" | "blank" | "either" | "slip";

/** What 0 stands for, in a grid that was read with the symbols from 0. */
export function zeroMeans(drawing: Drawing): ZeroMeaning {
  const order = widthOf(drawing.cells);
  const [zeros, tops] = [count(drawing, "0"), count(drawing, String(order))];
  if (zeros === 0) return "blank";
  if (hasBlanks(drawing)) return tops === 0 ? "either" : "blank";
  if (zeros > 2 * order) return "blank";
  if (zeros === 1 && tops > 0) return "slip";
  if (tops === 0) return zeros === order ? "symbol" : "either";
  // A lone N may be the one slip in a square that counts from 0.
  return tops === 1 && order > 3 && Math.abs(zeros - order) <= 1 ? "either" : "blank";
}
