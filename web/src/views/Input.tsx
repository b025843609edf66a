// The place to paste, and the other ways to start.

import { useRef } from "preact/hooks";
import { editText, openFiles, openInput, openNewGrid, openText } from "../app/inputs";
import type { Doc, Source } from "../model/document";
import { EXAMPLES } from "../model/examples";
import type { Kind } from "../model/settings";
import { KINDS } from "../words/controls";
import { focusCell } from "./board/keys";

/** Laying out a longer text would make every key slow. */
const MOST_SHOWN = 300_000;

const SIZES = [
  ...[9, 4, 6, 8, 12, 16, 25].map((order): [number, Kind] => [order, "sudoku"]),
  ...[3, 4, 5, 6, 7, 8, 9, 10, 11, 12].map((order): [number, Kind] => [order, "latin"]),
];

export function Input({ doc }: { doc: Doc }) {
  const picker = useRef<HTMLInputElement>(null);
  const size = useRef<HTMLSelectElement>(null);
  const startGrid = () => {
    const [order, kind] = SIZES[size.current?.selectedIndex ?? 0] ?? [9, "sudoku"];
    openNewGrid(order, kind);
    focusCell([0, 0]);
  };
  return (
    <section class="input" aria-label="Input">
      <TextBox source={doc.source} />
      <div class="row">
        <button type="button" onClick={() => picker.current?.click()}>
          Open a file
        </button>
        <input
          type="file"
          hidden
          ref={picker}
          onChange={({ currentTarget }) => {
            void openFiles([...(currentTarget.files ?? [])]);
            // The same file may be chosen again after it has been mended.
            currentTarget.value = "";
          }}
        />
        <select
          aria-label="Examples"
          onChange={({ currentTarget }) => {
            const [, source, settings] = EXAMPLES[currentTarget.selectedIndex - 1] ?? [];
            currentTarget.selectedIndex = 0;
            if (source && settings) openInput(source, settings);
          }}
        >
          <option>Try an example</option>
          {EXAMPLES.map(([name]) => (
            <option key={name}>{name}</option>
          ))}
        </select>
        <button type="button" onClick={startGrid}>
          New grid
        </button>
        <select aria-label="Size of the new grid" ref={size}>
          {SIZES.map(([order, kind]) => (
            <option key={kind + order}>{`${order}×${order} ${KINDS[kind].label}`}</option>
          ))}
        </select>
      </div>
    </section>
  );
}

function TextBox({ source }: { source: Source }) {
  const replacesAll = useRef(false);
  const lastTyped = useRef("");
  const isShown = source.type === "text" && source.text.length <= MOST_SHOWN;
  const textName = source.type === "text" && (source.name ?? (!isShown && "a long text"));
  const name = source.type === "file" ? source.file.name : textName;
  return (
    <div>
      <label for="text">Paste a grid{name && <small> · showing {name}</small>}</label>
      <textarea
        id="text"
        wrap="off"
        spellcheck={false}
        autocapitalize="off"
        autocomplete="off"
        placeholder={"Rows, spreadsheet cells, code\nor a chat reply. Or drop a file."}
        value={isShown ? source.text.replace(/\r\n?/g, "\n") : ""}
        onBeforeInput={({ currentTarget: box }) => {
          replacesAll.current = box.selectionEnd - box.selectionStart >= box.value.trim().length;
        }}
        onInput={({ currentTarget: { value } }) => {
          lastTyped.current = value;
          if (replacesAll.current) openText(value, "text");
          else editText(value);
        }}
        onPaste={(event) => {
          const text = event.clipboardData?.getData("text/plain") ?? "";
          if (!isNewInput(text, event.currentTarget, lastTyped.current)) return;
          event.preventDefault();
          openText(text);
        }}
      />
    </div>
  );
}

/** A pasted grid replaces the text, unless the person has made room for it or chosen a part. */
function isNewInput(text: string, box: HTMLTextAreaElement, lastTyped: string): boolean {
  const { value, selectionStart, selectionEnd } = box;
  const selected = selectionEnd - selectionStart;
  if (text.trim() === "") return false;
  if (selected >= value.trim().length) return true;
  // A line end that came with the last paste is no room that the person has made.
  if (value !== lastTyped && selectionStart === value.length) return true;
  const isGrid = /\n|\]\s*,?\s*\[|\S{16}/.test(text.trim());
  const room = text.trim().includes("\n") ? "\n\n" : "\n";
  return isGrid && selected === 0 && !value.slice(0, selectionStart).endsWith(room);
}
