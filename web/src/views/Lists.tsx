// The grids that failed, which of them is open, and its problems.

import type { Listed } from "gridcheck/unstable";
import { currentOutcome, openGrid } from "../app/shown";
import { type State, update } from "../app/state";
import { counted, plainText, sentence } from "../words/choices";
import type { Outcome } from "../worker/protocol";
import { FirstCopy } from "./FirstCopy";
import { MessageText } from "./MessageText";

/** The outcome, if it is a verdict on the present document. */
function judged(state: State): Outcome | null {
  const outcome = currentOutcome(state);
  return outcome?.question ? null : outcome;
}

export function Failures({ state }: { state: State }) {
  const outcome = judged(state);
  if (!outcome || outcome.findings.report.totals.grids < 2) return null;
  const { grids, report, failures } = outcome.findings;
  const open = openGrid(state, outcome);
  const items = grids.flatMap((grid, index) => {
    const { verdict, message, violations } = grid.judgement;
    const why = message ? plainText(message, outcome.applied) : violations[0]?.message;
    const text = `${title(grid)}: ${verdict}. ${sentence(why ?? "")}`;
    const item = {
      text,
      isChosen: grid === open,
      act: () => update({ opened: index, problem: null }),
    };
    return verdict === "VALID" ? [] : [item];
  });
  const stops = failures.map(({ source, message }) => ({
    text: (source && `${source}: `) + plainText(message, outcome.applied),
    isChosen: false,
    act: () => {},
  }));
  const all = report.totals.invalid + report.totals.unreadable;
  const part =
    all > items.length + stops.length ? `The first ${items.length.toLocaleString("en")} of ` : "";
  return (
    <List id="failures" heading={part + counted(all, "failure")} items={[...items, ...stops]} />
  );
}

export function Caption({ state }: { state: State }) {
  const outcome = judged(state);
  const grid = openGrid(state, outcome);
  if (!outcome || !grid) return null;
  const { size, drawing, judgement } = grid;
  const isOneOfMany = outcome.findings.report.totals.grids > 1;
  return (
    <div id="caption">
      {isOneOfMany && <h2>{title(grid)}</h2>}
      {isOneOfMany && judgement.message && (
        <p>
          <MessageText message={judgement.message} applied={outcome.applied} />
        </p>
      )}
      <FirstCopy repeat={grid} firstCopies={outcome.firstCopies} title={title} />
      {size && size[1] > 0 && !drawing && (
        <p>
          The grid has {counted(size[0], "row")} of {counted(size[1], "cell")}, which is too many to
          draw.
        </p>
      )}
      {drawing?.isWhole === false && (
        <p>The board cannot hold all of this input, so mend it in its text or file.</p>
      )}
    </div>
  );
}

export function Problems({ state }: { state: State }) {
  const { violations = [], truncated } = openGrid(state, judged(state))?.judgement ?? {};
  const items = violations.map(({ message, cells }, index) => {
    const isChosen = state.problem?.index === index;
    const act = () => {
      update({ problem: isChosen ? null : { index, cells } });
      document
        .querySelector(".cell.chosen")
        ?.scrollIntoView({ block: "nearest", inline: "nearest" });
    };
    return { text: sentence(message), isChosen, act };
  });
  const heading = `${truncated ? "The first " : ""}${counted(items.length, "problem")}`;
  return <List id="problems" heading={heading} items={items} />;
}

function title({ source, position: { index, line } }: Listed): string {
  const number = (own: number | null) => own?.toLocaleString("en");
  return `${source ? `${source}, grid` : "Grid"} ${number(index)}${line ? `, line ${number(line)}` : ""}`;
}

interface Item {
  text: string;
  isChosen: boolean;
  act: () => void;
}

/** A long list is one stop for the Tab key, and the arrow keys move within it. */
function List({ id, heading, items }: { id: string; heading: string; items: Item[] }) {
  if (items.length === 0) return null;
  const stop = items.find((item) => item.isChosen) ?? items[0];
  const buttons = items.map((item) => (
    <button
      type="button"
      key={item.text}
      tabIndex={item === stop ? 0 : -1}
      aria-pressed={item.isChosen}
      onClick={item.act}
      onKeyDown={(event) => {
        const { nextElementSibling: down, previousElementSibling: up } = event.currentTarget;
        const next = { ArrowDown: down, ArrowUp: up }[event.key];
        if (!(next instanceof HTMLElement)) return;
        event.preventDefault();
        next.focus();
      }}
    >
      {item.text}
    </button>
  ));
  return (
    <section id={id}>
      <h2>{heading}</h2>
      <div class="list">{buttons}</div>
    </section>
  );
}
