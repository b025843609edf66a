// The bar and the Cancel button, for work that takes long enough to notice.

import { byId, counted } from "./dom";
import { showVerdict } from "./verdict";

const PATIENCE_MS = 200;

let timer: ReturnType<typeof setTimeout> | undefined;

export function startProgress(): void {
  byId("result").dataset.state = "working";
  byId("progress").removeAttribute("value");
  byId("progress-text").textContent = "";
  timer ??= setTimeout(() => {
    byId("working").hidden = false;
    showVerdict({ tone: "none", word: "Checking", detail: "This takes a moment." });
  }, PATIENCE_MS);
}

export function showProgress(share: number, grids: number): void {
  if (share < 1) byId<HTMLProgressElement>("progress").value = share;
  byId("progress-text").textContent = counted(grids, "grid");
}

export function endProgress(): void {
  clearTimeout(timer);
  timer = undefined;
  byId("working").hidden = true;
  byId("result").dataset.state = "done";
}
