// Painting the regions of a jigsaw: a button for each region, and the pointer on the board.

import { endStroke, mapOnBoard, paint } from "../../app/editing";
import { current, update } from "../../app/state";
import type { Place } from "../../model/document";
import { regionLabels, regionSize } from "../../model/regions";

export function Palette({ brush }: { brush: string }) {
  const map = mapOnBoard();
  const labels = regionLabels(map);
  return (
    <div id="palette">
      {labels.map((label) => (
        <button
          type="button"
          key={label}
          class="region"
          style={{ "--hue": hueOf(labels, label) }}
          aria-label={`Region ${label}`}
          aria-pressed={label === brush}
          onClick={() => update({ brush: label })}
        >
          <b>{label}</b> <small>{`${regionSize(map, label)}/${map.length}`}</small>
        </button>
      ))}
      <button type="button" onClick={() => update({ brush: null })}>
        Done painting
      </button>
      <p class="help">Drag over a region's cells, or type its letter in them.</p>
    </div>
  );
}

/** Steps of the golden angle keep neighbouring regions far apart in colour. */
export function hueOf(labels: string[], label = ""): number {
  return Math.round(labels.indexOf(label) * 137.5 + 40);
}

let strokes = 0;

function paintUnder(event: PointerEvent): void {
  const { brush } = current();
  // A finger's events all go to the cell where it came down.
  const under = document.elementFromPoint(event.clientX, event.clientY);
  const place = under?.closest<HTMLElement>(".cell")?.dataset.place?.split(",").map(Number);
  if (brush !== null && place && event.buttons === 1)
    paint(place as Place, brush, `stroke ${strokes}`);
}

export const paintingHandlers = {
  onPointerDown(event: PointerEvent): void {
    strokes++;
    paintUnder(event);
  },
  onPointerMove: paintUnder,
  onPointerUp: endStroke,
  // A cell's text is selected, and the browser would drag that in place of the brush.
  onDragStart: (event: DragEvent) => event.preventDefault(),
};
