// The judge for a set of options. Rust checks the options, so it alone knows their names.

import { enumerable, expectOptions } from "./arguments.js";
import { Judge, type Question } from "./generated/gridcheck_wasm.js";
import { start } from "./wasm.js";

const MOST_KEPT = 32;

const judges = new Map<string, Judge>();

/** `handled` names the options that the calling function reads itself. */
export function judgeFor(
  options: { regions?: unknown; clues?: unknown },
  handled: readonly string[],
  question: Extract<Question, string> = "check",
): Judge {
  expectOptions(options);
  const rules = rulesAsJson(enumerable(options), handled);
  const [maps, clues] = [options.regions != null, options.clues != null];
  // Most calls have the same few options, and a key that is not joined is quicker to look up.
  const isUsual = question === "check" && !maps && !clues;
  const key = isUsual ? rules : `${question} ${maps} ${clues} ${rules}`;
  let judge = judges.get(key);
  if (!judge) {
    start();
    judge = new Judge(rules, JSON.stringify(question), JSON.stringify({ maps, clues }));
    if (judges.size === MOST_KEPT) judges.clear();
    judges.set(key, judge);
  }
  return judge;
}

function rulesAsJson(options: object, handled: readonly string[]): string {
  let rules: Record<string, unknown> | undefined;
  for (const name in options) {
    const value: unknown = options[name as keyof object];
    if (value == null || name === "regions" || name === "clues" || handled.includes(name)) continue;
    rules ??= {};
    rules[name] = Array.isArray(value) ? value.map(forJson) : forJson(value);
  }
  return rules ? JSON.stringify(rules) : "{}";
}

/** JSON would drop a function, turn NaN into null and refuse a bigint, so those go as text. */
function forJson(value: unknown): unknown {
  const isKept = typeof value === "boolean" || typeof value === "object" || Number.isFinite(value);
  return isKept ? value : String(value);
}
