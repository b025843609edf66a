// A button for each region of a jigsaw that is being painted.

import { mapOnBoard } from "../../app/editing";
import { update } from "../../app/state";
import { ERASER, regionLabels, regionSize } from "../../model/regions";
import { useBoardInView } from "./in-view";

export function Palette({ brush }: { brush: string }) {
  const map = mapOnBoard();
  const labels = regionLabels(map);
  return (
    <div id="palette" ref={useBoardInView<HTMLDivElement>()}>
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
      <button
        type="button"
        aria-pressed={brush === ERASER}
        onClick={() => update({ brush: ERASER })}
      >
        Eraser
      </button>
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
