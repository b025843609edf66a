// Takes a document to its outcome: fills in the settings, checks, and gathers what the page shows.

import type { Board, Drawing, Findings, Listed, Message } from "gridcheck/unstable";
import type { Doc } from "../model/document";
import { firstCopyOf } from "../model/repeats";
import {
  impliesBoxes,
  type Kind,
  REPEAT_KEYS,
  type Rows,
  type Settings,
  without,
} from "../model/settings";
import { judgeBoard, solutionsOfGivens } from "./board";
import { settingsToDraw, typedClues } from "./clues";
import type { News, Outcome } from "./protocol";
import { openReader, type Reader, textReader } from "./reader";
import { suggested } from "./suggested";
import { unjudged } from "./unjudged";

type Core = Omit<Outcome, "regions" | "otherKind" | "typedClues">;

export async function examine(doc: Doc, tell: (news: News) => void): Promise<Outcome> {
  const { source, settings } = doc;
  const core: Core =
    source.type === "board" ? examineBoard(source, settings) : await examineInput(doc, tell);
  const regions = regionRows(core.applied);
  const question = core.question ?? askForRegions(core.applied, regions);
  const otherKind = question ? null : otherKindOf(core.applied, core.findings);
  const isLockable = source.type === "board" && !question;
  const solutions = isLockable ? solutionsOfGivens(source, core.applied) : undefined;
  return {
    ...core,
    question,
    regions,
    otherKind,
    solutions,
    typedClues: typedClues(core.applied.clues),
  };
}

function examineBoard(board: Board, settings: Settings): Core {
  const { applied, findings } = judgeBoard(board, settings);
  const preview = previewOf(findings, applied, (own) => judgeBoard(board, own).findings);
  const fields = { names: [], areRecords: false, chats: [] };
  return {
    applied,
    findings,
    preview,
    fields,
    question: null,
    table: null,
    pastedClues: [],
    sheets: [],
    firstCopies: [],
  };
}

/** Where the rules were refused, the grid is still drawn with as many of them as can be obeyed. */
function previewOf(
  findings: Findings,
  applied: Settings,
  check: (own: Settings) => Findings,
): Drawing | null {
  for (const settings of findings.refusal ? settingsToDraw(applied) : []) {
    const drawing = check(settings).grids[0]?.drawing;
    if (drawing) return drawing;
  }
  return null;
}

async function examineInput(doc: Doc, tell: (news: News) => void): Promise<Core> {
  const reader = await openReader(doc.source, doc.settings);
  const { applied, question, table, fields, clues } = suggested(reader, doc);
  if (!question) tell({ type: "applied", applied });
  const findings = reader.check(applied, {
    isSample: question !== null,
    progress: (share, grids) => tell({ type: "progress", share, grids }),
  });
  const near = previewOf(findings, applied, (own) => reader.check(own, { isSample: true }));
  const preview = near ?? (findings.refusal && unjudged(reader, applied).grids[0]?.drawing) ?? null;
  const firstCopies = readFirstCopies(reader, applied, findings);
  return {
    applied,
    question: question ?? findings.question,
    table,
    pastedClues: clues,
    findings,
    preview,
    fields,
    firstCopies,
    sheets: reader.sheets,
  };
}

/** A check keeps no valid grid, so the first copies are read again, without any search. */
function readFirstCopies(reader: Reader, applied: Settings, { grids }: Findings): Listed[] {
  const places = grids.map(firstCopyOf).filter((place) => place !== null);
  const wanted = [...new Map(places.map((place) => [String(place), place])).values()];
  if (wanted.length === 0) return [];
  const settings = without(applied, [...REPEAT_KEYS, "unique", "minimal", "solvable"]);
  return reader.check(settings, { isSample: false, wanted }).grids;
}

function regionRows({ kind, regions }: Settings): Rows | null {
  if (kind !== "jigsaw" || regions === undefined) return null;
  if (typeof regions !== "string") return regions;
  return unjudged(textReader(regions), { symbols: "any" }).grids[0]?.drawing?.cells ?? null;
}

function askForRegions(applied: Settings, regions: Rows | null): Message | null {
  const isUnpainted = regions ? regions.flat().includes("") : !applied.regions;
  if (applied.kind !== "jigsaw" || applied.regionsField || !isUnpainted) return null;
  return [{ text: "Which cells form each region? Paint them on the board." }];
}

/** A Sudoku is also a Latin square, and a Latin square may be a Sudoku if its order has boxes. */
function otherKindOf(applied: Settings, findings: Findings): Kind | null {
  const order = findings.grids.find((grid) => grid.position.order)?.position.order;
  if (!order || impliesBoxes(applied) || applied.regionsField) return null;
  if (applied.kind === "sudoku") return "latin";
  const isRead = findings.report.totals.unreadable === 0;
  return applied.kind === "latin" && isRead && hasBoxes(order) ? "sudoku" : null;
}

function hasBoxes(order: number): boolean {
  for (let side = 2; side * side <= order; side++) if (order % side === 0) return true;
  return false;
}
