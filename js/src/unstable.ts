// What gridcheck's own web page needs beyond the documented functions. It may change at any time.

import * as wasm from "./generated/gridcheck_wasm.js";
import { start } from "./wasm.js";

export type * from "./generated/gridcheck_wasm.js";

export type Input = Parameters<typeof wasm.checkSources>[1][number];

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

/** What to add to a request. `settled` are the settings to leave as they are, or null for all. */
export function suggest(
  request: wasm.Request,
  inputs: Input[],
  text: string | null,
  settled: wasm.Setting[] | null,
): wasm.Suggestion {
  start();
  const json = JSON.stringify;
  return JSON.parse(wasm.suggestSettings(json(request), inputs, text, settled && json(settled)));
}

/** Each text as one clue to draw, or null if it is none. */
export function drawClues(texts: string[]): (wasm.DrawnClue | null)[] {
  start();
  return JSON.parse(wasm.drawClues(texts));
}
