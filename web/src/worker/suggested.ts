// Asks the core which settings an input seems to need, and puts its answer into the page's terms.

import { type Choice, type Setting, type Suggestion, suggest } from "gridcheck/unstable";
import { type Doc, rowsAsJson } from "../model/document";
import { toRequest } from "../model/request";
import { type Key, keysOf, type Settings, without } from "../model/settings";
import type { Reader } from "./reader";

/** Each setting that the core may choose, and the key that holds it on the page. */
const KEYS = {
  blank: "blank",
  by: "by",
  clues: "cluesField",
  extract: "extract",
  extractAll: "extract",
  field: "field",
  givens: "givens",
  graeco: "graeco",
  header: "header",
  long: "long",
  partial: "partial",
  rectangle: "kind",
  regions: "regionsField",
  rowLabels: "rowLabels",
  sudoku: "kind",
  symbols: "symbols",
} satisfies Partial<Record<Setting, Key>>;
type Suggested = keyof typeof KEYS;

/** The values of the switches that share a key. Any other switch is `true`. */
const VALUES: Partial<Record<Setting, string>> = {
  extract: "last",
  extractAll: "all",
  rectangle: "rectangle",
  sudoku: "sudoku",
};

export function suggested(reader: Reader, doc: Doc): Suggestion & { applied: Settings } {
  const { settings, isExact } = doc;
  const said = keysOf(settings);
  const settled = (Object.keys(KEYS) as Suggested[]).filter((own) => said.includes(KEYS[own]));
  const found = suggest(toRequest(settings), reader.open(), reader.text, isExact ? null : settled);
  return { ...found, applied: isExact ? settings : applied(settings, found) };
}

function applied(settings: Settings, { choices, absent, clues, puzzle }: Suggestion): Settings {
  const keyOf = (setting: Setting) => KEYS[setting as Suggested];
  const entry = ({ setting, value }: Choice) => [keyOf(setting), VALUES[setting] ?? value ?? true];
  const all: Settings = {
    kind: "latin",
    ...without(settings, absent.map(keyOf)),
    ...Object.fromEntries(choices.map(entry)),
  };
  // The typed clues come first, which is how they are told from the input's own later.
  if (clues.length > 0) all.clues = [settings.clues ?? [], clues].flat().join("\n");
  if (puzzle) all.puzzle = rowsAsJson(puzzle);
  return all;
}
