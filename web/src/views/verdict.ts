// The verdict on the whole input, in a region that a screen reader announces.

import { inPlainWords } from "../choices";
import type { Item, Report } from "../report";
import type { Flags } from "../work";
import { byId, counted, element, sentence } from "./dom";

export interface Verdict {
  tone: "valid" | "invalid" | "error" | "none";
  word: string;
  detail: string;
}

const SIGNS = { valid: "✓", invalid: "✕", error: "!", none: "…" };

export function showVerdict({ tone, word, detail }: Verdict): void {
  const root = byId("verdict");
  // The same words must not be announced again after each key.
  if (root.textContent === `${SIGNS[tone]}${word} ${detail}`) return;
  root.className = tone;
  root.replaceChildren(
    element("span", { className: "sign", ariaHidden: "true" }, SIGNS[tone]),
    element("p", {}, element("strong", {}, word), " ", element("span", {}, detail)),
  );
}

export function verdictOn(report: Report, flags: Flags): Verdict {
  const { refusal, failure, grids, valid, invalid, unreadable } = report;
  const [first] = report.items;
  const numbers = [valid, invalid, unreadable].map((count) => count.toLocaleString("en"));
  const counts = `${counted(grids, "grid")}: ${numbers[0]} valid, ${numbers[1]} invalid, ${numbers[2]} unreadable.`;
  const error = (detail: string): Verdict => ({ tone: "error", word: "ERROR", detail });
  if (refusal) return error(sentence(inPlainWords(refusal)));
  if (failure || !first)
    return error(`${grids > 0 ? `${counts} But ${failure}` : sentence(failure ?? "")}`);
  if (unreadable > 0) return error(grids > 1 ? counts : sentence(first.message ?? ""));
  const detail = grids > 1 ? counts : describe(first, flags);
  return invalid > 0
    ? { tone: "invalid", word: "INVALID", detail }
    : { tone: "valid", word: "VALID", detail };
}

function describe(item: Item, flags: Flags): string {
  const [first, ...rest] = item.violations;
  if (first) {
    const more = item.truncated ? "over " : "";
    return rest.length > 0
      ? `${sentence(more + counted(rest.length + 1, "problem"))}, listed below.`
      : `${sentence(first.message)}.`;
  }
  const blanks = item.drawing?.cells.flat().filter((cell) => cell === "").length ?? 0;
  const isUnique = "unique" in flags || "minimal" in flags;
  const facts = [
    blanks > 0 ? `No repeats so far, with ${counted(blanks, "blank")}.` : "Every rule holds.",
    isUnique && "The puzzle has exactly one solution.",
    "minimal" in flags && "It needs every given.",
    "solvable" in flags && blanks > 0 && "It can still be completed.",
    "extract" in flags && "This is the last grid in the text.",
  ];
  return facts.filter(Boolean).join(" ");
}
