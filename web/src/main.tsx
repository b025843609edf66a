// Starts the page, and listens for what a person may do anywhere on it.

import { render } from "preact";
import { redo, restoreWork, undo } from "./app/changes";
import { followLink, openFiles, openText } from "./app/inputs";
import { drawOnChange } from "./app/pacing";
import { currentOutcome } from "./app/shown";
import { Page } from "./views/Page";

const root = document.getElementById("page") as HTMLElement;
const markDone = (isDone: boolean) => root.setAttribute("data-state", isDone ? "done" : "checking");
drawOnChange(
  (state) => {
    render(<Page state={state} />, root);
    markDone(Boolean(currentOutcome(state) ?? state.stop));
  },
  () => markDone(false),
);
restoreWork();
void followLink();
addEventListener("hashchange", followLink);

// There is one history, so the browser's own undo in a text box would only disagree with it.
document.addEventListener("keydown", (event) => {
  // On a layout with no Latin letters, the key is known by its place.
  const key = (
    /^[a-z]$/i.test(event.key) ? event.key : event.code.replace("Key", "")
  ).toLowerCase();
  if (!(event.ctrlKey || event.metaKey) || event.altKey || !["z", "y"].includes(key)) return;
  event.preventDefault();
  if (key === "y" || event.shiftKey) redo();
  else undo();
});

// A grid may be pasted anywhere. The board and the text boxes see the paste first.
document.addEventListener("paste", (event) => {
  const isInBox = event.target instanceof Element && event.target.closest("textarea, .entry");
  if (event.defaultPrevented || isInBox) return;
  event.preventDefault();
  const text = event.clipboardData?.getData("text/plain") ?? "";
  if (text.trim() !== "") openText(text);
  else void openFiles([...(event.clipboardData?.files ?? [])]);
});

document.addEventListener("dragover", (event) => {
  if (!event.dataTransfer?.types.includes("Files")) return;
  event.preventDefault();
  document.body.classList.add("dropping");
});
document.addEventListener("dragleave", () => document.body.classList.remove("dropping"));
document.addEventListener("drop", (event) => {
  document.body.classList.remove("dropping");
  const files = [...(event.dataTransfer?.files ?? [])];
  if (files.length === 0) return;
  event.preventDefault();
  void openFiles(files);
});
