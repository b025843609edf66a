// Paints the regions of a jigsaw with a mouse or a finger.

import { endStroke, paint } from "../../app/editing";
import { current } from "../../app/state";
import type { Place } from "../../model/document";

/** A quick drag skips cells between two events, so its path is followed in steps of so many pixels. */
const STEP = 10;

let stroke = { number: 0, x: 0, y: 0 };

function paintAt(x: number, y: number, brush: string): void {
  // A finger's events all go to the cell where it came down.
  const cell = document.elementFromPoint(x, y)?.closest<HTMLElement>(".cell");
  const place = cell?.dataset.place?.split(",").map(Number);
  if (place) paint(place as Place, brush, `stroke ${stroke.number}`);
}

function paintUpTo({ clientX: x, clientY: y, buttons }: PointerEvent): void {
  const [{ brush }, from] = [current(), stroke];
  stroke = { ...stroke, x, y };
  if (brush === null || buttons !== 1) return;
  const steps = Math.max(1, Math.ceil(Math.hypot(x - from.x, y - from.y) / STEP));
  for (let step = 1; step <= steps; step++) {
    const share = step / steps;
    paintAt(from.x + (x - from.x) * share, from.y + (y - from.y) * share, brush);
  }
}

export const paintingHandlers = {
  onPointerDown(event: PointerEvent): void {
    stroke = { number: stroke.number + 1, x: event.clientX, y: event.clientY };
    paintUpTo(event);
  },
  onPointerEnter({ clientX: x, clientY: y }: PointerEvent): void {
    stroke = { ...stroke, x, y };
  },
  onPointerMove: paintUpTo,
  onPointerUp: endStroke,
  // A cell's text is selected, and the browser would drag that in place of the brush.
  onDragStart: (event: DragEvent) => event.preventDefault(),
};
