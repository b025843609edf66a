// The ways in which new input arrives.

import { emptyBoard, type Source } from "../model/document";
import { withEditedText, withInput } from "../model/edits";
import type { Kind, Settings } from "../model/settings";
import { fromFragment } from "../stored/link";
import { change } from "./changes";
import { pastedPuzzle, settingsInForce } from "./shown";
import { current, update } from "./state";

/** A smaller file is held as text, so that it can be edited, linked and kept over a reload. */
const MOST_TEXT_BYTES = 256 << 10;

/** The last result goes too, so that its rules cannot shape the new board or its first keys. */
export function openInput(source: Source, own: Settings = {}, box?: string): void {
  const applied = { ...settingsInForce(current()), ...pastedPuzzle(current()) };
  change((doc) => withInput(doc, applied, source, own), box);
  update({ result: null, draft: null });
}

export function openText(text: string, box?: string): void {
  openInput({ type: "text", text }, {}, box);
}

export function editText(text: string): void {
  change((doc) => withEditedText(doc, text), "text");
}

export async function openFiles(files: File[]): Promise<void> {
  const [file, other] = files;
  if (other) return update({ alert: "Drop one file at a time. None of these was checked." });
  if (!file) return;
  const text = file.size <= MOST_TEXT_BYTES ? await textOf(file) : null;
  const source: Source = text ? { type: "text", text, name: file.name } : { type: "file", file };
  openInput(source);
}

/** Null unless it is plain UTF-8, which is the only text that can be turned back into its bytes. */
async function textOf(file: File): Promise<string | null> {
  try {
    const decoder = new TextDecoder("utf-8", { fatal: true, ignoreBOM: true });
    const text = decoder.decode(await file.arrayBuffer());
    return text.includes("\0") ? null : text;
  } catch {
    return null;
  }
}

export function openNewGrid(order: number, kind: Kind): void {
  openInput(emptyBoard(order), { kind });
}

/** The link then leaves the address bar, so that a reload cannot bring it back over newer work. */
export async function followLink(): Promise<void> {
  const fragment = location.hash.slice(1);
  if (fragment === "") return;
  history.replaceState(null, "", location.pathname + location.search);
  try {
    const doc = await fromFragment(fragment);
    change(() => doc);
  } catch (error) {
    // Earlier work must not pass for the grid of the link. It stays one undo away.
    openText("");
    update({ alert: `${(error as Error).message} Undo brings back what was here before.` });
  }
}
