// How each clue lies on the board. The same text can be a cage, a dot or a number outside.

import type { DrawnClue } from "gridcheck/unstable";
import { LOOKS } from "./clue-kinds";
import { NOTES, type Piece } from "./clue-text";
import { TOOLS, type Tool } from "./clue-tools";
import type { Place } from "./document";

/** More than any real puzzle has, and few enough to draw on each key. */
const MOST_DRAWN = 2000;

/** A piece of the clues' text that is a clue. */
export type TypedClue = Piece & { clue: DrawnClue };

export interface LaidClue extends DrawnClue {
  lies: Tool["cells"];
  /** Its piece of the text. A clue that came with the input has none. */
  written?: string;
}

export function layOut(
  all: DrawnClue[],
  typed: TypedClue[],
  order: number,
  hasBoxes: boolean,
): LaidClue[] {
  const pieces = new Map(typed.map((piece) => [piece.clue.text, piece]));
  const isInside = (clue: DrawnClue) => clue.cells.flat().every((own) => own < order);
  const distinct = new Map(all.map((clue) => [clue.text, clue]));
  const clues = [...distinct.values()].filter(isInside).slice(0, MOST_DRAWN);

  // The cages of a KenKen never overlap, and it has no boxes. Dots do one or the other.
  const operators = clues.filter((own) => LOOKS[own.kind].isOperator && !outsideOf(own, order));
  const cells = operators.flatMap((clue) => clue.cells.map(String));
  const overlap = new Set(cells).size < cells.length;
  const areTiles = !overlap && cells.length === order * order;
  const areAllDots = overlap && operators.every(areNeighbours);
  const isDot = (clue: DrawnClue) => {
    const note = pieces.get(clue.text)?.note;
    if (note === NOTES.dot || note === NOTES.cage) return note === NOTES.dot;
    return areAllDots || (hasBoxes && !areTiles && isUsualDot(clue));
  };
  const lies = (clue: DrawnClue): Tool["cells"] => {
    const { shape, isOperator } = LOOKS[clue.kind];
    const isCage = pieces.get(clue.text)?.note === NOTES.cage;
    if (outsideOf(clue, order) && !isCage) return "run";
    const standsBetween = isOperator ? isDot(clue) : clue.kind === "less" || shape === "slash";
    if (areNeighbours(clue) && standsBetween) return "pair";
    return shape === "outline" ? "cage" : "path";
  };
  return clues.map((clue) => ({
    ...clue,
    lies: lies(clue),
    written: pieces.get(clue.text)?.written,
  }));
}

function isUsualDot({ kind, numbers }: DrawnClue): boolean {
  const variants = TOOLS.flatMap((tool) => (tool.note === NOTES.dot ? tool.variants : []));
  return variants.some((own) => own.kind === kind && own.number === numbers[0]);
}

export interface CageFaults {
  inTwo: Place[];
  inNone: Place[];
}

/** A cell in no cage is pointed out once most cells are in one, since some killers have few cages. */
export function cageFaults(clues: LaidClue[], order: number): CageFaults {
  const cages = clues.filter((clue) => clue.lies === "cage");
  const withTotals = cages.filter((clue) => clue.kind === "cage" || LOOKS[clue.kind].isOperator);
  const counts = new Map<string, number>();
  for (const cell of withTotals.flatMap((clue) => clue.cells.map(String))) {
    counts.set(cell, (counts.get(cell) ?? 0) + 1);
  }
  if (counts.size === 0) return { inTwo: [], inNone: [] };
  const covered = new Set(cages.flatMap((clue) => clue.cells.map(String)));
  const all = Array.from(
    { length: order * order },
    (_, at): Place => [Math.floor(at / order), at % order],
  );
  return {
    inTwo: all.filter((place) => (counts.get(String(place)) ?? 0) > 1),
    inNone: 2 * counts.size > all.length ? all.filter((place) => !covered.has(String(place))) : [],
  };
}

export function areNeighbours({ cells: [one, other, third] }: DrawnClue): boolean {
  if (!one || !other || third) return false;
  return Math.abs(one[0] - other[0]) + Math.abs(one[1] - other[1]) === 1;
}

/** Where the number stands, for a clue such as a skyscraper or a diagonal sum that starts at the grid's edge. */
export function outsideOf({ kind, cells }: DrawnClue, order: number): Place | null {
  const [first, second] = cells;
  if (!first || !second) return null;
  const [down, across] = [second[0] - first[0], second[1] - first[1]];
  const isStraight = cells.every(
    ([row, column], index) =>
      row === first[0] + index * down && column === first[1] + index * across,
  );
  const isRun = isStraight && Math.max(Math.abs(down), Math.abs(across)) === 1;
  const isOfOutside = LOOKS[kind].isOutside || (kind === "sum" && down !== 0 && across !== 0);
  const before: Place = [first[0] - down, first[1] - across];
  return isRun && isOfOutside && before.some((own) => own < 0 || own >= order) ? before : null;
}
