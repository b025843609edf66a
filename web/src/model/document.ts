// All that a person has made: a source of grids, and the settings for it.

import type { Board } from "gridcheck/unstable";
import type { Key, Rows, Settings } from "./settings";

/** A row and a column, from 0. */
export type Place = [number, number];

export type Source =
  | ({ type: "board" } & Board)
  /** `name` is that of the file, if the text came from one and is unchanged. */
  | { type: "text"; text: string; name?: string }
  | { type: "file"; file: File }
  /** An input that was too large to keep over a reload. */
  | { type: "missing"; name: string };

export interface Doc {
  source: Source;
  settings: Settings;
  /** The fields that the person chose themselves. Only these carry over to new input. */
  kept: Key[];
  /** The rules of an earlier input. They are on offer, and judge nothing until they are taken. */
  lastRules?: Settings;
  /** A link says all its settings, so the page fills in none. */
  isExact: boolean;
}

/** What people write for a blank, beside a dot, among numbers or labels. */
export const BLANK_SIGNS = ["-", "*", "?", "·", "□", "–"];

export function emptyRows(order: number): Rows {
  return Array.from({ length: order }, () => Array<string>(order).fill(""));
}

export function emptyBoard(order: number): Source {
  return { type: "board", cells: emptyRows(order), puzzle: null, labels: [[], []] };
}

export function widthOf(rows: Rows): number {
  return Math.max(0, ...rows.map((row) => row.length));
}

/** The rows as the checker reads them, with null for a blank. */
export function rowsAsJson(rows: Rows): string {
  const value = (cell: string) => (/^(0|[1-9]\d{0,8})$/.test(cell) ? Number(cell) : cell || null);
  return JSON.stringify(rows.map((row) => row.map(value)));
}

export const UNTOUCHED: Doc = {
  source: emptyBoard(9),
  settings: { kind: "sudoku" },
  kept: [],
  isExact: false,
};
