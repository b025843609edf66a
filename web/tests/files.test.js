// Workbooks, field books, logs and long checks.

import assert from "node:assert/strict";
import { after, test } from "node:test";
import { gzipSync } from "node:zlib";
import { fieldBook, lines, PUZZLE, SOLVED, workbook } from "./samples.js";
import { cell, copied, drop, expectVerdict, paste, press, startSite, unfold } from "./site.js";

const site = await startSite();
after(site.stop);

const pick = (page, label, name) =>
  page.locator("#fields").getByLabel(label, { exact: true }).selectOption(name);

test("a workbook is read on the page, by code that is fetched only then", () =>
  site.visitTwice(async (page) => {
    const fetched = () => site.requested.filter((path) => path.endsWith(".wasm")).length;
    assert.equal(fetched(), 0);
    const sheets = { Good: ["ABC", "BCA", "CAB"], Bad: ["ABC", "BCA", "ACB"] };
    await drop(page, "plan.xlsx", workbook(sheets));
    await expectVerdict(page, /^INVALID Latin square 2 grids: 1 valid/);
    assert.equal(fetched(), 1);
    assert.equal(await cell(page, 4, "B").getAttribute("aria-invalid"), "true");
    await pick(page, "Sheet", "Good");
    await expectVerdict(page, /^VALID Latin square/);
    await drop(page, "cut.xlsx", workbook(sheets).subarray(0, 600));
    await expectVerdict(page, /^ERROR .*workbook/);
    site.requested.length = 0;
  }));

test("a field book's columns are chosen by name, and kept for files that have them", () =>
  site.visitTwice(async (page) => {
    const book = fieldBook("Plot,Bench,Tier,Cultivar,Yield");
    await drop(page, "first.csv", book);
    await expectVerdict(page, /Which columns hold/);
    await pick(page, "Row", "Bench");
    await pick(page, "Column", "Tier");
    await pick(page, "Treatment", "Cultivar");
    await expectVerdict(page, /^VALID Latin square/);
    await paste(page, lines("12 21"));
    await expectVerdict(page, /^VALID Latin square/);
    await drop(page, "second.csv", book.replace(",A,", ",B,"));
    await expectVerdict(page, /^INVALID Latin square Row 1 repeats "B"/);
  }));

test("a log's fields are chosen beside the verdict, and counted by one of them", () =>
  site.visitTwice(async (page) => {
    const asked = `Solve this:\n${lines("4..3 .34. .13. 3...")}`;
    const record = ([model, grid]) => JSON.stringify({ model, asked, said: `So:\n${lines(grid)}` });
    const log = [
      ["big", "4213 1342 2134 3421"],
      ["small", "4213 1342 2134 3412"],
    ];
    await drop(page, "log.jsonl", log.map(record).join("\n"));
    await expectVerdict(page, /Which field holds the grid/);
    assert.doesNotMatch(await page.textContent("main"), /--\w/);
    await press(page, "Field of the grid");
    assert.equal(await page.locator("#fields :focus").count(), 1);
    await pick(page, "Field of the grid", "said");
    await pick(page, "Field of its puzzle", "asked");
    await pick(page, "Count by", "model");
    await expectVerdict(page, /2 grids: 1 valid, 1 invalid/);
    const rows = await page.locator("#groups tbody tr").allInnerTexts();
    assert.deepEqual(rows, ["big\t1\t1\t100.0%\t0", "small\t1\t0\t0.0%\t1"]);
  }));

test("replies in CSV and in chats are checked, and their prompts are not", () =>
  site.visitTwice(async (page) => {
    const [asked, said] = [
      `Solve:\n${lines("4..3 .34. .13. 3...")}`,
      `So:\n${lines("4213 1342 2134 3412")}`,
    ];
    const messages = [
      { role: "user", content: asked },
      { role: "assistant", content: said },
    ];
    const logs = [
      `id,prompt,reply\n${`1,"${asked}","${said}"\n`.repeat(2)}`,
      `${JSON.stringify({ messages })}\n`.repeat(2),
    ];
    for (const [index, log] of logs.entries()) {
      await drop(page, `log${index}`, log);
      await expectVerdict(page, /2 grids: 0 valid, 2 invalid/);
    }
    await drop(page, "silent.csv", `asked,said\n${`"${asked}",I give up\n`.repeat(2)}`);
    await expectVerdict(page, /Which field holds the grid/);
  }));

