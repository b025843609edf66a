// Serves the built page from a folder of a local host, and opens it in Chromium.

import assert from "node:assert/strict";
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import { extname, join } from "node:path";
import { fileURLToPath } from "node:url";
import { launchChromium } from "../../js/tests/chromium.js";

export const DIST = fileURLToPath(new URL("../dist", import.meta.url));
export const COMMAND_FOLDER = fileURLToPath(new URL("../../target/debug", import.meta.url));

const FOLDER = "/some/folder/";
const TYPES = {
  ".html": "text/html",
  ".js": "text/javascript",
  ".css": "text/css",
  ".svg": "image/svg+xml",
};

export async function serve() {
  const requested = [];
  const server = createServer(async ({ url }, response) => {
    requested.push(url);
    const name = url.slice(FOLDER.length) || "index.html";
    const body = url.startsWith(FOLDER) && (await readFile(join(DIST, name)).catch(() => null));
    const type = TYPES[extname(name)] ?? "application/octet-stream";
    response.writeHead(body ? 200 : 404, { "content-type": type }).end(body || "");
  });
  await new Promise((listening) => server.listen(0, "127.0.0.1", listening));
  const url = `http://127.0.0.1:${server.address().port}${FOLDER}`;
  return { url, requested, stop: () => server.close() };
}

export async function startSite() {
  const [server, browser] = [await serve(), await launchChromium()];
  const { url, requested } = server;

  /** Runs the steps on a new page, which may log no error and ask no other host for anything. */
  async function visit(steps, options = {}) {
    const permissions = ["clipboard-read", "clipboard-write"];
    const context = await browser.newContext({ permissions, ...options });
    const [page, faults] = [await context.newPage(), []];
    page.on("pageerror", (error) => faults.push(error.message));
    page.on("console", (message) => message.type() === "error" && faults.push(message.text()));
    context.on(
      "request",
      (request) => request.url().includes(url.split(FOLDER)[0]) || faults.push(request.url()),
    );
    try {
      page.setDefaultTimeout(15_000);
      await page.goto(url);
      await verdict(page);
      await steps(page);
      assert.deepEqual(faults, []);
    } finally {
      await context.close();
    }
  }

  /** Runs the steps on a fresh page, and again after a puzzle whose rules would fail any other. */
  async function visitTwice(steps, options) {
    await visit(steps, options);
    await visit(async (page) => {
      await enterOtherPuzzle(page);
      await steps(page);
    }, options);
  }

  async function stop() {
    await browser.close();
    server.stop();
  }
  return { url, requested, visit, visitTwice, stop };
}

/** A jigsaw with a clue and a variant, which are chosen with the controls. */
export async function enterOtherPuzzle(page) {
  await paste(page, "1 2 3\n2 3 1\n3 1 2\n");
  await page.getByLabel("Jigsaw Sudoku").check();
  await page.getByLabel("Regions as text").fill("aab\nabb\nccc");
  await unfold(page, "Clues");
  await page.getByLabel("Clues", { exact: true }).fill("product 7 r1c1 r1c2");
  await unfold(page, "Variants");
  await page.getByLabel(/^Anti-knight/).check();
  await expectVerdict(page, /^INVALID Jigsaw Sudoku with clues \(anti-knight\)/);
}

/** The verdict's text, once the check is over. */
export async function verdict(page) {
  const text = await page.locator("[data-state=done] #verdict p").textContent();
  return text.replace(/\s+/g, " ").trim();
}

/** Waits until the check is over and the verdict has this text. */
export async function expectVerdict(page, pattern) {
  const deadline = Date.now() + 3_000;
  while (!pattern.test(await verdict(page)) && Date.now() < deadline) await page.waitForTimeout(20);
  assert.match(await verdict(page), pattern);
}

/** The cells of the board, with a dot for a blank and a slash between rows. */
export async function board(page) {
  await verdict(page);
  return page.locator("#board input").evaluateAll((inputs) => {
    const rows = Object.values(Object.groupBy(inputs, (input) => input.id.split("-")[1]));
    return rows.map((row) => row.map((input) => input.value || ".").join("")).join("/");
  });
}

export function marked(page) {
  return places(page, "[aria-invalid=true]");
}

export function cell(page, row, column) {
  return page.getByLabel(new RegExp(`^Row ${row}, column ${column}(,|$)`));
}

/** The row and column of each cell that matches a selector, as "12" for row 1 and column 2. */
export function places(page, selector) {
  const place = (inputs) => inputs.map((input) => input.ariaLabel.replace(/\D/g, ""));
  return page.locator(`#board ${selector}`).evaluateAll(place);
}

export function press(page, name) {
  return page.getByRole("button", { name, exact: true }).click();
}

/** Opens a group of settings, if it is folded. */
export async function unfold(page, title) {
  const summary = page.locator("details:not([open]) > summary").getByText(title, { exact: true });
  if (await summary.count()) await summary.click();
}

export function tryExample(page, name) {
  return page.getByLabel("Examples").selectOption(name);
}

/** Presses a button that copies, and returns what is then on the clipboard. */
export async function copied(page, name) {
  await page.evaluate(() => navigator.clipboard.writeText(""));
  await press(page, name);
  const read = () => page.evaluate(() => navigator.clipboard.readText());
  for (let tries = 0; tries < 250 && !(await read()); tries++) await page.waitForTimeout(20);
  return read();
}

export async function paste(page, text) {
  await page.evaluate((copied) => navigator.clipboard.writeText(copied), text);
  await page.keyboard.press("ControlOrMeta+V");
}

export async function drop(page, name, bytes) {
  const dataTransfer = await page.evaluateHandle(
    ([own, letters]) => {
      const transfer = new DataTransfer();
      transfer.items.add(new File([Uint8Array.from(atob(letters), (c) => c.charCodeAt(0))], own));
      return transfer;
    },
    [name, Buffer.from(bytes).toString("base64")],
  );
  await page.dispatchEvent("body", "drop", { dataTransfer });
  await page.getByText(`showing ${name}`).waitFor();
}
