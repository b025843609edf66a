// Chromium drives the built page through each thing that a person can do.

import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { delimiter } from "node:path";
import { after, test } from "node:test";
import { gzipSync } from "node:zlib";
import {
  COMMAND_FOLDER,
  cell,
  drop,
  expectVerdict,
  paste,
  places,
  press,
  startSite,
} from "./site.js";

const GOOD = "4213134221343421";
const BAD = "4213134221343412";
const MARKED = "[aria-invalid=true]";
/** Made by the first release of the page. It must open in every later one. */
const VERSION_1_LINK =
  "#v1.H4sIAAAAAAACA5WOMQrDMAxFr1I0O0PJ5qtYHWTjBIOqGNtpS4LvXjWFDN26fPTfh4d2aPHVwMKOkNdt44hgUZy7GlmZj7gZlIsbf8FZv-wDEUjqM5bTMf4j6ChgYGKaK9gdSpzTInWYEkd9cNAtU2mJWJuWuvCD_LFBN3CnrBeRRyGvEUJQX38DqOc_1OEAAAA";

const site = await startSite();
after(site.stop);
const scenario = (name, steps, options) => test(name, () => site.visit(steps, options));
const clipboard = async (page) => {
  await page.getByText("Copied", { exact: true }).waitFor();
  return page.evaluate(() => navigator.clipboard.readText());
};

scenario("each example has its verdict", async (page) => {
  await expectVerdict(page, /^INVALID/);
  for (const [name, verdict] of [
    ["A puzzle", /^VALID.*exactly one solution/],
    ["A chat reply", /^INVALID/],
    ["A Latin square", /^VALID/],
    ["A Sudoku with a slip", /^INVALID/],
    ["A jigsaw", /^VALID/],
    ["A study's plan", /^VALID/],
  ]) {
    await press(page, name);
    await expectVerdict(page, verdict);
  }
});

scenario("spreadsheet cells, programs and replies can be pasted anywhere", async (page) => {
  await cell(page, 1, 1).click();
  await paste(page, "4\t2\t1\t3\r\n1\t3\t4\t2\r\n2\t1\t3\t4\r\n3\t4\t2\t1\r\n");
  await expectVerdict(page, /^VALID/);
  assert.match(await page.textContent("#notes"), /split by tabs/);
  await page.click("h1");
  const rows = "[[4,2,1,3],[1,3,4,2],[2,1,3,4],[3,4,1,2]]";
  await paste(
    page,
    `import solver\n\ndef main():\n    grid = ${rows}\n    print(solver.check(grid))\n`,
  );
  await expectVerdict(page, /^INVALID/);
  assert.deepEqual(await places(page, MARKED), ["13", "24", "43", "44"]);
  await page.fill(
    "#text",
    `I first tried ${BAD}, but that fails.\nSo the answer is ${GOOD}. Enjoy!`,
  );
  await expectVerdict(page, /^VALID.*last grid/);
  assert.match(await page.textContent("#notes"), /1 earlier grid/);
  await page.fill("#text", `${BAD}\n${GOOD}\n`);
  await expectVerdict(page, /^INVALID 2 grids: 1 valid/);
});

scenario("the keyboard alone edits a grid, and the verdict follows each key", async (page) => {
  await expectVerdict(page, /^INVALID/);
  const tabTo = async (locator) => {
    for (
      let stops = 0;
      !(await locator.evaluate((own) => own === document.activeElement));
      stops++
    ) {
      assert(stops < 30);
      await page.keyboard.press("Tab");
    }
  };
  await tabTo(page.locator("#problems button").first());
  await page.keyboard.press("ArrowDown");
  await page.keyboard.press("Enter");
  assert.deepEqual(await places(page, ".chosen input"), ["35", "65"]);
  await tabTo(page.locator("#new"));
  await page.keyboard.press("Enter");
  await expectVerdict(page, /^VALID.*81 blanks/);
  for (const key of ["5", "ArrowRight", "ArrowDown", "7", "5"]) await page.keyboard.press(key);
  await expectVerdict(page, /^INVALID Box 1 repeats 5/);
  assert.deepEqual(await places(page, MARKED), ["11", "22"]);
  assert.match(await page.inputValue("#text"), /^5 \. .*\n\. 5 \./);
  await page.keyboard.press("Backspace");
  await expectVerdict(page, /^VALID.*80 blanks/);
  await press(page, "Undo all edits");
  await expectVerdict(page, /^INVALID/);
});

