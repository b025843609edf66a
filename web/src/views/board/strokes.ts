// Follows a mouse or a finger over the board, to paint regions or to draw a clue.

import { dragOver, finishClue, startDrag, tapCell } from "../../app/drawing";
import { endStroke, paint } from "../../app/editing";
import { current } from "../../app/state";
import { hasCell } from "../../model/clue-tools";
import type { Place } from "../../model/document";
import { focusNumber } from "./ClueTools";

/** A quick drag skips cells between two events, so its path is followed in steps of so many pixels. */
const STEP = 6;
/** A drag misses a cell whose corner it only cuts, so that a line can go diagonally. In cells. */
const REACH = 0.65;

let stroke: { x: number; y: number; path: Place[] } | null = null;
let strokes = 0;

function cellAt(x: number, y: number, reach: number): Place | null {
  // A finger's events all go to the cell where it came down.
  const cell = document.elementFromPoint(x, y)?.closest<HTMLElement>(".cell");
  if (!cell) return null;
  const { left, top, width, height } = cell.getBoundingClientRect();
  const distance = Math.abs((x - left) / width - 0.5) + Math.abs((y - top) / height - 0.5);
  return distance <= reach ? (cell.dataset.place?.split(",").map(Number) as Place) : null;
}

function visit(place: Place | null): void {
  if (!stroke || !place || hasCell(stroke.path, place)) return;
  stroke.path.push(place);
  const { brush } = current();
  const [first = place, second] = stroke.path;
  if (brush !== null) paint(place, brush, `stroke ${strokes}`);
  if (brush !== null || !second) return;
  if (second === place) startDrag(first);
  dragOver(stroke.path);
}

function end({ type }: PointerEvent): void {
  const [[first, second] = [], { brush, draft }] = [stroke?.path, current()];
  stroke = null;
  if (!first || type === "pointercancel") return;
  if (brush !== null) endStroke();
  else if (!second) tapCell(first);
  else if (draft?.tool.hasNumber) focusNumber();
  else finishClue();
}

export const strokeHandlers = {
  onPointerDown(event: PointerEvent): void {
    if (event.button !== 0) return;
    // The stroke may end outside the board.
    (event.target as Element).setPointerCapture(event.pointerId);
    [stroke, strokes] = [{ x: event.clientX, y: event.clientY, path: [] }, strokes + 1];
    visit(cellAt(stroke.x, stroke.y, 1));
  },
  onPointerMove({ clientX: x, clientY: y }: PointerEvent): void {
    if (!stroke) return;
    const from = stroke;
    stroke = { ...from, x, y };
    const steps = Math.ceil(Math.hypot(x - from.x, y - from.y) / STEP);
    for (let step = 1; step <= steps; step++) {
      const share = step / steps;
      visit(cellAt(from.x + (x - from.x) * share, from.y + (y - from.y) * share, REACH));
    }
  },
  onPointerUp: end,
  onPointerCancel: end,
  // A cell's text is selected, and the browser would drag that in place of the brush.
  onDragStart: (event: DragEvent) => event.preventDefault(),
};
