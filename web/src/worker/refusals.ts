// Findings for input that never reaches the checker.

import type { Findings, Message } from "gridcheck/unstable";
import { NUMBER_KEYS } from "../model/request";
import type { Settings } from "../model/settings";

export function refused(refusal: Message): Findings {
  const totals = { grids: 0, valid: 0, invalid: 0, unreadable: 0, failedSources: 0 };
  const report = { totals, rules: "", hints: [], groups: null };
  return { refusal, question: null, failures: [], notes: [], report, grids: [], hasBlanks: false };
}

/** JSON would turn a number that cannot be read into null, and so drop its rule. */
export function refuseNumbers(settings: Settings): Findings | null {
  const pattern = (key: string) => (key === "order" ? /^([1-9]\d{0,8})?$/ : /^\d{0,15}$/);
  const setting = NUMBER_KEYS.find((key) => !pattern(key).test(settings[key]?.trim() ?? ""));
  if (!setting) return null;
  return refused([
    { name: { setting, value: null } },
    { text: " takes a whole number, such as 4" },
  ]);
}
