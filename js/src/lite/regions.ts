// The map of a jigsaw Sudoku: a grid of any N labels, with N cells each.

import { quote } from "../generated/gridcheck_lite.js";
import { counted, Flaw } from "./errors.js";
import { orderOf, readLabels } from "./grids.js";
import { isMissing } from "./symbols.js";

export interface RegionMap {
  /** In order of first appearance. There are as many as the map has rows. */
  labels: string[];
  /** For each cell, the place of its label among those. */
  cells: Uint16Array;
}

export function readMap(regions: unknown): RegionMap | Flaw {
  const rows = readLabels(regions);
  if (rows instanceof Flaw) return rows.of("regions");
  const wrong = (why: string) => new Flaw(`regions is wrong: ${why}`);
  const order = orderOf(rows);
  if (order === undefined) return wrong("the map of regions is not square");
  if (rows.cells.some(isMissing)) return wrong("the map of regions has a blank cell");

  const regionsByLabel = new Map<string, { number: number; size: number }>();
  const cells = Uint16Array.from(rows.cells, (cell) => {
    const region = regionsByLabel.get(String(cell)) ?? { number: regionsByLabel.size, size: 0 };
    regionsByLabel.set(String(cell), region);
    region.size++;
    return region.number;
  });
  for (const [label, { size }] of regionsByLabel) {
    if (size === order) continue;
    return wrong(`region ${quote(label)} of the map has ${counted(size, "cell")}, not ${order}`);
  }
  return { labels: [...regionsByLabel.keys()], cells };
}
