// The verdict, which stays in view and is announced by a screen reader.

import { useLayoutEffect, useRef } from "preact/hooks";
import { cancel } from "../app/checking";
import { currentOutcome, settingsInForce } from "../app/shown";
import type { State } from "../app/state";
import { counted } from "../words/choices";
import { noVerdict, type Verdict, verdictOn } from "../words/verdict";
import { MessageText } from "./MessageText";

const SIGNS = { valid: "✓", invalid: "✕", error: "!", open: "…", question: "?", none: "·" };

export function VerdictBar({ state }: { state: State }) {
  const isChecking = !currentOutcome(state) && !state.stop;
  const { tone, word, rule, detail } = verdictOf(state);
  const { progress, alert } = state;
  // During a check it keeps the height of the last verdict, so that the board holds still.
  const [box, height] = [useRef<HTMLDivElement>(null), useRef(0)];
  useLayoutEffect(() => {
    if (!isChecking) height.current = box.current?.offsetHeight ?? 0;
  });
  const style = { height: isChecking && height.current > 0 ? `${height.current}px` : undefined };
  return (
    <div class="bar">
      <div id="verdict" ref={box} style={style} class={tone} role="status" aria-busy={isChecking}>
        <span class="sign" aria-hidden="true">
          {SIGNS[tone]}
        </span>
        <p>
          <strong>{word}</strong> <span class="rule">{rule}</span>{" "}
          <span class="detail">
            <MessageText message={detail} applied={settingsInForce(state)} />
          </span>
        </p>
        {isChecking && (
          <div class="working" aria-live="off">
            <progress aria-label="Progress" {...(progress && { value: progress.share })} />
            {progress && <small>{counted(progress.grids, "grid")}</small>}
            <button type="button" onClick={cancel}>
              Cancel
            </button>
          </div>
        )}
      </div>
      <div id="alert" role="alert">
        {alert}
      </div>
    </div>
  );
}

function verdictOf(state: State): Verdict {
  const [outcome, { stop }] = [currentOutcome(state), state];
  if (outcome) return verdictOn(outcome);
  if (stop) return noVerdict(stop.word, stop.why, stop.isError ? "error" : "none");
  return noVerdict("Checking", "");
}
