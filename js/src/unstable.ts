// What gridcheck's own web page needs beyond the documented functions. It may change at any time.

import * as wasm from "./generated/gridcheck_wasm.js";
import { start } from "./wasm.js";

export type * from "./generated/gridcheck_wasm.js";

export type Input = Parameters<typeof wasm.checkSource>[1];

/** Checks every grid of a file or a text, as the command does. The map and the clues serve all. */
export function check(
  request: wasm.Request,
  input: Input,
  map?: string,
  clues?: string,
): wasm.Findings {
  start();
  return JSON.parse(wasm.checkSource(JSON.stringify(request), input, map, clues));
}
