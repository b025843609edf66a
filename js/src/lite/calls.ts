// Reads the grids of one call, each with its puzzle and its regions, as Rust's `Plan` does.

import { items } from "../arguments.js";
import { usualOrder } from "../generated/gridcheck_lite.js";
import { Flaw, needsMainModule, orThrow } from "./errors.js";
import { orderOf, type Rows, readRows } from "./grids.js";
import { type Case, withSquare } from "./judge.js";
import { type RegionMap, readMap } from "./regions.js";
import { allows, type Rules } from "./rules.js";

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
  const puzzle = givens == null ? undefined : readRows(givens, rules.symbols);
  const item = asCase(readRows(grid, rules.symbols), puzzle, map);
  if (item instanceof Flaw) return item;
  const mayBeAnything = !puzzle && typeof grid === "string" && mayBeWord(item.grid, rules);
  if (!mayBeAnything) expectOrder(orderOf(item.puzzle ?? item.grid), rules, map);
  return item;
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
    const puzzle = puzzles && readRows(puzzles[index], rules.symbols);
    // A string or a flat array that has no puzzle must have the usual order of its batch.
    const grid = readRows(grids[index], rules.symbols, puzzle ? undefined : order);
    yield asCase(grid, puzzle, mapAt(index));
  }
}

function asCase(
  grid: Rows | Flaw,
  puzzle: Rows | Flaw | undefined,
  map: RegionMap | Flaw | undefined,
): Case | Flaw {
  if (puzzle instanceof Flaw) return puzzle.of("the puzzle");
  if (grid instanceof Flaw) return grid.of("the grid");
  return map instanceof Flaw ? map : { grid, puzzle, map };
}

function itemsOf(batch: unknown, rules: Rules, name: string): unknown[] {
  const all = items(batch, rules.order, name);
  if (rules.order !== 1 && isFlatGrid(all, rules)) {
    throw new TypeError(`${name} is one flat grid, not a batch; put it in a list`);
  }
  return all;
}

/** Each cell would otherwise pass for a grid of its own, and "1" is a valid one. */
function isFlatGrid(all: unknown[], { symbols }: Rules): boolean {
  const order = Math.sqrt(all.length);
  const isEmpty = (item: unknown) => item == null || item === "" || Number.isNaN(item);
  const isCell = (item: unknown) =>
    typeof item === "string"
      ? /^\d\d?$/.test(item) || (item.length === 1 && symbols.fits(item, order))
      : typeof item === "number" || typeof item === "bigint";
  if (!Number.isInteger(order) || order < 2) return false;
  return all.every((item) => isEmpty(item) || isCell(item)) && !all.every(isEmpty);
}

function settleOrder(all: unknown[], rules: Rules): number | undefined {
  const step = Math.max(1, Math.floor(all.length / SAMPLE));
  const sample = all.filter((_, index) => index % step === 0);
  const grids = sample.map((item) => readRows(item, rules.symbols));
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
  const whole = tryMap(regions);
  const fits = (map: RegionMap | Flaw | undefined) =>
    map !== undefined && !(map instanceof Flaw) && allows(order, map.labels.length);
  const mayBeList = Array.isArray(regions) && regions.length === count && !fits(whole);
  if (mayBeList && (count === 0 || regions.slice(0, SAMPLE).map(tryMap).some(fits))) {
    return (index) => readMap(regions[index]);
  }
  if (!whole) {
    throw needsMainModule("takes for regions a map of numbers or letters, or one for each grid");
  }
  const shared = orThrow(whole);
  return () => shared;
}

/** Undefined for a value that has no form of a grid, such as a whole list of maps. */
function tryMap(regions: unknown): RegionMap | Flaw | undefined {
  try {
    return readMap(regions);
  } catch {
    return undefined;
  }
}

/** Whether a packed grid may be a word such as `fail`. In a search, `1...` is plainly a puzzle. */
function mayBeWord({ cells, widths }: Rows, { isSearch, symbols }: Rules): boolean {
  const order = widths.length;
  if (order >= SMALLEST_EVIDENT_ORDER) return false;
  return !isSearch || cells.some((cell) => !symbols.fits(cell, order));
}

/** Where an order is asked for, a grid of another is simply invalid. */
function expectOrder(order: number | undefined, rules: Rules, map?: RegionMap): void {
  if (order === undefined || !allows(rules.askedOrder, order)) return;
  orThrow(withSquare(rules, order, map, () => {}));
}
