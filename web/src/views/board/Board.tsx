// The grid itself, with the names of its rows and columns. It is one stop for the Tab key.

import type { RefObject } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { mapOnBoard } from "../../app/editing";
import { isDrawnOn, type ShownBoard, settingsInForce, shownClues } from "../../app/shown";
import type { State } from "../../app/state";
import type { CageFaults } from "../../model/clue-layout";
import { cellsOf } from "../../model/clue-tools";
import { type Place, widthOf } from "../../model/document";
import { isGiven } from "../../model/edits";
import { regionLabels } from "../../model/regions";
import { firstNumber } from "../../model/settings";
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
  const { board, drawing, isCurrent } = shown;
  const { cells } = board;
  const [width, settings] = [widthOf(cells), settingsInForce(state)];
  const [rowNames, columnNames] = [namesOf(shown, 0, cells.length), namesOf(shown, 1, width)];
  const { draft, tabStop } = state;
  const indexes = (places: Place[] = []) =>
    new Set(places.map(([row, column]) => row * width + column));
  const marked = indexes(isCurrent ? drawing?.marked : []);
  const highlights = Object.entries({
    chosen: indexes(state.problem?.cells),
    drafted: indexes(draft ? cellsOf(draft, width) : []),
    "in-two": indexes(faults.inTwo),
    "in-none": indexes(faults.inNone),
  });
  const map = state.brush === null ? null : mapOnBoard();
  const labels = regionLabels(map ?? []);
  const areaAt = (row: number, column: number) =>
    map ? map[row]?.[column] : drawing?.areas[row * width + column];
  const stop = cells[tabStop[0]]?.[tabStop[1]] === undefined ? [0, 0] : tabStop;
  const inputMode = firstNumber(settings) === null ? "text" : "numeric";
  const isReadOnly = !shown.isEditable || isDrawnOn(state);

  const classesOf = (row: number, column: number) => {
    const [index, area] = [row * width + column, areaAt(row, column)];
    let classes = "cell";
    if (row === 0 || area !== areaAt(row - 1, column)) classes += " top";
    if (column === 0 || area !== areaAt(row, column - 1)) classes += " left";
    if (cells[row]?.length === column + 1) classes += " right";
    if (cells[row + 1]?.[column] === undefined) classes += " bottom";
    if (drawing?.shaded[index]) classes += " shaded";
    if (map && area) classes += " painted";
    for (const [own, among] of highlights) if (among.has(index)) classes += ` ${own}`;
    return classes;
  };
  const cell = (text: string, row: number, column: number) => (
    <Cell
      key={row * width + column}
      row={row}
      column={column}
      text={text}
      name={`Row ${rowNames[row]}, column ${columnNames[column]}`}
      classes={classesOf(row, column)}
      region={map?.[row]?.[column]}
      hue={map ? hueOf(labels, map[row]?.[column]) : undefined}
      inputMode={inputMode}
      isReadOnly={isReadOnly}
      isFixed={isGiven(board, [row, column])}
      isMarked={marked.has(row * width + column)}
      isTabStop={stop[0] === row && stop[1] === column}
    />
  );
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
    <div id="board" ref={useRoom()}>
      <fieldset
        class={isDrawnOn(state) ? "drawn-on" : ""}
        style={style}
        aria-label="The grid. The arrow keys move between its cells."
        {...(isDrawnOn(state) && strokeHandlers)}
      >
        {columnNames.map((text, column) => name(text, "across", `1 / ${column + 3}`))}
        {rowNames.map((text, row) => name(text, "down", `${row + 3} / 1`))}
        {cells.flatMap((line, row) => line.map((text, column) => cell(text, row, column)))}
        {clues.length > 0 && <ClueLayer clues={clues} order={width} showsMarks={isCurrent} />}
      </fieldset>
    </div>
  );
}

/** Keeps the element's width in `--room`. A container query would restyle every cell on each key. */
function useRoom(): RefObject<HTMLDivElement | null> {
  const box = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => {
    const measure = () => box.current?.style.setProperty("--room", `${box.current.offsetWidth}px`);
    measure();
    // A new width changes the height too, which an observer may not do in its own frame.
    const observer = new ResizeObserver(() => requestAnimationFrame(measure));
    if (box.current) observer.observe(box.current);
    return () => observer.disconnect();
  }, []);
  return box;
}

/** The names along one edge: the grid's own labels, a sheet's addresses, or numbers. */
function namesOf({ board, drawing }: ShownBoard, edge: 0 | 1, count: number): string[] {
  const own = board === drawing ? drawing.names[edge] : board.labels[edge];
  return own.length === count ? own : Array.from({ length: count }, (_, at) => String(at + 1));
}

function longestWord(texts: string[]): number {
  const lengths = [...new Set(texts)].flatMap((text) => text.split(" ")).map((word) => word.length);
  return Math.min(MOST_LETTERS, Math.max(1, ...lengths));
}
