// The whole page. On a phone its two columns become one: the input, the result, then the settings.

import { currentOutcome, shownBoard, shownClues } from "../app/shown";
import type { State } from "../app/state";
import { cageFaults } from "../model/clue-layout";
import { Actions, Shared } from "./Actions";
import { Board } from "./board/Board";
import { CageNotes, ClueChoices, ClueTools } from "./board/ClueTools";
import { Palette } from "./board/Palette";
import { FieldPicker } from "./FieldPicker";
import { GroupTable } from "./GroupTable";
import { Input } from "./Input";
import { Caption, Failures, Problems } from "./Lists";
import { Offers } from "./Offers";
import { SettingsPanel } from "./SettingsPanel";
import { VerdictBar } from "./VerdictBar";

export function Page({ state }: { state: State }) {
  const [outcome, shown] = [currentOutcome(state), shownBoard(state)];
  const faults = cageFaults(shownClues(state), shown?.board.cells.length ?? 0);
  return (
    <main class={state.draft || state.brush !== null ? "drawing" : ""}>
      <div class="side">
        <Input doc={state.history.present} />
        <SettingsPanel state={state} />
      </div>
      <div class="result">
        <VerdictBar state={state} />
        <Offers state={state} />
        <FieldPicker state={state} />
        <GroupTable table={outcome?.findings.report.groups ?? null} />
        <Failures state={state} />
        <Caption state={state} />
        {shown && state.brush !== null && <Palette brush={state.brush} />}
        {shown && state.draft && <ClueTools draft={state.draft} />}
        {shown && <Board state={state} shown={shown} faults={faults} />}
        {shown && state.draft && <ClueChoices draft={state.draft} />}
        <CageNotes faults={faults} />
        <Actions state={state} shown={shown} />
        <Shared shared={state.shared} />
        <Problems state={state} />
      </div>
    </main>
  );
}
