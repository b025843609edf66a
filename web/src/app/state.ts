// The one state of the page. Actions replace it, and everything on the screen follows from it.

import type { Draft } from "../model/clue-tools";
import { type Doc, type Place, UNTOUCHED } from "../model/document";
import type { History } from "../model/history";
import type { Settings } from "../model/settings";
import type { Outcome } from "../worker/protocol";

export interface State {
  history: History;
  /** The last outcome, and the document that it is about. That may no longer be the present one. */
  result: { doc: Doc; outcome: Outcome; other?: Outcome } | null;
  /** The settings of the present document, once the worker has filled them in. */
  applied: Settings | null;
  progress: { share: number; grids: number } | null;
  /** Why the present document will get no outcome. */
  stop: { word: string; why: string; isError?: boolean } | null;
  /** Which of the listed grids is open, if the person has chosen one. */
  opened: number | null;
  /** The problem that is chosen in the list. */
  problem: { index: number; cells: Place[] } | null;
  /** The cell that had the focus last, which is the board's one stop for the Tab key. */
  tabStop: Place;
  /** The region that is being painted. */
  brush: string | null;
  /** The clue that is being drawn. It has no cells between two clues. */
  draft: Draft | null;
  alert: string;
  /** What was copied last, which is shown too, since a browser may withhold the clipboard. */
  shared: { label: string; text: string; isCopied: boolean } | null;
}

/** What starts afresh with each document. */
export const PER_DOCUMENT = {
  applied: null,
  progress: null,
  stop: null,
  opened: null,
  problem: null,
  alert: "",
  shared: null,
} satisfies Partial<State>;

export const NO_HISTORY: History = { past: [], present: UNTOUCHED, future: [] };

let state: State = {
  ...PER_DOCUMENT,
  history: NO_HISTORY,
  result: null,
  tabStop: [0, 0],
  brush: null,
  draft: null,
};
const listeners = new Set<(state: State) => void>();

export function current(): State {
  return state;
}

export function update(change: Partial<State>): void {
  state = { ...state, ...change };
  for (const listener of [...listeners]) listener(state);
}

/** Returns the function that ends the listening. */
export function listen(listener: (state: State) => void): () => void {
  listeners.add(listener);
  return () => listeners.delete(listener);
}
