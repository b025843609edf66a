// Hands one check at a time to the worker. A new check ends the one before it.

import wasmUrl from "../wasm/gridcheck_web_bg.wasm?url";
import type { Edited, Report } from "./report";
import { toArguments, type Work } from "./work";
import type { Job, News } from "./worker";

export interface Listener {
  /** The text that stands for the edited grid. */
  written(text: string): void;
  progress(share: number, grids: number): void;
}

// Not every host serves WebAssembly with the type that streaming compilation needs.
const compiled = fetch(wasmUrl)
  .then((response) => response.arrayBuffer())
  .then((bytes) => WebAssembly.compile(bytes));

let worker: Worker | undefined;
let abandon: (() => void) | undefined;

/** A search cannot be asked to stop, so its worker is ended. */
export function cancel(): void {
  if (!abandon) return;
  worker?.terminate();
  abandon();
  [worker, abandon] = [undefined, undefined];
}

/** Checks the edited grid if there is one, and else the work's input. Null if it is cancelled. */
export function check(
  work: Work,
  edited: Edited | null,
  listener: Listener,
): Promise<Report | null> {
  cancel();
  worker ??= new Worker(new URL("./worker.ts", import.meta.url), { type: "module" });
  const own = worker;
  return new Promise((resolve, reject) => {
    abandon = () => resolve(null);
    const fail = (why: string): void => {
      if (own !== worker) return;
      reject(new Error(why));
      cancel();
    };
    own.onerror = (event) => fail(event.message || "its worker did not start");
    own.onmessage = ({ data }: MessageEvent<News>) => {
      if (own !== worker) return;
      if ("text" in data) return listener.written(data.text);
      if ("share" in data) return listener.progress(data.share, data.grids);
      abandon = undefined;
      resolve(data.report);
    };
    const job = { flags: toArguments(work.flags), map: work.map, input: edited ?? work.input };
    compiled.then(
      (module) => own.postMessage({ ...job, module } satisfies Job),
      () => fail("its WebAssembly could not be loaded"),
    );
  });
}
