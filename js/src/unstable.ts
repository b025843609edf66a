// What gridcheck's own web page needs beyond the documented functions. It may change at any time.

import * as wasm from "./generated/gridcheck_wasm.js";
import { start } from "./wasm.js";

export type * from "./generated/gridcheck_wasm.js";

export type Input = Parameters<typeof wasm.fieldNames>[0];

/** Checks every grid of some files, texts or sheets, as the command does. */
export function check(
  request: wasm.Request,
  inputs: Input[],
  extras: wasm.Extras = {},
): wasm.Findings {
  start();
  return JSON.parse(wasm.checkSources(JSON.stringify(request), inputs, JSON.stringify(extras)));
}

/** Checks one grid that is given cell by cell. */
export function checkBoard(
  request: wasm.Request,
  board: wasm.Board,
  extras: wasm.Extras = {},
): wasm.Findings {
  start();
  const json = JSON.stringify;
  return JSON.parse(wasm.checkBoard(json(request), json(board), json(extras)));
}

/** The names of an input's fields, if it has records of this kind below the first `skip` lines. */
export function fieldNames(
  input: Input,
  records: "grids" | "replies" | "plots",
  skip = 0,
): string[] {
  start();
  return wasm.fieldNames(input, records, skip);
}
