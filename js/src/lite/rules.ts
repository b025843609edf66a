// Checks the options of one call.

import { enumerable, expectOptions } from "../arguments.js";
import * as wasm from "../generated/gridcheck_lite.js";
import source from "../generated/gridcheck_lite_source.js";
import { catching, needsMainModule, orThrow } from "./errors.js";
import { MAX_ORDER, Symbols } from "./symbols.js";
import type { PuzzleBatchOptions } from "./types.js";

export interface Rules {
  native: wasm.Rules;
  symbols: Symbols;
  /** The option `order`. */
  askedOrder: number | undefined;
  /** The only order that can be valid: the one that is asked for, or else that of `box`. */
  order: number | undefined;
  isSearch: boolean;
  maxSteps: number;
}

type Test = (value: unknown) => boolean;

const isSwitch: Test = (value) => typeof value === "boolean";
const isWhole =
  (least: number, most: number): Test =>
  (value) =>
    Number.isInteger(value) && least <= Number(value) && Number(value) <= most;
const areScalars: Test = (value) =>
  [value].flat().every((item) => ["number", "bigint", "string"].includes(typeof item));

/** The test of each option's value, and what it asks for. */
const OPTIONS = new Map<string, [Test, string]>([
  ["sudoku", [isSwitch, "true or false"]],
  ["diagonals", [isSwitch, "true or false"]],
  ["partial", [isSwitch, "true or false"]],
  ["box", [areScalars, "rows and columns, such as [2, 3]"]],
  ["require", [areScalars, "the name of a rule, or an array of names"]],
  ["blank", [areScalars, "a number, a string or an array of them"]],
  ["order", [isWhole(1, 2 ** 32 - 1), "a whole number from 1"]],
  ["maxSteps", [isWhole(0, 2 ** 63), "a whole number"]],
  ["symbols", [isWhole(-(2 ** 52), 2 ** 52), "the number that they start from"]],
]);

let isStarted = false;

/** With no required order, any is allowed. */
export function allows(required: number | undefined, order: number): boolean {
  return required === undefined || required === order;
}

/** `handled` names the options that the calling function reads itself, beside `regions`. */
export function withRules<T>(
  options: PuzzleBatchOptions,
  handled: readonly string[],
  question: "check" | "search",
  work: (rules: Rules) => T,
): T {
  expectKnown(options, handled);
  if (!isStarted) wasm.initSync({ module: source() });
  isStarted = true;
  const rules = readRules(options, question === "search");
  try {
    expectSound(rules, options.regions != null);
    return work(rules);
  } finally {
    rules.native.free();
  }
}

function expectKnown(options: object, handled: readonly string[]): void {
  expectOptions(options);
  for (const name in enumerable(options)) {
    const value: unknown = options[name as keyof object];
    if (value == null || name === "regions" || handled.includes(name)) continue;
    const [test, wanted] = OPTIONS.get(name) ?? [];
    if (!test) throw needsMainModule(`has no option ${JSON.stringify(name)} for this function`);
    if (!test(value)) throw needsMainModule(`takes for ${name} ${wanted}`);
  }
}

function readRules(options: PuzzleBatchOptions, isSearch: boolean): Rules {
  const [box, require, blank] = [options.box, options.require, options.blank].map((value) =>
    [value ?? []].flat().map((item) => String(item).trim()),
  );
  const make = () =>
    new wasm.Rules(
      options.sudoku ?? false,
      options.diagonals ?? false,
      options.partial ?? false,
      isSearch,
      options.box == null ? undefined : box?.join("x"),
      require?.length ? require.join() : undefined,
    );
  const native = orThrow(catching(make), TypeError);
  const askedOrder = options.order ?? undefined;
  return {
    native,
    symbols: new Symbols(options.symbols ?? undefined, blank ?? []),
    askedOrder,
    order: askedOrder ?? native.order,
    isSearch,
    maxSteps: options.maxSteps ?? wasm.defaultMaxSteps(),
  };
}

/** Throws if the options contradict each other, whatever the grids are. */
function expectSound({ native, order }: Rules, hasRegions: boolean): void {
  if (order !== undefined && order > MAX_ORDER) {
    throw new RangeError(`order ${order} is past the limit of ${MAX_ORDER}`);
  }
  const conflict = native.conflict(order, hasRegions);
  if (conflict !== undefined) throw new RangeError(conflict);
}
