// Keeps the history in the browser. Each tab has its own copy for a reload. A new tab starts from
// the copy that was saved last, and the last step of every other tab is in its past.

import * as v from "valibot";
import type { Doc } from "../model/document";
import type { History } from "../model/history";
import { Settings } from "../model/settings";
import { BoardSource, TextSource } from "./schema";

/** Version 2 adds the settings for repeats, and version 3 the rules that are on offer. */
const VERSION = 3;
const TABS_VERSION = 1;
/** With the version in the key, no release overwrites what a later one has saved. */
const KEY = `gridcheck.work.v${VERSION}`;
/** The newest comes first. */
const KEYS = [KEY, "gridcheck.work.v2", "gridcheck.work.v1"];
/** The last step of each tab, oldest first. A tab replaces only its own, so none is wiped out. */
const TABS_KEY = `gridcheck.tabs.v${TABS_VERSION}`;
const MOST_TABS = 20;
/** Browsers allow a site about 5 million. */
const MOST_LETTERS = 2_000_000;
const MOST_LETTERS_A_STEP = 1_000_000;

const TabStep = v.object({
  source: v.variant("type", [
    BoardSource,
    TextSource,
    v.object({ type: v.literal("missing"), name: v.string() }),
  ]),
  settings: Settings,
  kept: v.array(v.keyof(Settings)),
  isExact: v.boolean(),
});
const SavedDoc = v.object({ ...TabStep.entries, lastRules: v.optional(Settings) });
const Saved = v.object({
  version: v.picklist([1, 2, VERSION]),
  past: v.array(SavedDoc),
  present: SavedDoc,
  future: v.array(SavedDoc),
});
const Tabs = v.object({ version: v.literal(TABS_VERSION), steps: v.array(v.string()) });

/** Null if nothing is saved. Throws if what is saved cannot be read. */
export function load(): History | null {
  const [own, shared] = attempt(() => [newestIn(sessionStorage), newestIn(localStorage)]) ?? [];
  if (own) {
    const history = parse(own);
    ownStep = tabStep(history.present);
    return history;
  }
  if (!shared) return null;
  const history = parse(shared);
  const known = new Set([...history.past, history.present, ...history.future].map(tabStep));
  const others = stepsOfTabs().filter((step) => !known.has(step));
  const docs = others.flatMap((step) => attempt(() => v.parse(TabStep, JSON.parse(step))) ?? []);
  return { ...history, past: [...history.past, ...docs] };
}

/** False if the browser does not keep it. */
export function save(history: History): boolean {
  const isSaved = attempt(() => {
    const json = toJson(history);
    sessionStorage.setItem(KEY, json);
    localStorage.setItem(KEY, json);
    replaceOwnStep(tabStep(history.present));
    return true;
  });
  return isSaved ?? false;
}

export function clear(): void {
  ownStep = null;
  attempt(() => {
    for (const key of [...KEYS, TABS_KEY]) {
      sessionStorage.removeItem(key);
      localStorage.removeItem(key);
    }
  });
}

/** This tab's entry among the last steps of all tabs. */
let ownStep: string | null = null;

function replaceOwnStep(step: string): void {
  const steps = stepsOfTabs();
  // Two tabs may stand at the same step, and then one of the two entries stays.
  const own = ownStep === null ? -1 : steps.indexOf(ownStep);
  const all = [...steps.filter((_, index) => index !== own), step].slice(-MOST_TABS);
  while (all.length > 1 && all.join("").length > MOST_LETTERS_A_STEP) all.shift();
  localStorage.setItem(TABS_KEY, JSON.stringify({ version: TABS_VERSION, steps: all }));
  ownStep = step;
}

function stepsOfTabs(): string[] {
  return attempt(() => v.parse(Tabs, JSON.parse(localStorage.getItem(TABS_KEY) ?? "")).steps) ?? [];
}

/** Parsing puts the keys in one order, so a step is the same text before and after a reload. */
function tabStep(doc: Doc): string {
  return JSON.stringify(v.parse(TabStep, JSON.parse(stepJson(doc))));
}

function newestIn(storage: Storage): string | undefined {
  return KEYS.map((key) => storage.getItem(key)).find((json) => json !== null);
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
  const { source, settings, kept, isExact, lastRules } = doc;
  const withSource = (own: Doc["source"]) => {
    const step = { source: own, settings, kept, isExact };
    const json = JSON.stringify({ ...step, lastRules });
    // An offer must not crowd out the work itself.
    return json.length <= MOST_LETTERS_A_STEP ? json : JSON.stringify(step);
  };
  const missing = (name: string) => withSource({ type: "missing", name });
  if (source.type === "file") return missing(source.file.name);
  const json = jsons.get(doc) ?? withSource(source);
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
