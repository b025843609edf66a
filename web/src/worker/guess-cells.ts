// Tells numbers from labels and pairs, and a puzzle from a full grid.

import { needsFullGrid, type Settings } from "../model/settings";
import { blankSign, hasBlanks, hasLabels, hasSymbolsForEdges } from "./looks";
import type { Reader } from "./reader";
import { advised, atLeastHalf, type Sample, sample } from "./sample";

/** Each step may add one setting, and none overrules what the person has said. */
export function readCells(reader: Reader, chosen: Settings): Sample {
  let seen = sample(reader, chosen);
  const adding = (guessed: Settings) => sample(reader, { ...guessed, ...seen.settings });

  const hasOpenSymbols = !chosen.symbols && !chosen.graeco;
  if (hasOpenSymbols && advised(seen, "graeco")) {
    seen = adding({ graeco: true });
  } else if (hasOpenSymbols && mayHaveLabels(seen)) {
    const labelled = adding({ symbols: "any" });
    const isUndrawn = labelled.drawings.length === 0 && labelled.wellShaped > 0;
    if (isUndrawn || atLeastHalf(labelled, hasLabels)) seen = labelled;
  }
  // A 0 in the corner is a cell, which shows only once it is not read as a blank.
  const hasEdges = (own: Sample) => atLeastHalf(own, hasSymbolsForEdges);
  if (hasEdges(seen) && hasEdges(adding({ blank: "." }))) {
    const inside = adding({ header: "yes", rowLabels: "yes" });
    if (inside.wellShaped > 0) seen = inside;
  }
  const sign = signForBlanks(seen);
  if (sign) seen = adding({ blank: sign });
  return holdsPuzzles(seen) ? adding({ partial: true }) : seen;
}

function mayHaveLabels(seen: Sample): boolean {
  if (seen.wellShaped === 0) return true;
  if (seen.drawings.length === 0) return advised(seen, "symbols")?.value === "any";
  return atLeastHalf(seen, hasLabels);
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
  return drawings.length > 0
    ? atLeastHalf(seen, hasBlanks)
    : advised(seen, "partial") !== undefined;
}
