// Hands one grid to WebAssembly as codes, unless its meaning is in doubt.

import { explainShape, quote, Square, type Texts } from "../generated/gridcheck_lite.js";
import type { Violation } from "../generated/gridcheck_wasm.js";
import { catching, counted, Flaw, orThrow } from "./errors.js";
import { orderOf, type Rows } from "./grids.js";
import type { RegionMap } from "./regions.js";
import { allows, type Rules } from "./rules.js";
import { BLANK, isZero, NO_SYMBOL, type Symbols } from "./symbols.js";

export interface Case {
  grid: Rows;
  puzzle: Rows | undefined;
  map: RegionMap | undefined;
}

interface Coded extends Rows {
  codes: Uint16Array;
}

/** These stand in place of a count. */
const UNDECIDED = -1;
const UNREADABLE = -2;

/** A grid that can get no verdict has one violation, which says why. */
export function violations(item: Case | Flaw, rules: Rules, limit: number): Violation[] {
  const json = item instanceof Flaw ? item : explainCase(item, rules, limit);
  return json instanceof Flaw
    ? [{ rule: "shape", cells: [], message: json.why }]
    : JSON.parse(json);
}

export function count(item: Case | Flaw, rules: Rules, limit: number): number {
  const found = search(item, rules, (square, codes) => square.count(codes, limit, rules.maxSteps));
  return found instanceof Flaw ? UNREADABLE : (found ?? UNDECIDED);
}

export function findSolution(item: Case | Flaw, rules: Rules): number[][] | null {
  const { maxSteps, symbols } = rules;
  const codes = orThrow(search(item, rules, (square, codes) => square.solutions(codes, maxSteps)));
  if (!codes) {
    const spent = counted(maxSteps, "step");
    throw new RangeError(`undecided after ${spent}; raise maxSteps to search longer`);
  }
  const { cells, widths } = orThrow(item).grid;
  if (codes.length !== cells.length) return null;
  const values = Array.from(codes, (code) => symbols.value(code));
  return widths.map((width, row) => values.slice(row * width, (row + 1) * width));
}

/** Asks a question under the rules at this order, unless they do not fit it. */
export function withSquare<T>(
  rules: Rules,
  order: number,
  map: RegionMap | undefined,
  ask: (square: Square) => T,
): T | Flaw {
  const square = catching(() => new Square(rules.native, order, map?.cells));
  if (square instanceof Flaw) return square;
  try {
    return ask(square);
  } finally {
    square.free();
  }
}

function explainCase(item: Case, rules: Rules, limit: number): string | Flaw {
  const { symbols } = rules;
  const [grid, puzzle] = [coded(item.grid, symbols), item.puzzle && coded(item.puzzle, symbols)];
  const flaw = doubt(grid, symbols)?.of("the grid") ?? (puzzle && doubtOfGivens(puzzle, symbols));
  if (flaw) return flaw;

  const texts: Texts = {
    cell: (index, inPuzzle) => textOf((inPuzzle && puzzle) || grid, index, symbols),
    symbol: (code) => String(symbols.value(code)),
    region: (number) => item.map?.labels[number] ?? "",
  };
  const order = orderOf(grid);
  if (order === undefined || !allows(rules.order, order)) {
    return explainShape(Uint32Array.from(grid.widths), rules.order, texts, limit);
  }
  const ofPuzzle = puzzle ? orderOf(puzzle) : order;
  if (ofPuzzle === undefined) return new Flaw("the puzzle is not square");
  if (ofPuzzle !== order)
    return new Flaw(`the answer has order ${order} and its puzzle ${ofPuzzle}`);
  const ofMap = item.map?.labels.length ?? order;
  if (ofMap !== order)
    return new Flaw(`the grid has order ${order} and its map of regions ${ofMap}`);
  const givens = (puzzle ?? grid).codes;
  return withSquare(rules, order, item.map, (square) =>
    square.explain(grid.codes, givens, texts, limit),
  );
}

function search<T>(
  item: Case | Flaw,
  rules: Rules,
  ask: (square: Square, codes: Uint16Array) => T,
): T | Flaw {
  if (item instanceof Flaw) return item;
  const [puzzle, order] = [coded(item.grid, rules.symbols), orderOf(item.grid)];
  const flawed = (why: string) => new Flaw(`the puzzle ${why}`);
  if (order === undefined) return flawed("is ragged or not square");
  if (doubt(puzzle, rules.symbols)) {
    return flawed("has 0 and another blank; say which 0 is, with symbols or blank");
  }
  if (puzzle.codes.some((code) => code > order)) {
    return flawed("has a cell that is neither a symbol nor a blank; if it is a blank, give blank");
  }
  if (!allows(rules.order, order)) return flawed("is not of the order that was asked for");
  return withSquare(rules, order, item.map, (square) => ask(square, puzzle.codes));
}

function coded(rows: Rows, symbols: Symbols): Coded {
  const codes = new Uint16Array(rows.cells.length);
  for (let at = 0; at < codes.length; at++) {
    codes[at] = symbols.code(rows.cells[at], rows.widths.length);
  }
  return { ...rows, codes };
}

/** `[[0, null], [null, 1]]` could be a puzzle of the symbols 0 and 1, since it has no 2. */
function doubt({ cells, codes, widths: [width = 0] }: Coded, symbols: Symbols): Flaw | undefined {
  if (!symbols.isZeroUnstated || codes.includes(width) || !cells.some(isZero)) return undefined;
  if (!codes.some((code, at) => code === BLANK && !isZero(cells[at]))) return undefined;
  const advice = "if 0 is a symbol, give symbols: 0, and if it is a blank, give blank: 0";
  return new Flaw(`has 0, another blank and no ${width}; ${advice}`);
}

function doubtOfGivens(puzzle: Coded, symbols: Symbols): Flaw | undefined {
  const [flaw, stray] = [doubt(puzzle, symbols), puzzle.codes.indexOf(NO_SYMBOL)];
  if (flaw || stray < 0) return flaw?.of("the puzzle");
  const word = quote(String(puzzle.cells[stray]));
  return new Flaw(`the puzzle has ${word} in it, which is no symbol; if it is a blank, give blank`);
}

function textOf({ cells, codes }: Coded, index: number, symbols: Symbols): string {
  const code = codes[index] ?? BLANK;
  if (code === BLANK) return ".";
  return String(code === NO_SYMBOL ? cells[index] : symbols.value(code));
}
