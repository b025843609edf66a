// What stands right under the verdict: the other verdict, the last rules, kept fields and hints.

import { answer, forgetChoices, takeLastRules, takeTable } from "../app/editing";
import { currentOutcome } from "../app/shown";
import type { State } from "../app/state";
import { plainText } from "../words/choices";
import { KINDS } from "../words/controls";
import { keptChoices, lastRulesOnOffer, offers } from "../words/offers";
import { inBrief, verdictOn } from "../words/verdict";
import { MessageText } from "./MessageText";

export function Offers({ state }: { state: State }) {
  if (!state.result || state.stop) return null;
  const { doc, outcome, other } = state.result;
  const { applied, otherKind, table } = outcome;
  const [kept, lastRules] = [keptChoices(doc, applied), lastRulesOnOffer(doc, applied)];
  const otherVerdict = other && verdictOn(other);
  const isEmpty = verdictOn(outcome).tone === "none";
  // Until the next outcome these keep their room unseen, so that the board holds still.
  return (
    <div id="offers" class={currentOutcome(state) ? "" : "stale"}>
      {table && (
        <button type="button" class="choice" onClick={() => takeTable(table)}>
          They are labels
        </button>
      )}
      {otherKind && (
        <button type="button" id="other" onClick={() => answer({ kind: otherKind })}>
          As a {KINDS[otherKind].label}
          {!isEmpty && <b class={otherVerdict?.tone}>: {other ? inBrief(other) : "…"}</b>}
        </button>
      )}
      {lastRules.length > 0 && (
        <button type="button" id="last-rules" onClick={takeLastRules}>
          Use the last rules <small>{lastRules.join(" · ")}</small>
        </button>
      )}
      {kept.length > 0 && (
        <p id="kept">
          Your choices: {kept.join(" · ")}{" "}
          <button type="button" class="choice" onClick={forgetChoices}>
            Forget them
          </button>
        </p>
      )}
      {offers(outcome, doc).map((hint) => (
        <p class="hint" key={plainText(hint, applied)}>
          <MessageText message={hint} applied={applied} />
        </p>
      ))}
    </div>
  );
}
