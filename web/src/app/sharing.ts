// Copies a link, a command or the grid. None of these changes the document.

import type { Board } from "gridcheck/unstable";
import { MOST_INLINE, toCommand } from "../model/command";
import type { Source } from "../model/document";
import type { Settings } from "../model/settings";
import { toFragment } from "../stored/link";
import type { Written } from "../worker/protocol";
import { Engine } from "./engine";
import { currentOutcome, shownBoard } from "./shown";
import { current, listen, type State, update } from "./state";

interface Copy {
  label: string;
  text: string;
}

export function copyLink(): Promise<void> {
  return copy(async (source, applied) => ({
    label: "A link to this input and its rules",
    text: new URL(`#${await toFragment(source, applied)}`, location.href).href,
  }));
}

export function copyCommand(): Promise<void> {
  return copy(async (source, applied) => {
    const label = "The command that gives the same verdict, for bash or zsh";
    if (source.type === "board") {
      const { text, settings } = await written(source, applied);
      return { label, text: toCommand(settings, { text }) };
    }
    const name = source.type === "file" ? source.file.name : source.name;
    if (name) return { label, text: toCommand(applied, { name }) };
    if (source.type === "text" && source.text.length <= MOST_INLINE) {
      return { label, text: toCommand(applied, { text: source.text }) };
    }
    const text = toCommand(applied, { name: "grid.txt" });
    return { label: "Save the text as grid.txt, then run", text };
  });
}

export function copyGrid(): Promise<void> {
  const cells = shownBoard(current())?.board.cells ?? [];
  const text = cells.map((row) => `${row.map((cell) => cell || ".").join("\t")}\n`).join("");
  return offer({ label: "The cells on the board, with tabs between them", text });
}

async function copy(make: (source: Source, applied: Settings) => Promise<Copy>): Promise<void> {
  const doc = current().history.present;
  const state = await until(
    (now) => Boolean(now.applied ?? now.stop) || now.history.present !== doc,
  );
  if (state.history.present !== doc) return;
  try {
    if (currentOutcome(state)?.question) throw new Error("Answer the question first.");
    if (!state.applied) throw new Error("There is no checked grid to copy.");
    const made = await make(doc.source, state.applied);
    if (current().history.present === doc) await offer(made);
  } catch (error) {
    update({ alert: (error as Error).message, shared: null });
  }
}

async function offer(made: Copy): Promise<void> {
  let isCopied = true;
  try {
    await navigator.clipboard.writeText(made.text);
  } catch {
    isCopied = false;
  }
  update({ shared: { ...made, isCopied } });
}

function until(holds: (state: State) => boolean): Promise<State> {
  if (holds(current())) return Promise.resolve(current());
  return new Promise((resolve) => {
    const stop = listen((state) => {
      if (!holds(state)) return;
      stop();
      resolve(state);
    });
  });
}

/** It has a worker of its own, so that a check that is under way goes on. */
function written(board: Board, settings: Settings): Promise<Written> {
  const engine = new Engine();
  const refusal = new Error("The command would not read this grid as the page does.");
  return new Promise<Written>((resolve, reject) => {
    engine.run({ write: board, settings }, (news) => {
      if (news.type === "written" && news.written) resolve(news.written);
      else if (news.type !== "started") reject(refusal);
    });
  }).finally(() => engine.close());
}
