// Writes the board as text for the copied command.

import type { Board } from "gridcheck/unstable";
import { rowsAsJson } from "../model/document";
import type { Settings } from "../model/settings";
import { judgeBoard } from "./board";
import type { Written } from "./protocol";
import { textReader } from "./reader";
import { unjudged } from "./unjudged";

/** The first form that reads back as the same grid. Null if none does. */
export function write(board: Board, settings: Settings): Written | null {
  const { cells, puzzle, labels } = board;
  const json = puzzle
    ? `{"puzzle":${rowsAsJson(puzzle)},"answer":${rowsAsJson(cells)}}`
    : rowsAsJson(cells);
  const [header, rowLabels] = [labels[1], labels[0]].map((edge) => (edge.length ? "yes" : "no"));
  const forms: Written[] = [
    { text: json, settings },
    { text: table(board), settings: { ...settings, header, rowLabels } },
  ];
  // A table's labels may say which element of a group each row stands for.
  const needsLabels = settings.require?.some((rule) => ["group", "idempotent"].includes(rule));
  const usable = needsLabels && labels.flat().length > 0 ? forms.slice(1) : forms;
  const own = judgeBoard(board, { ...settings, solvable: false, unique: false, minimal: false });
  const drawn = own.findings.grids[0]?.drawing ?? board;
  const readsBack = (form: Written) => {
    const { grids, failures } = unjudged(textReader(form.text), form.settings);
    const read = grids.map(({ drawing }) => [drawing?.cells, drawing?.puzzle]);
    const isSame = JSON.stringify(read) === JSON.stringify([[drawn.cells, drawn.puzzle]]);
    return isSame && failures.length === 0;
  };
  return usable.find(readsBack) ?? null;
}

function table({ cells, labels: [down, across] }: Board): string {
  const rows = cells.map((row, index) => [...down.slice(index, index + 1), ...row]);
  const header = across.length > 0 ? [[...(down.length > 0 ? [""] : []), ...across]] : [];
  const quoted = (cell: string) => (cell ? `"${cell.replaceAll('"', '""')}"` : "");
  return [...header, ...rows].map((row) => `${row.map(quoted).join(",")}\n`).join("");
}
