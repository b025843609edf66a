// The one way to a new document: it goes into the history, is saved, and is checked.

import { emptyDraft } from "../model/clue-tools";
import type { Doc } from "../model/document";
import { amended, type History, pushed, redone, undone } from "../model/history";
import * as saved from "../stored/saved";
import { check } from "./checking";
import { current, NO_HISTORY, PER_DOCUMENT, update } from "./state";

/** After a pause this long, more typing in the same box is a step of its own. */
const PAUSE_MS = 1500;
const NOT_SAVED = "This browser is not keeping your work. Copy a link before you leave the page.";

let last = { box: "", time: 0 };

/** Changes that name the same `box`, and follow each other closely, are undone together. */
export function change(edit: (doc: Doc) => Doc, box = ""): void {
  const { history } = current();
  const doc = edit(history.present);
  if (doc === history.present) return;
  const goesOn = box !== "" && box === last.box && Date.now() - last.time < PAUSE_MS;
  moveTo(goesOn ? amended(history, doc) : pushed(history, doc));
  last = { box, time: Date.now() };
}

export function undo(): void {
  moveTo(undone(current().history));
}

export function redo(): void {
  moveTo(redone(current().history));
}

export function restoreWork(): void {
  try {
    show(saved.load() ?? NO_HISTORY);
  } catch {
    show(NO_HISTORY, "The work that was saved in this browser cannot be read.");
  }
}

export function clearWork(): void {
  saved.clear();
  show(NO_HISTORY);
}

function moveTo(history: History): void {
  if (history !== current().history) show(history, saved.save(history) ? "" : NOT_SAVED);
}

function show(history: History, alert = ""): void {
  last = { box: "", time: 0 };
  const { source, settings } = history.present;
  const isSameJigsaw = settings.kind === "jigsaw" && source === current().history.present.source;
  const brush = isSameJigsaw ? current().brush : null;
  // The tool stays in hand for the next clue.
  const before = source.type === "board" ? current().draft : null;
  const draft = before && emptyDraft(before.tool, before.variant);
  update({ ...PER_DOCUMENT, history, brush, draft, alert });
  check(history.present);
}
