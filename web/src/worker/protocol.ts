// What the page and its worker say to each other.

import type { Board, Drawing, Fields, Findings, Listed, Message, Table } from "gridcheck/unstable";
import type { TypedClue } from "../model/clue-layout";
import type { Doc } from "../model/document";
import type { Kind, Rows, Settings } from "../model/settings";

export type Job = { check: Doc } | { write: Board; settings: Settings };

export interface Outcome {
  /** The document's settings, with all that the page has filled in. */
  applied: Settings;
  /** What the person has to settle. While there is a question, the findings are no verdict. */
  question: Message | null;
  /** The grid to check if the answer to the question is that some columns are labels. */
  table: Table | null;
  findings: Findings;
  /** The first grid without marks, where the rules could not be applied to it. */
  preview: Drawing | null;
  /** The lines of clues that are written in the input's text, and the signs of its puzzle. */
  pastedClues: string[];
  /** The pieces of the clues' text that can be read, typed or pasted. */
  typedClues: TypedClue[];
  /** The grids that the listed repeats are the same as. */
  firstCopies: Listed[];
  fields: Fields;
  /** The names of a workbook's sheets. */
  sheets: string[];
  /** The map of regions, if it can be read. */
  regions: Rows | null;
  /** The kind of grid whose verdict is shown beside this one. */
  otherKind: Kind | null;
  /** How many solutions the locked givens have, if a short search can tell. */
  solutions?: Solutions;
}

export type Solutions = "none" | "one" | "several";

/** A board as text, with the settings that read it. */
export interface Written {
  text: string;
  settings: Settings;
}

export type News =
  | { type: "started" }
  /** It comes ahead of the outcome, so that a long check can be shared before it ends. */
  | { type: "applied"; applied: Settings }
  | { type: "progress"; share: number; grids: number }
  | { type: "outcome"; outcome: Outcome }
  | { type: "other"; outcome: Outcome }
  | { type: "written"; written: Written | null }
  | { type: "failed"; why: string }
  | { type: "ended" };
