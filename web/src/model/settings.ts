// The rules, the regions and clues, and how to read the input. The page fills in what is left out.

import * as v from "valibot";

export const Rows = v.array(v.array(v.string()));
export type Rows = string[][];

const [on, text] = [v.boolean(), v.string()];

export const Settings = v.partial(
  v.strictObject({
    kind: v.picklist(["latin", "sudoku", "jigsaw", "rectangle"]),
    /** A label for each cell, or a map as text. It counts only for a jigsaw. */
    regions: v.union([Rows, text]),
    clues: text,
    partial: on,
    unique: on,
    solvable: on,
    minimal: on,
    diagonals: on,
    graeco: on,
    require: v.array(text),
    orthogonal: text,
    distinct: on,
    upTo: text,
    symbols: text,
    /** Spellings of a blank, with spaces between them. */
    blank: text,
    box: text,
    order: text,
    maxSteps: text,
    noSolution: text,
    extract: v.picklist(["no", "last", "all"]),
    /** The puzzle that stands above the last grid in a text, as rows in JSON. */
    puzzle: text,
    format: text,
    header: v.picklist(["yes", "no"]),
    rowLabels: v.picklist(["yes", "no"]),
    delimiter: text,
    skip: text,
    sheet: text,
    range: text,
    field: text,
    givens: text,
    regionsField: text,
    cluesField: text,
    /** These two are names of fields, with commas between them. */
    long: text,
    by: text,
  }),
);
export type Settings = v.InferOutput<typeof Settings>;
export type Key = keyof Settings;
export type Kind = NonNullable<Settings["kind"]>;

/** These describe one text or file, so they never carry over to the next. */
export const LAYOUT_KEYS: Key[] = [
  "extract",
  "puzzle",
  "format",
  "header",
  "rowLabels",
  "delimiter",
  "skip",
  "sheet",
  "range",
];
export const FIELD_KEYS = ["field", "givens", "regionsField", "cluesField", "long", "by"] as const;
export type FieldKey = (typeof FIELD_KEYS)[number];

export const REPEAT_KEYS: Key[] = ["distinct", "upTo"];

/** These say how to read a text or a file, and mean nothing to a board. */
export const INPUT_KEYS: Key[] = [
  ...LAYOUT_KEYS,
  ...FIELD_KEYS,
  "orthogonal",
  "noSolution",
  ...REPEAT_KEYS,
];

/** Whether a choice names fields that a later file can have too. "None" and a number name none. */
export function namesFields(key: Key, settings: Settings): boolean {
  const names = FIELD_KEYS.some((own) => own === key) ? String(settings[key] ?? "") : "";
  return names.split(",").every((name) => /\p{L}/u.test(name));
}

/** These rules bring boxes with them. */
export const BOX_RULES = ["windows", "disjoint"];
const PROPERTIES = ["balanced", "reduced", "idempotent", "symmetric", "group"];

export function only(settings: Settings, keys: readonly Key[]): Settings {
  return Object.fromEntries(entries(settings).filter(([key]) => keys.includes(key)));
}

export function without(settings: Settings, keys: readonly Key[]): Settings {
  return Object.fromEntries(entries(settings).filter(([key]) => !keys.includes(key)));
}

/** The settings that have a value. */
export function entries(settings: Settings): [Key, unknown][] {
  return Object.entries(settings).filter(([, value]) => value !== undefined) as [Key, unknown][];
}

export function keysOf(settings: Settings): Key[] {
  return entries(settings).map(([key]) => key);
}

export function impliesBoxes({ box, require = [] }: Settings): boolean {
  return Boolean(box) || require.some((rule) => BOX_RULES.includes(rule));
}

/** Whether each cell is two labels, as in a field book with two treatments. */
export function hasPairs({ graeco, long }: Settings): boolean {
  return Boolean(graeco) || long?.split(",").length === 4;
}

export function needsFullGrid(settings: Settings): boolean {
  const { kind, graeco, orthogonal, require = [] } = settings;
  const hasProperty = require.some((rule) => PROPERTIES.includes(rule));
  return kind === "rectangle" || hasProperty || Boolean(graeco || orthogonal);
}

/** The first symbol, if the symbols are numbers that count up. */
export function firstNumber({ symbols, graeco }: Settings): number | null {
  const first = /^(-?\d+)\.\.$/.exec(symbols?.trim() || "1..")?.[1];
  return graeco || first === undefined ? null : Number(first);
}
