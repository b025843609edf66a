// Connects what a person does to the app.

import { App } from "./app";
import { EXAMPLES, FIRST } from "./examples";
import { fromFragment } from "./link";
import { button, byId } from "./views/dom";
import { showAlert } from "./views/share";

/** The order of each empty grid on offer, and whether it is a Sudoku. */
const SIZES: [number, boolean][] = [
  ...[9, 4, 6, 8, 12, 16, 25].map((order): [number, boolean] => [order, true]),
  ...[3, 4, 5, 6, 7, 8, 9, 10, 11, 12].map((order): [number, boolean] => [order, false]),
];

const app = new App();
const text = byId<HTMLTextAreaElement>("text");
const picker = byId<HTMLInputElement>("file");
const size = byId<HTMLSelectElement>("size");

byId("examples").append(...EXAMPLES.map(([name, work]) => button(() => app.open(work), name)));
size.append(
  ...SIZES.map(([n, isSudoku]) => new Option(`${n}×${n} ${isSudoku ? "Sudoku" : "Latin"}`)),
);

byId("new").onclick = () => app.startEmpty(...(SIZES[size.selectedIndex] ?? [9, true]));
byId("lock").onclick = () => app.toggleLock();
byId("back").onclick = () => app.goBack();
byId("cancel").onclick = () => app.cancel();
byId("copy-link").onclick = () => app.copyLink();
byId("copy-command").onclick = () => app.copyCommand();
byId("open").onclick = () => picker.click();

let replacesAll = false;
text.onbeforeinput = () => {
  replacesAll = text.selectionEnd - text.selectionStart >= text.value.trim().length;
};
text.oninput = () => (replacesAll ? app.replace(text.value) : app.type(text.value));

picker.onchange = () => {
  const [file] = picker.files ?? [];
  if (file) app.replace(file);
  // The same file may be chosen again after it has been mended.
  picker.value = "";
};

// A grid may be pasted anywhere, even into one of the cells.
document.addEventListener("paste", (event) => {
  const pasted = event.clipboardData?.getData("text/plain") ?? "";
  const target = event.target instanceof Element ? event.target : document.body;
  const isOneCell = target.closest("#board") && !/[\t\n]|.{16}/.test(pasted.trim());
  if (pasted.trim() === "" || isOneCell || target.closest("textarea, .entry")) return;
  event.preventDefault();
  app.replace(pasted);
});

document.addEventListener("dragover", (event) => {
  if (!event.dataTransfer?.types.includes("Files")) return;
  event.preventDefault();
  document.body.classList.add("dropping");
});
document.addEventListener("dragleave", () => document.body.classList.remove("dropping"));
document.addEventListener("drop", (event) => {
  document.body.classList.remove("dropping");
  const [file, other] = event.dataTransfer?.files ?? [];
  if (!file) return;
  event.preventDefault();
  if (other) showAlert("Drop one file at a time. None of these was checked.");
  else app.replace(file);
});

/** A damaged link leaves what is on the page. */
async function followLink(): Promise<void> {
  if (location.hash === "") return;
  try {
    app.open(await fromFragment(location.hash.slice(1)));
  } catch (error) {
    showAlert((error as Error).message);
  }
}

addEventListener("hashchange", followLink);
// An example must not pass for the grid of a link that fails.
app.open(location.hash === "" ? FIRST : { ...FIRST, input: "" });
void followLink();
