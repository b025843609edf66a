// Finds the grids inside a chat reply or a program, and the clues that are written beside them.

import type { Drawing } from "gridcheck/unstable";
import { rowsAsJson } from "../model/document";
import type { Settings } from "../model/settings";
import { readCells } from "./guess-cells";
import { hasBlanks } from "./looks";
import { type Reader, textReader } from "./reader";
import type { Sample } from "./sample";

const FAILURE =
  /\b(no sol|unsat|unsolv|impossible|tle\b|time|error|fail|fault|abort|exceed|killed|none|null)/i;
const MOST_WORDS_IN_FAILURE = 6;

const LIKE_CLUE = /^\s*(?:not[\s,]+)?[a-z]+[\s,\d-]+r\d+c\d+/i;
const MOST_CLUES_TRIED = 20;

/** Null if the input is no such text. A damaged record must stay an error, and not pass for prose. */
export function readInsideText(reader: Reader, chosen: Settings, plain: Sample): Sample | null {
  if (reader.text === null || chosen.extract) return null;
  if (!hasProse(linesOf(reader.text), plain) && !isTitledPair(reader, plain)) return null;
  const all = readCells(reader, { ...chosen, extract: "all" });
  const puzzle = puzzleAboveAnswer(all);
  if (!puzzle && !repeatsOneGrid(all)) return all.wellShaped > 0 ? all : null;
  const asked = puzzle ? withPuzzle(chosen, puzzle) : chosen;
  const last = readCells(reader, { ...asked, extract: "last" });
  if (last.wellShaped > 0) return last;
  return all.sizes.length > 0 ? all : null;
}

/** A puzzle and its answer under words that the reader takes for their titles. */
export function isTitledPair({ text }: Reader, plain: Sample): boolean {
  return countWords(text ?? "") > 0 && plain.unread.length === 0 && !!puzzleAboveAnswer(plain);
}

/** The lines of a text that are clues. They would otherwise be passed over as prose. */
export function cluesInText(text: string): string | undefined {
  const lines = linesOf(text).filter((line) => LIKE_CLUE.test(line));
  const isClue = (clues: string) => !textReader("1").check({ clues }, { isSample: true }).refusal;
  // Beside a true clue, a line of the same look is a mistyped one, and has to be an error.
  return lines.slice(0, MOST_CLUES_TRIED).some(isClue) ? lines.join("\n") : undefined;
}

function linesOf(text: string): string[] {
  return text.split(/\r\n?|\n/);
}

/** Whether the lines that are no grids are prose or code, and not records that have failed. */
function hasProse(lines: string[], plain: Sample): boolean {
  const { wellShaped: grids, sizes } = plain;
  const unread = plain.unread.map((line) => lines[(line ?? 0) - 1] ?? "");
  if (grids === 0) return unread.length > 0 || sizes.every(([rows]) => rows === 1);
  if (unread.length === 0 || unread.some(isLikeRecord)) return false;
  if (grids === 1) return true;
  // Where each line is a grid, any other line may stand in the place of one.
  const isGridALine = lines.filter((line) => line.trim()).length <= 2 * grids + unread.length;
  if (isGridALine) return unread.every((line) => introduces(line) || isCode(line));
  return unread.some((line) => countWords(line) > 2 || isCode(line));
}

/** A damaged grid, or what a solver prints in place of one. */
function isLikeRecord(line: string): boolean {
  const isCells = /^[\d\s.,_|]+$/.test(line) && /\d/.test(line);
  const isBrief = countWords(line) <= MOST_WORDS_IN_FAILURE && !introduces(line);
  return isCells || (isBrief && FAILURE.test(line));
}

function countWords(line: string): number {
  return (line.match(/\p{L}{2,}/gu) ?? []).length;
}

function introduces(line: string): boolean {
  return line.trimEnd().endsWith(":");
}

function isCode(line: string): boolean {
  return /\p{L}.*[(=]/u.test(line);
}

function isSame(one: Drawing, other: Drawing): boolean {
  return String(one.cells) === String(other.cells);
}

function repeatsOneGrid({ drawings, sizes }: Sample): boolean {
  const [first] = drawings;
  return first ? drawings.every((each) => isSame(each, first)) : sizes.length < 2;
}

/** The first grid, if it has blanks, the last has none, and those between are steps to the last. */
function puzzleAboveAnswer({ drawings, sizes }: Sample): Drawing | null {
  const [first, last] = [drawings[0], drawings.at(-1)];
  if (!first || !last || !hasBlanks(first) || hasBlanks(last)) return null;
  const haveOneSize = sizes.every((size) => String(size) === String(sizes[0]));
  const areSteps = drawings.every((each) => hasBlanks(each) || isSame(each, last));
  return haveOneSize && areSteps && first.isWhole ? first : null;
}

/** The signs of a futoshiki go with its cells, as clues. */
function withPuzzle(chosen: Settings, { cells, clues }: Drawing): Settings {
  const settings = { ...chosen, puzzle: rowsAsJson(cells) };
  if (clues.length === 0) return settings;
  const all = [chosen.clues ?? [], clues.map((clue) => clue.text)].flat();
  return { kind: "latin", ...settings, clues: all.join("\n") };
}
