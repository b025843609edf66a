// Fills in the settings that the person has left open, from what the input looks like.
// It reads samples only, and never looks at a verdict.

import type { Message } from "gridcheck/unstable";
import { impliesBoxes, type Kind, needsFullGrid, type Settings } from "../model/settings";
import { readCells } from "./guess-cells";
import { type Guess, guessFields } from "./guess-fields";
import { cluesInText, isTitledPair, readInsideText } from "./guess-text";
import { count, hasLabels, type ZeroMeaning, zeroMeans } from "./looks";
import type { Fields } from "./protocol";
import type { Reader } from "./reader";
import { advised, atLeastHalf, readsWell, type Sample, sample } from "./sample";

export function guess(reader: Reader, chosen: Settings, fields: Fields): Guess {
  const { settings: withFields, question } = guessFields(reader, chosen, fields);
  if (question) return { settings: withFields, question };
  const clues = fields.areRecords ? undefined : cluesInText(reader.text ?? "");
  const told = clues
    ? { ...withFields, clues: [chosen.clues ?? [], clues].flat().join("\n") }
    : withFields;
  const plain = readCells(reader, told);
  const isPlain = readsWell(plain) && !isTitledPair(reader, plain);
  const seen = isPlain ? plain : (otherReading(reader, told, plain, fields) ?? plain);
  const zero = zeroOf(reader, seen);
  const settings = { kind: kindOf(seen), ...seen.settings };
  if (zero === "blank") return { settings, question: null };
  const zeroIsNoBlank = zero === "slip" ? { blank: "." } : { symbols: "0.." };
  return {
    settings: { ...settings, partial: told.partial, ...zeroIsNoBlank },
    question: zero === "either" ? ZERO_QUESTION : null,
  };
}

const ZERO_QUESTION: Message = [
  { text: "What does 0 mean here? It could be a symbol or a blank. " },
  { give: [{ setting: "symbols", value: "0.." }] },
  { text: " " },
  { give: [{ setting: "blank", value: "0" }] },
];

/** For input that is not plainly squares. */
function otherReading(
  reader: Reader,
  told: Settings,
  plain: Sample,
  fields: Fields,
): Sample | null {
  if (told.long) return null;
  if (told.field) {
    const inReplies = readCells(reader, { extract: "last", ...told });
    return inReplies.wellShaped > plain.wellShaped ? inReplies : null;
  }
  // Records in JSON are never prose, however many of them fail.
  if (fields.areRecords && /^\s*[[{]/.test(reader.text ?? "")) return null;
  return readInsideText(reader, told, plain) ?? readAsDesign(reader, told, plain);
}

/** A crossover design has labels, and a whole multiple of its width in rows. */
function readAsDesign(reader: Reader, told: Settings, plain: Sample): Sample | null {
  if (told.kind || plain.wellShaped > 0 || impliesBoxes(told)) return null;
  const seen = readCells(reader, { kind: "rectangle", ...told });
  const isTall = ([rows, columns]: [number, number]) => rows > columns && rows % columns === 0;
  const isNamed = atLeastHalf(
    seen,
    (drawing) => hasLabels(drawing) || drawing.labels[1].length > 0,
  );
  const isFull = seen.drawings.every((drawing) => count(drawing, "") === 0);
  return seen.unread.length === 0 && seen.sizes.every(isTall) && isNamed && isFull ? seen : null;
}

function zeroOf(reader: Reader, seen: Sample): ZeroMeaning {
  const { symbols, blank, graeco, givens } = seen.settings;
  const isSettled = Boolean(symbols || blank || graeco || givens);
  if (isSettled || seen.wellShaped === 0) return "blank";
  const fromZero = sample(reader, { ...seen.settings, symbols: "0.." });
  if (fromZero.drawings.length === 0) {
    return advised(seen, "symbols")?.value === "0.." ? "either" : "blank";
  }
  if (atLeastHalf(fromZero, (drawing) => zeroMeans(drawing) === "symbol")) return "symbol";
  const meanings = fromZero.drawings.map(zeroMeans);
  if (meanings.every((meaning) => meaning === "either" || meaning === "symbol")) return "either";
  // A reply claims to be an answer, so there a lone 0 is a number out of range.
  return seen.settings.extract === "last" && meanings[0] === "slip" ? "slip" : "blank";
}

function kindOf({ settings, sizes, drawings }: Sample): Kind {
  if (impliesBoxes(settings)) return "sudoku";
  const hasSigns = !settings.cluesField && drawings.some((drawing) => drawing.clues.length > 0);
  const isDesign = Boolean(settings.long) || needsFullGrid(settings);
  const nines = sizes.filter((size) => size.includes(9)).length;
  const isOther = hasSigns || isDesign || Boolean(settings.regionsField);
  return 2 * nines > sizes.length && !isOther ? "sudoku" : "latin";
}
