// The grid itself, with the names of its rows and columns. It is one stop for the Tab key.

import { useState } from "preact/hooks";
import { mapOnBoard } from "../../app/editing";
import { type ShownBoard, settingsInForce, shownClues } from "../../app/shown";
import type { State } from "../../app/state";
import type { CageFaults } from "../../model/clue-layout";
import { cellsOf } from "../../model/clue-tools";
import { type Place, widthOf } from "../../model/document";
import { regionLabels } from "../../model/regions";
import { Cell } from "./Cell";
import { ClueLayer } from "./ClueLayer";
import { hueOf } from "./Palette";
import { strokeHandlers } from "./strokes";

/** A cell is as wide as its longest word, up to this many letters. Longer text wraps. */
const MOST_LETTERS = 14;

interface Props {
  state: State;
  shown: ShownBoard;
  faults: CageFaults;
}

export function Board({ state, shown, faults }: Props) {
  const [tabStop, setTabStop] = useState<Place>([0, 0]);
  const { board, drawing, isCurrent } = shown;
  const { cells } = board;
  const [width, settings] = [widthOf(cells), settingsInForce(state)];
  const [rowNames, columnNames] = [namesOf(shown, 0, cells.length), namesOf(shown, 1, width)];
  const marked = new Set(isCurrent ? drawing?.marked.map(String) : []);
  const chosen = new Set(state.problem?.cells.map(String));
  const { draft } = state;
  const drafted = (draft ? cellsOf(draft, width) : []).map(String);
  const [inTwo, inNone] = [new Set(faults.inTwo.map(String)), new Set(faults.inNone.map(String))];
  const isDrawnOn = draft !== null || state.brush !== null;
  const map = state.brush === null ? null : mapOnBoard();
  const labels = regionLabels(map ?? []);
  const areaAt = (row: number, column: number) =>
    map ? map[row]?.[column] : drawing?.areas[row * width + column];
  const stop = cells[tabStop[0]]?.[tabStop[1]] === undefined ? [0, 0] : tabStop;

  const cell = (row: number, column: number) => {
    const place: Place = [row, column];
    const [area, region] = [areaAt(row, column), map?.[row]?.[column]];
    const classes = {
      chosen: chosen.has(String(place)),
      shaded: drawing?.shaded[row * width + column],
      top: row === 0 || area !== areaAt(row - 1, column),
      left: column === 0 || area !== areaAt(row, column - 1),
      right: cells[row]?.length === column + 1,
      bottom: cells[row + 1]?.[column] === undefined,
      painted: region,
      drafted: drafted.includes(String(place)),
      "in-two": inTwo.has(String(place)),
      "in-none": inNone.has(String(place)),
    };
    return (
      <div
        key={String(place)}
        class={["cell", ...Object.entries(classes).flatMap(([name, is]) => (is ? name : []))].join(
          " ",
        )}
        style={{ gridArea: `${row + 3} / ${column + 3}`, "--hue": hueOf(labels, region) }}
        data-region={region}
        data-place={place}
      >
        <Cell
          {...{ place, shown, settings }}
          name={`Row ${rowNames[row]}, column ${columnNames[column]}`}
          isDrawnOn={isDrawnOn}
          isMarked={marked.has(String(place))}
          isTabStop={String(stop) === String(place)}
          onFocus={() => setTabStop(place)}
        />
      </div>
    );
  };
  const name = (text: string, kind: string, gridArea: string) => (
    <span key={gridArea} class={`name ${kind}`} style={{ gridArea }} aria-hidden="true">
      {text}
    </span>
  );
  const clues = shownClues(state);
  const letters = Math.max(String(width).length, longestWord(cells.flat()));
  const style = {
    "--rows": cells.length,
    "--columns": width,
    "--letters": letters,
    "--name-letters": longestWord(columnNames),
    // The room is made before the first number, so that the board holds still under a finger.
    "--outside": draft?.tool.cells === "run" || clues.some((clue) => clue.lies === "run") ? 0.7 : 0,
  };
  return (
    <div id="board">
      <fieldset
        class={isDrawnOn ? "drawn-on" : ""}
        style={style}
        aria-label="The grid. The arrow keys move between its cells."
        {...(isDrawnOn && strokeHandlers)}
      >
        {columnNames.map((text, column) => name(text, "across", `1 / ${column + 3}`))}
        {rowNames.map((text, row) => name(text, "down", `${row + 3} / 1`))}
        {cells.flatMap((line, row) => line.map((_, column) => cell(row, column)))}
        {clues.length > 0 && <ClueLayer clues={clues} order={width} showsMarks={isCurrent} />}
      </fieldset>
    </div>
  );
}

/** The names along one edge: the grid's own labels, a sheet's addresses, or numbers. */
function namesOf({ board, drawing }: ShownBoard, edge: 0 | 1, count: number): string[] {
  const own = board === drawing ? drawing.names[edge] : board.labels[edge];
  return own.length === count ? own : Array.from({ length: count }, (_, at) => String(at + 1));
}

function longestWord(texts: string[]): number {
  const lengths = texts.flatMap((text) => text.split(" ")).map((word) => word.length);
  return Math.min(MOST_LETTERS, Math.max(1, ...lengths));
}
