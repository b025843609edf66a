// What the WebAssembly module says about a source. `crates/gridcheck-web/src/report.rs` describes each field.

/** A row and a column, from 0. */
export type Place = [number, number];
export type Rows = string[][];

export interface Report {
  refusal: string | null;
  failure: string | null;
  notes: string[];
  rules: string;
  hints: Hint[];
  grids: number;
  valid: number;
  invalid: number;
  unreadable: number;
  items: Item[];
}

export interface Hint {
  lead: string;
  flags: [string, string][];
}

export interface Item {
  index: number;
  line: number | null;
  verdict: "VALID" | "INVALID" | "ERROR";
  message: string | null;
  violations: { message: string; cells: Place[] }[];
  truncated: boolean;
  size: [number, number] | null;
  drawing: Drawing | null;
}

export interface Drawing {
  cells: Rows;
  puzzle: Rows | null;
  names: [string[], string[]];
  areas: number[];
  ownRegions: string[] | null;
  shaded: boolean[];
  marked: Place[];
}

/** A grid as it stands on the page. */
export interface Edited {
  cells: Rows;
  puzzle: Rows | null;
}
