// Unpacks a workbook with a second WebAssembly module, which is fetched only when one turns up.

import type { Message } from "gridcheck/unstable";
import { initSync, unpack } from "../generated/gridcheck_workbook.js";
import wasmUrl from "../generated/gridcheck_workbook_bg.wasm?url";
import type { Settings } from "../model/settings";

/** `crates/gridcheck-workbook` describes each field. */
interface Unpacked {
  shown: string[];
  hidden: string[];
  sheets: [string, unknown][];
  failures: [string, Message][];
}

/** How a zip file starts, and how an older Office file does. */
const STARTS = ["80,75,3,4", "208,207,17,224"];
/** One byte past the limit is enough for the module to name it. */
const MOST_BYTES = (32 << 20) + 1;

let isLoaded = false;

/** Null if the file is no workbook. */
export async function unpackWorkbook(file: File, settings: Settings): Promise<Unpacked | null> {
  const first = async (count: number) => new Uint8Array(await file.slice(0, count).arrayBuffer());
  if (!STARTS.includes(String(await first(4)))) return null;
  if (!isLoaded) {
    const response = await fetch(wasmUrl);
    if (!response.ok) throw new Error("the code for workbooks could not be loaded");
    initSync({ module: await response.arrayBuffer() });
    isLoaded = true;
  }
  const bytes = await first(MOST_BYTES);
  try {
    const json = unpack(bytes, settings.sheet || undefined, settings.range?.trim() || undefined);
    return json ? JSON.parse(json) : null;
  } catch {
    // The library panics on some damage, and WebAssembly cannot catch that.
    throw new Error("this cannot be read as a workbook");
  }
}
