// The first grids of an input as they are read, without the rules that only judge them.

import type { Findings } from "gridcheck/unstable";
import { FIELD_KEYS, type Key, LAYOUT_KEYS, only, type Settings } from "../model/settings";
import type { Reader } from "./reader";

const READING_KEYS: Key[] = [
  ...LAYOUT_KEYS,
  ...FIELD_KEYS,
  ...(["symbols", "blank", "graeco", "order", "box", "partial", "noSolution"] as const),
];

export function unjudged(reader: Reader, settings: Settings): Findings {
  const isRectangle = settings.kind === "rectangle";
  const reading = only(settings, isRectangle ? [...READING_KEYS, "kind"] : READING_KEYS);
  return reader.check(reading, { isSample: true });
}
