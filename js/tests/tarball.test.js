// Uses the tarball as a project of ES modules would: in Node.js, in TypeScript and in a bundle.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { gzipSync } from "node:zlib";
import { build, preview } from "vite";
import { launchChromium } from "./chromium.js";
import { ROOT, useProject } from "./project.js";

const { folder, write, run } = useProject({ type: "module" });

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
    `import { checkBatch, explain, isValid, score, solutions, solve } from "gridcheck";
    import * as lite from "gridcheck/lite";
    const cells: [number, number][] = explain("1221", { box: [1, 2], limit: 1 })[0].cells;
    const verdicts: boolean[] = checkBatch(new Uint8Array(4), { order: 2, maxSteps: 9 });
    const one: number = score("1221", { givens: [[1, null], [0, 0]] });
    // @ts-expect-error
    isValid("1221", { sodoku: true });

    const rows: (number[][] | null)[] = [solve("1..."), solve("0...", { symbols: 0 }), lite.solve("1...")];
    const all: number[][][] = solutions("....", 2, { sudoku: false });
    // @ts-expect-error
    const labels: number[][] | null = solve("A...", { symbols: ["A", "B"] });
    // @ts-expect-error
    lite.isValid("1221", { clues: "less r1c1 r1c2" });

    interface Declared { role: "assistant"; content: string | null; refusal: null }
    declare const declared: Declared;
    class Ai { content = "1221"; get type() { return "ai"; } }
    const replies = [declared, [declared], new Ai(), [new Ai()], null];
    score(replies, { extract: true });
    score([
      { role: "assistant", content: "1221", name: "solver", tool_calls: [] },
      { role: { value: "assistant" }, blocks: [{ text: "1221" }] },
      [{ role: "model", parts: [{ text: "1221" }] }, { functionResponse: {} }],
      [{ reasoningContent: {} }, { text: "1221" }],
      [{ type: "ai", data: { content: "1221" } }],
      [{ from: "gpt", value: "1221", weight: 1 }],
    ], { extract: true });
    // @ts-expect-error
    isValid({ choices: [] }, { extract: true });`,
  );
  const flags = ["--noEmit", "--strict", "--module", "nodenext", "--lib", "es2022"];
  assert.equal(run(join(ROOT, "node_modules/.bin/tsc"), ...flags, "typed.ts"), "");
});

/** Builds a page that uses every export of a module, with no configuration. */
async function buildPage(name) {
  write("index.html", '<script type="module" src="main.js"></script>');
  write(
    "main.js",
    `import * as gridcheck from "${name}";
    window.gridcheck = gridcheck;
    document.title = [gridcheck.isValid([[1, 2], [2, 1]]), gridcheck.isValid("1212")].join();`,
  );
  const config = { root: folder, logLevel: "error", preview: { host: "127.0.0.1", port: 0 } };
  return { config, files: (await build(config)).output };
}

for (const name of ["gridcheck", "gridcheck/lite"]) {
  test(`a page that Vite builds checks a grid with ${name}`, async (context) => {
    const { config } = await buildPage(name);
    const [server, browser] = [await preview(config), await launchChromium()];
    context.after(() => Promise.all([browser.close(), server.close()]));
    const page = await browser.newPage();
    await page.goto(server.resolvedUrls.local[0]);
    assert.equal(await page.title(), "true,false");
  });
}

test("gridcheck/lite adds at most 80 kB gzipped to a bundle", async () => {
  const { files } = await buildPage("gridcheck/lite");
  const size = files.reduce((sum, file) => sum + gzipSync(file.code ?? file.source).length, 0);
  assert(size <= 80_000, `${size} bytes`);
});
