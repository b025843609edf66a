// Turns the WebAssembly in a folder into a module of text. That needs no loader, no file system
// and no await, so the package works the same in Node.js and in any bundler.

import { readFileSync, rmSync, writeFileSync } from "node:fs";
import { deflateRawSync } from "node:zlib";

const folder = process.argv[2];
const wasm = `${folder}/gridcheck_wasm_bg.wasm`;
const text = deflateRawSync(readFileSync(wasm), { level: 9 }).toString("base64");
writeFileSync(`${folder}/deflated.js`, `export default "${text}";\n`);
writeFileSync(`${folder}/deflated.d.ts`, "declare const base64: string;\nexport default base64;\n");
rmSync(wasm);
rmSync(`${wasm}.d.ts`);

// The types of the loader would need the DOM's, and those of `using` a new library. A project for
// Node.js may have neither, and the package uses only `initSync`.
const types = `${folder}/gridcheck_wasm.d.ts`;
const [own] = readFileSync(types, "utf8").split("export type InitInput");
const initSync = "export function initSync(options: { module: Uint8Array }): unknown;\n";
writeFileSync(types, own.replaceAll("[Symbol.dispose](): void;", "") + initSync);
