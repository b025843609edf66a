// Each change to a document, as a function that returns the next one.

import type { Board, Drawing, Table } from "gridcheck/unstable";
import { piecesOf } from "./clue-text";
import { type Doc, type Place, rowsAsJson, type Source, widthOf } from "./document";
import {
  BOX_RULES,
  entries,
  FIELD_KEYS,
  hasPairs,
  INPUT_KEYS,
  impliesBoxes,
  type Key,
  keysOf,
  LAYOUT_KEYS,
  namesFields,
  needsFullGrid,
  only,
  type Rows,
  type Settings,
  without,
} from "./settings";

/**
 * New input has no rules but its `own`. Only a choice of fields carries over to it.
 * `applied` are the settings that were in force for the last input.
 */
export function withInput(doc: Doc, applied: Settings, source: Source, own: Settings = {}): Doc {
  const kept = keptFields(doc);
  const settings = { ...only(doc.settings, kept), ...own };
  const rules = rulesToOffer(doc, applied) ?? doc.lastRules;
  // A board has givens of its own.
  const lastRules = rules && source.type === "board" ? without(rules, ["puzzle"]) : rules;
  return { source, settings, kept, isExact: false, lastRules };
}

/** Work that an earlier release saved lists rules as kept too, and those are left out. */
export function keptFields({ kept, settings }: Doc): Key[] {
  return kept.filter((key) => namesFields(key, settings));
}

/**
 * The rules that were chosen, with the clues and the givens that came with the input.
 * A plain Sudoku or Latin square needs no offer, since each is one click from the other.
 */
function rulesToOffer({ settings, source }: Doc, applied: Settings): Settings | undefined {
  const isText = source.type !== "board";
  const all = entries({
    ...without(settings, [...LAYOUT_KEYS, ...FIELD_KEYS, "partial"]),
    ...(isText && only(applied, ["clues", "puzzle"])),
    ...(!isText && source.puzzle && { puzzle: rowsAsJson(source.puzzle) }),
  });
  const rules = all.filter(([, value]) => value && String(value).trim() !== "");
  const isPlain = ([key, value]: [Key, unknown]) =>
    key === "kind" && (value === "sudoku" || value === "latin");
  return rules.every(isPlain) ? undefined : Object.fromEntries(rules);
}

export function withLastRules(doc: Doc): Doc {
  return { ...withAnswer(doc, doc.lastRules ?? {}), lastRules: undefined };
}

/** The text has changed a little, so what was said about it still holds. */
export function withEditedText(doc: Doc, text: string): Doc {
  const source: Source = { type: "text", text };
  if (!doc.isExact) return { ...doc, source };
  // A link's settings include some that followed from its cells, which are now others.
  const settings = without(doc.settings, ["partial", "puzzle"]);
  return { ...doc, source, settings, isExact: false };
}

/** A choice made with a control. If it names fields, it carries over to the next input. */
export function withChoice(doc: Doc, change: Settings): Doc {
  const next = withAnswer(doc, change);
  return { ...next, kept: keptFields({ ...next, kept: [...next.kept, ...keysOf(change)] }) };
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

/** One grid as it was drawn, with the settings that were chosen and applied at the time. */
export interface Drawn {
  drawing: Drawing;
  chosen: Settings;
  applied: Settings;
  pastedClues: string[];
}

/**
 * From here on, the document is one grid of its text or file. It keeps all that the input brought
 * with it, beside the settings that are chosen now, which may be newer than the drawing.
 */
export function withGridAlone(doc: Doc, drawn: Drawn): Doc {
  const { drawing, chosen, applied, pastedClues } = drawn;
  const { cells, puzzle, labels, ownRegions, areas } = drawing;
  const filledIn = without(applied, [...keysOf(chosen), "partial", "clues"]);
  const own = doc.isExact ? without(doc.settings, ["partial"]) : doc.settings;
  const kept = keptFields(doc);
  let next: Doc = {
    ...doc,
    source: { type: "board", cells, puzzle, labels },
    settings: { ...without({ ...filledIn, ...own }, INPUT_KEYS), ...only(own, kept) },
    kept,
    isExact: false,
  };
  if (applied.long && hasPairs(applied)) next = withAnswer(next, { graeco: true });
  if (ownRegions) {
    const label = (row: number, column: number) =>
      ownRegions[areas[row * widthOf(cells) + column] ?? 0] ?? "";
    const regions = cells.map((line, row) => line.map((_, column) => label(row, column)));
    next = withAnswer(next, { kind: "jigsaw", regions });
  }
  // The drawing lists the typed and the pasted clues first. The rest are signs, or from a field.
  const rest = drawing.clues.slice(countClues(applied.clues)).map((clue) => clue.text);
  // Pasted lines stay as they are written, with their comments.
  const brought = [...pastedClues, ...rest];
  if (brought.length === 0) return next;
  return withAnswer(next, { clues: [own.clues?.trimEnd() || [], brought].flat().join("\n") });
}

function countClues(text = ""): number {
  return piecesOf(text).filter(({ written }) => /r\d+c\d/i.test(written)).length;
}

/** From here on, the document is a design whose columns of labels have been set aside. */
export function withTable(doc: Doc, { cells, labels }: Table): Doc {
  const kind = cells.length === widthOf(cells) ? "latin" : "rectangle";
  const settings: Settings = { kind, symbols: "any", ...doc.settings };
  return { ...doc, source: { type: "board", cells, puzzle: null, labels }, settings };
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
