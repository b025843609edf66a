// The map of a jigsaw while it is being painted.

import { emptyRows } from "./document";
import type { Rows } from "./settings";

/** The brush that takes a cell out of its region. */
export const ERASER = "";

const LETTERS = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJ";

/** The map to paint on. One of another size is no use, so it gives way to an empty one. */
export function mapToPaint(map: Rows | null, order: number): Rows {
  const fits = map?.length === order && map.every((row) => row.length === order);
  return map && fits ? map : emptyRows(order);
}

/** A label for each region: those in use, and then new letters. */
export function regionLabels(map: Rows): string[] {
  const used = new Set(map.flat().filter(Boolean));
  const spare = [...LETTERS].filter((letter) => !used.has(letter));
  const labels = [...used, ...spare].slice(0, Math.max(map.length, used.size));
  return labels.sort((one, other) => one.localeCompare(other, "en", { numeric: true }));
}

export function regionSize(map: Rows, label: string): number {
  return map.flat().filter((own) => own === label).length;
}

/** Whether every cell is in a region, and every region has as many cells as a row. */
export function isWhole(map: Rows): boolean {
  return regionLabels(map).every((label) => regionSize(map, label) === map.length);
}
