// Turns a link of version 1 into one of version 2. Version 1 holds a text, a map of regions, and
// the command's flags without their dashes.

import * as v from "valibot";
import { damaged } from "./packing";

const [on, text] = [v.literal(""), v.pipe(v.string(), v.nonEmpty())];

const Version1 = v.object({
  text: v.string(),
  map: v.string(),
  flags: v.partial(
    v.strictObject({
      sudoku: on,
      "regions-file": v.literal("-"),
      rectangle: on,
      graeco: on,
      partial: on,
      unique: on,
      solvable: on,
      minimal: on,
      diagonals: on,
      require: text,
      orthogonal: text,
      symbols: text,
      blank: text,
      box: text,
      order: text,
      "max-steps": text,
      extract: on,
      format: text,
      header: text,
      "row-labels": text,
      delimiter: text,
      skip: text,
      field: text,
      givens: text,
      regions: text,
      long: text,
    }),
  ),
});

export function fromVersion1(value: unknown): unknown {
  const link = v.safeParse(Version1, value);
  if (!link.success) throw damaged("it holds no grid, or a rule that this page lacks.");
  const { flags, map } = link.output;
  const { sudoku, rectangle, "regions-file": jigsaw, blank, require, extract, ...rest } = flags;
  const { "max-steps": maxSteps, "row-labels": rowLabels, regions: regionsField, ...same } = rest;
  const kinds = Object.entries({ sudoku, rectangle, jigsaw }).filter(([, is]) => is !== undefined);
  if (kinds.length > 1) throw damaged("it asks for two kinds of grid at once.");
  // In version 1, a 0 that is no symbol stays a blank when other blanks are named.
  const isZeroBlank = /^([1-9]\d*\.\.|[1-9]\d*(,\s*[1-9]\d*)+)$/.test(flags.symbols ?? "1..");
  const settings = {
    ...Object.fromEntries(Object.entries(same).map(([key, own]) => [key, own === "" || own])),
    kind: kinds[0]?.[0] ?? "latin",
    regions: jigsaw && map,
    blank: blank && isZeroBlank ? `${blank} 0` : blank,
    require: require?.split(","),
    extract: extract === undefined ? undefined : "last",
    maxSteps,
    rowLabels,
    regionsField,
  };
  return { source: { type: "text", text: link.output.text }, settings };
}
