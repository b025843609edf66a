// Reads the typed clues one by one, so that a half-typed line hides none of the others.

import { drawClues } from "gridcheck/unstable";
import type { TypedClue } from "../model/clue-layout";
import { piecesOf } from "../model/clue-text";
import { type Settings, without } from "../model/settings";

export function typedClues(text: string | undefined): TypedClue[] {
  const pieces = piecesOf(text);
  const clues = drawClues(pieces.map((piece) => piece.written));
  return pieces.flatMap((piece, index) => {
    const clue = clues[index];
    return clue ? [{ ...piece, clue }] : [];
  });
}

/** Settings to draw a grid with when its own are refused, from the nearest to the plainest. */
export function settingsToDraw(applied: Settings): Settings[] {
  const readable = typedClues(applied.clues).map((piece) => piece.written);
  const near = {
    ...without(applied, ["unique", "minimal"]),
    solvable: false,
    clues: readable.join("\n"),
  };
  return [near, without(near, ["kind", "regions"])];
}
