// Measures each module's size in a bundle, and its first call on a page: node js/benches/modules.js

import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { cpus } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { gzipSync } from "node:zlib";
import { build, preview } from "vite";
import { launchChromium } from "../tests/chromium.js";
import { sudoku } from "./timing.js";

const MODULES = ["gridcheck", "gridcheck/lite"];
const ROUNDS = 11;

async function servePage(name) {
  // Inside the checkout, the package's name means the package itself.
  const root = mkdtempSync(fileURLToPath(new URL("../../target/page-", import.meta.url)));
  writeFileSync(join(root, "index.html"), '<script type="module" src="main.js"></script>');
  writeFileSync(
    join(root, "main.js"),
    `import { explain } from "${name}"; self.explain = explain;`,
  );
  const config = { root, logLevel: "error", preview: { host: "127.0.0.1", port: 0 } };
  const { output } = await build(config);
  const size = gzipSync(output.find((file) => file.code).code).length;
  return { name, root, size, server: await preview(config), times: [] };
}

/** Each call has a browser of its own, which has compiled nothing yet. */
async function firstCall({ server }) {
  const browser = await launchChromium();
  const page = await browser.newPage();
  await page.goto(server.resolvedUrls.local[0]);
  // The browser's own start would otherwise compete for the cores.
  await page.waitForTimeout(1500);
  const time = await page.evaluate(
    (grid) => {
      const start = performance.now();
      const found = self.explain(grid, { sudoku: true });
      if (found.length !== 3) throw new Error("the repeat was not found");
      return performance.now() - start;
    },
    withRepeat(sudoku(0)),
  );
  await browser.close();
  return time;
}

function withRepeat(grid) {
  grid[0][0] = grid[0][1];
  return grid;
}

const pages = [];
for (const name of MODULES) pages.push(await servePage(name));
for (let round = 0; round < ROUNDS; round++) {
  for (const page of pages) page.times.push(await firstCall(page));
}
console.log(cpus()[0]?.model);
for (const { name, root, size, server, times } of pages) {
  const median = times.sort((a, b) => a - b)[ROUNDS >> 1];
  console.log(
    `${name}: ${(size / 1000).toFixed(0)} kB gzipped, first call ${median.toFixed(1)} ms`,
  );
  await server.close();
  rmSync(root, { recursive: true });
}
