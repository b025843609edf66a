// Starts the main WebAssembly module at its first use.

import { initSync } from "./generated/gridcheck_wasm.js";
import source from "./generated/gridcheck_wasm_source.js";

let isStarted = false;

export function start(): void {
  if (!isStarted) initSync({ module: source() });
  isStarted = true;
}
