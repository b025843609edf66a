// What a newcomer gets from a paste, with no setting touched.

import assert from "node:assert/strict";
import { after, test } from "node:test";
import { lines, PUZZLE, SOLVED } from "./samples.js";
import {
  cell,
  expectVerdict,
  marked,
  paste,
  press,
  startSite,
  tryExample,
  unfold,
  verdict,
} from "./site.js";

const site = await startSite();
after(site.stop);

const JAVA = `public class Main {\n  static int[][] grid = {\n    {1, 2, 3, 4},\n    {3, 4, 1, 2},\n    {2, 1, 7, 3},\n    {4, 3, 2, 1}\n  };\n}\n`;
const reply = (grid) => `Sure! Here it is:\n\n${lines(grid)}\nI hope that helps.`;

const PASTES = [
  ["[[1,2,3],[2,3,1],[3,1,2]]", /^VALID Latin square/, []],
  [lines(SOLVED), /^VALID Sudoku/, []],
  [lines(PUZZLE), /^No mistakes so far Sudoku 57 blanks/, []],
  [PUZZLE.replaceAll(" ", "").replaceAll(".", "0"), /^No mistakes so far Sudoku/, []],
  [lines(PUZZLE, "\t").replaceAll(".", ""), /^No mistakes so far Sudoku/, []],
  [lines(PUZZLE).replaceAll(".", "-"), /^No mistakes so far Sudoku/, []],
  [lines(PUZZLE.replace("79.", "797")), /^INVALID Sudoku/, ["11", "13"]],
  [lines("... ... ..."), /^Empty grid/, []],
  [lines("ABC BCA CAB"), /^VALID Latin square/, []],
  [lines("A.C .C. C.B"), /^No mistakes so far Latin square/, []],
  ["10,20,30\n20,30,10\n30,10,20", /^VALID Latin square .*read as labels/, []],
  [lines("012 120 201"), /^VALID Latin square .*count from 0/, []],
  ["A1 B2 C3\nB3 C1 A2\nC2 A3 B1", /^VALID Graeco-Latin square/, []],
  [",e,a,b\ne,e,a,b\na,a,b,e\nb,b,e,a", /^VALID Latin square/, []],
  [lines("ABC BCA CAB CBA ACB BAC"), /^VALID Latin rectangle/, []],
  [`P1 P2 P3\n${lines("ABC BCA CAB CBA ACB BAC")}`, /^VALID Latin rectangle/, []],
  [
    `Puzzle:\n${lines("2.. ... ...")}Answer:\n${lines("123 231 312")}`,
    /^INVALID .*gives 2/,
    ["11"],
  ],
  ["- < -   -\n        v\n- > -   -\n\n-   3   -\n", /^No mistakes so far Latin square with clues/],
  ["3 < 1   x\n\nx > x   x\n\nx   x   x\n", /^INVALID Latin square with clues "less/],
  [lines(SOLVED.slice(10)), /^INVALID Sudoku The grid has 8 rows/, []],
  [JAVA, /^INVALID Latin square Row 3, column 3 holds 7/, ["33"]],
  [reply("1234 3412 2143 4921"), /^INVALID Latin square/, ["42"]],
  [reply("1234 3412 2103 4321"), /^INVALID Latin square/, ["33"]],
  [`${reply("1.. ... ...")}\n${reply("123 231 312")}`, /^VALID Latin square .*last grid/, []],
  [
    `${reply("2.. ... ...")}\n${reply("123 231 312")}`,
    /^INVALID .* compared with its puzzle/,
    ["11"],
  ],
  [
    `Solve this one:\n2 > _   _\n_   _   _\n_   _   _\n\n${reply("231 312 123")}`,
    /^INVALID .*less/,
  ],
  [`${lines("123 312 231")}\ncage 9 r1c1 r1c2`, /^INVALID Latin square with clues/, ["11", "12"]],
  [`cage 3 r1c1 r1c2\ncgae 9 r2c1 r2c2\n\n${lines("123 312 231")}`, /^ERROR .*cgae/],
  [`${lines("123 312 231")}\ncgae 9 r1c1 r1c2`, /^ERROR .*cgae/],
  [`I see that\nso r1c1 is 5\n${reply("123 312 231")}`, /^VALID Latin square Every/],
  [`Answer:\n${lines("123 231 312")}Puzzle:\n${lines("2.. ... ...")}`, /^One question/],
  [`Subject,P1,P2,P3\n${lines("1123 2231 3312 4321 5132 6213", ",")}`, /^VALID Latin rectangle/],
  [`Look at r1c1 first.\nCell r1c2 is next.\n${reply("123 312 231")}`, /^VALID Latin square Every/],
  [lines("4123 1231 2312 3123"), /^INVALID Latin square/],
  [lines("012 121 212"), /^(INVALID|One question)/],
  [lines("+01 001 110"), /^VALID Latin square/],
  [lines("1256 2561 5612 6125"), /^INVALID Latin square/],
  ["4213134221343421\nNo solution found\n4213134221343421", /^ERROR 3 grids/],
  ["4213134221343421\nThe solver gave up on this one\n4213134221343421", /^ERROR 3 grids/],
  [`${lines("123 231 312")}\nSegmentation fault (core dumped)`, /^ERROR 2 grids/],
  [`${reply("12 12")}\n${reply("12 21")}`, /^INVALID Latin square 2 grids/],
  ["4213134221343421\n4213134221343421\n42131", /^ERROR 3 grids/, []],
  ["4213134221343421\nTLE", /^ERROR 2 grids/, []],
];

test("rules follow from what each paste looks like, and not from the example before it", () =>
  site.visitTwice(async (page) => {
    await tryExample(page, "A study's plan");
    await expectVerdict(page, /^VALID Latin rectangle \(balanced\)/);
    for (const [text, expected, cells] of PASTES) {
      await paste(page, text);
      assert.match(await verdict(page), expected, text);
      if (cells) assert.deepEqual(await marked(page), cells, text);
      const isGreen = (await page.getAttribute("#verdict", "class")) === "valid";
      assert.equal(isGreen, expected.source.startsWith("^VALID"), text);
    }
  }));

test("a square that may count from 0 gets a question, whose answer does not outlast it", () =>
  site.visitTwice(async (page) => {
    await press(page, "New grid");
    await paste(page, lines("01234 12340 23401 34012 40120"));
    await expectVerdict(page, /What does 0 mean/);
    await press(page, "0 is a blank");
    await expectVerdict(page, /^No mistakes so far .* 6 blanks/);
    await press(page, "Undo");
    await press(page, "0 is a symbol");
    await expectVerdict(page, /^INVALID Latin square Row 5 repeats 0/);
    await paste(page, lines("12 21"));
    await expectVerdict(page, /^VALID/);
  }));

test("a sparse 16×16, and a design with two columns of labels, each get a question", () =>
  site.visitTwice(async (page) => {
    await paste(page, lines(Array(16).fill(".".repeat(16)).join(" ").replace(".", "1"), "\t"));
    await expectVerdict(page, /^One question/);
    await press(page, "Order: 16");
    await expectVerdict(page, /^No mistakes so far .*255 blanks/);

    const row = (order, at) => [at + 1, order, ...order].join();
    const rows = ["ABC", "BCA", "CAB", "CBA", "ACB", "BAC"].map(row);
    await paste(page, ["Subject,Sequence,P1,P2,P3", ...rows].join("\n"));
    await expectVerdict(page, /Are the columns "Subject" and "Sequence" labels/);
    await press(page, "They are labels");
    await expectVerdict(page, /^VALID Latin rectangle/);
  }));

test("a value that is refused is named by its control", () =>
  site.visitTwice(async (page) => {
    await paste(page, lines("12 21"));
    await unfold(page, "Symbols and sizes");
    await page.getByLabel("Box shape").fill("wide");
    await expectVerdict(page, /^ERROR Box shape: write rows/);
  }));

test("the other verdict is one click away, and so are the last rules", () =>
  site.visitTwice(async (page) => {
    await paste(page, lines("1234 2341 3412 4123"));
    await press(page, "As a Sudoku: INVALID");
    await expectVerdict(page, /^INVALID Sudoku Box 1/);
    await paste(page, lines("123 231 312"));
    await expectVerdict(page, /^VALID Latin square/);
    await unfold(page, "Variants");
    await page.getByLabel(/^Diagonals/).check();
    await page.reload();
    await verdict(page);
    await paste(page, lines("12 21"));
    await expectVerdict(page, /^VALID Latin square Every/);
    await press(page, "Use the last rules Diagonals");
    await expectVerdict(page, /^INVALID Latin square \(diagonals\)/);
    await press(page, "New grid");
    await expectVerdict(page, /^Empty grid Sudoku Paste/);
  }));

test("the last rules have the clues and the puzzle of the last paste, after a reload too", () =>
  site.visitTwice(async (page) => {
    const answer = lines("123 231 312");
    for (const [first, offer] of [
      [`${answer}\ncage 9 r1c1 r1c2\n`, /^Use the last rules.*Clues/],
      [`Puzzle:\n${lines("2.. ... ...")}Answer:\n${answer}`, /^Use the last rules.*Givens/],
    ]) {
      await paste(page, first);
      await expectVerdict(page, /^INVALID/);
      await paste(page, answer);
      await expectVerdict(page, /^VALID/);
      await page.reload();
      await page.getByRole("button", { name: offer }).click();
      await expectVerdict(page, /^INVALID/);
    }
  }));

test("a pasted puzzle's givens and signs are on offer for its answer", () =>
  site.visitTwice(async (page) => {
    for (const [puzzle, fault] of [
      [lines("2.. ... ..."), /^INVALID .*gives 2/],
      [". > .   .\n\n.   .   .\n\n.   .   2\n", /^INVALID .*less r1c2 r1c1/],
    ]) {
      await paste(page, puzzle);
      await expectVerdict(page, /^No mistakes/);
      await paste(page, lines("123 231 312"));
      await expectVerdict(page, /^VALID/);
      await page.click("#last-rules");
      await expectVerdict(page, fault);
    }
  }));

const [prompt, said] = [`Solve:\n${lines("1..4 .41. .14. 4..1")}`, reply("1234 3412 2143 4321")];
const exchange = (asked) => [
  { role: "user", content: asked },
  { role: "assistant", content: said },
];
const asLines = (records) => records.map((own) => `${JSON.stringify(own)}\n`).join("");

test("no puzzle or answer of a pasted log is passed over in silence", () =>
  site.visitTwice(async (page) => {
    const other = prompt.replace("1", "2");
    for (const [record, expected] of [
      [exchange(other), /^INVALID .*gives 2/],
      [{ messages: [...exchange(other), ...exchange(prompt)] }, /^VALID .*Only the last reply/],
      [{ messages: exchange(prompt), prediction: "1234341221434312" }, /Which field holds/],
      [{ prompt: "Solve it", puzzle: "2..4.41..14.4..1", reply: said }, /^INVALID .*gives 2/],
      [{ prompt: `${prompt}Its first two cells add up to 9.`, reply: said }, /Rules in a prompt/],
    ]) {
      await paste(page, asLines([record]));
      await expectVerdict(page, expected);
    }
  }));

test("a second answer or puzzle in a late record is not passed over", () =>
  site.visitTwice(async (page) => {
    const logged = { prompt, reply: said };
    for (const [own, expected] of [
      [{ prediction: "1134341221434321" }, /^ERROR .* 3,000 valid, 0 invalid, 1 unreadable/],
      [{ solution: "1234341221434321" }, /^VALID .* 3,001 valid/],
      [{ puzzle: "2..4.41..14.4..1" }, /^ERROR .* 3,000 valid, 0 invalid, 1 unreadable/],
    ]) {
      await paste(page, asLines([...Array(3000).fill(logged), { ...logged, ...own }]));
      await expectVerdict(page, expected);
    }
  }));

test("rules that would go unread are a question, until they are left out", () =>
  site.visitTwice(async (page) => {
    const [logged, bare] = [{ prompt, reply: said }, { grid: "1234341221434321" }];
    const late = (record, own) => [...Array(300).fill(record), { ...record, ...own }];
    const [clue, regions] = ["cage 9 r1c1 r1c2", "aaabacbbccdbcddd"];
    for (const [records, expected, rules] of [
      [[{ ...logged, cages: clue, signs: "less r1c2 r1c1" }], /"signs" holds clues too/, "clues"],
      [late(logged, { cages: clue }), /"cages" holds clues, but the first/, "clues"],
      [late(bare, { cages: clue }), /"cages" holds clues, but the first/, "clues"],
      [late(logged, { regions }), /"regions" holds regions, but the first/, "regions"],
      [late(bare, { regions }), /"regions" holds regions, but the first/, "regions"],
      [late(logged, { prompt: `${prompt}- ${clue}` }), /"prompt" has clues in its text/, "clues"],
      [[{ messages: exchange(prompt + clue) }], /"messages" has clues in its text/, "clues"],
      [[{ messages: exchange(`Solve:\n${clue}`) }], /has clues in its text/, "clues"],
      [[{ ...bare, rules: `- ${clue}` }], /"rules" holds clues/, "clues"],
      [[{ ...bare, rules: [`- ${clue}`] }], /"rules" holds clues/, "clues"],
      [[{ prompt: prompt + clue, reply: said, clues: "" }], /has clues in its text/, "clues"],
      [[{ ...bare, region_map: regions }], /"region_map" holds regions/, "regions"],
    ]) {
      await paste(page, asLines(records));
      await expectVerdict(page, expected);
      await press(page, "Copy command");
      await page.getByText("Answer the question first").waitFor();
      await press(page, `Leave the ${rules} out`);
      await expectVerdict(page, new RegExp(`^VALID .*Any ${rules} in the records were left out`));
    }
  }));

test("a second grid in the text box replaces the first, unless room was made for it", () =>
  site.visitTwice(async (page) => {
    await page.getByLabel("Paste a grid").click();
    await paste(page, "1 2\n2 1\n");
    await paste(page, "[[1]]");
    await expectVerdict(page, /^VALID Latin square Every/);
    await paste(page, "1 1\n2 2");
    await expectVerdict(page, /^INVALID Latin square Row 1/);
    await page.keyboard.type("\n\n");
    await paste(page, "1 2\n2 1");
    await expectVerdict(page, /2 grids: 1 valid, 1 invalid/);
  }));

test("labels and names are shown whole, and as text", () =>
  site.visitTwice(
    async (page) => {
      const [high, low] = ["Fertiliser_with_nitrogen_high", "<img src=x> nitrogen low"];
      await paste(page, `,Monday,Tuesday\nNorth field,${high},${low}\nSouth field,${high},${low}`);
      await expectVerdict(page, /^INVALID Latin square Column "Monday"/);
      assert.equal(await cell(page, "South field", "Tuesday").inputValue(), low);
      const isClipped = (spans) =>
        spans.some((span) => span.scrollWidth > span.parentElement.clientWidth);
      assert.equal(await page.locator(".cell span").evaluateAll(isClipped), false);
      assert.equal(await page.locator("main img").count(), 0);
    },
    { viewport: { width: 360, height: 640 } },
  ));

test("on a phone, the place to paste is on the first screen and the verdict is always in view", () =>
  site.visit(
    async (page) => {
      const isInView = async (locator) => {
        const { y, height } = await locator.boundingBox();
        return y >= 0 && y + height <= 640;
      };
      for (const first of [page.getByLabel("Paste a grid"), cell(page, 1, 1)]) {
        assert(await isInView(first));
      }
      await paste(page, lines(SOLVED));
      await unfold(page, "Designs");
      await page.getByLabel(/^Symmetric/).check();
      await expectVerdict(page, /^INVALID/);
      assert((await page.evaluate(() => scrollY)) > 400);
      assert(await isInView(page.locator("#verdict")));
      assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 360);
    },
    { viewport: { width: 360, height: 640 } },
  ));
