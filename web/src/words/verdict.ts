// The verdict on the whole input, in words.

import type { Drawing, Listed, Message } from "gridcheck/unstable";
import { firstNumber, hasPairs, type Settings } from "../model/settings";
import type { Outcome } from "../worker/protocol";
import { counted, sentence } from "./choices";
import { KINDS } from "./controls";

export interface Verdict {
  /** Only a full grid is ever "valid". An unfinished one without mistakes is "open". */
  tone: "valid" | "invalid" | "error" | "open" | "question" | "none";
  word: string;
  /** The rule that it was judged by, such as "Latin square". */
  rule: string;
  detail: Message;
}

export function noVerdict(word: string, text: string, tone: Verdict["tone"] = "none"): Verdict {
  return { tone, word, rule: "", detail: [{ text }] };
}

export function verdictOn(outcome: Outcome): Verdict {
  const { question, findings, applied } = outcome;
  if (question) return { tone: "question", word: "One question", rule: "", detail: question };
  const { refusal, failures, report, grids: listed, hasBlanks } = findings;
  const { grids, valid, invalid, unreadable } = report.totals;
  const [first] = listed;
  const tallies = Object.entries({ valid, invalid, unreadable }).map(
    ([name, count]) => `${count.toLocaleString("en")} ${name}`,
  );
  const counts = `${counted(grids, "grid")}: ${tallies.join(", ")}. `;
  const error = (detail: Message): Verdict => ({ tone: "error", word: "ERROR", rule: "", detail });
  if (refusal) return error(refusal);
  const [failure] = failures;
  if (failure) {
    const lead = `${grids > 1 ? counts : ""}${failure.source && `Sheet “${failure.source}”: `}`;
    return error([{ text: lead }, ...failure.message]);
  }
  if (!first) return error([{ text: "No grid was found." }]);
  if (unreadable > 0)
    return error(grids > 1 ? [{ text: counts }] : (first.judgement.message ?? []));

  const rule = ruleName(outcome, first);
  const text =
    (grids > 1 ? counts : describe(first, applied)) + aboutGivens(outcome) + scope(outcome, first);
  if (invalid > 0) return { tone: "invalid", word: "INVALID", rule, detail: [{ text }] };
  if (!hasBlanks) return { tone: "valid", word: "VALID", rule, detail: [{ text }] };
  if (grids === 1 && isEmpty(first)) {
    return { ...noVerdict("Empty grid", "Paste a grid, or choose a cell and type."), rule };
  }
  return { tone: "open", word: "No mistakes so far", rule, detail: [{ text }] };
}

function ruleName({ applied }: Outcome, first: Listed): string {
  const kind = applied.regionsField ? "jigsaw" : (applied.kind ?? "latin");
  const name = hasPairs(applied) && kind === "latin" ? "Graeco-Latin square" : KINDS[kind].label;
  const hasClues = applied.clues?.trim() || applied.cluesField || first.drawing?.clues.length;
  const extras = [
    applied.diagonals && "diagonals",
    ...(applied.require ?? []),
    applied.orthogonal && "orthogonal",
    applied.distinct && "no repeats",
  ].filter(Boolean);
  return `${name}${hasClues ? " with clues" : ""}${extras.length ? ` (${extras.join(", ")})` : ""}`;
}

function isEmpty({ drawing }: Listed): boolean {
  return drawing?.clues.length === 0 && drawing.cells.flat().every((cell) => cell === "");
}

function describe({ judgement, drawing }: Listed, applied: Settings): string {
  const { violations, truncated } = judgement;
  const first = violations.find(({ cells }) => cells.length > 0) ?? violations[0];
  if (first && violations.length === 1) return `${sentence(first.message)}. `;
  if (first) {
    const more = `${truncated ? "over " : ""}${violations.length - 1} more`;
    return `${sentence(first.message)}. And ${more}, listed below. `;
  }
  const blanks = drawing?.cells.flat().filter((cell) => cell === "").length;
  const facts = [
    blanks === 0 && "Every rule holds. ",
    blanks && `${counted(blanks, "blank")} to fill. `,
    (applied.unique || applied.minimal) && oneSolution(drawing),
    applied.minimal && "It needs every given. ",
    applied.solvable && !applied.unique && blanks && "It can still be completed. ",
  ];
  return facts.filter(Boolean).join("");
}

/** Says which cells the claim is about, since entries count as givens until some are locked. */
function oneSolution(drawing: Drawing | null): string {
  const claim = "The puzzle has exactly one solution. ";
  if (!drawing) return claim;
  const cells = (drawing.puzzle ?? drawing.cells).flat();
  const filled = cells.filter(Boolean).length;
  if (filled === 0) return `${claim}It has no givens. `;
  if (drawing.puzzle) return `${claim}That is from its ${counted(filled, "given")} alone. `;
  if (filled < cells.length)
    return `${claim}That takes its ${counted(filled, "filled cell")} as givens. `;
  return "Every cell counts as a given. To count a puzzle's solutions, lock its givens first. ";
}

/** With "Has exactly one solution" chosen, the verdict itself says this. */
function aboutGivens({ solutions, applied }: Outcome): string {
  if (applied.unique || applied.minimal) return "";
  if (solutions === "none") return "The locked givens have no solution. ";
  return solutions === "several" ? "The locked givens have several solutions. " : "";
}

/** Says what the verdict rests on, where the page may have read more into the input than it says. */
function scope({ applied, fields }: Outcome, { drawing }: Listed): string {
  const { field = "", givens, extract } = applied;
  // Only a chat can hold both a reply and its puzzle, or be a whole record.
  const isChat = fields.chats.includes(field) || field === "." || field === givens;
  const areNumbers = drawing?.cells.flat().every((cell) => /^\d*$/.test(cell));
  const isFull = !drawing?.cells.flat().includes("");
  const hasPuzzle = Boolean(applied.givens || drawing?.puzzle);
  const facts = [
    firstNumber(applied) === 0 && "The symbols count from 0. ",
    applied.symbols === "any" && areNumbers && "The numbers were read as labels. ",
    applied.header === "yes" && applied.rowLabels === "yes" && "The edges were read as labels. ",
    applied.extract === "last" && !applied.field && "This is the last grid in the text. ",
    applied.puzzle && "It was compared with its puzzle. ",
    applied.field && isFull && !hasPuzzle && "No puzzle was compared. ",
    extract === "last" && field && isChat && "Only the last reply of a chat was checked. ",
    extract === "last" && givens && "Rules in a prompt's text were not checked. ",
    applied.cluesField === "" && "Any clues in the records were left out. ",
    applied.regionsField === "" && "Any regions in the records were left out. ",
    applied.extract === "all" && "The text around them was passed over. ",
  ];
  return facts.filter(Boolean).join("");
}

/** The verdict under the other rules. Among many grids the word is often the same, so it has the count. */
export function inBrief(outcome: Outcome): string {
  const { grids, valid } = outcome.findings.report.totals;
  const { word } = verdictOn(outcome);
  return grids > 1 && !outcome.question ? `${word}, ${valid.toLocaleString("en")} valid` : word;
}
