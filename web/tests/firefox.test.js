// The main path in Firefox, which is driven through WebDriver BiDi.

import assert from "node:assert/strict";
import { existsSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { delimiter, join } from "node:path";
import { test } from "node:test";
import puppeteer from "puppeteer-core";
import { workbook } from "./samples.js";
import { serve } from "./site.js";

function launchFirefox() {
  const onPath = process.env.PATH.split(delimiter).flatMap((folder) =>
    ["firefox-esr", "firefox"].map((name) => join(folder, name)),
  );
  const executablePath = process.env.FIREFOX ?? onPath.find(existsSync);
  assert(executablePath, "put firefox-esr on the PATH, or name it in FIREFOX");
  return puppeteer.launch({ browser: "firefox", executablePath });
}

test("paste, type, undo, reload, a link and a workbook", async (t) => {
  const [server, browser] = [await serve(), await launchFirefox()];
  const folder = mkdtempSync(join(tmpdir(), "gridcheck-"));
  t.after(async () => {
    await browser.close();
    server.stop();
    rmSync(folder, { recursive: true });
  });
  const page = await browser.newPage();
  const expectVerdict = (text) =>
    page.waitForSelector(`[data-state=done] #verdict ::-p-text(${text})`);
  const withControl = async (key) => {
    await page.keyboard.down("Control");
    await page.keyboard.press(key);
    await page.keyboard.up("Control");
  };

  await page.goto(server.url);
  await expectVerdict("Empty grid");
  await page.type("#text", "1 2 3\n2 . .\n3 . .");
  await expectVerdict("4 blanks");
  await withControl("a");
  await withControl("x");
  await expectVerdict("No grid");
  await page.click("h1");
  await withControl("v");
  await expectVerdict("4 blanks");

  await page.click("[aria-label='Row 2, column 2']");
  await page.keyboard.type("31 13");
  await expectVerdict("INVALID");
  await withControl("z");
  await expectVerdict("1 blank");
  await page.reload();
  await expectVerdict("1 blank");

  await page.click("button::-p-text(Copy link)");
  const link = await (await page.waitForSelector("#shared")).evaluate((box) => box.value);
  writeFileSync(join(folder, "plan.xlsx"), workbook({ Plan: ["AB", "BA"] }));
  await (await page.$("input[type=file]")).uploadFile(join(folder, "plan.xlsx"));
  await expectVerdict("Every rule holds");
  await page.goto("about:blank");
  await page.goto(link);
  await expectVerdict("1 blank");
});
