// An empty folder outside the checkout, with the tarball from `npm pack` installed in it.

import { execFileSync } from "node:child_process";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, before } from "node:test";
import { fileURLToPath } from "node:url";

export const ROOT = fileURLToPath(new URL("../..", import.meta.url));

/** The folder lasts for the tests of the calling file. `tools` are further packages to install. */
export function useProject(manifest, ...tools) {
  const folder = mkdtempSync(join(tmpdir(), "gridcheck-"));
  const write = (name, text) => writeFileSync(join(folder, name), text);
  const options = { cwd: folder, encoding: "utf8", stdio: "pipe" };
  const run = (program, ...words) => execFileSync(program, words, options);
  before(() => {
    // The package has been built already.
    const [{ filename }] = JSON.parse(run("npm", "pack", ROOT, "--ignore-scripts", "--json"));
    write("package.json", JSON.stringify(manifest));
    run("npm", "install", "--no-audit", "--no-fund", `./${filename}`, ...tools);
  });
  after(() => rmSync(folder, { recursive: true }));
  return { folder, write, run };
}