scenario(
  "a phone shows the whole grid, and a tap edits it",
  async (page) => {
    await expectVerdict(page, /^INVALID/);
    const overflows = () =>
      page.evaluate(() =>
        [document.documentElement, document.getElementById("board")].map(
          (own) => own.scrollWidth > own.clientWidth,
        ),
      );
    assert.deepEqual(await overflows(), [false, false]);
    for (const [column, digit] of [
      [4, "6"],
      [5, "8"],
    ]) {
      await cell(page, 6, column).tap();
      await page.keyboard.insertText(digit);
    }
    await expectVerdict(page, /^VALID/);
    await page.selectOption("#size", "16×16 Sudoku");
    await page.tap("#new");
    await expectVerdict(page, /256 blanks/);
    await page.keyboard.type("16");
    await expectVerdict(page, /^VALID.*255 blanks/);
    assert.equal(await cell(page, 1, 1).inputValue(), "16");
    assert.equal((await overflows())[0], false);
  },
  { viewport: { width: 360, height: 740 }, hasTouch: true, isMobile: true, colorScheme: "dark" },
);

scenario("rules are chosen in plain words, and their areas are drawn", async (page) => {
  await page.fill("#text", GOOD);
  await expectVerdict(page, /^VALID/);
  assert.deepEqual(await places(page, "tr:first-child .edge-left input"), ["11", "13"]);
  await page.getByText("Variants").click();
  await page.getByLabel("Windows").check();
  await expectVerdict(page, /^INVALID Window 1 repeats 3/);
  assert.deepEqual(await places(page, ".shaded input"), ["22", "23", "32", "33"]);
  await page.getByLabel("Jigsaw Sudoku").check();
  await page.getByLabel("Regions: a letter").fill("aaab\nabbb\ncccd\ncddd");
  await expectVerdict(page, /^INVALID/);
  assert.deepEqual(await places(page, "tr:first-child .edge-left input"), ["11", "14"]);
  await page.getByLabel("Regions: a letter").fill("aaab\naabb\ncccd\ncddd");
  await expectVerdict(page, /^ERROR.*region "a" of the map has 5 cells/);
  await page.getByLabel(/^Latin square/).check();
  await page.getByText("Designs").click();
  await page.getByLabel("Symmetric").check();
  await expectVerdict(page, /^INVALID/);
  await page.getByLabel("Allow blanks").check();
  await expectVerdict(page, /^ERROR “Symmetric” cannot go with “Allow blanks”/);
  assert.equal(await cell(page, 1, 1).inputValue(), "4");
});

scenario("a hint is a button that applies it", async (page) => {
  await page.fill("#text", "A B C\nB C A\nC A B\n");
  for (const name of ["Latin square", "Symbols: any"]) {
    await page.locator("#hints").getByRole("button", { name }).click();
  }
  await expectVerdict(page, /^VALID/);
  await cell(page, 3, 3).press("Delete");
  await page.locator("#hints").getByRole("button", { name: "Allow blanks" }).click();
  await expectVerdict(page, /^VALID.*1 blank/);
  await page.getByLabel("Allow blanks").uncheck();
  await page.fill(
    "#text",
    `r,c,t\n${[..."012345678"].map((k) => `${Math.floor(k / 3)},${k % 3},${"ABCBCACAB"[k]}`).join("\n")}`,
  );
  await page.locator("#hints").getByRole("button", { name: "One plot a line" }).click();
  await page.keyboard.type("r,c,t");
  await expectVerdict(page, /^VALID/);
});

scenario("locked givens stay, and a wrong entry is found", async (page) => {
  await press(page, "A puzzle");
  await expectVerdict(page, /exactly one solution/);
  await page.getByLabel("Has exactly one solution").uncheck();
  await press(page, "Lock the givens");
  await page.getByRole("button", { name: "Unlock the givens" }).waitFor();
  assert.equal(await cell(page, 1, 1).isEditable(), false);
  await cell(page, 1, 3).press("6");
  await expectVerdict(page, /^VALID No repeats so far, with 56 blanks/);
  await page.getByLabel("Can still be completed").check();
  await expectVerdict(page, /^INVALID Row 1, column 3 holds 6/);
  await cell(page, 1, 3).press("1");
  await page.getByLabel("Has exactly one solution").check();
  await expectVerdict(page, /^VALID.*exactly one solution.*can still be completed/);
  await press(page, "Unlock the givens");
  await cell(page, 1, 1).and(page.locator(":read-write")).press("Delete");
  await expectVerdict(page, /^INVALID The puzzle has several solutions/);
});

scenario("a dropped file gives counts, and each failure opens as a grid", async (page) => {
  const records = Array.from(
    { length: 30_000 },
    (_, id) => `${id},${{ 7: BAD, 900: "TLE", 29999: `1${GOOD.slice(1)}` }[id] ?? GOOD}\n`,
  );
  await drop(page, "answers.csv.gz", gzipSync(`id,answer\n${records.join("")}`));
  await expectVerdict(page, /^ERROR 30,000 grids: 29,997 valid, 2 invalid, 1 unreadable/);
  await press(page, "Grid 901, line 902");
  assert.match(await page.textContent("#caption"), /TLE/);
  await press(page, "Grid 30,000");
  await cell(page, 1, 1).press("4");
  await expectVerdict(page, /^VALID Every rule holds/);
  await press(page, "Back to all 30,000 grids");
  await expectVerdict(page, /30,000 grids/);
  for (const [name, start] of [
    ["my data.parquet", "PAR1\0\0\0\0"],
    ["plan.xlsx", "PK\x03\x04xl/workbook.xml"],
  ]) {
    await drop(page, name, start);
    await expectVerdict(page, new RegExp(`^ERROR.*${name.split(".")[1]}.*gridcheck command`, "i"));
    assert.match(await page.inputValue("#shared"), new RegExp(`^gridcheck --sudoku '?${name}'?$`));
  }
});

