// What a key or a paste in a cell means.

import { BLANK_SIGNS, type Place, widthOf } from "./document";
import type { Entry } from "./edits";
import { firstNumber, type Rows, type Settings } from "./settings";

export interface Typed {
  text: string;
  movesOn: boolean;
}

export interface Keystroke {
  /** The cell's text before the key, and what the browser made of it. */
  before: string;
  after: string;
  /** What was inserted. It is empty for a deletion. */
  key: string;
  /** The key before this one completed a cell, and moved on to this one. */
  followsMove: boolean;
}

export function typed(keystroke: Keystroke, cells: Rows, settings: Settings): Typed {
  const { before, after, key, followsMove } = keystroke;
  const first = firstNumber(settings);
  const labels = new Set(cells.flat());
  const isStartOfLabel = (text: string) =>
    [...labels].some((label) => label !== text && label.startsWith(text));
  if (key === " " && !isStartOfLabel(after)) {
    // Where symbols differ in length, people put a space after each, and that one skips nothing.
    return { text: before, movesOn: hasSingleDigits(cells, settings) || !followsMove };
  }
  if (isBlank(after, settings)) return { text: "", movesOn: after !== "" };
  if (first === null || first < 0) {
    // A new label may have any length, so only a known one is sure to be complete.
    return { text: after, movesOn: key !== "" && labels.has(after) && !isStartOfLabel(after) };
  }
  if (!/^\d$/.test(key)) return { text: after, movesOn: false };

  // With single digits, the key replaces the cell, wherever a tap has left the caret.
  if (hasSingleDigits(cells, settings))
    return { text: isBlank(key, settings) ? "" : key, movesOn: true };
  const last = first + widthOf(cells) - 1;
  // A digit goes on with a number, and replaces anything else.
  const text = /^\d+$/.test(after) ? after : key;
  return { text, movesOn: text === "0" || Number(text) * 10 > last };
}

function hasSingleDigits(cells: Rows, settings: Settings): boolean {
  const first = firstNumber(settings);
  return first !== null && first >= 0 && first + widthOf(cells) <= 10;
}

function isBlank(text: string, settings: Settings): boolean {
  if (text === "0") return (firstNumber(settings) ?? 0) > 0;
  if (BLANK_SIGNS.includes(text)) return (firstNumber(settings) ?? -1) >= 0;
  return ["", ".", "_"].includes(text);
}

/** The entries, if the text is a cell, part of a row or a few rows. Anything else is new input. */
export function pastedEntries(
  text: string,
  [top, left]: Place,
  cells: Rows,
  settings: Settings,
): Entry[] | null {
  const width = widthOf(cells);
  const lines = text.replace(/^[\r\n]+|[\r\n]+$/g, "").split(/\r\n?|\n/);
  if (/[[{]\s*[[{"]/.test(text) || lines.length >= Math.max(2, cells.length)) return null;
  const rows = lines.map((line) => splitRow(line, cells, settings));
  const areWhole = rows.every((row) => row.length === width);
  const [row = []] = rows;
  const isPart = rows.length === 1 && left + row.length <= width;
  if (!(areWhole || isPart) || top + rows.length > cells.length) return null;
  const entry = (down: number, across: number, cell: string): Entry => [
    [top + down, (areWhole ? 0 : left) + across],
    isBlank(cell, settings) ? "" : cell,
  ];
  return rows.flatMap((line, down) => line.map((cell, across) => entry(down, across, cell)));
}

function splitRow(line: string, cells: Rows, settings: Settings): string[] {
  const bare = line.includes("\t") ? line : line.replace(/^\s*[[{(]|[\]})],?\s*$/g, "").trim();
  const delimiter = ["\t", ",", ";"].find((each) => bare.includes(each));
  if (delimiter) return bare.split(delimiter).map((cell) => cell.trim());
  if (cells.flat().includes(bare)) return [bare];
  const words = bare.split(/[\s|]+/).filter(Boolean);
  const letters = [...words.join("")];
  const isPacked = hasSingleDigits(cells, settings)
    ? letters.every((letter) => /\d/.test(letter) || isBlank(letter, settings))
    : letters.length === widthOf(cells);
  return isPacked ? letters : words;
}
