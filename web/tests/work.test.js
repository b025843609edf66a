// Work survives slips, reloads and links.

import assert from "node:assert/strict";
import { after, test } from "node:test";
import { gzipSync } from "node:zlib";
import { lines } from "./samples.js";
import {
  board,
  cell,
  copied,
  drop,
  expectVerdict,
  paste,
  press,
  startSite,
  tryExample,
  unfold,
  verdict,
} from "./site.js";

const site = await startSite();
after(site.stop);

const TYPED = /^123\.{6}\//;

async function typeThree(page) {
  await press(page, "New grid");
  await cell(page, 1, 1).click();
  await page.keyboard.type("123");
  await verdict(page);
}

test("every change can be undone and redone, after a reload too", () =>
  site.visitTwice(async (page) => {
    await typeThree(page);
    await page.keyboard.press("ControlOrMeta+Z");
    assert.match(await board(page), /^12\./);
    await page.keyboard.press("ControlOrMeta+Shift+Z");
    const slips = [
      () => paste(page, "a stray\npaste, of two lines"),
      () => tryExample(page, "A jigsaw"),
      () => press(page, "New grid"),
      () => drop(page, "grids.gz", gzipSync("1 2\n2 1\n")),
    ];
    for (const slip of slips) {
      await slip();
      await page.reload();
      await verdict(page);
      assert.doesNotMatch(await board(page), TYPED);
      await press(page, "Undo");
      assert.match(await board(page), TYPED);
    }
  }));

test("work outlasts Back and a new tab, until it is cleared", () =>
  site.visitTwice(async (page) => {
    await typeThree(page);
    await page.goBack();
    await page.goForward();
    await verdict(page);
    assert.match(await board(page), TYPED);

    const tab = await page.context().newPage();
    await tab.goto(site.url);
    await verdict(tab);
    assert.match(await board(tab), TYPED);
    await tryExample(tab, "A killer");
    await page.reload();
    await verdict(page);
    assert.match(await board(page), TYPED);

    await unfold(page, "Saved work");
    await press(page, "Clear saved work");
    assert.equal(await page.evaluate(() => localStorage.length + sessionStorage.length), 0);
    await page.reload();
    await expectVerdict(page, /^Empty grid/);
  }));

test("an old link does not come back over new work", () =>
  site.visitTwice(async (page) => {
    await paste(page, lines("1.. ... ..."));
    await page.goto(await copied(page, "Copy link"));
    await page.waitForURL(site.url);
    await expectVerdict(page, /8 blanks/);
    await cell(page, 1, 2).click();
    await page.keyboard.type("23");
    await page.reload();
    await expectVerdict(page, /6 blanks/);
    await page.goBack();
    await expectVerdict(page, /6 blanks/);
  }));

test("saved work of every version opens, and damaged work is named", () =>
  site.visitTwice(async (page) => {
    const open = async (version, json) => {
      const keepOnly = ([key, value]) => {
        sessionStorage.clear();
        localStorage.clear();
        localStorage.setItem(key, value);
      };
      await page.evaluate(keepOnly, [`gridcheck.work.v${version}`, json]);
      await page.reload();
    };
    await open(
      1,
      '{"version":1,"past":[],"future":[],"present":{"source":{"type":"board","cells":[["1","2"],["2",""]],"puzzle":null,"labels":[[],[]]},"settings":{"kind":"latin","clues":"less r1c2 r1c1"},"kept":["clues"],"isExact":false}}',
    );
    await expectVerdict(page, /^INVALID Latin square with clues/);
    await open(
      2,
      '{"version":2,"past":[],"future":[],"present":{"source":{"type":"text","text":"[[[1,2],[2,1]],[[1,2],[2,1]]]"},"settings":{"distinct":true},"kept":[],"isExact":false}}',
    );
    await expectVerdict(page, /^INVALID Latin square \(no repeats\)/);
    await open(
      3,
      '{"version":3,"past":[],"future":[],"present":{"source":{"type":"text","text":"[[1,2],[2,1]]"},"settings":{},"kept":[],"isExact":false,"lastRules":{"diagonals":true}}}',
    );
    await press(page, "Use the last rules Diagonals");
    await expectVerdict(page, /^INVALID Latin square \(diagonals\)/);
    await open(1, '{"version":1,"present":7}');
    await expectVerdict(page, /^Empty grid/);
    assert.match(await page.textContent("#alert"), /cannot be read/);
  }));

test("the work of a closed tab outlasts a reload and edits in another", () =>
  site.visitTwice(async (page) => {
    const openTab = async () => {
      const tab = await page.context().newPage();
      await tab.goto(site.url);
      await verdict(tab);
      return tab;
    };
    const closed = await openTab();
    await typeThree(closed);
    await tryExample(page, "A jigsaw");
    await closed.close();
    await page.reload();
    await tryExample(page, "A killer");
    const next = await openTab();
    await expectVerdict(next, /Sudoku with clues/);
    await press(next, "Undo");
    assert.match(await board(next), TYPED);
  }));
