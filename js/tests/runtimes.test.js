// Uses the tarball where ES modules or compiling from bytes are not to be had.

import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { join } from "node:path";
import { test } from "node:test";
import { useProject } from "./project.js";

const TOOLS = ["jest@30", "jest-environment-jsdom@30", "typescript@5", "esbuild@0.28", "workerd@1"];
const { folder, write, run } = useProject({}, ...TOOLS);
const runTool = (name, ...words) => run(join(folder, "node_modules/.bin", name), ...words);

for (const environment of ["node", "jsdom"]) {
  test(`Jest runs both modules with no configuration, in ${environment}`, () => {
    write(
      "app.test.js",
      `test.each(["gridcheck", "gridcheck/lite"])("%s", (name) => {
        const { checkBatch, explain, solve } = require(name);
        expect(solve("1...")).toStrictEqual([[1, 2], [2, 1]]);
        expect(checkBatch(Uint8Array.of(1, 2, 2, 1, 1, 1, 1, 1), { order: 2 })).toEqual([true, false]);
        expect(explain("1".repeat(50))[0].message).toMatch(/1…"$/);
        expect(() => solve("1...", { sudoku: true })).toThrow(RangeError);
      });
      test("labels", () => {
        expect(require("gridcheck").isValid("é😀😀é", { symbols: "any" })).toBe(true);
      });`,
    );
    const report = JSON.parse(runTool("jest", "--json", `--env=${environment}`));
    assert.equal(report.numPassedTests, 3);
  });
}

for (const format of ["commonjs", "node16"]) {
  test(`TypeScript finds the types with module: ${format}, and its output runs`, () => {
    write(
      "app.ts",
      `import { solve } from "gridcheck";
      import * as lite from "gridcheck/lite";
      const found: (number[][] | null)[] = [solve("1..."), lite.solve("2...")];
      console.log(found.join(" "));`,
    );
    const compilerOptions = { strict: true, module: format, types: [] };
    write("tsconfig.json", JSON.stringify({ compilerOptions, files: ["app.ts"] }));
    runTool("tsc");
    assert.equal(run("node", "app.js"), "1,2,2,1 2,1,1,2\n");
  });
}

test("the CommonJS files go into a bundle for a browser", () => {
  write("page.js", 'console.log(require("gridcheck/lite").isValid("1221"));');
  // Any custom condition turns off `module`, which would choose the ES modules.
  runTool("esbuild", "page.js", "--bundle", "--conditions=development", "--outfile=page.out.js");
  assert.equal(run("node", "page.out.js"), "true\n");
});

test("package.json can be read", () => {
  assert.equal(run("node", "-p", 'require("gridcheck/package.json").name'), "gridcheck\n");
});

test("Cloudflare's runtime runs both modules", () => {
  write(
    "worker.js",
    `import { isValid } from "gridcheck";
    import * as lite from "gridcheck/lite";
    export default {
      test() {
        const found = [isValid("12 21"), isValid("1212"), lite.solve("1...")].join();
        if (found !== "true,false,1,2,2,1") throw new Error(found);
      },
    };`,
  );
  // As Wrangler does, the bundle has these conditions and leaves each .wasm file beside itself.
  const flags = ["--conditions=workerd,worker,browser", "--loader:.wasm=copy", "--format=esm"];
  runTool("esbuild", "worker.js", "--bundle", "--asset-names=[name]", "--outdir=out", ...flags);
  write(
    "out/worker.capnp",
    `using Workerd = import "/workerd/workerd.capnp";
    const config :Workerd.Config = (services = [(name = "main", worker = (
      compatibilityDate = "2025-01-01",
      modules = [
        (name = "worker.js", esModule = embed "worker.js"),
        (name = "gridcheck_wasm.wasm", wasm = embed "gridcheck_wasm.wasm"),
        (name = "gridcheck_lite.wasm", wasm = embed "gridcheck_lite.wasm"),
      ],
    ))]);`,
  );
  const { status, stderr } = spawnSync(
    join(folder, "node_modules/.bin/workerd"),
    ["test", join(folder, "out/worker.capnp")],
    { encoding: "utf8" },
  );
  assert.equal(status, 0, stderr);
  assert.match(stderr, /PASS/);
});
