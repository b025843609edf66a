// Decides when the screen follows the state. A key and its verdict are drawn together.
//
// Drawing them apart would take every mark off the board and put it back, for each key. Until the
// verdict comes, the screen keeps the grid from before the key, so its marks are still true of it.

import type { Doc } from "../model/document";
import { currentOutcome } from "./shown";
import { current, listen, type State } from "./state";

/** After this long, a key is drawn without its verdict. */
const PATIENCE_MS = 50;

let isInKey = false;
/** The document that the last key made. */
let typed: Doc | null = null;
let timer: ReturnType<typeof setTimeout> | undefined;

/** Runs what a key does in a cell. */
export function asKey(handle: () => void): void {
  isInKey = true;
  try {
    handle();
  } finally {
    isInKey = false;
  }
}

/** `wait` is called in place of `draw` while a key waits for its verdict. */
export function drawOnChange(draw: (state: State) => void, wait: () => void): void {
  const drawNow = () => {
    clearTimeout(timer);
    [typed, timer] = [null, undefined];
    draw(current());
  };
  listen((state) => {
    if (isInKey) typed = state.history.present;
    if (typed !== state.history.present || hasAllVerdicts(state)) return drawNow();
    timer ??= setTimeout(drawNow, PATIENCE_MS);
    wait();
  });
}

function hasAllVerdicts(state: State): boolean {
  const outcome = currentOutcome(state);
  return Boolean(state.stop ?? (outcome && (!outcome.otherKind || state.result?.other)));
}
