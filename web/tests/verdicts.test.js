// The project's text cases get the same verdicts from the page's checker as from the command.

import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { gzipSync } from "node:zlib";
import { check } from "gridcheck/unstable";
import { COMMAND_FOLDER, DIST } from "./site.js";

const RULES =
  /^(sudoku|box|partial|order|symbols|blank|extract|answerAfter|unique|solvable|minimal|noSolution|maxSteps|diagonals|require|rectangle)$/;

/** The request that some flags stand for. */
function toRequest(flags) {
  const request = { rules: {} };
  for (const flag of ` ${flags.join(" ")}`.split(" --").slice(1)) {
    const [, name, text] = /^([a-z-]+)[ =]?(.*)$/s.exec(flag);
    const key = name.replace(/-(.)/g, (_, letter) => letter.toUpperCase());
    const owner = RULES.test(key) ? request.rules : request;
    if (key === "blank" || key === "require") owner[key] = [...(owner[key] ?? []), text];
    else if (key === "long" || key === "by") owner[key] = text.split(",");
    else if (key === "header" || key === "rowLabels") owner[key] = text === "yes";
    else if (/^(order|maxSteps|skip|orthogonal)$/.test(key)) owner[key] = Number(text);
    else owner[key] = text || true;
  }
  return request;
}

function toInput(bytes) {
  let offset = 0;
  const read = (buffer) => {
    const taken = bytes.copy(buffer, 0, offset);
    offset += taken;
    return taken;
  };
  const rewind = () => {
    offset = 0;
  };
  return { name: "", rewind, read, progress() {} };
}

test("every case", () => {
  const path = new URL("../../crates/gridcheck-cli/src/tests/cases.jsonl", import.meta.url);
  const cases = readFileSync(path, "utf8").trim().split("\n");
  assert(cases.length > 500);
  for (const { name, args, input, encoding, gzip } of cases.map((line) => JSON.parse(line))) {
    const flags = args
      .replace(/--expect \d+/, "")
      .split(" ")
      .filter(Boolean);
    const text =
      encoding === "utf-16" ? Buffer.from(`\ufeff${input}`, "utf16le") : Buffer.from(input);
    const bytes = gzip ? gzipSync(text) : text;
    const command = join(COMMAND_FOLDER, "gridcheck");
    const ran = spawnSync(command, [...flags, "--output", "json"], { input: bytes });
    const lines = ran.stdout.toString().split("\n").filter(Boolean);
    const expected = lines.map((line) => JSON.parse(line).kind);

    const { report, grids, failures } = check(toRequest(flags), [toInput(bytes)], {
      keepsLabels: true,
    });
    const found = Array(report.totals.grids - failures.length).fill("valid");
    for (const { position, judgement } of grids) found[position.index - 1] = judgement.kind;
    assert.deepEqual([...found, ...failures.map(() => "unreadable")], expected, name);
  }
});

test("all the page's files together are under 1,500 kB gzipped", () => {
  const entries = readdirSync(DIST, { recursive: true, withFileTypes: true });
  const files = entries.filter((entry) => entry.isFile());
  const sizes = files.map(
    (file) => gzipSync(readFileSync(join(file.parentPath, file.name))).length,
  );
  assert(files.some((file) => file.name.endsWith(".wasm")));
  assert(sizes.reduce((sum, size) => sum + size) < 1_500_000, String(sizes));
});