scenario("a link and the command both give the same verdict", async (page) => {
  await press(page, "A jigsaw");
  await expectVerdict(page, /^VALID/);
  await cell(page, 1, 1).press("'");
  await expectVerdict(page, /^INVALID/);
  const problem = (await page.locator("#problems li").first().textContent()).toLowerCase();
  await press(page, "Copy command");
  const env = { PATH: COMMAND_FOLDER + delimiter + process.env.PATH };
  const ran = spawnSync("sh", ["-c", await clipboard(page)], { env, encoding: "utf8" });
  assert(
    ran.status === 1 && ran.stdout.includes(problem) && ran.stderr.includes("regions"),
    ran.stderr,
  );
  await cell(page, 1, 1).press("2");
  await press(page, "Copy link");
  const link = await clipboard(page);
  const reopened = async (other) => {
    await expectVerdict(other, /^INVALID/);
    assert.equal(await other.textContent("#problems"), await page.textContent("#problems"));
    assert(await other.getByLabel("Jigsaw Sudoku").isChecked());
  };
  await site.visit(reopened, { fragment: new URL(link).hash });
});

scenario(
  "a link of version 1 opens",
  async (page) => {
    await expectVerdict(page, /^INVALID/);
    assert.match(await page.textContent("#problems"), /not in the puzzle's solution.*Region "a"/);
    assert.deepEqual(await places(page, "input:read-only"), ["11", "21"]);
  },
  { fragment: VERSION_1_LINK },
);

scenario(
  "a damaged link and bad input name their cause, and what was typed is kept",
  async (page) => {
    const typed = '<img src=x onerror="alert(1)"> hello';
    await page.fill("#text", typed);
    await expectVerdict(page, /^ERROR.*<img src=x/);
    const packed = (value) => `#v1.${gzipSync(JSON.stringify(value)).toString("base64url")}`;
    for (const [fragment, cause] of [
      [VERSION_1_LINK.slice(0, -9), /cut short/],
      ["#v2.abc", /version 2/],
      ["#hello", /does not start with a version/],
      [packed(null), /no grid/],
      [packed({ text: GOOD, map: "", flags: { "givens-file": "x" } }), /givens-file/],
      [packed(" ".repeat(9 << 20)), /more than 8 MiB/],
    ]) {
      await page.goto(site.url + fragment);
      await page.getByRole("alert").filter({ hasText: cause }).waitFor();
      assert.equal(await page.inputValue("#text"), typed);
    }
    await page.fill("#text", JSON.stringify(Array(4).fill(["<b>", 2, 3, 4])));
    await expectVerdict(page, /^INVALID/);
    assert.match(await page.textContent("#problems"), /<b>/);
    assert.equal(await page.locator("main img, #problems b").count(), 0);
  },
);

scenario(
  "long work can be cancelled, and a large order is judged without being drawn",
  async (page) => {
    const square = (order, at) =>
      Array.from({ length: order }, (_, row) =>
        Array.from({ length: order }, (_, column) => at(row, column)).join(" "),
      ).join("\n");
    await page.fill(
      "#text",
      square(100, (row, column) => ((row + (column === 99 && row === 5 ? 0 : column)) % 100) + 1),
    );
    await page.getByLabel(/^Latin square/).check();
    await expectVerdict(page, /^INVALID 2 problems/);
    assert.match(await page.textContent("#caption"), /100 rows of 100 cells.*too many to draw/);
    assert.match(await page.textContent("#problems"), /Row 6 repeats 6 in columns 1 and 100/);

    // No square of an even order is pandiagonal, which a search takes very long to find out.
    await page.fill(
      "#text",
      square(22, () => "."),
    );
    for (const group of ["Variants", "Symbols and sizes"]) await page.getByText(group).click();
    await page.getByLabel("Steps of a search").fill("9000000000000");
    await page.getByLabel("All diagonals").check();
    await page.getByLabel("Can still be completed").check();
    await page.getByRole("progressbar").waitFor();
    await press(page, "Cancel");
    await expectVerdict(page, /^Cancelled/);
    // The verdict on an earlier text must not come back for this one.
    await page.fill("#text", "1");
    await page.getByLabel("Order", { exact: true }).fill("1");
    await expectVerdict(page, /^VALID/);
    await page.fill(
      "#text",
      square(22, () => "."),
    );
    await cell(page, 1, 1).press("Delete");
    await press(page, "Undo all edits");
    await press(page, "Cancel");
    assert.equal(await page.locator("#board input").count(), 0);
    await press(page, "A Latin square");
    await expectVerdict(page, /^VALID/);
  },
);
