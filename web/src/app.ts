// The state of the page, and all that can change it. Each change is checked, and then shown.

import { withFlag, withKind, withoutReading } from "./choices";
import { toCommand } from "./command";
import * as engine from "./engine";
import { toFragment } from "./link";
import type { Edited, Hint, Item, Report } from "./report";
import { Board } from "./views/board";
import { askFor, buildControls } from "./views/controls";
import { byId, counted } from "./views/dom";
import { showCaption, showFailures, showHints, showNotes, showProblems } from "./views/lists";
import { endProgress, showProgress, startProgress } from "./views/progress";
import { copy, hideShared, showAlert, showShared } from "./views/share";
import { showVerdict, type Verdict, verdictOn } from "./views/verdict";
import { type Flags, type Work, without } from "./work";

/** The report on some work, and the grid of it that is on the board. */
interface Result {
  work: Work;
  report: Report;
  item: Item | undefined;
}

export class App {
  private work: Work = { input: "", flags: {}, map: "" };
  /** An edit that has yet to come back as text. */
  private edited: Edited | null = null;
  private result: Result | null = null;
  /** What there was before the first edit. */
  private original: { work: Work; result: Result | null } | null = null;
  /** The page turned on `extract` by itself, so it decides again when the text changes. */
  private hasGuessedExtract = false;
  /** The board still shows a grid of some earlier input. */
  private isBoardStale = false;

  private readonly text = byId<HTMLTextAreaElement>("text");
  private readonly board = new Board(byId("board"), () => this.edit(this.board.edited(), true));
  private readonly showControls = buildControls((change) => this.change(change(this.work)));

  /** Starts afresh with an example or a link. */
  open(work: Work): void {
    this.forgetInput();
    void this.check(work);
  }

  /** New input under the same rules. */
  replace(input: string | File): void {
    this.setInput(input, without(withoutReading(this.work.flags), ["order"]));
  }

  /** The text has changed a little, so what was said about how to read it still holds. */
  type(text: string): void {
    this.setInput(text, without(this.work.flags, this.hasGuessedExtract ? ["extract"] : []));
  }

  async startEmpty(order: number, isSudoku: boolean): Promise<void> {
    const cells = Array.from({ length: order }, () => Array<string>(order).fill(""));
    const flags = withKind({ partial: "" }, isSudoku ? "sudoku" : "latin");
    await this.edit({ cells, puzzle: null }, false, flags);
    this.board.focusFirst();
  }

  /** Makes the filled cells the givens of a puzzle, or frees them again. */
  toggleLock(): void {
    const grid = this.board.edited();
    if (!grid) return;
    const flags = grid.puzzle ? this.work.flags : { ...this.work.flags, partial: "" };
    void this.edit({ cells: grid.cells, puzzle: grid.puzzle ? null : grid.cells }, false, flags);
  }

  /** Takes back all edits. */
  goBack(): void {
    if (!this.original) return;
    const { work, result } = this.original;
    this.open(work);
    // A large file need not be read again.
    if (result?.work !== work) return;
    engine.cancel();
    this.show(result, false);
  }

  cancel(): void {
    engine.cancel();
    this.showNoResult({ tone: "none", word: "Cancelled", detail: "The input has no verdict." });
  }

  async copyLink(): Promise<void> {
    // A link cannot hold a file, so it holds the grid that is open.
    if (this.work.input instanceof File || this.edited) await this.edit(this.board.edited(), true);
    try {
      if (this.work.input instanceof File)
        throw new Error("A link holds a grid, not a file. Open one of its grids first.");
      const fragment = await toFragment(this.work.input, this.work);
      await copy("A link to this grid and its rules", new URL(`#${fragment}`, location.href).href);
    } catch (error) {
      showAlert((error as Error).message);
    }
  }

  async copyCommand(): Promise<void> {
    if (this.edited) await this.edit(this.edited, true);
    const { line, saveAs } = toCommand(this.work);
    await copy(
      saveAs ? `Save the text as ${saveAs}, then run` : "The command that gives the same verdict",
      line,
    );
  }

  private setInput(input: string | File, flags: Flags): void {
    this.forgetInput();
    void this.check({ ...this.work, input, flags }, { mayExtract: typeof input === "string" });
  }

  private forgetInput(): void {
    [this.original, this.edited] = [null, null];
    [this.hasGuessedExtract, this.isBoardStale] = [false, true];
  }

  private change(work: Work): void {
    this.hasGuessedExtract &&= "extract" in work.flags;
    void this.check(work);
  }

  private apply({ flags }: Hint): void {
    // The user has to name the fields of a long table.
    if (flags[0]?.[0] === "long") {
      askFor("long");
      return;
    }
    this.change({
      ...this.work,
      flags: flags.reduce((all, [flag, value]) => withFlag(all, flag, value), this.work.flags),
    });
    byId("verdict").focus();
  }

