// Clues that are drawn on the board, with a finger or a mouse.

import assert from "node:assert/strict";
import { after, test } from "node:test";
import { lines } from "./samples.js";
import { cell, expectVerdict, paste, press, startSite, unfold, verdict } from "./site.js";

const site = await startSite();
after(site.stop);

const PHONE = { viewport: { width: 360, height: 640 }, hasTouch: true, isMobile: true };

/** The middle of each cell, for places such as "11 12". */
async function points(page, places) {
  await verdict(page);
  const boxes = places.split(" ").map((place) => cell(page, ...place).boundingBox());
  const middle = ({ x, y, width, height }) => ({ x: x + width / 2, y: y + height / 2 });
  return (await Promise.all(boxes)).map(middle);
}

async function drag(page, places) {
  for (const [index, { x, y }] of (await points(page, places)).entries()) {
    await page.mouse.move(x, y);
    if (index === 0) await page.mouse.down();
  }
  await page.mouse.up();
}

async function swipe(page, places) {
  const session = await page.context().newCDPSession(page);
  const touch = (type, touchPoints) =>
    session.send("Input.dispatchTouchEvent", { type, touchPoints });
  const [first, ...rest] = await points(page, places);
  await touch("touchStart", [first]);
  let from = first;
  for (const to of rest) {
    assert(to.y < PHONE.viewport.height && to.x < PHONE.viewport.width);
    // The browser guesses ahead of a finger, so one that jumped would overshoot.
    for (const share of [0.25, 0.5, 0.75, 0.9, 1]) {
      const [x, y] = [from.x + share * (to.x - from.x), from.y + share * (to.y - from.y)];
      await touch("touchMove", [{ x, y }]);
    }
    from = to;
  }
  await touch("touchEnd", []);
}

const clueText = (page) => page.locator("#control-clues").inputValue();

test("a killer is drawn, changed and solved by touch on a phone", () =>
  site.visitTwice(async (page) => {
    await page.getByLabel("Size of the new grid").selectOption("4×4 Sudoku");
    await press(page, "New grid");
    await press(page, "Draw clues");
    await page.waitForFunction(
      () => document.getElementById("board").getBoundingClientRect().bottom <= innerHeight,
    );
    const cages = {
      "11 12 22": 7,
      "13 14 24": 9,
      "21 31 41": 9,
      "32 42 43 44": 7,
      "23 33 34 44": 9,
    };
    for (const [places, total] of Object.entries(cages)) {
      await swipe(page, places);
      await page.keyboard.type(`${total}\n`);
    }
    await verdict(page);
    assert.equal(await page.textContent("#cage-notes"), "In two cages: r4c4. ");
    for (const place of ["23", "44"]) await cell(page, ...place).tap();
    await page.getByLabel("Number of the clue").fill("8");
    await press(page, "Save");
    await verdict(page);
    assert.match(await clueText(page), /cage 7 r3c2 r4c2 r4c3 r4c4\ncage 8 r2c3 r3c3 r3c4\n$/);
    await cell(page, 1, 1).tap();
    await press(page, "Remove this clue");
    await verdict(page);
    assert.equal(await page.textContent("#cage-notes"), "In no cage: r1c1, r1c2, r2c2. ");
    await press(page, "Done");
    await cell(page, 1, 1).tap();
    await page.keyboard.type("1234341221434321");
    await expectVerdict(page, /^INVALID Sudoku with clues "cage 7 r3c2/);
    assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 360);
  }, PHONE));

test("a cage that has its total is kept when the next one is begun", () =>
  site.visitTwice(async (page) => {
    await paste(page, lines("1... .... .... ...."));
    await press(page, "Draw clues");
    await drag(page, "11 12");
    await page.keyboard.type("3");
    await drag(page, "21 22 23");
    await drag(page, "33 34");
    await page.keyboard.type("12\n");
    assert.equal(await clueText(page), "cage 3 r1c1 r1c2\ncage 12 r2c1 r2c2 r2c3 r3c3 r3c4\n");
  }));

test("each tool writes its clue, and a half-typed line hides none", () =>
  site.visitTwice(async (page) => {
    await paste(page, lines("1... .... .... ...."));
    await press(page, "Draw clues");
    const draw = async (tool, places, number, sort) => {
      await press(page, tool);
      if (sort) await page.getByLabel("Sort of clue").selectOption(sort);
      await drag(page, places);
      if (number) await page.keyboard.type(`${number}\n`);
    };
    await draw("KenKen cage", "11 12", 1, "−");
    await draw("Thermometer", "21 32 33");
    await draw("Arrow", "44 43 42");
    await draw("Sign", "14 13");
    await draw("Dot", "23 24", null, "Black: one is double");
    await draw("Number outside", "41 31", 2);
    const written =
      "difference 1 r1c1 r1c2 # cage\nless r2c1 r3c2 r3c3\narrow r4c4 r4c3 r4c2\nless r1c4 r1c3\n" +
      "quotient 2 r2c3 r2c4 # dot\nskyscraper 2 r4c1-r1c1\n";
    assert.equal(await clueText(page), written);

    await unfold(page, "Clues");
    await page.getByLabel("Clues", { exact: true }).fill(`${written}cage 1`);
    await expectVerdict(page, /^ERROR/);
    for (const shape of [
      ".difference .outline",
      ".less .line",
      ".less .sign",
      ".dot.black",
      ".outside",
    ]) {
      assert.equal(await page.locator(`#clues ${shape}`).count(), 1, shape);
    }
    await press(page, "Arrow");
    await cell(page, 4, 3).click();
    await press(page, "Remove");
    assert.equal(await clueText(page), `${written.replace(/arrow.*\n/, "")}cage 1`);
  }));

test("pasted clues show under Clues, and keep their comments once they are drawn on", () =>
  site.visitTwice(async (page) => {
    const written = "difference 1 r1c1 r1c2 # cage\ndifference 1 r2c1 r2c2 # dot";
    const shapes = () =>
      Promise.all([".outline", ".dot"].map((shape) => page.locator(`#clues ${shape}`).count()));
    await paste(page, `${lines("1234 3412 2143 4321")}\n${written}\n`);
    await expectVerdict(page, /^VALID Latin square with clues/);
    await unfold(page, "Clues");
    assert.equal(await page.getByLabel("From the pasted text").inputValue(), written);
    assert.deepEqual(await shapes(), [1, 1]);
    await press(page, "Draw clues");
    await verdict(page);
    assert.equal(await clueText(page), written);
    assert.deepEqual(await shapes(), [1, 1]);
    assert.equal(await page.getByLabel("From the pasted text").count(), 0);
  }));
