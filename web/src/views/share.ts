// Copies a link or a command, and shows it too, since a browser may withhold the clipboard.

import { byId } from "./dom";

export function showShared(label: string, text: string): void {
  byId("shared-label").textContent = label;
  byId<HTMLTextAreaElement>("shared").value = text;
  byId("share").hidden = false;
}

export async function copy(label: string, text: string): Promise<void> {
  showShared(label, text);
  try {
    await navigator.clipboard.writeText(text);
    byId("copied").textContent = "Copied";
  } catch {
    byId<HTMLTextAreaElement>("shared").select();
    byId("copied").textContent = "Selected below: copy it from there";
  }
}

export function hideShared(): void {
  byId("share").hidden = true;
  byId("copied").textContent = "";
}

export function showAlert(message: string): void {
  byId("alert").textContent = message;
}
