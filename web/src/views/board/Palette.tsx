// A button for each region of a jigsaw that is being painted.

import { useEffect, useRef } from "preact/hooks";
import { mapOnBoard } from "../../app/editing";
import { update } from "../../app/state";
import { regionLabels, regionSize } from "../../model/regions";

export function Palette({ brush }: { brush: string }) {
  const map = mapOnBoard();
  const labels = regionLabels(map);
  // On a phone, the control that starts the painting is far below the board.
  const palette = useRef<HTMLDivElement>(null);
  useEffect(() => {
    const box = palette.current?.getBoundingClientRect();
    if (box && box.top < 0) palette.current?.scrollIntoView({ block: "center" });
  }, []);
  return (
    <div id="palette" ref={palette}>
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
