// What keys, clicks and pastes do in a cell.

import { dropDraft, editDraft, finishClue, tapCell } from "../../app/drawing";
import { enter, mapOnBoard, paint } from "../../app/editing";
import { isDrawnOn, settingsInForce, shownBoard } from "../../app/shown";
import { current, update } from "../../app/state";
import { type Place, widthOf } from "../../model/document";
import { isGiven } from "../../model/edits";
import { ERASER, isWhole, regionLabels } from "../../model/regions";
import type { Rows } from "../../model/settings";
import { pastedEntries, typed } from "../../model/typing";

const MOVES: Record<string, Place> = {
  ArrowUp: [-1, 0],
  ArrowDown: [1, 0],
  ArrowLeft: [0, -1],
  ArrowRight: [0, 1],
  Enter: [1, 0],
};

/** The keys that were typed along one row. A click, or a move up or down, ends them. */
interface Run {
  /** Enter goes to the cell below this one, as in a spreadsheet. */
  start: Place;
  /** The cell that has the focus. */
  at: Place;
  /** The cell that the last key completed, before it moved on. Backspace goes back to it. */
  completed: Place | null;
}

let run: Run | null = null;

function runAt(place: Place): Run | null {
  return String(run?.at) === String(place) ? run : null;
}

/** A cell is not drawn again when others change, so it looks at the state only when it needs it. */
function around(place: Place) {
  const state = current();
  const shown = shownBoard(state);
  const cells = shown?.board.cells ?? [];
  return {
    cells,
    text: cells[place[0]]?.[place[1]] ?? "",
    isFixed: shown !== null && isGiven(shown.board, place),
    isEditable: shown?.isEditable ?? false,
    isDrawnOn: isDrawnOn(state),
    settings: settingsInForce(state),
  };
}

export function onFocus(input: HTMLInputElement, place: Place): void {
  input.select();
  update({ tabStop: place });
}

export function onClick(input: HTMLInputElement): void {
  run = null;
  input.select();
}

export function onInput(event: InputEvent, place: Place): void {
  const [{ cells, text, isFixed, settings }, [row]] = [around(place), place];
  const input = event.target as HTMLInputElement;
  const keystroke = {
    before: text,
    after: input.value,
    key: event.data ?? "",
    followsMove: Boolean(runAt(place)?.completed),
  };
  const entry = typed(keystroke, cells, settings);
  // The next digit of a number belongs to the same step as its first.
  const isUnfinished = !entry.movesOn || entry.text.length > 1;
  enter([[place, entry.text]], isUnfinished && keystroke.key ? `cell ${place}` : undefined);
  const kept = isFixed ? text : entry.text;
  if (input.value !== kept) input.value = kept;
  const isSpace = keystroke.key === " ";
  const movesOn = entry.movesOn || (isFixed && !isSpace);
  const at = movesOn ? step(place, 1, cells) : place;
  const before = runAt(place)?.start;
  // A space after the last number of a row only ends that number, and starts no new row.
  const goesOn = before && (before[0] === row || (isSpace && !movesOn));
  const start = goesOn ? before : place;
  run = { start, at, completed: movesOn && !isSpace ? place : null };
  if (movesOn) focusCell(at);
  else if (isSpace && kept === text) input.select();
}

export function onKeyDown(event: KeyboardEvent, place: Place): void {
  const { cells, text, isFixed, isDrawnOn } = around(place);
  const { key } = event;
  const move = MOVES[key];
  if (event.altKey || event.ctrlKey || event.metaKey) return;
  const own = runAt(place);
  if (isDrawnOn && !key.startsWith("Arrow")) {
    if (!drawByKey(key, place, step(place, 1, cells))) return;
  } else if (move) {
    const from = key === "Enter" && own ? own.start : place;
    const at: Place = [from[0] + move[0], from[1] + move[1]];
    run = own && move[0] === 0 ? { ...own, at, completed: null } : null;
    focusCell(at);
  } else if (key === "Delete") {
    enter([[place, ""]]);
  } else if (key === "Backspace" && (own?.completed || text === "" || isFixed)) {
    const at = own?.completed ?? step(place, -1, cells);
    run = own && { ...own, at, completed: null };
    enter([[at, ""]]);
    focusCell(at);
  } else {
    return;
  }
  event.preventDefault();
}

export function onPaste(event: ClipboardEvent, place: Place): void {
  const { cells, settings, isEditable } = around(place);
  const pasted = event.clipboardData?.getData("text/plain") ?? "";
  const entries = pasted.trim() && pastedEntries(pasted, place, cells, settings);
  if (!entries || !isEditable) return;
  event.preventDefault();
  enter(entries);
  focusCell(step(entries.at(-1)?.[0] ?? place, 1, cells));
}

/** False if the key means nothing while regions are painted or a clue is drawn. */
function drawByKey(key: string, place: Place, next: Place): boolean {
  const { brush } = current();
  if (brush !== null) {
    const erases = key === "Delete" || key === "Backspace";
    if (!erases && key.length > 1) return false;
    const label = regionLabels(mapOnBoard()).includes(key) ? key : brush;
    update({ brush: label });
    paint(place, erases ? ERASER : label);
    if (isWhole(mapOnBoard())) update({ brush: null });
    else if (!erases) focusCell(next);
  } else if (key === " ") tapCell(place);
  else if (key === "Enter") finishClue();
  else if (key === "Escape") dropDraft();
  else if (key === "Backspace") editDraft((own) => ({ ...own, number: own.number.slice(0, -1) }));
  else if (/^\d$/.test(key)) editDraft((own) => ({ ...own, number: own.number + key }));
  else return false;
  return true;
}

export function focusCell([row, column]: Place): void {
  run = runAt([row, column]);
  const input = document.getElementById(`cell-${row}-${column}`) as HTMLInputElement | null;
  input?.focus();
  input?.select();
}

/** The next or the last cell in reading order. At either end of the grid it stays where it is. */
function step([row, column]: Place, by: number, cells: Rows): Place {
  const width = widthOf(cells);
  const index = row * width + column + by;
  const isInside = index >= 0 && index < cells.length * width;
  return isInside ? [Math.floor(index / width), index % width] : [row, column];
}
