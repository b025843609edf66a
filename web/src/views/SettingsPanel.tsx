// All the settings, folded away until they are wanted.

import { useMemo } from "preact/hooks";
import { clearWork } from "../app/changes";
import { choose, startPainting } from "../app/editing";
import { currentOutcome, outcomeOfInput, settingsInForce } from "../app/shown";
import type { State } from "../app/state";
import { type Kind, without } from "../model/settings";
import { plainText, sentence } from "../words/choices";
import { GROUPS, idOf, KINDS, REGIONS } from "../words/controls";
import type { Outcome } from "../worker/protocol";
import { ControlView } from "./ControlView";

const MOST_PASTED_ROWS = 7;

export function SettingsPanel({ state }: { state: State }) {
  const pasted = outcomeOfInput(state)?.pastedClues ?? [];
  // Pasted clues have a box of their own, so they do not stand in grey in the one for typing.
  const inForce = without(settingsInForce(state), ["clues"]);
  const both = { settings: state.history.present.settings, inForce };
  const chooseKind = (kind: Kind) => {
    choose({ kind });
    if (kind === "jigsaw" && !both.settings.regions) startPainting();
  };
  // Most keys change no setting, so these are drawn again only when one has changed.
  const groups = useMemo(
    () =>
      Object.entries(GROUPS).map(([title, controls]) => (
        <details key={title}>
          <summary>{title}</summary>
          {controls.some(({ key }) => key === "clues") && <PastedClues lines={pasted} />}
          {controls.map((control) => (
            <ControlView key={idOf(control)} control={control} {...both} />
          ))}
        </details>
      )),
    [JSON.stringify([both, pasted])],
  );
  return (
    <section class="settings" aria-label="Settings">
      <fieldset>
        <legend>Rules</legend>
        {(Object.keys(KINDS) as Kind[]).map((kind) => (
          <label class="toggle" key={kind}>
            <input
              type="radio"
              name="kind"
              id={`kind-${kind}`}
              checked={(both.inForce.kind ?? "latin") === kind}
              onClick={() => chooseKind(kind)}
            />
            <span>
              {KINDS[kind].label} <small>{KINDS[kind].help}</small>
            </span>
          </label>
        ))}
        {both.inForce.kind === "jigsaw" && <ControlView control={REGIONS} {...both} />}
      </fieldset>
      {groups}
      <details>
        <summary>What was checked</summary>
        <Notes outcome={currentOutcome(state)} />
      </details>
      <details>
        <summary>Saved work</summary>
        <p class="help">
          Your grid and its history stay in this browser, and nowhere else. Clearing them cannot be
          undone.
        </p>
        <button type="button" onClick={clearWork}>
          Clear saved work
        </button>
      </details>
    </section>
  );
}

/** They belong to the text, so a change here could only disagree with it. */
function PastedClues({ lines }: { lines: string[] }) {
  if (lines.length === 0) return null;
  const rows = Math.min(lines.length, MOST_PASTED_ROWS);
  return (
    <div class="entry">
      <label for="pasted-clues">From the pasted text</label>
      <textarea id="pasted-clues" readOnly rows={rows} wrap="off" value={lines.join("\n")} />
      <small>Change these in that text, or press “Draw clues”. Add more below.</small>
    </div>
  );
}

function Notes({ outcome }: { outcome: Outcome | null }) {
  if (!outcome) return null;
  const { notes, report } = outcome.findings;
  const lines = notes.map(
    ({ source, message }) => (source && `${source}: `) + plainText(message, outcome.applied),
  );
  return (
    <ul id="notes" class="help">
      {[sentence(report.rules), ...lines].map((line) => (
        <li key={line}>{line}</li>
      ))}
    </ul>
  );
}