  /** From now on the input is this one grid, and no longer the text or file that it came from. */
  private async edit(
    grid: Edited | null,
    keepsText: boolean,
    flags = this.work.flags,
  ): Promise<void> {
    if (!grid) return;
    this.original ??= { work: this.work, result: this.result };
    const work = standingAlone(
      { ...this.work, flags },
      "regions" in flags ? this.result?.item : undefined,
    );
    this.edited = grid;
    await this.check(work, { keepsText });
  }

  private async check(work: Work, { keepsText = false, mayExtract = false } = {}): Promise<void> {
    this.setWork(work);
    hideShared();
    showAlert("");
    if (!this.edited && typeof work.input === "string" && work.input.trim() === "") {
      engine.cancel();
      this.showNoResult({
        tone: "none",
        word: "No grid yet",
        detail: "Paste one, or start an empty one.",
      });
      return;
    }
    const listener: engine.Listener = {
      written: (input) => {
        this.edited = null;
        this.setWork({ ...this.work, input });
      },
      progress: showProgress,
    };
    startProgress();
    try {
      let report = await engine.check(work, this.edited, listener);
      if (mayExtract && report?.hints.some((hint) => hint.flags[0]?.[0] === "extract")) {
        const inText = { ...work, flags: { ...work.flags, extract: "" } };
        const second = await engine.check(inText, null, listener);
        this.hasGuessedExtract = Boolean(second?.items[0]?.size && !second.failure);
        if (this.hasGuessedExtract) this.setWork(inText);
        if (this.hasGuessedExtract || !second) report = second;
      }
      const item = report?.items.find((each) => each.verdict !== "VALID") ?? report?.items[0];
      if (report) this.show({ work: this.work, report, item }, keepsText);
    } catch (error) {
      const detail = `The check broke off: ${(error as Error).message}. The command may manage it.`;
      this.showNoResult({ tone: "error", word: "ERROR", detail });
    }
  }

  private setWork(work: Work): void {
    this.work = work;
    const text = work.input instanceof File ? "" : work.input;
    if (this.text.value !== text) this.text.value = text;
    this.text.placeholder =
      work.input instanceof File ? `The file ${work.input.name}` : "1 2 3\n2 3 1\n3 1 2";
    this.showControls(work);
  }

  private show(result: Result, keepsText: boolean): void {
    const { report } = result;
    endProgress();
    showVerdict(verdictOn(report, this.work.flags));
    showHints([...report.hints, ...withoutBoxes(result, this.work.flags)], (hint) =>
      this.apply(hint),
    );
    showNotes(report);
    showFailures(report, result.item, (item) => {
      this.showItem({ ...result, item }, false);
      byId("caption").scrollIntoView({ block: "nearest" });
    });
    this.showItem(result, keepsText);
    if (report.failure && this.work.input instanceof File && report.grids === 0) {
      showShared("The command for this file", toCommand(this.work).line);
    }
  }

  private showItem(result: Result | null, keepsText: boolean): void {
    this.result = result;
    const item = result?.item;
    showCaption(result?.report ?? null, item);
    showProblems(item, (cells) => this.board.choose(cells));
    // Rules that do not go together, or a cancelled search, say nothing against the grid on the board.
    const keepsGrid = !this.isBoardStale && (!result || result.report.refusal !== null);
    this.isBoardStale = false;
    const areNumbers =
      /^(\d+\.\.)?$/.test(this.work.flags.symbols ?? "") && !("graeco" in this.work.flags);
    if (keepsGrid) this.board.unmark();
    else this.board.draw(item?.drawing ?? null, { areNumbers, keepsText });

    const [grid, back] = [this.board.edited(), byId("back")];
    byId("lock").hidden = !grid;
    byId("lock").textContent = grid?.puzzle ? "Unlock the givens" : "Lock the givens";
    const grids = this.original?.result?.report.grids ?? 1;
    back.hidden = !this.original;
    back.textContent = grids > 1 ? `Back to all ${counted(grids, "grid")}` : "Undo all edits";
  }

  private showNoResult(verdict: Verdict): void {
    endProgress();
    showVerdict(verdict);
    showHints([], () => {});
    showNotes(null);
    showFailures(null, undefined, () => {});
    this.showItem(null, false);
  }
}

/** The work for one grid on its own, with the rules that its source implied. */
function standingAlone(work: Work, item: Item | undefined): Work {
  const flags = without(withoutReading(work.flags), ["orthogonal"]);
  if (work.flags.long?.split(",").length === 4)
    return { ...work, flags: withKind(flags, "graeco") };
  const { ownRegions, areas, cells } = item?.drawing ?? {};
  if (!ownRegions || !areas || !cells) return { ...work, flags };
  const rows = cells.map((row, top) =>
    row.map((_, left) => ownRegions[areas[top * row.length + left] ?? 0]),
  );
  return { ...work, flags: withKind(flags, "regions-file"), map: JSON.stringify(rows) };
}

/** The page opens on Sudoku, which a square of prime order cannot be. */
function withoutBoxes({ item }: Result, flags: Flags): Hint[] {
  const lacksBoxes = "sudoku" in flags && item?.message?.includes("no Sudoku boxes");
  return lacksBoxes
    ? [{ lead: "to check only its rows and columns,", flags: [["latin", ""]] }]
    : [];
}
