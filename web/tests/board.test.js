// Typing, painting and clues.

import assert from "node:assert/strict";
import { after, test } from "node:test";
import { lines, PUZZLE } from "./samples.js";
import {
  board,
  cell,
  expectVerdict,
  marked,
  paste,
  press,
  startSite,
  tryExample,
  unfold,
} from "./site.js";

const site = await startSite();
after(site.stop);

async function newGrid(page, size) {
  await page.getByLabel("Size of the new grid").selectOption(size);
  await press(page, "New grid");
}

test("a digit moves on, a space skips, and a pasted row fills a row", () =>
  site.visitTwice(async (page) => {
    await newGrid(page, "4×4 Sudoku");
    await page.keyboard.type("1 30.2");
    await page.keyboard.press("Backspace");
    assert.equal(await board(page), "1.3./..../..../....");
    await paste(page, "3412");
    await paste(page, "2\t\t4\t\r\n");
    await paste(page, "4, 3");
    assert.equal(await board(page), "1.3./3412/2.4./43..");
    await expectVerdict(page, /^No mistakes so far Sudoku 6 blanks/);

    await newGrid(page, "4×4 Sudoku");
    await page.keyboard.type("1--4\n34. \n");
    await paste(page, "2 - - 3");
    assert.equal(await board(page), "1..4/34../2..3/....");

    await newGrid(page, "16×16 Sudoku");
    await page.keyboard.type("121 3 16");
    const values = [1, 2, 3, 4].map((column) => cell(page, 1, column).inputValue());
    assert.deepEqual(await Promise.all(values), ["12", "1", "3", "16"]);

    await newGrid(page, "3×3 Latin square");
    await page.keyboard.type("A B C B C A ");
    await expectVerdict(page, /3 blanks/);
    await page.keyboard.type("CAB");
    await expectVerdict(page, /^VALID Latin square/);
  }));

test("once givens are locked they stay, and a wrong entry is found", () =>
  site.visitTwice(async (page) => {
    await paste(page, lines(PUZZLE));
    await press(page, "Lock the givens");
    await cell(page, 1, 1).click();
    await page.keyboard.type("116");
    await expectVerdict(page, /^INVALID Sudoku Row 1, column 3 holds 6, which is not in the/);
    assert.match(await board(page), /^796\.\.4/);
    assert.deepEqual(await marked(page), ["13"]);
  }));

test("no mark or verdict from before an edit is shown as current", () =>
  site.visitTwice(async (page) => {
    await paste(page, lines("12 22"));
    await expectVerdict(page, /^INVALID/);
    await page.evaluate(() => {
      const post = Worker.prototype.postMessage;
      Worker.prototype.postMessage = function (job) {
        globalThis.startCheck = () => post.call(this, job);
      };
    });
    // The screen keeps the old grid with its marks for a moment, and then has the new one without.
    const seen = await cell(page, 2, 2).evaluate(async (input) => {
      const look = () => [
        input.nextSibling.textContent,
        document.querySelector("[aria-invalid=true], #problems") !== null,
        document.querySelector("#verdict strong").textContent,
      ];
      input.focus();
      document.execCommand("insertText", false, "1");
      const first = look();
      await new Promise((resolve) => setTimeout(resolve, 200));
      return [first, look()];
    });
    assert.deepEqual(seen, [
      ["2", true, "INVALID"],
      ["1", false, "Checking"],
    ]);
    await page.evaluate(() => globalThis.startCheck());
    await expectVerdict(page, /^VALID/);
  }));

test("regions are painted on the board", () =>
  site.visitTwice(async (page) => {
    await paste(page, lines("123 231 312"));
    await page.getByLabel("Jigsaw Sudoku").check();
    await expectVerdict(page, /Paint them on the board/);
    for (const region of ["12 11 21", "13 23 22", "31 32 33"]) {
      for (const [index, place] of region.split(" ").entries()) {
        await cell(page, ...place).hover();
        if (index === 0) await page.mouse.down();
      }
      await page.mouse.up();
    }
    await expectVerdict(page, /^INVALID Jigsaw Sudoku Region "a" repeats 2/);
    await press(page, "Paint regions");
    await press(page, "Eraser");
    await cell(page, 3, 3).click();
    await expectVerdict(page, /Paint them on the board/);
    await press(page, "Region c");
    await cell(page, 3, 3).click();
    await expectVerdict(page, /^INVALID Jigsaw/);
    await paste(page, lines("123 312 231"));
    await page.click("#last-rules");
    await expectVerdict(page, /^VALID Jigsaw Sudoku/);
  }));

test("the killer has one solution, and marks a broken cage", () =>
  site.visitTwice(async (page) => {
    await tryExample(page, "A killer");
    await expectVerdict(page, /^No mistakes so far Sudoku with clues .*exactly one solution/);
    assert.equal(await page.locator("#clues .outline").count(), 13);
    await cell(page, 1, 1).click();
    await page.keyboard.type("145");
    await expectVerdict(page, /^INVALID/);
    assert.equal(await page.getAttribute("#clues .broken", "data-clue"), "cage 11 r1c1 r1c2 r1c3");
    await cell(page, 1, 1).click();
    await page.keyboard.type("146253253146432561561432315624624315");
    await expectVerdict(page, /^VALID Sudoku with clues/);
  }));

