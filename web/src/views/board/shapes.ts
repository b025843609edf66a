// The geometry of clues. A cell is one unit wide, and the grid's top left corner is at 0, 0.

import type { Place } from "../../model/document";

const INSET = 0.09;
const SIDES: Place[] = [
  [-1, 0],
  [0, 1],
  [1, 0],
  [0, -1],
];

export interface Point {
  x: number;
  y: number;
}

export function centre([row, column]: Place): Point {
  return { x: column + 0.5, y: row + 0.5 };
}

/** A transform that puts the origin between two cells, with x pointing from one to the other. */
export function between(one: Place, other: Place, share: number): string {
  const [from, to] = [centre(one), centre(other)];
  const [across, down] = [to.x - from.x, to.y - from.y];
  const angle = (Math.atan2(down, across) * 180) / Math.PI;
  return `translate(${from.x + share * across} ${from.y + share * down}) rotate(${angle})`;
}

export function line(cells: Place[]): string {
  return `M${cells
    .map(centre)
    .map(({ x, y }) => `${x} ${y}`)
    .join("L")}`;
}

/** A path just inside the border of any set of cells. */
export function outline(cells: Place[]): string {
  const inside = new Set(cells.map(String));
  const has = (row: number, column: number) => inside.has(`${row},${column}`);
  const side = ([row, column]: Place, [down, across]: Place) => {
    if (has(row + down, column + across)) return "";
    const end = (way: number) => {
      const [alongDown, alongAcross] = [way * across, way * down];
      const goesOn = has(row + alongDown, column + alongAcross);
      const turnsOut = goesOn && has(row + alongDown + down, column + alongAcross + across);
      const reach = 0.5 + (turnsOut ? INSET : 0) - (goesOn ? 0 : INSET);
      const { x, y } = centre([row, column]);
      const out = 0.5 - INSET;
      return `${x + across * out + alongAcross * reach} ${y + down * out + alongDown * reach}`;
    };
    return `M${end(-1)}L${end(1)}`;
  };
  return cells.flatMap((cell) => SIDES.map((each) => side(cell, each))).join("");
}
