// Every control, in plain words. Messages call a setting by its control's label.

import { LOOKS } from "../model/clue-kinds";
import type { Key, Kind } from "../model/settings";

export interface Control {
  key: Key;
  label: string;
  help?: string;
  /** For a checkbox that adds a name to `require`. */
  rule?: string;
  /** A control with a placeholder takes text, or one of its `values`. Any other is a checkbox. */
  placeholder?: string;
  values?: Record<string, string>;
  lines?: number;
}

export const KINDS: Record<Kind, { label: string; help: string }> = {
  latin: { label: "Latin square", help: "Each symbol once in every row and column" },
  sudoku: { label: "Sudoku", help: "And in every box" },
  jigsaw: { label: "Jigsaw Sudoku", help: "And in every region that you paint" },
  rectangle: {
    label: "Latin rectangle",
    help: "Any number of rows; each column has every symbol equally often",
  },
};

const rule = (name: string, label: string, help: string): Control => ({
  key: "require",
  rule: name,
  label,
  help,
});
const YES_OR_NO = { placeholder: "detected", values: { yes: "yes", no: "no" } };

export const REGIONS: Control = {
  key: "regions",
  label: "Regions as text",
  placeholder: "aab\nabb\nccc",
  lines: 5,
};

export const GROUPS: Record<string, Control[]> = {
  Puzzle: [
    { key: "partial", label: "Allow blanks" },
    { key: "unique", label: "Has exactly one solution" },
    { key: "solvable", label: "Can still be completed" },
    { key: "minimal", label: "Needs every given" },
  ],
  Clues: [
    {
      key: "clues",
      label: "Clues",
      placeholder: "cage 12 r1c1 r1c2 r2c1\nless r3c1 r3c2\nskyscraper 3 r1c1-r1c5",
      lines: 7,
      help:
        "One a line: its kind, its numbers, then its cells. r2c3 is row 2, column 3. The kinds " +
        `are ${Object.keys(LOOKS).join(", ")}.`,
    },
  ],
  Variants: [
    { key: "diagonals", label: "Diagonals", help: "No repeat on either main diagonal" },
    rule("windows", "Windows", "Windoku: no repeat in a shaded square"),
    rule("disjoint", "Disjoint groups", "No repeat at one place of the boxes"),
    rule("pandiagonal", "All diagonals", "No repeat on any, wrapping round"),
    rule("anti-knight", "Anti-knight", "No repeat a knight's move apart"),
    rule("anti-king", "Anti-king", "No repeat in cells that touch"),
  ],
  Designs: [
    rule("balanced", "Balanced", "Each symbol follows each other equally often"),
    rule("reduced", "Reduced", "The first row and column are in order"),
    rule("idempotent", "Idempotent", "The main diagonal is in order"),
    rule("symmetric", "Symmetric", "The same when rows become columns"),
    rule("group", "A group's table", "The product is associative"),
    { key: "graeco", label: "Graeco-Latin square", help: "Cells such as A1, each pair once" },
    { key: "orthogonal", label: "Orthogonal in sets of", placeholder: "such as 2" },
  ],
  Repeats: [
    {
      key: "distinct",
      label: "No repeats",
      help: "No grid of the file is the same as an earlier one",
    },
    {
      key: "upTo",
      label: "The same up to",
      placeholder: "any symmetry of the rules",
      values: {
        exact: "nothing: exact copies",
        symbols: "renaming symbols",
        isotopy: "isotopy: rows stay rows",
        paratopy: "paratopy: symbols may become rows",
      },
    },
  ],
  "Symbols and sizes": [
    { key: "symbols", label: "Symbols", placeholder: "1..  or  any  or  A,B,C" },
    { key: "blank", label: "Blanks", placeholder: "such as  0  x  -1" },
    { key: "box", label: "Box shape", placeholder: "such as 3x2" },
    { key: "order", label: "Order", placeholder: "any" },
    { key: "maxSteps", label: "Steps of a search", placeholder: "600000000" },
  ],
  "How to read it": [
    {
      key: "extract",
      label: "Grids inside other text",
      placeholder: "detected",
      values: { no: "none", last: "the last one", all: "all of them" },
    },
    {
      key: "format",
      label: "Format",
      placeholder: "detected",
      values: { rows: "one row a line", lines: "one grid a line", json: "JSON", npy: "NumPy" },
    },
    { key: "header", label: "Header", ...YES_OR_NO },
    { key: "rowLabels", label: "Row labels", ...YES_OR_NO },
    { key: "delimiter", label: "Delimiter", placeholder: "detected" },
    { key: "skip", label: "Lines to skip", placeholder: "0" },
    { key: "field", label: "Field of the grid", placeholder: "a name or a path" },
    { key: "givens", label: "Field of its puzzle", placeholder: "a name or a path" },
    { key: "regionsField", label: "Field of its regions", placeholder: "none" },
    { key: "cluesField", label: "Field of its clues", placeholder: "none" },
    { key: "long", label: "One plot a line", placeholder: "row,col,trt" },
    { key: "by", label: "Count by", placeholder: "such as model" },
    { key: "noSolution", label: "Words for “no solution”", placeholder: "such as UNSAT" },
  ],
};

export const SHEET: Control = { key: "sheet", label: "Sheet", placeholder: "all" };
export const RANGE: Control = { key: "range", label: "Cells", placeholder: "such as B3:J11" };

const ALL = [...Object.values(GROUPS).flat(), REGIONS, SHEET, RANGE];

export function controlFor(key: Key, name?: string): Control | undefined {
  return ALL.find((each) => each.key === key && (name === undefined || each.rule === name));
}

/** The id of the control's element. */
export function idOf({ key, rule: name }: Pick<Control, "key" | "rule">): string {
  return `control-${name ?? key}`;
}
