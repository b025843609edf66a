// The shapes that links and saved work share. Changing one, or the settings, needs a new version of both.

import * as v from "valibot";
import { Rows } from "../model/settings";

/** The page draws no larger grid. */
const [MOST_ROWS, MOST_COLUMNS] = [144, 36];

const Cells = v.pipe(
  Rows,
  v.nonEmpty(),
  v.maxLength(MOST_ROWS),
  v.everyItem((row) => row.length <= MOST_COLUMNS),
);
const Labels = v.array(v.string());

export const BoardSource = v.strictObject({
  type: v.literal("board"),
  cells: Cells,
  puzzle: v.nullable(Cells),
  labels: v.strictTuple([Labels, Labels]),
});

export const TextSource = v.strictObject({
  type: v.literal("text"),
  text: v.string(),
  name: v.optional(v.string()),
});
