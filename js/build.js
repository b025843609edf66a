// Builds js/dist from js/src, once wasm-bindgen has written its files into js/src/generated.
//
// js/dist          ES modules, with the WebAssembly embedded as text. That needs no loader, no file
//                  system and no await, so it works the same in Node.js and in any bundler.
// js/dist/cjs      The same as CommonJS, for `require` and so for Jest.
// js/dist/workerd  ES modules that import .wasm files, since Cloudflare Workers compile no bytes.

import { execFileSync } from "node:child_process";
import { copyFileSync, readFileSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { deflateRawSync } from "node:zlib";

const MODULES = ["gridcheck_wasm", "gridcheck_lite"];
const GENERATED = "src/generated";

process.chdir(fileURLToPath(new URL(".", import.meta.url)));
rmSync("dist", { recursive: true, force: true });
embed("gridcheck_wasm", "deflated", (bytes) =>
  deflateRawSync(bytes, { level: 9 }).toString("base64"),
);
embed("gridcheck_lite", "letters", (bytes) => Array.from(bytes, asLetters).join(""));
MODULES.forEach(trimTypes);

compile("dist");

compile("dist/cjs", "commonjs");
// A bundle for a browser needs no `util`.
writeFileSync("dist/cjs/package.json", '{ "type": "commonjs", "browser": { "util": false } }\n');
for (const name of MODULES) {
  // Jest's jsdom hides these two globals.
  const lead = `"use strict";
const { TextDecoder, TextEncoder } = globalThis.TextDecoder ? globalThis : require("util");\n`;
  edit(`dist/cjs/generated/${name}.js`, (code) => lead + code);
}

compile("dist/workerd");
for (const name of MODULES) {
  renameSync(`${GENERATED}/${name}_bg.wasm`, `dist/workerd/generated/${name}.wasm`);
  const code = `import module from "./${name}.wasm";\nexport default () => module;\n`;
  writeFileSync(`dist/workerd/generated/${name}_source.js`, code);
}

/** `form` names the file in src/embedded that undoes what `pack` does. */
function embed(name, form, pack) {
  const bytes = readFileSync(`${GENERATED}/${name}_bg.wasm`);
  writeFileSync(
    `${GENERATED}/${name}_source.ts`,
    `import { unpack } from "../embedded/${form}.js";
    export default (): object => unpack(${JSON.stringify(pack(bytes))}, ${bytes.length});`,
  );
}

function asLetters(byte) {
  return ["", "{", "|"][Math.floor(byte / 88)] + String.fromCharCode(35 + (byte % 88));
}

/**
 * The types of the loader would need the DOM's, and those of `using` a new library. A project for
 * Node.js may have neither, and the package uses only `initSync`.
 */
function trimTypes(name) {
  const initSync = "export function initSync(options: { module: object }): unknown;\n";
  edit(`${GENERATED}/${name}.d.ts`, (types) => {
    const [own] = types.split("export type InitInput");
    return own.replaceAll("[Symbol.dispose](): void;", "") + initSync;
  });
  rmSync(`${GENERATED}/${name}_bg.wasm.d.ts`);
}

/** `tsc` emits nothing for a .js file with a .d.ts beside it, so a second run takes those. */
function compile(folder, format = "esnext") {
  const tsc = (...words) => execFileSync("../node_modules/.bin/tsc", words, { stdio: "inherit" });
  tsc("--outDir", folder, "--module", format);
  const scripts = MODULES.map((name) => `${GENERATED}/${name}.js`);
  const asScripts = ["--ignoreConfig", "--allowJs", "--noCheck", "--target", "es2022"];
  tsc(...asScripts, "--outDir", `${folder}/generated`, "--module", format, ...scripts);
  for (const name of MODULES) {
    copyFileSync(`${GENERATED}/${name}.d.ts`, `${folder}/generated/${name}.d.ts`);
  }
}

function edit(path, change) {
  writeFileSync(path, change(readFileSync(path, "utf8")));
}
