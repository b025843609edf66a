// Offers a file's own columns and sheets to choose from.

import { choose } from "../app/editing";
import { outcomeOfInput, settingsInForce } from "../app/shown";
import type { State } from "../app/state";
import type { FieldKey, Settings } from "../model/settings";
import { controlFor, idOf, RANGE, SHEET } from "../words/controls";
import type { Outcome } from "../worker/protocol";
import { ControlView } from "./ControlView";

const PLOT_LABELS = ["Row", "Column", "Treatment", "Second treatment"];
const RECORD_KEYS: FieldKey[] = ["field", "givens", "cluesField", "regionsField"];

export function FieldPicker({ state }: { state: State }) {
  const [outcome, settings] = [outcomeOfInput(state), settingsInForce(state)];
  const hasSheets = Boolean(outcome?.sheets.length);
  if (!outcome || !(hasSheets || offersFields(outcome))) return null;
  const values = Object.fromEntries(outcome.sheets.map((name) => [name, name]));
  return (
    <fieldset id="fields" aria-label="Which parts of the file to read">
      {hasSheets && <ControlView control={{ ...SHEET, values }} settings={settings} />}
      {hasSheets && <ControlView control={RANGE} settings={settings} />}
      {offersFields(outcome) && <Fields names={outcome.fields.names} settings={settings} />}
    </fieldset>
  );
}

/** The header of a table that reads as a grid is no list of fields. */
function offersFields({ fields, applied, findings }: Outcome): boolean {
  if (fields.names.length < 2) return false;
  if (fields.areRecords || applied.field || applied.long !== undefined) return true;
  const isWide = findings.grids.some(({ size }) => size && size[0] <= size[1]);
  const isTable = applied.kind === "rectangle" || isWide;
  return !isTable && fields.names.some((name) => /\p{L}/u.test(name));
}

function Fields({ names, settings }: { names: string[]; settings: Settings }) {
  const plots = settings.long ? settings.long.split(",") : null;
  const layoutId = plots ? "line-layout" : `near-${idOf({ key: "long" })}`;
  const by = settings.by ? settings.by.split(",") : [];
  const pick = (label: string, value: string, onPick: (name: string) => void, key?: FieldKey) => (
    <NameSelect key={label} {...{ label, value, names, onPick }} id={key && idOf({ key })} />
  );
  const pickPlot = (place: number) => (name: string) => {
    const [row = "", column = "", symbol = "", second] = Object.assign([...(plots ?? [])], {
      [place]: name,
    });
    choose({ long: [row, column, symbol, ...(second ? [second] : [])].join(",") });
  };
  const pickGroup = (place: number) => (name: string) =>
    choose({ by: by.toSpliced(place, 1, name).filter(Boolean).join(",") || undefined });
  return (
    <>
      <div class="entry">
        <label for={layoutId}>Each line holds</label>{" "}
        <select
          id={layoutId}
          value={plots ? "plot" : "grid"}
          onChange={({ currentTarget }) =>
            choose(currentTarget.value === "plot" ? AS_PLOTS : { long: "" })
          }
        >
          <option value="grid">a grid or a row</option>
          <option value="plot">one plot</option>
        </select>
      </div>
      {plots
        ? PLOT_LABELS.map((label, place) =>
            pick(label, plots[place] ?? "", pickPlot(place), place === 0 ? "long" : undefined),
          )
        : RECORD_KEYS.map((key) =>
            pick(
              controlFor(key)?.label ?? key,
              settings[key] ?? "",
              (name) => choose({ [key]: name }),
              key,
            ),
          )}
      {pick("Count by", by[0] ?? "", pickGroup(0), "by")}
      {by.length > 0 && pick("And by", by[1] ?? "", pickGroup(1))}
    </>
  );
}

const AS_PLOTS: Settings = {
  long: ",,",
  field: undefined,
  givens: undefined,
  cluesField: undefined,
  regionsField: undefined,
};

interface NameSelectProps {
  id?: string;
  label: string;
  value: string;
  names: string[];
  onPick: (name: string) => void;
}

function NameSelect({ id, label, value, names, onPick }: NameSelectProps) {
  // Names are joined with commas, so one that has a comma goes by its number.
  const options = names.map((name, index) => [name.includes(",") ? String(index + 1) : name, name]);
  if (value && !options.some(([option]) => option === value)) options.push([value, value]);
  const own = `near-${id ?? label.replaceAll(" ", "-")}`;
  return (
    <div class="entry">
      <label for={own}>{label}</label>{" "}
      <select id={own} value={value} onChange={(event) => onPick(event.currentTarget.value)}>
        <option value="">—</option>
        {options.map(([option, name]) => (
          <option key={option} value={option}>
            {name}
          </option>
        ))}
      </select>
    </div>
  );
}
