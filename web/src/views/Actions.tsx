// The buttons under the board, and what was copied last.

import { redo, undo } from "../app/changes";
import { startDrawing } from "../app/drawing";
import { startPainting, toggleLock } from "../app/editing";
import { copyCommand, copyGrid, copyLink } from "../app/sharing";
import type { ShownBoard } from "../app/shown";
import type { State } from "../app/state";

export function Actions({ state, shown }: { state: State; shown: ShownBoard | null }) {
  const { past, present, future } = state.history;
  const mayPaint = shown && present.settings.kind === "jigsaw" && state.brush === null;
  const isSquare = shown?.board.cells.length === shown?.board.cells[0]?.length;
  const mayDraw = shown && isSquare && !state.draft;
  const button = (label: string, onClick: () => unknown, disabled = false) => (
    <button type="button" onClick={onClick} disabled={disabled}>
      {label}
    </button>
  );
  const lock = shown?.board.puzzle ? "Unlock the givens" : "Lock the givens";
  return (
    <div class="actions">
      <div>
        {button("Undo", undo, past.length === 0)}
        {button("Redo", redo, future.length === 0)}
        {shown && button(lock, toggleLock, !shown.isEditable)}
        {mayDraw && button("Draw clues", startDrawing, !shown.isEditable)}
        {mayPaint && button("Paint regions", startPainting)}
      </div>
      <div>
        {button("Copy link", copyLink)}
        {button("Copy command", copyCommand)}
        {shown && button("Copy grid", copyGrid)}
      </div>
    </div>
  );
}

export function Shared({ shared }: { shared: State["shared"] }) {
  if (!shared) return null;
  return (
    <div>
      <label for="shared" class="help">
        <b role="status">{shared.isCopied ? "Copied." : "Copy it from here."}</b> {shared.label}
      </label>
      <textarea
        id="shared"
        rows={3}
        readOnly
        value={shared.text}
        onFocus={(event) => event.currentTarget.select()}
      />
    </div>
  );
}
