// One way to check a text, a file or a workbook, as often as need be.

import { check, type Findings, type Input, type Remark } from "gridcheck/unstable";
import type { Source } from "../model/document";
import { toExtras, toRequest } from "../model/request";
import type { Settings } from "../model/settings";
import { refused, refuseNumbers } from "./refusals";
import { unpackWorkbook } from "./workbook";

const PIECE_BYTES = 1 << 20;
const PROGRESS_MS = 100;
/** Keeping a table's labels is slow, so a larger input does without. */
const MOST_BYTES_WITH_LABELS = 4 << 20;

type Progress = (share: number, grids: number) => void;

interface Options {
  isSample: boolean;
  /** List only these grids, by source and number. */
  wanted?: [string, number][];
  progress?: Progress;
}

export interface Reader {
  /** The whole input, if it is a text. */
  text: string | null;
  sheets: string[];
  /** The text or file, or each sheet, from its start. */
  open(): Input[];
  check(settings: Settings, options: Options): Findings;
}

interface Part {
  name: string;
  bytes: Blob | Uint8Array;
  sheet?: string;
}

export function textReader(text: string): Reader {
  return { ...readerOf([{ name: "", bytes: new TextEncoder().encode(text) }]), text };
}

export async function openReader(source: Source, settings: Settings): Promise<Reader> {
  if (source.type !== "file") return textReader(source.type === "text" ? source.text : "");
  const book = await unpackWorkbook(source.file, settings);
  if (!book) return readerOf([{ name: "", bytes: source.file }]);
  const bytes = new Uint8Array();
  const parts = book.sheets.map(([name, sheet]) => ({ name, bytes, sheet: JSON.stringify(sheet) }));
  const failures = book.failures.map(([name, message]) => ({ source: name, message }));
  return { ...readerOf(parts, failures), sheets: [...book.shown, ...book.hidden] };
}

/** `failures` are the sheets that could not be unpacked. Each counts as an unreadable grid. */
function readerOf(parts: Part[], failures: Remark[] = []): Reader {
  const keepsLabels = parts.every((part) => sizeOf(part) <= MOST_BYTES_WITH_LABELS);
  return {
    text: null,
    sheets: [],
    open: () => parts.map((part) => toInput(part)),
    check(settings, { isSample, wanted, progress }) {
      if (parts.length === 0) return refused(failures[0]?.message ?? []);
      const inputs = parts.map((part) => toInput(part, progress));
      const extras = { ...toExtras(settings), isSample, wanted, keepsLabels };
      const findings = refuseNumbers(settings) ?? check(toRequest(settings), inputs, extras);
      findings.failures.push(...failures);
      for (const count of ["grids", "unreadable", "failedSources"] as const) {
        findings.report.totals[count] += failures.length;
      }
      return findings;
    },
  };
}

function sizeOf({ bytes, sheet }: Part): number {
  return sheet?.length ?? (bytes instanceof Blob ? bytes.size : bytes.length);
}

/** A file is read piece by piece, so it may be larger than the memory. */
function toInput(part: Part, progress?: Progress): Input {
  const { name, bytes, sheet } = part;
  const first = bytes instanceof Blob ? new Uint8Array() : bytes;
  let piece = first;
  let [offset, told] = [0, performance.now()];
  return {
    name,
    sheet,
    rewind() {
      [piece, offset] = [first, 0];
    },
    read(buffer) {
      if (piece.length === 0 && bytes instanceof Blob) {
        const next = bytes.slice(offset, offset + PIECE_BYTES);
        piece = new Uint8Array(new FileReaderSync().readAsArrayBuffer(next));
      }
      const taken = piece.subarray(0, buffer.length);
      buffer.set(taken);
      [piece, offset] = [piece.subarray(taken.length), offset + taken.length];
      return taken.length;
    },
    progress(grids) {
      if (performance.now() - told < PROGRESS_MS) return;
      told = performance.now();
      progress?.(offset / sizeOf(part), grids);
    },
  };
}