test("clues are typed as text, and each has its drawing", () =>
  site.visitTwice(async (page) => {
    await paste(page, lines("123 231 312"));
    await unfold(page, "Clues");
    const clues = page.getByLabel("Clues", { exact: true });
    await clues.fill("less r1c1 r1c2; less r1c1-r3c1\nskyscraper 1 r1c1-r1c3");
    await expectVerdict(page, /^INVALID Latin square with clues "skyscraper 1/);
    for (const shape of [".less .sign", ".less .line circle", ".broken .outside"]) {
      assert.equal(await page.locator(`#clues ${shape}`).count(), 1, shape);
    }
    const [number, first] = [page.locator(".outside"), cell(page, 1, 1)];
    assert((await number.boundingBox()).x < (await first.boundingBox()).x);
    await clues.fill(
      "equal r1c1 r1c2 = r1c3; sandwich 2 r1c1-r1c3; xsum 5 r2c1-r2c3; between r1c1-r3c1\n" +
        "contains 3 r2c1 r2c2; modular 3 r3c1-r3c3; not sum 3 r3c2 r3c3\n" +
        "sum 9 r1c1 r2c2 or less r1c1 r2c2",
    );
    await expectVerdict(page, /^INVALID Latin square with clues "not sum 3/);
    const lineShapes = [".equal .line", ".between .line", ".modular .line", ".broken .slash"];
    const others = [".sandwich .outside", ".xsum .outside", ".contains .outline", ".or .outline"];
    for (const shape of [...lineShapes, ...others]) {
      assert.equal(await page.locator(`#clues ${shape}`).count(), 1, shape);
    }
    await clues.fill("tower 1 r1c1");
    await expectVerdict(page, /^ERROR .*tower/);
    assert.equal(await board(page), "123/231/312");
  }));

test("a drawn futoshiki keeps its signs when it is edited", () =>
  site.visitTwice(async (page) => {
    await paste(page, "_ > _\n\n_   _\n");
    await expectVerdict(page, /^No mistakes so far Latin square with clues/);
    await cell(page, 1, 1).click();
    await page.keyboard.type("1221");
    await expectVerdict(page, /^INVALID .*less r1c2 r1c1/);
  }));

test("pasted clues stay beside a typed one when the grid is edited", () =>
  site.visitTwice(async (page) => {
    await paste(page, `${lines("123 312 23.")}\ncage 5 r3c2 r3c3`);
    await unfold(page, "Clues");
    await page.getByLabel("Clues", { exact: true }).fill("less r1c1 r1c2");
    await expectVerdict(page, /with clues/);
    await cell(page, 3, 3).click();
    await page.keyboard.type("1");
    await expectVerdict(page, /^INVALID Latin square with clues "cage 5/);
    assert.equal(await page.locator("#clues [data-clue]").count(), 2);
  }));

test("a claim about solutions says which cells it is about", () =>
  site.visitTwice(async (page) => {
    await newGrid(page, "3×3 Latin square");
    await page.keyboard.type("1");
    await press(page, "Lock the givens");
    await expectVerdict(page, /^No mistakes so far .*givens have several solutions/);
    await press(page, "Unlock the givens");
    await cell(page, 2, 2).click();
    await page.keyboard.type("2");
    await unfold(page, "Puzzle");
    await page.getByLabel("Has exactly one solution").check();
    await expectVerdict(page, /one solution. That takes its 2 filled cells as givens/);
    await cell(page, 1, 1).click();
    await page.keyboard.type("132321213");
    await expectVerdict(page, /^VALID Latin square Every rule holds. Every cell counts as a given/);
    await paste(page, lines("1. .2"));
    await press(page, "Lock the givens");
    await expectVerdict(page, /^INVALID .*givens have no solution/);
  }));

test("a pasted grid takes keys while it is being checked, and after Cancel", () =>
  site.visitTwice(async (page) => {
    for (const cancels of [false, true]) {
      await paste(page, lines("12 2."));
      await expectVerdict(page, /^No mistakes/);
      // All of this happens before the worker can have answered.
      await cell(page, 2, 2).evaluate((input, presses) => {
        document.getElementById("control-diagonals").click();
        if (presses) document.querySelector(".working button").click();
        input.focus();
        document.execCommand("insertText", false, "1");
      }, cancels);
      await expectVerdict(page, /^INVALID Latin square \(diagonals\)/);
      assert.equal(await board(page), "12/21");
    }
  }));

test("Backspace takes back the last digit, Enter keeps its column, and a letter blocks nothing", () =>
  site.visitTwice(async (page) => {
    await newGrid(page, "4×4 Sudoku");
    await page.keyboard.type("a");
    await expectVerdict(page, /^INVALID/);
    await page.keyboard.type("123");
    await cell(page, 1, 1).click();
    await page.keyboard.type("4");
    await page.keyboard.press("Backspace");
    assert.equal(await board(page), ".23./..../..../....");
    await cell(page, 1, 4).click();
    await page.keyboard.type("4\n1\n");
    await cell(page, 3, 1).click();
    await page.keyboard.type("21\n4");
    assert.equal(await board(page), ".234/...1/21../4...");
  }));
