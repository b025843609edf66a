// Each change to a document, as a function that returns the next one.

import type { Board, Drawing } from "gridcheck/unstable";
import { type Doc, emptyBoard, type Place, type Source, widthOf } from "./document";
import {
  BOX_RULES,
  entries,
  FIELD_KEYS,
  hasPairs,
  INPUT_KEYS,
  impliesBoxes,
  type Key,
  type Kind,
  LAYOUT_KEYS,
  needsFullGrid,
  only,
  type Rows,
  type Settings,
  without,
} from "./settings";

/** New input starts afresh, apart from what the person chose themselves. */
export function withInput(doc: Doc, source: Source): Doc {
  return { source, settings: only(doc.settings, doc.kept), kept: doc.kept, isExact: false };
}

/** The text has changed a little, so what was said about it still holds. */
export function withEditedText(doc: Doc, text: string): Doc {
  const source: Source = { type: "text", text };
  if (!doc.isExact) return { ...doc, source };
  // A link's settings include some that followed from its cells, which are now others.
  const settings = without(doc.settings, ["partial", "puzzle"]);
  return { ...doc, source, settings, isExact: false };
}

/** An example brings its own rules. Only the choice of fields outlasts an example. */
export function withExample(doc: Doc, source: Source, settings: Settings): Doc {
  const kept = doc.kept.filter((key) => FIELD_KEYS.some((field) => field === key));
  return { source, settings: { ...only(doc.settings, kept), ...settings }, kept, isExact: false };
}

export function withNewGrid(doc: Doc, order: number, kind: Kind): Doc {
  const ofOnePuzzle: Key[] = ["kind", "regions", "clues", "box", "order", "orthogonal"];
  const kept = doc.kept.filter((key) => !ofOnePuzzle.includes(key));
  return withAnswer(withInput({ ...doc, kept }, emptyBoard(order)), { kind });
}

/** A choice made with a control, which carries over to the next input. */
export function withChoice(doc: Doc, change: Settings): Doc {
  const next = withAnswer(doc, change);
  const chosen = entries(change).map(([key]) => key);
  // Regions mean nothing without the kind that uses them.
  const keys: Key[] = change.regions ? [...chosen, "kind"] : chosen;
  const lasting = keys.filter((key) => !LAYOUT_KEYS.includes(key));
  return { ...next, kept: [...new Set([...next.kept, ...lasting])] };
}

/** An answer to a hint or a question, which holds for this input only. */
export function withAnswer(doc: Doc, change: Settings): Doc {
  const settings = without({ ...inStepWith(doc.settings, change), ...change }, []);
  return { ...doc, settings, kept: doc.kept.filter((key) => key in settings && !(key in change)) };
}

export function withoutChoices(doc: Doc, keys: Key[]): Doc {
  return withAnswer(doc, Object.fromEntries(keys.map((key) => [key, undefined])));
}

/** Takes back the settings that the change would contradict. */
function inStepWith(settings: Settings, change: Settings): Settings {
  if (impliesBoxes(change)) return { ...settings, kind: "sudoku" };
  const next = needsFullGrid(change) ? without(settings, ["partial"]) : settings;
  if (!change.kind || change.kind === "sudoku") return next;
  const require = next.require?.filter((rule) => !BOX_RULES.includes(rule));
  return { ...without(next, ["box"]), require };
}

/** From here on, the document is one grid of its text or file, under the rules that were applied. */
export function withGridAlone(doc: Doc, drawing: Drawing, applied: Settings): Doc {
  const { cells, puzzle, labels, clues, ownRegions, areas } = drawing;
  const settings = {
    ...without(applied, [...INPUT_KEYS, "partial"]),
    ...only(doc.settings, doc.kept),
  };
  delete settings.orthogonal;
  let next: Doc = {
    source: { type: "board", cells, puzzle, labels },
    settings,
    kept: doc.kept.filter((key) => key in settings),
    isExact: false,
  };
  if (applied.long && hasPairs(applied)) next = withAnswer(next, { graeco: true });
  if (ownRegions) {
    const label = (row: number, column: number) =>
      ownRegions[areas[row * widthOf(cells) + column] ?? 0] ?? "";
    const regions = cells.map((line, row) => line.map((_, column) => label(row, column)));
    next = withAnswer(next, { kind: "jigsaw", regions });
  }
  // A drawn futoshiki or a record brings clues of its own, beside any that were typed.
  const typed = (applied.clues ?? "").replace(/#.*/g, "").split(/[;\n]/);
  if (clues.length > typed.filter((line) => line.trim()).length) {
    next = withAnswer(next, { clues: clues.map((clue) => clue.text).join("\n") });
  }
  return next;
}

export function withBoard(doc: Doc, change: (board: Board) => Partial<Board>): Doc {
  if (doc.source.type !== "board") return doc;
  return { ...doc, source: { ...doc.source, ...change(doc.source) } };
}

export type Entry = [Place, string];

export function withEntries(rows: Rows, changes: Entry[]): Rows {
  const texts = new Map(changes.map(([place, text]) => [String(place), text]));
  return rows.map((line, row) => line.map((own, column) => texts.get(`${row},${column}`) ?? own));
}

export function isGiven({ cells, puzzle }: Board, [row, column]: Place): boolean {
  const given = puzzle?.[row]?.[column];
  return Boolean(given) && given === cells[row]?.[column];
}
