// Checks the cells on the board as they are, under the rules that follow from them.

import { type Board, checkBoard, type Findings, type Listed } from "gridcheck/unstable";
import { toExtras, toRequest } from "../model/request";
import { INPUT_KEYS, needsFullGrid, type Settings, without } from "../model/settings";
import type { Solutions } from "./protocol";
import { refuseNumbers } from "./refusals";

/** A search that nobody asked for must not hold up the typing. */
const QUIET_SEARCH_STEPS = "3000000";

interface Judged {
  applied: Settings;
  findings: Findings;
}

export function judgeBoard(board: Board, settings: Settings): Judged {
  const cells = board.cells.flat();
  const filled = cells.filter(Boolean);
  // A Sudoku is nearly always of numbers, so there one word is a slip of the finger.
  const fewestWords = settings.kind === "sudoku" || settings.kind === "jigsaw" ? 2 : 1;
  const areWords = filled.length >= fewestWords && filled.every((cell) => /^\p{L}/u.test(cell));
  const takesBlanks = !needsFullGrid(settings);
  const applied: Settings = {
    kind: "latin",
    ...(takesBlanks && filled.length < cells.length && { partial: true }),
    ...(areWords && !settings.graeco && !settings.clues && { symbols: "any" }),
    ...without(settings, INPUT_KEYS),
  };
  if (board.puzzle && takesBlanks && applied.partial !== false && !("solvable" in applied)) {
    const searching = { ...applied, solvable: true };
    const findings = judge(board, { maxSteps: QUIET_SEARCH_STEPS, ...searching });
    if (findings.grids[0]?.judgement.kind !== "undecided") return { applied: searching, findings };
    applied.solvable = false;
  }
  return { applied, findings: judge(board, applied) };
}

/** The givens stay the same from key to key, so their last search is remembered. */
let lastSearch: { asked: string; solutions?: Solutions } = { asked: "" };

export function solutionsOfGivens(
  { puzzle, labels }: Board,
  applied: Settings,
): Solutions | undefined {
  if (!puzzle || needsFullGrid(applied)) return undefined;
  const rules = without(applied, ["partial", "solvable", "minimal"]);
  const settings = { maxSteps: QUIET_SEARCH_STEPS, ...rules, unique: true };
  const asked = JSON.stringify([puzzle, settings]);
  if (asked !== lastSearch.asked) {
    const [grid] = judge({ cells: puzzle, puzzle: null, labels }, settings).grids;
    lastSearch = { asked, solutions: grid && solutionsOf(grid.judgement) };
  }
  return lastSearch.solutions;
}

function solutionsOf({ verdict, kind }: Listed["judgement"]): Solutions | undefined {
  if (verdict === "ERROR") return undefined;
  if (verdict === "VALID") return "one";
  return kind === "several-solutions" ? "several" : "none";
}

function judge(board: Board, settings: Settings): Findings {
  return refuseNumbers(settings) ?? checkBoard(toRequest(settings), board, toExtras(settings));
}
