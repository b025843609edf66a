// Draws, changes and removes clues on the board. Each finished clue is an edit of the clues' text.

import type { LaidClue } from "../model/clue-layout";
import { withLine, withoutPiece } from "../model/clue-text";
import {
  type Draft,
  draftOf,
  emptyDraft,
  hasCell,
  lineOf,
  TOOLS,
  type Tool,
  withCell,
} from "../model/clue-tools";
import type { Place } from "../model/document";
import { choose, takeGridAlone } from "./editing";
import { shownBoard, shownClues } from "./shown";
import { current, update } from "./state";

/** The grid leaves its text first, so that clues which came with it can be changed too. */
export function startDrawing(): void {
  takeGridAlone();
  update({ draft: emptyDraft(TOOLS[0]), brush: null });
}

export function stopDrawing(): void {
  keepDraft();
  update({ draft: null });
}

/** A line, or a clue that has its number, is kept though nobody pressed "Add". */
function keepDraft(): void {
  const { draft } = current();
  if (draft?.number || draft?.tool.cells === "path") finishClue();
}

/** The cells and the number stay if the new tool takes the same sort of cells. */
export function takeTool(tool: Tool): void {
  if (current().draft?.tool.cells !== tool.cells) keepDraft();
  editDraft((draft) =>
    draft.tool.cells === tool.cells
      ? { ...draft, tool, variant: tool.variants[0] }
      : emptyDraft(tool),
  );
}

export function editDraft(edit: (draft: Draft) => Draft): void {
  const { draft } = current();
  if (draft) update({ draft: edit(draft) });
}

export function dropDraft(): void {
  editDraft(({ tool, variant }) => emptyDraft(tool, variant));
}

/** A tap adds a cell, or takes it out again. Cages share no cells, so a first tap in one opens it. */
export function tapCell(place: Place): void {
  const { draft } = current();
  if (!draft) return;
  const opensCage = draft.tool.cells === "cage" && draft.cells.length === 0 && !draft.replaces;
  const cage = cluesAt(place).find((clue) => clue.lies === "cage" && draftFor(clue));
  if (opensCage && cage) {
    changeClue(cage);
  } else if (hasCell(draft.cells, place)) {
    update({ draft: { ...draft, cells: draft.cells.filter((own) => !hasCell([place], own)) } });
  } else {
    update({ draft: withCell(draft, place) });
    if (draft.tool.cells === "pair") finishClue();
  }
}

/** Once a new cage has its number, a drag from any other cell keeps it and starts the next. */
export function startDrag(from: Place): void {
  const { draft } = current();
  const isWholeCage = draft?.tool.cells === "cage" && draft.number !== "" && !draft.replaces;
  if (isWholeCage && !hasCell(draft.cells, from)) finishClue();
}

/** A drag adds to a cage. It draws any other clue from its start. */
export function dragOver(path: Place[]): void {
  editDraft((draft) => {
    const { cells } = draft.tool;
    const start = cells === "cage" ? draft : { ...draft, cells: [] };
    return (cells === "pair" || cells === "run" ? path.slice(0, 2) : path).reduce(withCell, start);
  });
}

export function draftLine(): string | null {
  const state = current();
  return state.draft && lineOf(state.draft, shownBoard(state)?.board.cells.length ?? 0);
}

/** Does nothing while the clue lacks a cell or its number. */
export function finishClue(): void {
  const [{ draft, history }, line] = [current(), draftLine()];
  if (!draft || !line) return;
  const { clues } = history.present.settings;
  choose({ clues: withLine(draft.replaces ? withoutPiece(clues, draft.replaces) : clues, line) });
}

export function removeClue(written: string): void {
  choose({ clues: withoutPiece(current().history.present.settings.clues, written) || undefined });
}

export function changeClue(clue: LaidClue): void {
  editDraft((draft) => draftFor(clue) ?? draft);
}

export function draftFor(clue: LaidClue): Draft | null {
  return clue.written ? draftOf(clue, clue.lies, clue.written) : null;
}

export function cluesAt(place: Place): LaidClue[] {
  return shownClues(current()).filter((clue) => hasCell(clue.cells, place));
}
