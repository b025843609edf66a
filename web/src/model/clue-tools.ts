// The clues that can be drawn, by their usual names, and the line of text that each one makes.

import type { ClueKind, DrawnClue } from "gridcheck/unstable";
import { NOTES } from "./clue-text";
import type { Place } from "./document";

interface Variant {
  label: string;
  kind: ClueKind;
  /** The number that it always has. */
  number?: string;
}

export interface Tool {
  name: string;
  help: string;
  /** A cage is any cells, a path has an order, a pair is two neighbours, and a run crosses the grid. */
  cells: "cage" | "path" | "pair" | "run";
  variants: [Variant, ...Variant[]];
  hasNumber?: true;
  /** The kind that it makes if it is given no number. */
  withoutNumber?: ClueKind;
  /** The comment that it gets on two cells, which says how it is drawn. */
  note?: string;
}

const only = (kind: ClueKind): [Variant] => [{ label: kind, kind }];

export const TOOLS: [Tool, ...Tool[]] = [
  {
    name: "Killer cage",
    help: "Drag or tap its cells, then give its total.",
    cells: "cage",
    variants: only("cage"),
    hasNumber: true,
    withoutNumber: "distinct",
  },
  {
    name: "KenKen cage",
    help: "Drag or tap its cells, then give its number.",
    cells: "cage",
    variants: [
      { label: "+", kind: "sum" },
      { label: "−", kind: "difference" },
      { label: "×", kind: "product" },
      { label: "÷", kind: "quotient" },
    ],
    hasNumber: true,
    note: NOTES.cage,
  },
  {
    name: "Thermometer",
    help: "Drag or tap from the bulb.",
    cells: "path",
    variants: only("less"),
  },
  { name: "Arrow", help: "Drag or tap from the circle.", cells: "path", variants: only("arrow") },
  {
    name: "Sign",
    help: "Go from the lesser cell to the greater.",
    cells: "pair",
    variants: only("less"),
  },
  {
    name: "Dot",
    help: "Drag or tap the two cells beside it.",
    cells: "pair",
    variants: [
      { label: "White: differ by 1", kind: "difference", number: "1" },
      { label: "Black: one is double", kind: "quotient", number: "2" },
      { label: "X: add up to 10", kind: "sum", number: "10" },
      { label: "V: add up to 5", kind: "sum", number: "5" },
    ],
    note: NOTES.dot,
  },
  {
    name: "Number outside",
    help: "Drag inwards from the cell beside it.",
    cells: "run",
    variants: [
      { label: "Skyscrapers", kind: "skyscraper" },
      { label: "Sandwich", kind: "sandwich" },
      { label: "X-sum", kind: "xsum" },
      { label: "Little killer", kind: "sum" },
    ],
    hasNumber: true,
  },
];

/** The clue that is being drawn. */
export interface Draft {
  tool: Tool;
  variant: Variant;
  cells: Place[];
  number: string;
  /** The piece of text that it will replace, if a clue is being changed. */
  replaces: string | null;
}

export function emptyDraft(tool: Tool, variant = tool.variants[0]): Draft {
  return { tool, variant, cells: [], number: "", replaces: null };
}

export function hasCell(cells: Place[], [row, column]: Place): boolean {
  return cells.some((own) => own[0] === row && own[1] === column);
}

export function cellName([row, column]: Place): string {
  return `r${row + 1}c${column + 1}`;
}

/** A pair or a run needs two cells that touch, so any other cell starts it again. */
export function withCell(draft: Draft, place: Place): Draft {
  const { cells, tool } = draft;
  if (hasCell(cells, place)) return draft;
  if (tool.cells === "cage" || tool.cells === "path") return { ...draft, cells: [...cells, place] };
  const [first = place] = cells;
  const [down, across] = [Math.abs(first[0] - place[0]), Math.abs(first[1] - place[1])];
  const touches = tool.cells === "pair" ? down + across === 1 : Math.max(down, across) === 1;
  return { ...draft, cells: touches ? [first, place] : [place] };
}

/** The cells of the clue. A run goes from edge to edge, and one cell on a side is enough for it. */
export function cellsOf({ tool, cells }: Draft, order: number): Place[] {
  const [first, second] = cells;
  if (tool.cells !== "run" || !first) return cells;
  const inwards = (own: number) => Number(own === 0) - Number(own === order - 1);
  const [down, across] = second
    ? [second[0] - first[0], second[1] - first[1]]
    : [inwards(first[0]), inwards(first[1])];
  if (!second && Math.abs(down) + Math.abs(across) !== 1) return cells;
  const at = (step: number): Place => [first[0] + step * down, first[1] + step * across];
  const line = Array.from({ length: 2 * order }, (_, index) => at(index - order));
  return line.filter((place) => place.every((own) => own >= 0 && own < order));
}

/** The clue as a line of text. Null while it lacks a cell or its number. */
export function lineOf(draft: Draft, order: number): string | null {
  const { tool, variant } = draft;
  const [cells, typed] = [cellsOf(draft, order), draft.number.trim()];
  const takesOneCell = tool.cells === "cage" && !["difference", "quotient"].includes(variant.kind);
  if (cells.length < (takesOneCell ? 1 : 2)) return null;
  const kind = tool.hasNumber && typed === "" ? tool.withoutNumber : variant.kind;
  if (!kind || (tool.hasNumber && !/^(-?\d+)?$/.test(typed))) return null;
  const names = cells.map(cellName);
  const places = tool.cells === "run" ? `${names[0]}-${names.at(-1)}` : names.join(" ");
  const note = tool.note && cells.length === 2 && `# ${tool.note}`;
  return [kind, tool.hasNumber ? typed : variant.number, places, note].filter(Boolean).join(" ");
}

/** The draft that makes this clue again, if a tool can make one whose cells lie that way. */
export function draftOf(clue: DrawnClue, cells: Tool["cells"], written: string): Draft | null {
  const number = clue.numbers[0] ?? "";
  for (const tool of TOOLS.filter((own) => own.cells === cells)) {
    const makesIt = (own: Variant) => own.kind === clue.kind && (own.number ?? number) === number;
    const variant =
      tool.withoutNumber === clue.kind ? tool.variants[0] : tool.variants.find(makesIt);
    const own = cells === "run" ? clue.cells.slice(0, 2) : clue.cells;
    if (variant) return { tool, variant, cells: own, number, replaces: written };
  }
  return null;
}
