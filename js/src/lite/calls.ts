// Reads the grids of one call, each with its puzzle and its regions, as Rust's `Plan` does.

import { items } from "../arguments.js";
import { usualOrder } from "../generated/gridcheck_lite.js";
import { Flaw, needsMainModule, orThrow } from "./errors.js";
import { orderOf, type Rows, readRows } from "./grids.js";
import { type Case, withSquare } from "./judge.js";
import { type RegionMap, readMap } from "./regions.js";
import type { Rules } from "./rules.js";

interface Parts {
  givens?: unknown;
  regions?: unknown;
}

/** About so many items show the usual order of a batch, and whether `regions` is a list of maps. */
const SAMPLE = 256;
/** A shorter string, such as `fail`, may have a square length by chance. */
const SMALLEST_EVIDENT_ORDER = 4;

/** Throws if the rules cannot apply to the grid. */
export function readOne(grid: unknown, { givens, regions }: Parts, rules: Rules): Case | Flaw {
  const map = regions == null ? undefined : orThrow(readMap(regions));
  const own = readCase(grid, givens == null ? undefined : readRows(givens), map);
  if (own instanceof Flaw) return own;
  const mayBeAnything = !own.puzzle && typeof grid === "string" && mayBeWord(own.grid, rules);
  if (!mayBeAnything) expectOrder(orderOf(own.puzzle ?? own.grid), rules, map);
  return own;
}

/** Throws if the rules fit no item at all. */
export function* readBatch(batch: unknown, parts: Parts, rules: Rules): Generator<Case | Flaw> {
  const grids = itemsOf(batch, rules, "the batch");
  const puzzles = parts.givens == null ? undefined : itemsOf(parts.givens, rules, "givens");
  if (puzzles && puzzles.length !== grids.length) {
    throw new RangeError(
      `there are ${grids.length} grids, but ${puzzles.length} puzzles in givens`,
    );
  }
  const order = settleOrder(puzzles ?? grids, rules);
  const mapAt = settleRegions(parts.regions, grids.length, order);
  for (let index = 0; index < grids.length; index++) {
    yield readCase(grids[index], puzzles && readRows(puzzles[index]), mapAt(index), order);
  }
}

/** A string or a flat array that has no puzzle must have the `usual` order of its batch. */
function readCase(
  item: unknown,
  puzzle: Rows | Flaw | undefined,
  map: RegionMap | Flaw | undefined,
  usual?: number,
): Case | Flaw {
  const grid = readRows(item, puzzle ? undefined : usual);
  if (puzzle instanceof Flaw) return puzzle.of("the puzzle");
  if (grid instanceof Flaw) return grid.of("the grid");
  return map instanceof Flaw ? map : { grid, puzzle, map };
}

function itemsOf(batch: unknown, rules: Rules, name: string): unknown[] {
  const all = items(batch, rules.order, name);
  // Each cell would pass for a grid of its own, and "1" is a valid one.
  const isCell = (item: unknown) => (typeof item === "string" ? item.length <= 2 : !isObject(item));
  const isFlat = all.length > 1 && all.every(isCell) && all.some((item) => item !== "");
  if (isFlat && rules.order !== 1) {
    throw needsMainModule(`takes ${name} as an array of grids, so put one flat grid in [ ]`);
  }
  return all;
}

function isObject(item: unknown): boolean {
  return typeof item === "object" && item !== null;
}

function settleOrder(all: unknown[], rules: Rules): number | undefined {
  const step = Math.max(1, Math.floor(all.length / SAMPLE));
  const sample = all.filter((_, index) => index % step === 0);
  const grids = sample.map((item) => readRows(item));
  const orders = grids.map((grid) => (grid instanceof Flaw ? undefined : orderOf(grid)));
  const usual = usualOrder(Uint32Array.from(orders.filter((order) => order !== undefined)));
  const hasText = sample.some((item) => typeof item === "string");
  const isWord = (grid: Rows | Flaw) =>
    hasText && !(grid instanceof Flaw) && mayBeWord(grid, rules);
  if (orders.every((order) => order === usual) && !grids.some(isWord)) expectOrder(usual, rules);
  return rules.order ?? usual;
}

/** `regions` is one map for all grids, or else an array with a map for each. The order decides. */
function settleRegions(
  regions: unknown,
  count: number,
  order: number | undefined,
): (index: number) => RegionMap | Flaw | undefined {
  if (regions == null) return () => undefined;
  const whole = Array.isArray(regions) ? tryMap(regions) : readMap(regions);
  const fits = (map: RegionMap | Flaw) =>
    !(map instanceof Flaw) && (order === undefined || order === map.labels.length);
  const mayBeList = Array.isArray(regions) && regions.length === count && !fits(whole);
  if (mayBeList && (count === 0 || regions.slice(0, SAMPLE).map(tryMap).some(fits))) {
    return (index) => readMap(regions[index]);
  }
  const shared = orThrow(whole);
  return () => shared;
}

/** For a value that may be a list of maps, or a row of one, and so need have no form of a grid. */
function tryMap(regions: unknown): RegionMap | Flaw {
  try {
    return readMap(regions);
  } catch {
    return new Flaw("regions is neither one map nor an array with a map for each grid");
  }
}

/** A short string may be a word, unless it is plainly a puzzle to solve. */
function mayBeWord({ cells, widths }: Rows, { isSearch, symbols }: Rules): boolean {
  const order = widths.length;
  if (order >= SMALLEST_EVIDENT_ORDER) return false;
  return !isSearch || cells.some((cell) => symbols.code(cell, order) > order);
}

/** Where an order is asked for, a grid of another is simply invalid. */
function expectOrder(order: number | undefined, rules: Rules, map?: RegionMap): void {
  if (order === undefined || order !== (rules.askedOrder ?? order)) return;
  orThrow(withSquare(rules, order, map, () => {}));
}
