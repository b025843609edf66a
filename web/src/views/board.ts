// The grid itself: one text box for each cell, and one stop for the Tab key.

import type { Drawing, Edited, Place, Rows } from "../report";
import { element } from "./dom";

const MOVES: Record<string, Place> = {
  ArrowUp: [-1, 0],
  ArrowDown: [1, 0],
  ArrowLeft: [0, -1],
  ArrowRight: [0, 1],
  Enter: [1, 0],
};

export class Board {
  private inputs: HTMLInputElement[][] = [];
  private puzzle: Rows | null = null;
  /** What the table was built for. While it stays the same, so does the focus. */
  private outline = "";
  private takesOneKey = false;

  constructor(
    private readonly root: HTMLElement,
    private readonly onEdit: () => void,
  ) {}

  /** The grid as it stands, if one is drawn. */
  edited(): Edited | null {
    const cells = this.inputs.map((row) => row.map((input) => input.value.trim()));
    return cells.length > 0 ? { cells, puzzle: this.puzzle } : null;
  }

  /** With `keepsText`, the cells stay as they were typed. */
  draw(drawing: Drawing | null, options: { areNumbers: boolean; keepsText: boolean }): void {
    const outline = JSON.stringify([drawing?.cells.map((row) => row.length), drawing?.names]);
    const isNew = outline !== this.outline;
    if (isNew) this.build(drawing);
    [this.outline, this.puzzle] = [outline, drawing?.puzzle ?? null];
    if (!drawing) return;

    const { cells, names, areas, shaded } = drawing;
    const width = names[1].length;
    const longest = Math.max(String(width).length, ...cells.flat().map((text) => text.length));
    this.takesOneKey = options.areNumbers && width <= 9;
    this.root.style.setProperty("--columns", String(width));
    this.root.style.setProperty("--letters", String(Math.min(longest, 12)));
    const marked = new Set(drawing.marked.map(String));
    this.each((input, [row, column]) => {
      const [text, index] = [cells[row]?.[column] ?? "", row * width + column];
      if (isNew || !options.keepsText) input.value = text;
      input.readOnly = text !== "" && this.puzzle?.[row]?.[column] === text;
      input.inputMode = options.areNumbers ? "numeric" : "text";
      input.ariaInvalid = String(marked.has(String([row, column])));
      input.ariaLabel = `Row ${names[0][row]}, column ${names[1][column]}${input.readOnly ? ", given" : ""}`;
      const classes = input.parentElement?.classList;
      classes?.toggle("shaded", shaded[index] ?? false);
      classes?.toggle("edge-top", row === 0 || areas[index] !== areas[index - width]);
      classes?.toggle("edge-left", column === 0 || areas[index] !== areas[index - 1]);
      classes?.remove("chosen");
    });
  }

  /** Takes away the marks, which a grid without a verdict must not keep. */
  unmark(): void {
    this.each((input) => input.removeAttribute("aria-invalid"));
    this.choose([]);
  }

  /** Shows the cells of one violation. The Tab key then leads to the first. */
  choose(cells: Place[]): void {
    const chosen = new Set(cells.map(String));
    this.each((input, place) =>
      input.parentElement?.classList.toggle("chosen", chosen.has(String(place))),
    );
    const first = cells[0] && this.at(cells[0]);
    if (!first) return;
    this.makeTabStop(first);
    first.scrollIntoView({ block: "nearest", inline: "nearest" });
  }

  focusFirst(): void {
    this.at([0, 0])?.focus();
  }

  private build(drawing: Drawing | null): void {
    const hadFocus = this.root.contains(document.activeElement);
    this.inputs =
      drawing?.cells.map((cells, row) => cells.map((_, column) => this.cell([row, column]))) ?? [];
    if (!drawing) {
      this.root.replaceChildren();
      return;
    }
    const [rowNames, columnNames] = drawing.names;
    const heading = (scope: string, name = ""): HTMLElement =>
      element("th", { scope, title: name }, name);
    const top = element(
      "tr",
      {},
      heading("col"),
      ...columnNames.map((name) => heading("col", name)),
    );
    const rows = this.inputs.map((inputs, row) =>
      element(
        "tr",
        {},
        heading("row", rowNames[row]),
        ...inputs.map((input) => element("td", {}, input)),
      ),
    );
    const label = "The grid. The arrow keys move between its cells.";
    this.root.replaceChildren(
      element(
        "table",
        { ariaLabel: label },
        element("thead", {}, top),
        element("tbody", {}, ...rows),
      ),
    );
    this.makeTabStop(this.at([0, 0]));
    if (hadFocus) this.focusFirst();
  }

  private cell(place: Place): HTMLInputElement {
    const input = element("input", {
      tabIndex: -1,
      autocomplete: "off",
      spellcheck: false,
      size: 1,
    });
    input.autocapitalize = "off";
    input.onfocus = () => {
      this.makeTabStop(input);
      input.select();
    };
    input.onclick = () => input.select();
    input.oninput = (event) => {
      // A digit replaces the one before it, wherever a tap has left the caret.
      if (this.takesOneKey && event.data) input.value = [...event.data].at(-1) ?? "";
      this.onEdit();
    };
    input.onkeydown = (event) => {
      const move = MOVES[event.key];
      if (event.key === "Delete" && !input.readOnly) {
        input.value = "";
        this.onEdit();
      } else if (move && !event.altKey && !event.metaKey) {
        event.preventDefault();
        this.at([place[0] + move[0], place[1] + move[1]])?.focus();
      }
    };
    return input;
  }

  private at([row, column]: Place): HTMLInputElement | undefined {
    return this.inputs[row]?.[column];
  }

  private makeTabStop(stop: HTMLInputElement | undefined): void {
    this.each((input) => {
      input.tabIndex = input === stop ? 0 : -1;
    });
  }

  private each(visit: (input: HTMLInputElement, place: Place) => void): void {
    for (const [row, inputs] of this.inputs.entries()) {
      for (const [column, input] of inputs.entries()) visit(input, [row, column]);
    }
  }
}
