// The fields of a file of records, and which of them to read.

import { fieldNames } from "gridcheck/unstable";
import { FIELD_KEYS, type Settings, without } from "../model/settings";
import type { Fields } from "./protocol";
import type { Reader } from "./reader";

export function fieldsOf(reader: Reader, settings: Settings): Fields {
  const names = (records: "grids" | "replies" | "plots") => {
    const all = reader
      .open()
      .map((input) => fieldNames(input, records, Number(settings.skip) || 0));
    return [...new Set(all.flat())].filter(Boolean);
  };
  const ofGrids = names("grids");
  if (ofGrids.length > 1) return { names: ofGrids, areRecords: true };
  const others = [names("plots"), names("replies"), ofGrids];
  return { names: others.find(hasWords) ?? others[0] ?? [], areRecords: false };
}

export function hasWords(names: string[]): boolean {
  return names.some((name) => /\p{L}/u.test(name));
}

/** A choice of fields is kept from file to file, and applies to those that have the fields. */
export function withoutAbsentFields(settings: Settings, { names }: Fields): Settings {
  const root = (name: string) => name.trim().toLowerCase().split(/[.[]/)[0];
  const roots = new Set(names.map(root));
  const isThere = (name: string) =>
    name === "" || roots.has(root(name)) || (Number(name) >= 1 && Number(name) <= names.length);
  const absent = FIELD_KEYS.filter((key) => settings[key]?.split(",").every(isThere) === false);
  return without(settings, absent);
}

function named({ names }: Fields, pattern: RegExp): string | undefined {
  const found = names.filter((name) => pattern.test(name));
  return found.length === 1 ? found[0] : undefined;
}

/** A field book's row, column and treatment. Each is empty unless its name leaves no doubt. */
export function plotFields(fields: Fields): string {
  const patterns = [/^row$/i, /^col(umn)?$/i, /^(trt|treat|treatment|variety|symbol)$/i];
  return patterns.map((pattern) => named(fields, pattern) ?? "").join(",");
}

/** The fields of a log, if their names leave no doubt. */
export function replyFields(fields: Fields): Settings {
  const [field, givens] = [
    named(fields, /^(reply|response|completion)$/i),
    named(fields, /^prompt$/i),
  ];
  return field && givens ? { field, givens } : {};
}

/** Fields whose names say that they add rules. Passing over them would pass a wrong answer. */
export function ruleFields(fields: Fields): Settings[] {
  const [cluesField, regionsField] = [named(fields, /^clues$/i), named(fields, /^regions$/i)];
  return [...(cluesField ? [{ cluesField }] : []), ...(regionsField ? [{ regionsField }] : [])];
}
