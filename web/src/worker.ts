// Runs the WebAssembly module off the page's thread.

import { check, initSync, write } from "../wasm/gridcheck_web.js";
import type { Edited, Report } from "./report";

export interface Job {
  module: WebAssembly.Module;
  flags: string[];
  map: string;
  input: string | File | Edited;
}

/** An edited grid is sent back as text first. The report comes last. */
export type News = { text: string } | { share: number; grids: number } | { report: Report };

const PIECE_BYTES = 4 << 20;
const PROGRESS_MS = 100;

const tell = (news: News): void => postMessage(news);

addEventListener("message", ({ data: { module, flags, map, input } }: MessageEvent<Job>) => {
  initSync({ module });
  let source: Blob;
  if (input instanceof File) {
    source = input;
  } else if (typeof input === "string") {
    source = new Blob([input]);
  } else {
    const text = write(flags, JSON.stringify(input));
    tell({ text });
    source = new Blob([text]);
  }

  // A file is read piece by piece, so it may be larger than the memory.
  let [piece, offset, told] = [new Uint8Array(), 0, performance.now()];
  const read = (buffer: Uint8Array): number => {
    if (piece.length === 0) {
      const next = source.slice(offset, offset + PIECE_BYTES);
      piece = new Uint8Array(new FileReaderSync().readAsArrayBuffer(next));
    }
    const taken = piece.subarray(0, buffer.length);
    buffer.set(taken);
    [piece, offset] = [piece.subarray(taken.length), offset + taken.length];
    return taken.length;
  };
  const progress = (grids: number): void => {
    if (performance.now() - told < PROGRESS_MS) return;
    told = performance.now();
    tell({ share: offset / source.size, grids });
  };
  tell({ report: JSON.parse(check(flags, map, { read, progress })) });
});
