// What stands around the grid: hints, problems, failures, and how the input was read.

import { labelOf } from "../choices";
import type { Hint, Item, Place, Report } from "../report";
import { button, byId, counted, element, sentence } from "./dom";

export function showNotes(report: Report | null): void {
  const notes = report?.notes ?? [];
  byId("notes").replaceChildren(...notes.map((note) => element("li", {}, sentence(note))));
}

export function showHints(hints: Hint[], apply: (hint: Hint) => void): void {
  const name = ([flag, value]: [string, string]): string =>
    labelOf(flag) + (value ? `: ${value === "\t" ? "tab" : value === " " ? "space" : value}` : "");
  const item = (hint: Hint): HTMLElement =>
    element(
      "li",
      {},
      element("span", {}, `${sentence(hint.lead).replace(/,$/, "")}:`),
      button(() => apply(hint), hint.flags.map(name).join(", ")),
    );
  byId("hints").replaceChildren(...hints.map(item));
}

/** Says which grid is shown, and under which rules. */
export function showCaption(report: Report | null, item: Item | undefined): void {
  const lines: HTMLElement[] = [];
  if (report?.rules) lines.push(element("p", {}, `Rules: ${report.rules}`));
  if (report && item && report.grids > 1) {
    lines.push(element("h2", {}, `${title(item)}: ${item.verdict}`));
    if (item.message) lines.push(element("p", {}, sentence(item.message)));
  }
  if (item?.size && !item.drawing) {
    const size = `${counted(item.size[0], "row")} of ${counted(item.size[1], "cell")}`;
    lines.push(
      element("p", { className: "undrawn" }, `The grid has ${size}, which is too many to draw.`),
    );
  }
  byId("caption").replaceChildren(...lines);
}

export function showProblems(item: Item | undefined, choose: (cells: Place[]) => void): void {
  const violations = item?.violations ?? [];
  const entries = violations.map(({ message, cells }) => {
    if (cells.length === 0) return element("p", {}, sentence(message));
    const own = button(() => {
      const isChosen = own.ariaPressed !== "true";
      press(byId("problems"), isChosen ? own : null);
      choose(isChosen ? cells : []);
    }, sentence(message));
    own.ariaPressed = "false";
    return own;
  });
  const note = item?.truncated
    ? `The first ${violations.length} problems`
    : counted(violations.length, "problem");
  showList(byId("problems"), note, entries);
}

export function showFailures(
  report: Report | null,
  shown: Item | undefined,
  open: (item: Item) => void,
): void {
  const failures =
    report && report.grids > 1 ? report.items.filter((item) => item.verdict !== "VALID") : [];
  const entries = failures.map((item) => {
    const why = item.message ?? item.violations[0]?.message ?? "";
    const own = button(
      () => {
        press(byId("failures"), own);
        open(item);
      },
      element("b", {}, title(item)),
      ` ${item.verdict}: ${why}`,
    );
    own.ariaPressed = String(item === shown);
    return own;
  });
  const all = report ? report.invalid + report.unreadable : 0;
  const part = all > failures.length ? `The first ${failures.length.toLocaleString("en")} of ` : "";
  showList(byId("failures"), part + counted(all, "failure"), entries);
}

function title({ index, line }: Item): string {
  return `Grid ${index.toLocaleString("en")}${line ? `, line ${line.toLocaleString("en")}` : ""}`;
}

function press(root: HTMLElement, pressed: HTMLElement | null): void {
  for (const each of root.querySelectorAll("button")) each.ariaPressed = String(each === pressed);
}

/** A long list is one stop for the Tab key, and the arrow keys move within it. */
function showList(root: HTMLElement, heading: string, entries: HTMLElement[]): void {
  const buttons = entries.filter((entry) => entry instanceof HTMLButtonElement);
  for (const [place, own] of buttons.entries()) {
    own.tabIndex = place === 0 ? 0 : -1;
    own.onkeydown = (event) => {
      const next = buttons[place + ({ ArrowDown: 1, ArrowUp: -1 }[event.key] ?? Number.NaN)];
      if (!next) return;
      event.preventDefault();
      [own.tabIndex, next.tabIndex] = [-1, 0];
      next.focus();
    };
  }
  const list = element(
    "ul",
    { className: "list" },
    ...entries.map((entry) => element("li", {}, entry)),
  );
  root.replaceChildren(...(entries.length > 0 ? [element("h2", {}, heading), list] : []));
}
