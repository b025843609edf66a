// Finds the grids inside a chat reply or a program.

import type { Drawing } from "gridcheck/unstable";
import type { Settings } from "../model/settings";
import { readCells } from "./guess-cells";
import { hasBlanks } from "./looks";
import type { Reader } from "./reader";
import type { Sample } from "./sample";

const FAILURE = /\b(no sol|unsat|unsolv|impossible|tle\b|time|error|fail|killed|none|null)/i;

/** Null if the input is no such text. A damaged record must stay an error, and not pass for prose. */
export function readInsideText(reader: Reader, told: Settings, plain: Sample): Sample | null {
  const isOneLine = plain.shapely === 0 && plain.sizes.every(([rows]) => rows === 1);
  if (reader.text === null || told.extract || (plain.unread.length === 0 && !isOneLine))
    return null;
  const lines = reader.text.split(/\r\n?|\n/);
  const unread = plain.unread.map((line) => lines[(line ?? 0) - 1] ?? "");
  if (plain.shapely > 0 && unread.some(isLikeRecord)) return null;
  const isExplained = unread.some((line) => isSentence(line) || isCode(line));
  if (plain.shapely > 1 && !isExplained) return null;

  const all = readCells(reader, { ...told, extract: "all" });
  if (!endsInAnswer(all)) return all.shapely > 0 ? all : null;
  const last = readCells(reader, { ...told, extract: "last" });
  if (last.shapely > 0) return last;
  return all.sizes.length > 0 ? all : null;
}

/** A damaged grid, or what a solver prints in place of one. */
function isLikeRecord(line: string): boolean {
  const isCells = /^[\d\s.,_|]+$/.test(line) && /\d/.test(line);
  return isCells || (FAILURE.test(line) && !isSentence(line));
}

function isSentence(line: string): boolean {
  return (line.match(/\p{L}{2,}/gu) ?? []).length > 2;
}

function isCode(line: string): boolean {
  return /\p{L}.*[(=]/u.test(line);
}

/** Whether the last grid is all that counts: any before it are the same, or its unfinished forms. */
function endsInAnswer({ drawings, sizes }: Sample): boolean {
  const last = drawings.at(-1);
  if (!last) return sizes.length < 2;
  const isSame = ({ cells }: Drawing) => String(cells) === String(last.cells);
  const answer = last.cells.flat();
  const isItsPuzzle = ({ cells }: Drawing) =>
    !hasBlanks(last) && cells.flat().every((cell, index) => cell === "" || cell === answer[index]);
  return drawings.every((each) => isSame(each) || isItsPuzzle(each));
}
