// Starts the WebAssembly module at its first use.

import { inflateSync } from "fflate";
import deflated from "./generated/deflated.js";
import { initSync } from "./generated/gridcheck_wasm.js";

let isStarted = false;

export function start(): void {
  if (isStarted) return;
  const text = atob(deflated);
  const bytes = new Uint8Array(text.length);
  for (let at = 0; at < text.length; at++) bytes[at] = text.charCodeAt(at);
  initSync({ module: inflateSync(bytes) });
  isStarted = true;
}
