// Next steps to offer beside the verdict: the checker's hints, and a few of the page's own.

import type { Message } from "gridcheck/unstable";
import type { Doc } from "../model/document";
import { keptFields } from "../model/edits";
import { entries, FIELD_KEYS, only, type Settings } from "../model/settings";
import type { Outcome } from "../worker/protocol";
import { controlFor, KINDS } from "./controls";

export function offers(outcome: Outcome, doc: Doc): Message[] {
  const { findings, applied, question } = outcome;
  if (question) return [];
  // The other verdict stands in for the hint about boxes.
  const isAboutBoxes = (hint: Message) =>
    hint.some((phrase) => "give" in phrase && phrase.give[0]?.setting === "sudoku");
  const all = findings.report.hints.filter((hint) => !isAboutBoxes(hint));
  const isZeroGuessed = applied.symbols === "0.." || applied.blank === ".";
  if (isZeroGuessed && !doc.settings.symbols && !doc.settings.blank) {
    all.push([{ text: "if this is a puzzle, " }, { give: [{ setting: "blank", value: "0" }] }]);
  }
  for (const key of outcome.fields.areRecords ? FIELD_KEYS : []) {
    const name = doc.settings[key];
    if (!name || name === applied[key]) continue;
    all.push([
      { text: `your choice of “${name}” is not used, since this input has no such field` },
    ]);
  }
  if (mayBeOrthogonal(outcome)) {
    const value = String(findings.report.totals.grids);
    all.push([
      { text: "each square was checked alone; to check them against each other, " },
      { give: [{ setting: "orthogonal", value }] },
    ]);
  }
  return all;
}

/** A set of orthogonal squares has fewer members than its order. */
function mayBeOrthogonal({ applied, findings }: Outcome): boolean {
  const { grids, valid } = findings.report.totals;
  const order = findings.grids[0]?.position.order ?? 0;
  const areSquares = applied.kind === "latin" && !applied.graeco && !findings.hasBlanks;
  const isAsked = Boolean(applied.orthogonal || applied.by || applied.field);
  const couldBeSet = valid === grids && grids > 1 && grids < order;
  return areSquares && couldBeSet && !isAsked;
}

/** The choices of fields that are in force, and that will carry over. */
export function keptChoices(doc: Doc, applied: Settings): string[] {
  return inWords(only(applied, keptFields(doc)));
}

/** The rules of an earlier input, unless they are all in force already. */
export function lastRulesOnOffer({ lastRules = {} }: Doc, applied: Settings): string[] {
  const isNew = entries(lastRules).some(([key, value]) => String(value) !== String(applied[key]));
  return isNew ? inWords(lastRules) : [];
}

function inWords(settings: Settings): string[] {
  return entries(settings).flatMap(([key, value]) => {
    const label = controlFor(key)?.label ?? key;
    if (key === "kind") return KINDS[settings.kind ?? "latin"].label;
    if (key === "regions") return [];
    if (key === "puzzle") return "Givens";
    if (Array.isArray(value)) return value.map((rule) => controlFor(key, rule)?.label ?? rule);
    return value === true || key === "clues" ? label : `${label}: ${value}`;
  });
}
