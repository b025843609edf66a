// One control: a checkbox, a list of values, or a box for text.

import { choose } from "../app/editing";
import type { Settings } from "../model/settings";
import { type Control, idOf } from "../words/controls";

interface Props {
  control: Control;
  settings: Settings;
  /** What the page has filled in. An empty box shows it in grey. */
  inForce?: Settings;
}

export function ControlView({ control, settings, inForce = settings }: Props) {
  const { key, label, help, placeholder, values, lines } = control;
  if (placeholder === undefined) return <Checkbox control={control} settings={inForce} />;
  const [id, value] = [idOf(control), asText(settings[key])];
  const hint = asText(inForce[key]);
  const onInput = ({ currentTarget }: { currentTarget: { value: string } }) =>
    choose({ [key]: currentTarget.value || undefined }, values ? undefined : key);
  const box = { id, value, onInput, placeholder: hint || placeholder, spellcheck: false };
  return (
    <div class="entry">
      <label for={id}>{label}</label>
      {values && (
        <select id={id} value={value} onChange={onInput}>
          <option value="">
            {!value && values[hint] ? `${placeholder}: ${values[hint]}` : placeholder}
          </option>
          {Object.entries(values).map(([own, name]) => (
            <option key={own} value={own}>
              {name}
            </option>
          ))}
        </select>
      )}
      {lines && <textarea {...box} rows={lines} wrap="off" autocapitalize="off" />}
      {!values && !lines && <input {...box} autocomplete="off" autocapitalize="off" />}
      {help && <small>{help}</small>}
    </div>
  );
}

function Checkbox({ control, settings }: Props) {
  const { key, rule, label, help } = control;
  const rules = settings.require ?? [];
  const set = (isOn: boolean) => {
    if (!rule) return choose({ [key]: isOn });
    choose({ require: [...rules.filter((own) => own !== rule), ...(isOn ? [rule] : [])] });
  };
  return (
    <label class="toggle">
      <input
        type="checkbox"
        id={idOf(control)}
        checked={rule ? rules.includes(rule) : settings[key] === true}
        onChange={(event) => set(event.currentTarget.checked)}
      />
      <span>
        {label} {help && <small>{help}</small>}
      </span>
    </label>
  );
}

/** A painted map shows as its rows. */
function asText(value: Settings[keyof Settings]): string {
  if (!Array.isArray(value)) return String(value ?? "");
  const row = (cells: string | string[]) => [...cells].map((cell) => cell || ".").join(" ");
  return value.map(row).join("\n");
}
