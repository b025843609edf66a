// What follows from the state: which outcome is current, and what stands on the board.

import type { Board, Drawing, Listed } from "gridcheck/unstable";
import { type LaidClue, layOut } from "../model/clue-layout";
import { rowsAsJson, widthOf } from "../model/document";
import type { Rows, Settings } from "../model/settings";
import type { Outcome } from "../worker/protocol";
import type { State } from "./state";

/** Null while the present document has none. No mark or verdict may come from anywhere else. */
export function currentOutcome({ result, history }: State): Outcome | null {
  return result?.doc === history.present ? result.outcome : null;
}

/** The last outcome for the present input, though perhaps under other settings. */
export function outcomeOfInput({ result, history }: State): Outcome | null {
  return result?.doc.source === history.present.source ? result.outcome : null;
}

/** The settings in force, as far as they are known. */
export function settingsInForce(state: State): Settings {
  const { source, settings } = state.history.present;
  const last = source.type === "board" ? state.result?.outcome : outcomeOfInput(state);
  return state.applied ?? { ...last?.applied, ...settings };
}

/** If the input is one pasted puzzle, its givens and its clues, as rules for an answer to it. */
export function pastedPuzzle(state: State): Settings {
  const outcome = outcomeOfInput(state);
  const drawing = outcome?.findings.grids[0]?.drawing;
  const isPasted = state.history.present.source.type !== "board";
  if (!isPasted || !drawing || outcome.findings.report.totals.grids !== 1) return {};
  if (drawing.puzzle || !outcome.findings.hasBlanks) return {};
  const clues = drawing.clues.map((clue) => clue.text).join("\n");
  // The drawing has a futoshiki's signs too, but the text of clues keeps its comments.
  return { puzzle: rowsAsJson(drawing.cells), clues: outcome.applied.clues ?? clues };
}

/** The grid that the person has opened, or else the first that failed. */
export function openGrid({ opened }: State, outcome: Outcome | null): Listed | undefined {
  const grids = outcome?.findings.grids ?? [];
  const failure = grids.find((grid) => grid.judgement.verdict !== "VALID");
  return grids[opened ?? -1] ?? failure ?? grids[0];
}

export interface ShownBoard {
  board: Board;
  /** The last drawing of this grid, for its boxes and clues. Its marks count only if it is current. */
  drawing: Drawing | null;
  isCurrent: boolean;
  isEditable: boolean;
}

export function shownBoard(state: State): ShownBoard | null {
  const { source } = state.history.present;
  const now = currentOutcome(state);
  const isCurrent = now !== null && now.question === null;
  if (source.type === "board") {
    const outcome = state.result?.outcome ?? null;
    const last = openGrid(state, outcome)?.drawing ?? outcome?.preview;
    const drawing = last && shapeOf(last.cells) === shapeOf(source.cells) ? last : null;
    return { board: source, drawing, isCurrent: isCurrent && !now.preview, isEditable: true };
  }
  const outcome = outcomeOfInput(state);
  const drawing = openGrid(state, outcome)?.drawing ?? outcome?.preview;
  if (!outcome || !drawing) return null;
  // Editing keeps only what is drawn, which must not make a fault or a question go away.
  const isEditable = drawing.isWhole && !outcome.question && !outcome.findings.refusal;
  return { board: drawing, drawing, isCurrent: isCurrent && !now.preview, isEditable };
}

/** Whether keys and strokes paint regions or draw a clue. */
export function isDrawnOn({ brush, draft }: State): boolean {
  return brush !== null || draft !== null;
}

const laidOut = new WeakMap<Drawing, LaidClue[]>();

/** The clues on the board. Only a square has any. */
export function shownClues(state: State): LaidClue[] {
  const [drawing, outcome] = [shownBoard(state)?.drawing, state.result?.outcome];
  if (!drawing || !outcome || drawing.cells.length !== widthOf(drawing.cells)) return [];
  const hasBoxes = drawing.areas.length > 0;
  const clues =
    laidOut.get(drawing) ??
    layOut(drawing.clues, outcome.typedClues, drawing.cells.length, hasBoxes);
  laidOut.set(drawing, clues);
  return clues;
}

/** The map of regions, which a painted one gives without waiting for the worker. */
export function shownRegions(state: State): Rows | null {
  const { regions } = state.history.present.settings;
  return typeof regions === "string" ? (state.result?.outcome.regions ?? null) : (regions ?? null);
}

function shapeOf(rows: Rows): string {
  return String(rows.map((row) => row.length));
}
