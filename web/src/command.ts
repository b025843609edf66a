// The command line that gives the same verdict, for a POSIX shell.

import { toArguments, type Work } from "./work";

/** A longer argument would be refused by the system. */
const MOST_INLINE = 30_000;

export interface Command {
  line: string;
  /** The name under which the text has to be saved first, if it cannot stand in the line. */
  saveAs?: string;
}

export function toCommand({ input, flags, map }: Work): Command {
  const line = (...source: string[]): string => {
    const pipe = "regions-file" in flags ? `printf %s ${quoted(map)} | ` : "";
    return pipe + ["gridcheck", ...toArguments(flags), ...source].map(quoted).join(" ");
  };
  if (input instanceof File) return { line: line(input.name.replace(/^-/, "./-")) };
  // A terminal would obey a pasted control character, even inside quotes.
  const isInline = input.length <= MOST_INLINE && !/[^\P{Cc}\n\t\r]/u.test(input);
  return isInline
    ? { line: line("--grid", input) }
    : { line: line("grid.txt"), saveAs: "grid.txt" };
}

function quoted(word: string): string {
  if (/^[\w.,/=+-]+$/.test(word)) return word;
  const safe = word.replace(/[^\P{Cc}\n\t\r]/gu, "\ufffd");
  return `'${safe.replaceAll("'", "'\\''")}'`;
}
