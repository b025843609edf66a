// Checks the cells on the board as they are, under the rules that follow from them.

import { type Board, checkBoard, type Findings } from "gridcheck/unstable";
import { toExtras, toRequest } from "../model/request";
import { INPUT_KEYS, needsFullGrid, type Settings, without } from "../model/settings";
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
  const areWords = filled.length > 0 && filled.every((cell) => /^\p{L}/u.test(cell));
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

function judge(board: Board, settings: Settings): Findings {
  return refuseNumbers(settings) ?? checkBoard(toRequest(settings), board, toExtras(settings));
}
