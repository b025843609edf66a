// The tools that draw clues, above the board, and what there is to say about its clues, below it.

import {
  changeClue,
  cluesAt,
  draftFor,
  draftLine,
  dropDraft,
  editDraft,
  finishClue,
  removeClue,
  stopDrawing,
  takeTool,
} from "../../app/drawing";
import type { CageFaults } from "../../model/clue-layout";
import { cellName, type Draft, TOOLS } from "../../model/clue-tools";
import type { Place } from "../../model/document";
import { useBoardInView } from "./in-view";

const MOST_NAMED = 6;

export function focusNumber(): void {
  document.getElementById("clue-number")?.focus({ preventScroll: true });
}

export function ClueTools({ draft }: { draft: Draft }) {
  const { tool, variant, number, replaces } = draft;
  const onSubmit = (event: Event) => {
    event.preventDefault();
    finishClue();
  };
  const pickVariant = (index: number) =>
    editDraft((own) => ({ ...own, variant: tool.variants[index] ?? variant }));
  return (
    <form id="tools" ref={useBoardInView<HTMLFormElement>()} onSubmit={onSubmit}>
      <div class="kinds">
        {TOOLS.map((own) => (
          <button
            type="button"
            key={own.name}
            aria-pressed={own === tool}
            onClick={() => takeTool(own)}
          >
            {own.name}
          </button>
        ))}
      </div>
      <div class="draft">
        {tool.hasNumber && (
          <input
            id="clue-number"
            aria-label="Number of the clue"
            placeholder="Number"
            inputMode="numeric"
            autocomplete="off"
            value={number}
            onInput={({ currentTarget: { value } }) =>
              editDraft((own) => ({ ...own, number: value }))
            }
          />
        )}
        {tool.variants.length > 1 && (
          <select
            aria-label="Sort of clue"
            value={variant.label}
            onChange={(event) => pickVariant(event.currentTarget.selectedIndex)}
          >
            {tool.variants.map(({ label }) => (
              <option key={label}>{label}</option>
            ))}
          </select>
        )}
        <button type="submit" disabled={!draftLine()}>
          {replaces ? "Save" : "Add"}
        </button>
        <button type="button" onClick={stopDrawing}>
          Done
        </button>
      </div>
      <p class="help">{tool.help}</p>
    </form>
  );
}

/** The clues through the one cell that was tapped, or else the clue that is being changed. */
export function ClueChoices({ draft: { cells, replaces } }: { draft: Draft }) {
  const [first, second] = cells;
  if (!first && !replaces) return null;
  const clues = first && !second && !replaces ? cluesAt(first) : [];
  const button = (label: string, onClick: () => void) => (
    <button type="button" class="choice" onClick={onClick}>
      {label}
    </button>
  );
  return (
    <ul id="clue-choices">
      {clues.map(({ written }, index) => {
        const clue = clues[index];
        if (!written || !clue) return null;
        return (
          <li key={written}>
            <code>{written}</code> {draftFor(clue) && button("Change", () => changeClue(clue))}{" "}
            {button("Remove", () => removeClue(written))}
          </li>
        );
      })}
      <li>
        {replaces && button("Remove this clue", () => removeClue(replaces))}{" "}
        {button(replaces ? "Leave it as it was" : "Start again", dropDraft)}
      </li>
    </ul>
  );
}

export function CageNotes({ faults: { inTwo, inNone } }: { faults: CageFaults }) {
  const note = (lead: string, places: Place[]) => {
    const names = places.slice(0, MOST_NAMED).map(cellName).join(", ");
    const more = places.length > MOST_NAMED ? ` and ${places.length - MOST_NAMED} more` : "";
    return places.length > 0 ? `${lead}: ${names}${more}. ` : "";
  };
  const text = note("In two cages", inTwo) + note("In no cage", inNone);
  return text ? <p id="cage-notes">{text}</p> : null;
}