test("an answer that changes a given fails, in a chat or in a field that was chosen", () =>
  site.visitTwice(async (page) => {
    const [asked, said] = ["4..3 .34. .13. 3...", "1234 3412 2143 4321"].map(
      (grid) => `Here:\n${lines(grid)}`,
    );
    const messages = [
      { role: "user", content: asked },
      { role: "assistant", content: said },
    ];
    await drop(page, "chat.jsonl", JSON.stringify({ messages }));
    await expectVerdict(page, /^INVALID .*the puzzle gives 4/);
    const [turn, response] = messages;
    await drop(page, "object.jsonl", JSON.stringify({ prompt: asked, response }));
    await expectVerdict(page, /^INVALID .*the puzzle gives 4/);
    await drop(page, "turn.jsonl", JSON.stringify({ messages: [turn], response: said }));
    await expectVerdict(page, /^INVALID .*the puzzle gives 4/);
    await drop(page, "log.jsonl", JSON.stringify({ asked, answer: said }));
    await pick(page, "Field of the grid", "answer");
    await expectVerdict(page, /^INVALID .*the puzzle gives 4/);
    await drop(page, "pairs.csv", "puzzle,answer\n4..3.34..13.3...,1234341221434321\n");
    await expectVerdict(page, /^INVALID .*the puzzle gives 4/);
    await pick(page, "Field of its puzzle", "");
    await expectVerdict(page, /^VALID .*No puzzle was compared/);
    await drop(page, "more.csv", "puzzle,answer\n4..3.34..13.3...,1234341221434321\n");
    await expectVerdict(page, /^INVALID .*the puzzle gives 4/);
    assert.match(await page.textContent("#kept"), /Field of the grid: answer/);
  }));

test("a log of several sizes has the same counts in either order, as Sudoku and as Latin squares", () =>
  site.visitTwice(async (page) => {
    const record = (grid, reply = `So:\n${lines(grid)}`) =>
      JSON.stringify({ prompt: `Solve:\n${lines(grid.replace(/[12]/g, "_"))}`, reply });
    const log = [
      ...Array(50).fill(record("1234 2341 3412 4123")),
      record(SOLVED),
      ...Array(50).fill(record(SOLVED, "")),
    ];
    for (const [name, records] of Object.entries({ forth: log, back: log.toReversed() })) {
      await drop(page, name, records.join("\n"));
      await expectVerdict(page, /^INVALID Sudoku 101 grids: 1 valid, 100 invalid/);
      await page.getByText("As a Latin square: INVALID, 51 valid").waitFor();
    }
  }));

test("a record's own clues count without a setting", () =>
  site.visitTwice(async (page) => {
    const record = { answer: "4213134221343421", clues: ["cage 5 r1c1 r1c2"] };
    await drop(page, "killers.jsonl", JSON.stringify(record));
    await expectVerdict(page, /^INVALID Latin square with clues/);
    await drop(page, "typo.jsonl", JSON.stringify({ ...record, clues: ["cgae 5 r1c1 r1c2"] }));
    await expectVerdict(page, /^ERROR .*cgae/);
    await drop(page, "counts.csv", `answer,clues\n${record.answer},17\n`);
    await expectVerdict(page, /^VALID Latin square Every/);
  }));

test("a repeat is shown beside its first copy, after a reload too", () =>
  site.visitTwice(async (page) => {
    await drop(page, "bank.txt", "1234214334124321\n1234234134124123\n2134134234214213\n");
    await unfold(page, "Repeats");
    await page.getByLabel(/^No repeats/).check();
    await page.reload();
    await expectVerdict(page, /^INVALID Latin square \(no repeats\) 3 grids: 2 valid/);
    assert.deepEqual(await page.locator("#copies table").allTextContents(), [
      "The first copy: Grid 2, line 21234234134124123",
      "Its repeat2134134234214213",
    ]);
    await unfold(page, "Repeats");
    await page.getByLabel("The same up to").selectOption("exact");
    await expectVerdict(page, /^VALID/);
  }));

test("a long check can be cancelled, and never shares the grid from before", () =>
  site.visitTwice(async (page) => {
    await paste(page, lines("12 21"));
    await expectVerdict(page, /^VALID/);
    const many = `${PUZZLE.replaceAll(" ", "")}\n`.repeat(500_000);
    await drop(page, "many.gz", gzipSync(many, { level: 1 }));
    await unfold(page, "Puzzle");
    await page.getByLabel("Needs every given").check();
    await press(page, "Copy link");
    await page.locator("#alert").getByText("cannot hold this file").waitFor();
    assert.equal(await page.getAttribute("#page", "data-state"), "checking");
    assert.match(await copied(page, "Copy command"), /--minimal.* many\.gz$/);
    await press(page, "Cancel");
    await expectVerdict(page, /^Cancelled/);
    await press(page, "Undo");
    await press(page, "Undo");
    await expectVerdict(page, /^VALID/);
  }));
