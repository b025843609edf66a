// Installs what `npm pack` makes in an empty folder, and uses it there as a user would.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, before, test } from "node:test";
import { fileURLToPath } from "node:url";
import { build, preview } from "vite";
import { launchChromium } from "./chromium.js";

const ROOT = fileURLToPath(new URL("../..", import.meta.url));
const folder = mkdtempSync(join(tmpdir(), "gridcheck-"));
const write = (name, text) => writeFileSync(join(folder, name), text);
const run = (program, ...words) => execFileSync(program, words, { cwd: folder, encoding: "utf8" });

before(() => {
  // The package has been built already.
  const [{ filename }] = JSON.parse(run("npm", "pack", ROOT, "--ignore-scripts", "--json"));
  write("package.json", '{ "type": "module" }');
  run("npm", "install", "--no-audit", "--no-fund", `./${filename}`);
});
after(() => rmSync(folder, { recursive: true }));

test("the examples in the docs print what they say, in Node.js", () => {
  const docs = ["README.md", "docs/javascript.md"].map((name) => readFileSync(join(ROOT, name)));
  const examples = [...docs.join("").matchAll(/^```js\n(.*?)^```/gms)].map((match) => match[1]);
  assert(examples.length >= 3);
  for (const example of examples) {
    write("example.js", example);
    const said = [...example.matchAll(/console\.log.*; \/\/ (.*)/g)].map((match) => match[1]);
    assert.deepEqual(run("node", "example.js").trimEnd().split("\n"), said);
  }
});

test("its types accept right calls and refuse wrong ones", () => {
  write(
    "typed.ts",
    `import { checkBatch, explain, isValid, score } from "gridcheck";
    const cells: [number, number][] = explain("1221", { box: [1, 2], limit: 1 })[0].cells;
    const verdicts: boolean[] = checkBatch(new Uint8Array(4), { order: 2, maxSteps: 9 });
    const one: number = score("1221", { givens: [[1, null], [0, 0]] });
    // @ts-expect-error
    isValid("1221", { sodoku: true });`,
  );
  const flags = ["--noEmit", "--strict", "--module", "nodenext", "--lib", "es2022"];
  assert.equal(run(join(ROOT, "node_modules/.bin/tsc"), ...flags, "typed.ts"), "");
});

test("a page that Vite builds checks a grid, with no configuration", async (context) => {
  write("index.html", '<script type="module" src="main.js"></script>');
  write(
    "main.js",
    `import { isValid } from "gridcheck";
    document.title = [isValid([[1, 2], [2, 1]]), isValid("1212")].join();`,
  );
  const config = { root: folder, logLevel: "error", preview: { host: "127.0.0.1", port: 0 } };
  await build(config);
  const [server, browser] = [await preview(config), await launchChromium()];
  context.after(() => Promise.all([browser.close(), server.close()]));
  const page = await browser.newPage();
  await page.goto(server.resolvedUrls.local[0]);
  assert.equal(await page.title(), "true,false");
});
