// A setting that a message names, as one of the page's controls.

import type { Choice, Message, Setting } from "gridcheck/unstable";
import type { Key, Settings } from "../model/settings";
import { controlFor, idOf, KINDS } from "./controls";

export interface Pointer {
  label: string;
  /** The id of the control. */
  target: string;
  /** What a click can set at once. There is nothing if the person has to choose a value. */
  change?: Settings;
}

const OTHER_KEYS: Partial<Record<Setting, Key>> = {
  clues: "cluesField",
  cluesFile: "clues",
  givensFile: "givens",
  byFile: "by",
};

const PLAIN_LABELS: Record<string, string> = {
  "symbols 0..": "0 is a symbol",
  "blank 0": "0 is a blank",
  "symbols any": "Any labels",
  "cluesField ": "Leave the clues out",
  "regionsField ": "Leave the regions out",
};

export function pointerTo({ setting, value }: Choice, applied: Settings): Pointer {
  switch (setting) {
    case "sudoku":
    case "rectangle":
      return { label: KINDS[setting].label, target: `kind-${setting}`, change: { kind: setting } };
    case "regions":
    case "regionsFile":
      if (applied.regionsField || value !== null) return pointerToKey("regionsField", value);
      return { label: KINDS.jigsaw.label, target: "kind-jigsaw" };
    case "extract":
      return { ...pointerToKey("extract", "last"), label: "The last grid inside the text" };
    case "extractAll":
      return { ...pointerToKey("extract", "all"), label: "All grids inside the text" };
    case "require": {
      const control = controlFor("require", value ?? undefined);
      return { label: control?.label ?? "Variants", target: control ? idOf(control) : "" };
    }
    default: {
      const isTyped = setting === "clues" && value === null && !applied.cluesField && applied.clues;
      return pointerToKey(isTyped ? "clues" : (OTHER_KEYS[setting] ?? (setting as Key)), value);
    }
  }
}

function pointerToKey(key: Key, value: string | null): Pointer {
  const control = controlFor(key);
  const [label, target] = [control?.label ?? key, idOf({ key })];
  if (control?.placeholder === undefined) return { label, target, change: { [key]: true } };
  if (value === null) return { label, target };
  const plain = PLAIN_LABELS[`${key} ${value}`];
  return { label: plain ?? `${label}: ${value}`, target, change: { [key]: value } };
}

/** The message without buttons, for a list. */
export function plainText(message: Message, applied: Settings): string {
  const name = (choice: Choice) => `“${pointerTo(choice, applied).label}”`;
  const parts = message.map((phrase) => {
    if ("text" in phrase) return phrase.text;
    return "name" in phrase ? name(phrase.name) : `choose ${phrase.give.map(name).join(" and ")}`;
  });
  return sentence(parts.join(""));
}

export function sentence(text: string): string {
  return text.charAt(0).toUpperCase() + text.slice(1);
}

export function counted(count: number, noun: string): string {
  return `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;
}
