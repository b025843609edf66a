// Settles which fields of a file of records to read, or asks.

import type { Message } from "gridcheck/unstable";
import { FIELD_KEYS, type Settings, without } from "../model/settings";
import { hasWords, textsWithGrids } from "./fields";
import { hasBlanks } from "./looks";
import type { Fields } from "./protocol";
import type { Reader } from "./reader";
import { advised, atLeastHalf, readsWell, type Sample, sample } from "./sample";

const PLOT_QUESTION: Message = [
  {
    text: "This looks like one plot a line. Which columns hold the row, the column and the treatment?",
  },
];
const FIELD_QUESTION: Message = [
  { text: "Which field holds the grid to check? Say so with " },
  { name: { setting: "field", value: null } },
  { text: ", and with " },
  { name: { setting: "givens", value: null } },
  { text: " if it answers one." },
];

const PUZZLE_NAME = /^(prompt|puzzles?|quiz(zes)?|question)$/i;

export interface Guess {
  settings: Settings;
  question: Message | null;
}

export function guessFields(reader: Reader, chosen: Settings, fields: Fields): Guess {
  const told = withFieldOfClues(reader, withoutAbsentFields(chosen, fields), fields);
  const isOpen = !told.long && !told.field && hasWords(fields.names);
  const plain = isOpen ? sample(reader, told) : null;
  const guessed = plain && !readsWell(plain) ? fieldsToRead(reader, plain, fields) : {};
  if (!guessed) return { settings: told, question: FIELD_QUESTION };
  const settings = { ...guessed, ...told };
  if (settings.long)
    return { settings, question: settings.long.split(",").includes("") ? PLOT_QUESTION : null };
  const withPuzzle = { givens: puzzleField(reader, settings, fields), ...settings };
  return { settings: withRuleFields(reader, withPuzzle, fields), question: null };
}

/** The reader stops at a field that holds clues, and names it. */
function withFieldOfClues(reader: Reader, told: Settings, fields: Fields): Settings {
  const cluesField = fields.areRecords && advised(sample(reader, told), "clues")?.value;
  return cluesField ? { cluesField, ...told } : told;
}

/** For records that do not read as they stand. Null if only the person can tell. */
function fieldsToRead(reader: Reader, plain: Sample, fields: Fields): Settings | null {
  const long = plotFields(fields);
  const hasRowAndColumn = /^[^,]+,[^,]+,/.test(long);
  if (plain.settings.long === undefined && (hasRowAndColumn || advised(plain, "long")))
    return { long };
  if (!fields.areRecords) return {};
  const byName = replyFields(fields) ?? chatField(fields);
  if (byName) return byName;
  if (plain.needsField) return null;
  const all = textsWithGrids(reader, fields.names);
  const isBare = ({ settings }: Sample) => readsWell(sample(reader, { field: settings.field }));
  // Where a field is a bare grid, the reader has chosen, and the failures are the records' own.
  if (all.length === 0 || all.some(isBare)) return {};
  const [only, other] = all;
  // The puzzles in a log's prompts must not be checked in place of its replies.
  return only && !other && !atLeastHalf(only, hasBlanks) ? only.settings : null;
}

/** Naming the answer's field must not drop its puzzle, which would let it change the givens. */
function puzzleField(reader: Reader, settings: Settings, fields: Fields): string | undefined {
  const { field, givens } = settings;
  if (!field || givens !== undefined) return undefined;
  if (chatField(fields)?.field === field) {
    const { drawings } = sample(reader, { extract: "last", field, givens: field });
    return drawings.some((drawing) => drawing.puzzle) ? field : undefined;
  }
  const holdsPuzzles = (seen: Sample) => atLeastHalf(seen, hasBlanks);
  if (PUZZLE_NAME.test(field) || textsWithGrids(reader, [field]).some(holdsPuzzles))
    return undefined;
  const others = fields.names.filter((name) => name !== field);
  const [only, second] = textsWithGrids(reader, others).filter(holdsPuzzles);
  return named({ names: others }, PUZZLE_NAME) ?? (second ? undefined : only?.settings.field);
}

/** A chat is a list of messages, each with a role and a content. */
function chatField({ names }: Fields): Settings | null {
  const role = named({ names }, /(^|\.)role$/);
  if (!role || !names.includes(role.replace(/role$/, "content"))) return null;
  return { extract: "last", field: role.replace(/\.?role$/, "") || undefined };
}

/** A choice of fields is kept from file to file, and applies to those that have the fields. */
function withoutAbsentFields(settings: Settings, { names }: Fields): Settings {
  const root = (name: string) => name.trim().toLowerCase().split(/[.[]/)[0];
  const roots = new Set(names.map(root));
  const isThere = (name: string) =>
    name === "" || roots.has(root(name)) || (Number(name) >= 1 && Number(name) <= names.length);
  const absent = FIELD_KEYS.filter((key) => settings[key]?.split(",").every(isThere) === false);
  return without(settings, absent);
}

function named({ names }: Pick<Fields, "names">, pattern: RegExp): string | undefined {
  const found = names.filter((name) => pattern.test(name));
  return found.length === 1 ? found[0] : undefined;
}

/** A field book's row, column and treatment. Each is empty unless its name leaves no doubt. */
function plotFields(fields: Fields): string {
  const patterns = [/^row$/i, /^col(umn)?$/i, /^(trt|treat|treatment|variety|symbol)$/i];
  return patterns.map((pattern) => named(fields, pattern) ?? "").join(",");
}

/** The fields of a log, if their names leave no doubt. */
function replyFields(fields: Fields): Settings | null {
  const [field, givens] = [
    named(fields, /^(reply|response|completion)$/i),
    named(fields, /^prompt$/i),
  ];
  return field && givens ? { field, givens } : null;
}

/** Adds the fields that are named for rules. Passing over them would pass a wrong answer. */
function withRuleFields(reader: Reader, told: Settings, fields: Fields): Settings {
  if (!fields.areRecords) return told;
  const settings = { regionsField: named(fields, /^regions$/i), ...told };
  const cluesField = named(fields, /^clues$/i);
  if (!cluesField) return settings;
  // In many data sets, a column of this name only counts the givens, or holds them.
  const { errors } = sample(reader, { cluesField, ...settings });
  const quotesNumber = (error: string) => /clue.* "[\d._][^a-z]*"/.test(error);
  return errors.length > 0 && errors.every(quotesNumber) ? settings : { cluesField, ...settings };
}
