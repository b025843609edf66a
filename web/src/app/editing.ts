// Changes to the settings and to the board.

import type { Board, Table } from "gridcheck/unstable";
import { type Place, widthOf } from "../model/document";
import * as edits from "../model/edits";
import { isWhole, mapToPaint, regionLabels, regionSize } from "../model/regions";
import type { Rows, Settings } from "../model/settings";
import { change } from "./changes";
import { shownBoard, shownRegions } from "./shown";
import { current, update } from "./state";

export function choose(settings: Settings, box?: string): void {
  change((doc) => edits.withChoice(doc, settings), box);
}

export function answer(settings: Settings): void {
  change((doc) => edits.withAnswer(doc, settings));
}

export function forgetChoices(): void {
  change((doc) => edits.withoutChoices(doc, edits.keptFields(doc)));
}

export function takeLastRules(): void {
  change(edits.withLastRules);
}

export function takeTable(table: Table): void {
  change((doc) => edits.withTable(doc, table));
}

/** Givens stay as they are. */
export function enter(entries: edits.Entry[], box?: string): void {
  const board = shownBoard(current())?.board;
  const isNew = ([place, text]: edits.Entry) =>
    board && board.cells[place[0]]?.[place[1]] !== text && !edits.isGiven(board, place);
  const changes = entries.filter(isNew);
  if (changes.length > 0)
    editBoard(({ cells }) => ({ cells: edits.withEntries(cells, changes) }), box);
}

/** Makes the filled cells the givens of a puzzle, or frees them again. */
export function toggleLock(): void {
  editBoard(({ cells, puzzle }) => ({ puzzle: puzzle ? null : cells }));
}

/** Takes the grid out of its text or file, as any edit does. */
export function takeGridAlone(): void {
  if (current().history.present.source.type !== "board") editBoard(() => ({}));
}

function editBoard(edit: (board: Board) => Partial<Board>, box?: string): void {
  const state = current();
  const shown = shownBoard(state);
  if (!shown?.isEditable) return;
  const isAlone = state.history.present.source.type === "board";
  change((doc) => {
    const [{ drawing }, { result }] = [shown, state];
    if (isAlone || !drawing || !result) return edits.withBoard(doc, edit);
    const { applied, pastedClues } = result.outcome;
    const drawn = { drawing, chosen: result.doc.settings, applied, pastedClues };
    return edits.withBoard(edits.withGridAlone(doc, drawn), edit);
  }, box);
  if (!isAlone && (state.result?.outcome.findings.report.totals.grids ?? 0) > 1) {
    update({ alert: "The verdict is now on this grid alone. Undo goes back to all of them." });
  }
}

export function mapOnBoard(): Rows {
  const cells = shownBoard(current())?.board.cells ?? [];
  return mapToPaint(shownRegions(current()), widthOf(cells));
}

export function startPainting(): void {
  update({ brush: unfinishedRegion() ?? regionLabels(mapOnBoard())[0] ?? "a", draft: null });
}

/** `stroke` names one drag of the pointer, which is undone as a whole. */
export function paint(place: Place, label: string, stroke?: string): void {
  const map = mapOnBoard();
  if (map[place[0]]?.[place[1]] === label) return;
  choose({ kind: "jigsaw", regions: edits.withEntries(map, [[place, label]]) }, stroke);
}

/** Takes up the next region once the present one has all its cells, and ends with the last. */
export function endStroke(): void {
  const [{ brush }, map] = [current(), mapOnBoard()];
  if (isWhole(map)) update({ brush: null });
  else if (brush && regionSize(map, brush) === map.length)
    update({ brush: unfinishedRegion() ?? brush });
}

function unfinishedRegion(): string | undefined {
  const map = mapOnBoard();
  return regionLabels(map).find((label) => regionSize(map, label) < map.length);
}
