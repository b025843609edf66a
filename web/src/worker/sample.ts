// The first grids of an input under one reading. It tells their shapes and cells, and no verdict.

import type { Choice, Drawing, Message } from "gridcheck/unstable";
import { FIELD_KEYS, type Key, LAYOUT_KEYS, only, type Settings } from "../model/settings";
import type { Reader } from "./reader";

const READING_KEYS: Key[] = [
  ...LAYOUT_KEYS,
  ...FIELD_KEYS,
  ...(["symbols", "blank", "graeco", "order", "box", "partial", "noSolution"] as const),
];

export interface Sample {
  settings: Settings;
  /** The rows and columns of each grid. */
  sizes: [number, number][];
  /** The grids that are small enough to draw. */
  drawings: Drawing[];
  /** How many grids have the shape that was asked for. */
  wellShaped: number;
  /** The line of each record that is no grid, where it has one. */
  unread: (number | null)[];
  /** The choices that the reader's messages ask for. */
  advice: Choice[];
  /** Why records could not be read, without the settings that the messages name. */
  errors: string[];
  /** The reader cannot tell which field holds the grid. */
  needsField: boolean;
}

export function sample(reader: Reader, settings: Settings): Sample {
  const isRectangle = settings.kind === "rectangle";
  const reading = only(settings, isRectangle ? [...READING_KEYS, "kind"] : READING_KEYS);
  const { grids, failures, refusal, report } = reader.check(reading, { isSample: true });
  const stops = [...failures.map((failure) => failure.message), ...(refusal ? [refusal] : [])];
  const messages = [
    ...stops,
    ...report.hints,
    ...grids.map((grid) => grid.judgement.message ?? []),
  ];
  const unread = grids.filter((grid) => !grid.size).map((grid) => grid.position.line);
  return {
    settings,
    sizes: grids.flatMap((grid) => (grid.size ? [grid.size] : [])),
    drawings: grids.flatMap((grid) => grid.drawing ?? []),
    wellShaped: grids.filter((grid) => (isRectangle ? grid.size : grid.position.order)).length,
    unread: [...unread, ...stops.map(() => null)],
    advice: messages.flat().flatMap((phrase) => ("give" in phrase ? phrase.give : [])),
    errors: grids.flatMap(({ judgement }) => (judgement.message ? wordsOf(judgement.message) : [])),
    needsField: stops.flat().some((phrase) => "name" in phrase && phrase.name.setting === "field"),
  };
}

function wordsOf(message: Message): string {
  return message.map((phrase) => ("text" in phrase ? phrase.text : "")).join("");
}

export function advised(seen: Sample, setting: Choice["setting"]): Choice | undefined {
  return seen.advice.find((choice) => choice.setting === setting);
}

/** Whether grids far outnumber the records that are none. */
export function readsWell({ wellShaped, unread }: Sample): boolean {
  return wellShaped > 2 * unread.length;
}

/** Whether at least half of the drawn grids pass the test. */
export function atLeastHalf({ drawings }: Sample, test: (drawing: Drawing) => boolean): boolean {
  return drawings.length > 0 && 2 * drawings.filter(test).length >= drawings.length;
}
