// Keeps the history in the browser. Each tab has its own copy for a reload, and a new tab starts
// from the copy that was saved last.

import * as v from "valibot";
import type { Doc } from "../model/document";
import type { History } from "../model/history";
import { Settings } from "../model/settings";
import { BoardSource, TextSource } from "./schema";

const VERSION = 1;
/** With the version in the key, no release overwrites what a later one has saved. */
const KEY = `gridcheck.work.v${VERSION}`;
/** Browsers allow a site about 5 million. */
const MOST_LETTERS = 2_000_000;
const MOST_LETTERS_A_STEP = 1_000_000;

const SavedDoc = v.object({
  source: v.variant("type", [
    BoardSource,
    TextSource,
    v.object({ type: v.literal("missing"), name: v.string() }),
  ]),
  settings: Settings,
  kept: v.array(v.keyof(Settings)),
  isExact: v.boolean(),
});
const Saved = v.object({
  version: v.literal(VERSION),
  past: v.array(SavedDoc),
  present: SavedDoc,
  future: v.array(SavedDoc),
});

/** The shared copy as this tab last saw it. If it differs, another tab has saved since. */
let lastSeen: string | null = null;
/** The work of other tabs, which this tab's saving must not wipe out. */
let ofOtherTabs: Doc[] = [];

/** Null if nothing is saved. Throws if what is saved cannot be read. */
export function load(): History | null {
  const [own, shared] =
    attempt(() => [sessionStorage.getItem(KEY), localStorage.getItem(KEY)]) ?? [];
  const json = own ?? shared;
  lastSeen = json ?? null;
  return json ? parse(json) : null;
}

/** False if the browser does not keep it. */
export function save(history: History): boolean {
  const isSaved = attempt(() => {
    const shared = localStorage.getItem(KEY);
    const other = shared && shared !== lastSeen ? attempt(() => parse(shared).present) : null;
    if (other) ofOtherTabs = [...ofOtherTabs, other].slice(-20);
    const json = toJson({ ...history, past: [...history.past, ...ofOtherTabs] });
    localStorage.setItem(KEY, json);
    lastSeen = json;
    sessionStorage.setItem(KEY, toJson(history));
    return true;
  });
  return isSaved ?? false;
}

export function clear(): void {
  [lastSeen, ofOtherTabs] = [null, []];
  attempt(() => [localStorage.removeItem(KEY), sessionStorage.removeItem(KEY)]);
}

function parse(json: string): History {
  const { past, present, future } = v.parse(Saved, JSON.parse(json));
  return { past, present, future };
}

/** The nearest steps are kept first. One that does not fit is left out, and older ones still fit. */
function toJson({ past, present, future }: History): string {
  let room = MOST_LETTERS;
  const fitting = (docs: Doc[]) =>
    docs.map(stepJson).filter((json) => {
      const fits = json.length <= room;
      if (fits) room -= json.length;
      return fits;
    });
  const [now = "null"] = fitting([present]);
  const [before, after] = [fitting(past.toReversed()).reverse(), fitting(future)];
  return `{"version":${VERSION},"past":[${before}],"present":${now},"future":[${after}]}`;
}

const jsons = new WeakMap<Doc, string>();

function stepJson(doc: Doc): string {
  const { source } = doc;
  const missing = (name: string) => JSON.stringify({ ...doc, source: { type: "missing", name } });
  if (source.type === "file") return missing(source.file.name);
  const json = jsons.get(doc) ?? JSON.stringify(doc);
  jsons.set(doc, json);
  return json.length <= MOST_LETTERS_A_STEP ? json : missing("the pasted text");
}

/** A browser may refuse storage altogether, or have no room left. */
function attempt<T>(work: () => T): T | null {
  try {
    return work();
  } catch {
    return null;
  }
}
