// The command that gives the page's verdict. It is one line of printable ASCII, since a terminal
// obeys a pasted tab or carriage return even inside quotes.

import { toExtras, toRequest } from "./request";
import type { Settings } from "./settings";

/** A longer text is better saved as a file. */
export const MOST_INLINE = 30_000;

export function toCommand(settings: Settings, input: { text: string } | { name: string }): string {
  // The guards have no flags, since the command checks only the fields that it is given.
  const {
    rules,
    asksAboutClues: _clues,
    asksAboutRegions: _regions,
    guardsLateFields: _late,
    ...reading
  } = toRequest(settings);
  const { sheet, range } = settings;
  const { map, clues, puzzle } = toExtras(settings);
  const words = [
    "gridcheck",
    ...Object.entries({ ...rules, ...reading, sheet, range }).flatMap(toFlags),
    ...(puzzle === undefined ? [] : [`--givens-file <(${printed(puzzle)})`]),
    ...(map === undefined ? [] : [`--regions-file <(${printed(map)})`]),
    ...(clues === undefined ? [] : [`--clues-file <(${printed(clues)})`]),
  ];
  if ("text" in input) return `${printed(input.text)} | ${words.join(" ")}`;
  return [...words, quoted(input.name.replace(/^-/, "./-"))].join(" ");
}

function toFlags([key, value]: [string, unknown]): string[] {
  const flag = `--${key.replace(/[A-Z]/g, (letter) => `-${letter.toLowerCase()}`)}`;
  const pair = (text: string) => `${flag}${text.startsWith("-") ? "=" : " "}${quoted(text)}`;
  if (value === undefined || value === "") return [];
  if (key === "header" || key === "rowLabels") return [pair(value ? "yes" : "no")];
  if (typeof value === "boolean") return value ? [flag] : [];
  if (!Array.isArray(value)) return [pair(String(value))];
  if (key === "blank") return value.map(pair);
  return value.length > 0 ? [pair(value.join(","))] : [];
}

function quoted(word: string): string {
  if (/^[\w.,/+-]+$/.test(word)) return word;
  return /^[ -~]*$/.test(word) ? `'${word.replaceAll("'", "'\\''")}'` : `"$(${printed(word)})"`;
}

const ESCAPES: Record<string, string> = {
  "\n": "\\n",
  "\t": "\\t",
  "\r": "\\r",
  "\\": "\\\\",
  "%": "%%",
};

/** A call of printf that prints exactly this text. */
function printed(text: string): string {
  const octal = (byte: number) => `\\${byte.toString(8).padStart(3, "0")}`;
  const escaped = (letter: string) =>
    ESCAPES[letter] ?? Array.from(new TextEncoder().encode(letter), octal).join("");
  // A first dash would be an option, and bash looks up a "!" in its history.
  return `printf '${text.replace(/^-|[\\%'!]|[^ -~]/gu, escaped)}'`;
}
