// Settings as the package takes them. The copied command is made from the same request.

import type { Extras, Format, Request } from "gridcheck/unstable";
import type { Settings } from "./settings";

export function toRequest(settings: Settings): Request {
  const { kind, partial, unique, solvable, minimal, diagonals, graeco, require } = settings;
  return {
    rules: {
      sudoku: kind === "sudoku",
      rectangle: kind === "rectangle",
      box: text(settings.box),
      partial,
      unique,
      solvable,
      minimal,
      diagonals,
      require,
      symbols: text(settings.symbols),
      blank: settings.blank?.split(" ").filter(Boolean),
      order: number(settings.order),
      maxSteps: number(settings.maxSteps),
      noSolution: text(settings.noSolution),
      extract: settings.extract === "last",
    },
    graeco,
    orthogonal: number(settings.orthogonal),
    distinct: settings.distinct,
    upTo: settings.distinct ? text(settings.upTo) : undefined,
    extractAll: settings.extract === "all",
    format: text(settings.format) as Format | undefined,
    header: settings.header && settings.header === "yes",
    rowLabels: settings.rowLabels && settings.rowLabels === "yes",
    delimiter: settings.delimiter || undefined,
    skip: number(settings.skip),
    field: text(settings.field),
    givens: text(settings.givens),
    regions: text(settings.regionsField),
    clues: text(settings.cluesField),
    // The page may have named the grid's field itself, so only “—” leaves rules out.
    asksAboutClues: settings.cluesField !== "",
    asksAboutRegions: settings.regionsField !== "",
    guardsLateFields: true,
    long: text(settings.long)?.split(","),
    by: text(settings.by)?.split(","),
  };
}

export function toExtras({ kind, regions, regionsField, clues, puzzle }: Settings): Extras {
  const map = typeof regions === "string" ? regions : JSON.stringify(regions);
  const hasMap = kind === "jigsaw" && (regions !== undefined || !regionsField);
  return {
    map: hasMap ? (map ?? "") : undefined,
    clues: clues?.trim() ? clues : undefined,
    puzzle,
  };
}

export const NUMBER_KEYS = ["order", "maxSteps", "orthogonal", "skip"] as const;

function text(value: string | undefined): string | undefined {
  return value?.trim() || undefined;
}

function number(value: string | undefined): number | undefined {
  return text(value) === undefined ? undefined : Number(value);
}
