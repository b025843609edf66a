// One cell: its text, and the box that takes keys and pastes for it.

import { Component } from "preact";
import { asKey } from "../../app/pacing";
import type { Place } from "../../model/document";
import { onClick, onFocus, onInput, onKeyDown, onPaste } from "./keys";

/** These are all plain values, so a cell can tell that it has not changed. */
interface Props {
  row: number;
  column: number;
  name: string;
  text: string;
  classes: string;
  /** The label and the hue of its region, while regions are painted. */
  region?: string;
  hue?: number;
  inputMode: "text" | "numeric";
  isReadOnly: boolean;
  isFixed: boolean;
  isMarked: boolean;
  isTabStop: boolean;
}

export class Cell extends Component<Props> {
  /** A key changes a few cells of up to thousands. */
  override shouldComponentUpdate(next: Props): boolean {
    for (const key in next) {
      if (next[key as keyof Props] !== this.props[key as keyof Props]) return true;
    }
    return false;
  }

  override render() {
    const { row, column, name, text, classes, region, hue, inputMode } = this.props;
    const { isReadOnly, isFixed, isMarked, isTabStop } = this.props;
    const place: Place = [row, column];
    // On each key, a browser's autofill looks at all the boxes of a form. So each cell has a form
    // of its own. The method "dialog" keeps Enter from loading the page again.
    return (
      <form
        method="dialog"
        class={classes}
        style={{ gridArea: `${row + 3} / ${column + 3}`, "--hue": hue }}
        data-region={region}
        data-place={String(place)}
      >
        <input
          id={`cell-${row}-${column}`}
          value={text}
          size={1}
          tabIndex={isTabStop ? 0 : -1}
          readOnly={isReadOnly}
          inputMode={inputMode}
          autocomplete="off"
          autocapitalize="off"
          spellcheck={false}
          aria-label={isFixed ? `${name}, given` : name}
          aria-readonly={isFixed}
          aria-invalid={isMarked}
          onFocus={(event) => onFocus(event.currentTarget, place)}
          onClick={(event) => onClick(event.currentTarget)}
          onInput={(event) => asKey(() => onInput(event, place))}
          onKeyDown={(event) => onKeyDown(event, place)}
          onPaste={(event) => onPaste(event, place)}
        />
        {/* A text box cannot wrap, so the text is shown apart from it. */}
        <span aria-hidden="true">{text}</span>
      </form>
    );
  }
}
