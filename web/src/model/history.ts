// The documents before and after the present one.

import type { Doc } from "./document";

const MOST_STEPS = 1000;

export interface History {
  /** The oldest comes first. */
  past: Doc[];
  present: Doc;
  /** The next comes first. */
  future: Doc[];
}

export function pushed({ past, present }: History, doc: Doc): History {
  return { past: [...past, present].slice(-MOST_STEPS), present: doc, future: [] };
}

/** For a change that goes on from the last one, such as the next letter of a word. */
export function amended({ past }: History, doc: Doc): History {
  return { past, present: doc, future: [] };
}

export function undone(history: History): History {
  const { past, present, future } = history;
  const before = past.at(-1);
  if (!before) return history;
  return { past: past.slice(0, -1), present: before, future: [present, ...future] };
}

export function redone(history: History): History {
  const [next, ...future] = history.future;
  return next ? { past: [...history.past, history.present], present: next, future } : history;
}
