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

export async function startSite() {
  const server = createServer(async ({ url }, response) => {
    const name = url.slice(FOLDER.length) || "index.html";
    const body = url.startsWith(FOLDER) && (await readFile(join(DIST, name)).catch(() => null));
    const type = TYPES[extname(name)] ?? "application/octet-stream";
    response.writeHead(body ? 200 : 404, { "content-type": type }).end(body || "");
  });
  await new Promise((listening) => server.listen(0, "127.0.0.1", listening));
  const url = `http://127.0.0.1:${server.address().port}${FOLDER}`;
  const browser = await launchChromium();

  /** Runs the steps on a new page, which may log no error and ask no other host for anything. */
  async function visit(steps, { fragment = "", ...options } = {}) {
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
      await page.goto(url + fragment);
      await steps(page);
      assert.deepEqual(faults, []);
    } finally {
      await context.close();
    }
  }

  async function stop() {
    await browser.close();
    server.close();
  }
  return { url, visit, stop };
}

/** Waits until the check is over and the verdict has this text. */
export async function expectVerdict(page, pattern) {
  const verdict = page.locator("[data-state=done] #verdict[role=status] p");
  await verdict
    .filter({ hasText: pattern })
    .waitFor({ timeout: 20_000 })
    .catch(async () => assert.match(await page.textContent("#verdict p"), pattern));
}

export function cell(page, row, column) {
  return page.getByLabel(new RegExp(`^Row ${row}, column ${column}(,|$)`));
}

/** The row and column of each cell that matches a selector, as "12" for row 1 and column 2. */
export function places(page, selector) {
  const place = (inputs) => inputs.map((input) => input.ariaLabel.match(/\d+/g).join(""));
  return page.locator(`#board ${selector}`).evaluateAll(place);
}

export function press(page, name) {
  return page.getByRole("button", { name }).click();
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
}
