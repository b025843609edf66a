// Has the present document checked, and puts what comes back into the state.

import type { Doc } from "../model/document";

import type { News } from "../worker/protocol";
import { Engine } from "./engine";
import { current, type State, update } from "./state";

const engine = new Engine();
/** Undo goes back to a large file without reading it again. */
const ofFiles = new WeakMap<Doc, State["result"]>();

export function check(doc: Doc): void {
  const [stop, known] = [nothingToCheck(doc), ofFiles.get(doc)];
  engine.cancel();
  if (stop) update({ stop });
  else if (known) update({ result: known, applied: known.outcome.applied });
  else engine.run({ check: doc }, (news) => hear(doc, news));
}

export function cancel(): void {
  engine.cancel();
  update({ stop: { word: "Cancelled", why: "The input has no verdict." }, progress: null });
}

function nothingToCheck({ source }: Doc): State["stop"] {
  if (source.type === "missing") {
    const why = `The browser has not kept ${source.name}. Open it again, or undo to go back.`;
    return { word: "No grid", why };
  }
  const isEmpty = source.type === "text" && source.text.trim() === "";
  return isEmpty ? { word: "No grid", why: "Paste one, or start a new grid." } : null;
}

function hear(doc: Doc, news: News): void {
  const { result } = current();
  switch (news.type) {
    case "applied":
      update({ applied: news.applied });
      break;
    case "progress":
      update({ progress: news });
      break;
    case "outcome":
      update({
        result: { doc, outcome: news.outcome },
        applied: news.outcome.applied,
        progress: null,
      });
      break;
    case "other":
      update({ result: result && { ...result, other: news.outcome } });
      break;
    case "ended":
      if (doc.source.type === "file") ofFiles.set(doc, result);
      break;
    case "failed":
      if (result?.doc !== doc)
        update({
          stop: { word: "ERROR", isError: true, why: `The check broke off: ${news.why}.` },
        });
  }
}
