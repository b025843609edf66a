// Links and commands give the page's verdict, and copying changes nothing.

import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { delimiter, join } from "node:path";
import { after, test } from "node:test";
import { gzipSync } from "node:zlib";
import { fieldBook, lines, PUZZLE, SOLVED } from "./samples.js";
import {
  board,
  COMMAND_FOLDER,
  cell,
  copied,
  drop,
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

const folder = mkdtempSync(join(tmpdir(), "gridcheck-"));
after(() => rmSync(folder, { recursive: true }));

/** Types the line at the prompt of an interactive bash on a terminal, and returns its exit code. */
function runAtPrompt(line) {
  const env = { PATH: COMMAND_FOLDER + delimiter + process.env.PATH, HOME: folder, TERM: "xterm" };
  const { stdout } = spawnSync("script", ["-qec", "bash --norc -i", "/dev/null"], {
    input: `${line}\necho "status:$?"\nexit\n`,
    cwd: folder,
    encoding: "utf8",
    timeout: 10_000,
    env,
  });
  return Number(/status:(\d+)/.exec(stdout)?.[1]);
}

async function dropSaved(page, name, text) {
  writeFileSync(join(folder, name), text);
  await drop(page, name, text);
}

const ODD = ["$(exit 3)!!", "it's 100%\\n", "é`é`"];

/** Each leaves something on the page, and gives the exit code that the command should have. */
const CASES = {
  async "tabs and carriage returns"(page) {
    await paste(page, lines(PUZZLE, "\t").replaceAll(".", "").replaceAll("\n", "\r\n"));
    return 0;
  },
  async "labels that a shell would obey"(page) {
    const row = (_, first) => [0, 1, 2].map((at) => ODD[(first + at) % 3]).join("\t");
    await paste(page, ODD.map(row).join("\n"));
    return 0;
  },
  async "a plot entered twice"(page) {
    await dropSaved(page, "-my book.csv", `${fieldBook("plot,row,col,trt,yield")}110,1,1,A,3\n`);
    await expectVerdict(page, /^INVALID/);
    assert.equal(await cell(page, 1, 1).isEditable(), false);
    return 1;
  },
  async "squares that are not orthogonal"(page) {
    await dropSaved(page, "two.txt", `${lines("123 231 312")}\n${lines("231 312 123")}`);
    await press(page, "Orthogonal in sets of: 2");
    return 1;
  },
  async "a wrong entry beside locked givens"(page) {
    await paste(page, lines(PUZZLE));
    await press(page, "Lock the givens");
    await cell(page, 1, 3).click();
    await page.keyboard.type("6");
    return 1;
  },
  async "an edited table of a group, whose labels count"(page) {
    await paste(page, ",2,1,3\n2,3,2,1\n1,2,1,3\n3,1,3,3");
    await cell(page, 3, 3).click();
    await page.keyboard.type("2");
    await unfold(page, "Designs");
    await page.getByLabel("A group's table").check();
    return 0;
  },
  async "a reply that changes a given of the puzzle above it"(page) {
    const [puzzle, answer] = ["2.. ... ...", "123 231 312"].map((grid) => lines(grid));
    await paste(page, `Please solve this:\n${puzzle}\nHere you are:\n${answer}`);
    return 1;
  },
  async "a log whose clues are left out"(page) {
    const record = { prompt: `Solve:\n${lines("1.. ... ...")}`, reply: lines("123 231 312") };
    const clues = { cages: "cage 9 r1c1 r1c2", signs: "less r1c2 r1c1" };
    await paste(page, JSON.stringify({ ...record, ...clues }));
    await press(page, "Leave the clues out");
    return 0;
  },
  async "a repeat"(page) {
    await paste(page, `${lines("12 21")}\n${lines("21 12")}`);
    await unfold(page, "Repeats");
    await page.getByLabel(/^No repeats/).check();
    return 1;
  },
  async "regions and clues"(page) {
    await tryExample(page, "A jigsaw");
    await unfold(page, "Clues");
    await page.getByLabel("Clues", { exact: true }).fill("# mine!\nsum 4 r1c1 r1c2");
    return 1;
  },
};

test("the link and the command agree with the page", (t) =>
  site.visit(async (other) => {
    for (const [name, prepare] of Object.entries(CASES)) {
      await t.test(name, () =>
        site.visitTwice(async (page) => {
          const status = await prepare(page);
          const shown = async (own) => [await verdict(own), await board(own), await marked(own)];
          const before = await shown(page);
          assert.match(before[0], status === 0 ? /^(VALID|No mistakes)/ : /^INVALID/);
          assert.equal(runAtPrompt(await copied(page, "Copy command")), status);
          await open(other, await copied(page, "Copy link"));
          assert.deepEqual(await shown(page), before);
          assert.deepEqual(await shown(other), before);
        }),
      );
    }
  }));

/** Follows a link in a page that is open, and waits until that has been saved as its work. */
async function open(page, link) {
  await page.evaluate(() => sessionStorage.clear());
  await page.goto(link);
  await page.waitForFunction(() => sessionStorage.length > 0);
}

const packed = (version, value) =>
  `${site.url}#v${version}.${gzipSync(JSON.stringify(value)).toString("base64url")}`;
const version1 = (text, flags, map = "") => packed(1, { text, flags, map });

const LINKS = [
  [
    `${site.url}#v1.H4sIAAAAAAACA5WOMQrDMAxFr1I0O0PJ5qtYHWTjBIOqGNtpS4LvXjWFDN26fPTfh4d2aPHVwMKOkNdt44hgUZy7GlmZj7gZlIsbf8FZv-wDEUjqM5bTMf4j6ChgYGKaK9gdSpzTInWYEkd9cNAtU2mJWJuWuvCD_LFBN3CnrBeRRyGvEUJQX38DqOc_1OEAAAA`,
    /^INVALID/,
  ],
  [version1(lines("12 2."), {}), /^INVALID Latin square Row 2, column 2 is blank/],
  [version1(lines(SOLVED), {}), /^VALID Latin square/],
  [version1(lines("10 x1"), { partial: "", blank: "x", symbols: "1.." }), /2 blanks/],
  [version1(lines("123 231 312"), { "regions-file": "-" }, "aab\nabb\nccc"), /^INVALID Jigsaw/],
  [
    version1(`So:\n${lines("1234 2341 3412 4123")}`, { sudoku: "", extract: "" }),
    /^INVALID Sudoku Box/,
  ],
  [
    version1(lines("ABC BCA"), { rectangle: "", symbols: "any", require: "balanced" }),
    /^INVALID Latin rectangle/,
  ],
  [version1("A1 B2\nB2 A1", { graeco: "" }), /^INVALID Graeco-Latin square The pair/],
  [version1(lines(PUZZLE), { sudoku: "", minimal: "", "max-steps": "1" }), /^ERROR Undecided/],
  [version1("x\n9,1,2\n8,2,1", { skip: "1", "row-labels": "yes", header: "no" }), /^VALID/],
  [version1(fieldBook("p,r,c,t,y"), { long: "r,c,t", symbols: "any" }), /^VALID/],
  [
    packed(2, {
      source: {
        type: "board",
        cells: [
          ["1", "2"],
          ["2", ""],
        ],
        puzzle: null,
        labels: [[], []],
      },
      settings: { kind: "latin", partial: true, clues: "less r1c2 r1c1" },
    }),
    /^INVALID Latin square with clues/,
  ],
];

test("links of every version open whole", () =>
  site.visitTwice(async (page) => {
    for (const [link, expected] of LINKS) {
      await open(page, link);
      assert.match(await verdict(page), expected);
    }
  }));

test("a link that cannot be opened whole is refused, and costs no work", () =>
  site.visitTwice(async (page) => {
    await paste(page, lines("12 21"));
    const refused = [
      [LINKS[0][0].slice(0, -6), /cut short/],
      [packed(4, {}), /version 4/],
      [version1("1", { "anti-queen": "" }), /a rule that this page lacks/],
      [packed(2, { source: { type: "text", text: "1" }, settings: { tall: true } }), /lacks/],
    ];
    for (const [link, why] of refused) {
      await open(page, link);
      assert.match(await page.textContent("#alert"), why);
      await expectVerdict(page, /^No grid/);
      await press(page, "Undo");
      await expectVerdict(page, /^VALID/);
    }
  }));
