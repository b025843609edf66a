// Tells numbers from labels and pairs, and a puzzle from a full grid.

import { needsFullGrid, type Settings } from "../model/settings";
import { blankSign, hasBlanks, hasLabels, hasSymbolsForEdges } from "./looks";
import type { Reader } from "./reader";
import { advised, most, type Sample, sample } from "./sample";

/** Each step may add one setting, and none overrules what the person has said. */
export function readCells(reader: Reader, told: Settings): Sample {
  let seen = sample(reader, told);
  const adding = (guessed: Settings) => sample(reader, { ...guessed, ...seen.settings });

  const hasOpenSymbols = !told.symbols && !told.graeco;
  if (hasOpenSymbols && advised(seen, "graeco")) {
    seen = adding({ graeco: true });
  } else if (hasOpenSymbols && mayHaveLabels(seen)) {
    const labelled = adding({ symbols: "any" });
    const isUndrawn = labelled.drawings.length === 0 && labelled.shapely > 0;
    if (isUndrawn || most(labelled, hasLabels)) seen = labelled;
  }
  if (most(seen, hasSymbolsForEdges)) {
    const inside = adding({ header: "yes", rowLabels: "yes" });
    if (inside.shapely > 0) seen = inside;
  }
  const sign = signForBlanks(seen);
  if (sign) seen = adding({ blank: sign });
  return holdsPuzzles(seen) ? adding({ partial: true }) : seen;
}

function mayHaveLabels(seen: Sample): boolean {
  if (seen.shapely === 0) return true;
  if (seen.drawings.length === 0) return advised(seen, "symbols")?.value === "any";
  return most(seen, hasLabels);
}

function signForBlanks({ settings, drawings: [first] }: Sample): string | undefined {
  const sign = first && !settings.graeco ? blankSign(first) : undefined;
  // Among labels, X may well be one of them.
  return settings.symbols && /\w/.test(sign ?? "") ? undefined : sign;
}

/** A blank in a field book, or in one of many answers, is a fault and not work in progress. */
function holdsPuzzles(seen: Sample): boolean {
  const { settings, drawings } = seen;
  const areAnswers = drawings.length > 1 && drawings.some((drawing) => drawing.puzzle);
  if (needsFullGrid(settings) || settings.long || areAnswers) return false;
  return drawings.length > 0 ? most(seen, hasBlanks) : advised(seen, "partial") !== undefined;
}
