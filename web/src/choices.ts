// Every flag that the page offers, in plain words.

import { type Flags, without } from "./work";

/** A checkbox. One with a `rule` is a name in the list of `--require`. */
export interface Switch {
  flag: string;
  rule?: string;
  label: string;
  help?: string;
}

/** A line of text, or one of a few `values`. Empty leaves the flag out. */
export interface Entry {
  flag: string;
  label: string;
  placeholder: string;
  values?: string[];
}

export type Choice = Switch | Entry;

/** At most one of these is set. With none, the grid is a Latin square. */
export const KINDS: (Switch & { value: string })[] = [
  {
    flag: "latin",
    value: "",
    label: "Latin square",
    help: "Each symbol once in every row and column",
  },
  { flag: "sudoku", value: "", label: "Sudoku", help: "And in every box" },
  { flag: "regions-file", value: "-", label: "Jigsaw Sudoku", help: "And in every region" },
  {
    flag: "rectangle",
    value: "",
    label: "Rectangle",
    help: "Any number of rows, with even columns",
  },
  {
    flag: "graeco",
    value: "",
    label: "Graeco-Latin square",
    help: "Cells such as A1, each pair once",
  },
];

const rule = (name: string, label: string, help: string): Switch => ({
  flag: "require",
  rule: name,
  label,
  help,
});

export const GROUPS: { title: string; choices: Choice[] }[] = [
  {
    title: "Puzzle",
    choices: [
      { flag: "partial", label: "Allow blanks" },
      { flag: "unique", label: "Has exactly one solution" },
      {
        flag: "solvable",
        label: "Can still be completed",
        help: "With locked givens, finds wrong entries",
      },
      { flag: "minimal", label: "Needs every given" },
    ],
  },
  {
    title: "Variants",
    choices: [
      { flag: "diagonals", label: "Diagonals", help: "No repeat on either main diagonal" },
      rule("windows", "Windows", "Windoku: no repeat in a shaded square"),
      rule("disjoint", "Disjoint groups", "No repeat at one place of the boxes"),
      rule("pandiagonal", "All diagonals", "No repeat on any, wrapping round"),
      rule("anti-knight", "Anti-knight", "No repeat a knight's move apart"),
      rule("anti-king", "Anti-king", "No repeat in cells that touch"),
    ],
  },
  {
    title: "Designs",
    choices: [
      rule("balanced", "Balanced", "Each symbol follows each other equally often"),
      rule("reduced", "Reduced", "The first row and column are in order"),
      rule("idempotent", "Idempotent", "The main diagonal is in order"),
      rule("symmetric", "Symmetric", "The same when rows become columns"),
      rule("group", "A group's table", "The product is associative"),
      { flag: "orthogonal", label: "Orthogonal in sets of", placeholder: "such as 2" },
    ],
  },
  {
    title: "Symbols and sizes",
    choices: [
      { flag: "symbols", label: "Symbols", placeholder: "1..  or  any  or  A,B,C" },
      { flag: "blank", label: "Other blanks", placeholder: "such as  x  -1" },
      { flag: "box", label: "Box shape", placeholder: "such as 3x2" },
      { flag: "order", label: "Order", placeholder: "any" },
      { flag: "max-steps", label: "Steps of a search", placeholder: "100000000" },
    ],
  },
];

/** These describe one text, and no longer hold once it is replaced. */
export const READING: Choice[] = [
  { flag: "extract", label: "Take the last grid inside other text" },
  {
    flag: "format",
    label: "Format",
    placeholder: "detected",
    values: ["rows", "lines", "json", "npy"],
  },
  { flag: "header", label: "Header", placeholder: "detected", values: ["yes", "no"] },
  { flag: "row-labels", label: "Row labels", placeholder: "detected", values: ["yes", "no"] },
  { flag: "delimiter", label: "Delimiter", placeholder: "detected" },
  { flag: "skip", label: "Lines to skip", placeholder: "0" },
  { flag: "field", label: "Field of the grid", placeholder: "detected" },
  { flag: "givens", label: "Field of its puzzle", placeholder: "detected" },
  { flag: "regions", label: "Field of its regions", placeholder: "none" },
  { flag: "long", label: "One plot a line", placeholder: "row,col,trt" },
];

const ALL: Choice[] = [...KINDS, ...GROUPS.flatMap((group) => group.choices), ...READING];
const flagsOf = (choices: Choice[]): string[] => choices.map((choice) => choice.flag);
const required = (flags: Flags): string[] => flags.require?.split(",") ?? [];
/** These bring boxes with them. */
const BOX_RULES = ["windows", "disjoint"];

export function isEntry(choice: Choice): choice is Entry {
  return "placeholder" in choice;
}

/** Whether some control could have set this flag to this value. */
export function isOffered(flag: string, value: string): boolean {
  if (flag === "require") {
    return value
      .split(",")
      .every((name) => ALL.some((choice) => "rule" in choice && choice.rule === name));
  }
  const choice = ALL.find((each) => each.flag === flag && flag !== "latin");
  if (choice && isEntry(choice)) return choice.values?.includes(value) ?? value !== "";
  return choice !== undefined && value === (KINDS.find((kind) => kind.flag === flag)?.value ?? "");
}

export function withoutReading(flags: Flags): Flags {
  return without(flags, flagsOf(READING));
}

export function isOn(flags: Flags, choice: Switch): boolean {
  if (choice.flag === "latin") return !flagsOf(KINDS).some((flag) => flag in flags);
  return choice.rule ? required(flags).includes(choice.rule) : choice.flag in flags;
}

export function withKind(flags: Flags, flag: string): Flags {
  const kind = KINDS.find((each) => each.flag === flag && flag !== "latin");
  const chosen = { ...without(flags, flagsOf(KINDS)), ...(kind && { [flag]: kind.value }) };
  if (flag === "sudoku") return chosen;
  return withRules(
    without(chosen, ["box"]),
    required(flags).filter((name) => !BOX_RULES.includes(name)),
  );
}

export function withSwitch(flags: Flags, choice: Switch, on: boolean): Flags {
  if (!choice.rule) return on ? withFlag(flags, choice.flag, "") : without(flags, [choice.flag]);
  const others = required(flags).filter((name) => name !== choice.rule);
  const boxed = on && BOX_RULES.includes(choice.rule) ? withKind(flags, "sudoku") : flags;
  return withRules(boxed, on ? [...others, choice.rule] : others);
}

/** Sets any flag, and keeps the kind of grid in step with it. */
export function withFlag(flags: Flags, flag: string, value: string): Flags {
  if (flagsOf(KINDS).includes(flag)) return withKind(flags, flag);
  return { ...(flag === "box" ? withKind(flags, "sudoku") : flags), [flag]: value };
}

function withRules(flags: Flags, names: string[]): Flags {
  return names.length > 0 ? { ...flags, require: names.join(",") } : without(flags, ["require"]);
}

/** What the control for a flag is called. */
export function labelOf(flag: string, rule?: string): string | undefined {
  return ALL.find((each) => each.flag === flag && (!("rule" in each) || each.rule === rule))?.label;
}

/** A message about flags, with the names of their controls in their place. */
export function inPlainWords(message: string): string {
  return message.replace(/'?--(require [a-z-]+|[a-z-]+)( <[^>]*>')?/g, (flag, words: string) => {
    const [name = "", rule] = words.split(" ");
    const label = labelOf(name === "regions" ? "regions-file" : name, rule);
    return label ? `“${label}”` : flag;
  });
}
