// The controls for the rules and for reading.

import {
  type Choice,
  type Entry,
  GROUPS,
  isEntry,
  isOn,
  KINDS,
  READING,
  type Switch,
  withFlag,
  withKind,
  withSwitch,
} from "../choices";
import { type Flags, type Work, without } from "../work";
import { byId, element } from "./dom";

type Change = (work: Work) => Work;

/** Builds the controls, and returns a function that makes them show some work. */
export function buildControls(onChange: (change: Change) => void): (work: Work) => void {
  const updates: ((work: Work) => void)[] = [];
  const changeFlags = (change: (flags: Flags) => Flags): void =>
    onChange((work) => ({ ...work, flags: change(work.flags) }));

  function toggle(choice: Switch, type: "radio" | "checkbox"): HTMLElement {
    const input = element("input", {
      type,
      name: type === "radio" ? "kind" : (choice.rule ?? choice.flag),
    });
    input.onchange = () =>
      changeFlags((flags) =>
        type === "radio" ? withKind(flags, choice.flag) : withSwitch(flags, choice, input.checked),
      );
    updates.push(({ flags }) => {
      input.checked = isOn(flags, choice);
    });
    const help = choice.help ? [element("small", {}, choice.help)] : [];
    return element(
      "label",
      { className: "toggle" },
      input,
      element("span", {}, choice.label, ...help),
    );
  }

  function entry({ flag, label, placeholder, values }: Entry): HTMLElement {
    const input = values
      ? element(
          "select",
          {},
          new Option(placeholder, ""),
          ...values.map((value) => new Option(value)),
        )
      : element("input", {
          placeholder,
          autocomplete: "off",
          spellcheck: false,
          autocapitalize: "off",
        });
    input.name = flag;
    input.oninput = () => {
      const value = input.value.trim();
      changeFlags((flags) => (value ? withFlag(flags, flag, value) : without(flags, [flag])));
    };
    updates.push(({ flags }) => {
      if (input.value.trim() !== (flags[flag] ?? "")) input.value = flags[flag] ?? "";
    });
    return element("label", { className: "entry" }, label, input);
  }

  /** A group opens when one of its flags is set, so that no rule is hidden. */
  function fill(details: HTMLDetailsElement, choices: Choice[]): HTMLElement {
    details.append(
      ...choices.map((choice) => (isEntry(choice) ? entry(choice) : toggle(choice, "checkbox"))),
    );
    updates.push(({ flags }) => {
      details.open ||= choices.some((choice) => isOn(flags, choice));
    });
    return details;
  }

  const map = element("textarea", { name: "map", rows: 5, wrap: "off", spellcheck: false });
  map.placeholder = "aab\nabb\nccc";
  map.oninput = () => onChange((work) => ({ ...work, map: map.value }));
  const mapEntry = element("label", { className: "map" }, "Regions: a letter for each cell", map);
  updates.push((work) => {
    mapEntry.hidden = !("regions-file" in work.flags);
    if (map.value !== work.map) map.value = work.map;
  });

  const kinds = KINDS.map((kind) => toggle(kind, "radio"));
  byId("rules").append(
    element("fieldset", { ariaLabel: "Kind of grid" }, ...kinds, mapEntry),
    ...GROUPS.map(({ title, choices }, place) =>
      fill(element("details", { open: place === 0 }, element("summary", {}, title)), choices),
    ),
  );
  fill(byId("reading"), READING);
  return (work) => {
    for (const update of updates) update(work);
  };
}

/** Moves the focus to the control of a flag whose value the user has to choose. */
export function askFor(flag: string): void {
  const [control] = document.getElementsByName(flag);
  control?.closest("details")?.setAttribute("open", "");
  control?.focus();
}
