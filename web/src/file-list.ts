// The list of the player's files, with a row of buttons for each.

import { isPlayable, kindOf, type PlayerFile } from "./files.ts";
import type { Library } from "./library.ts";
import { element } from "./view.ts";

export function showFiles(library: Library, play: (file: PlayerFile) => void): void {
  const files = library.files.filter((file) => kindOf(file) !== "choice");
  const rows = files
    .sort((a, b) => a.name.localeCompare(b.name))
    .map((file) => {
      const facts = [kindOf(file), size(file.bytes.length), when(file.time)];
      if (!library.isStored(file)) facts.push("not stored");
      const row = document.createElement("li");
      row.append(text("b", file.name), text("small", facts.join(" · ")));
      if (isPlayable(file)) row.append(button("Play", file, play));
      row.append(
        button("Download", file, download),
        button("Delete", file, () => {
          if (confirm(`Delete ${file.name} from this browser?`)) void library.remove(file);
        }),
      );
      return row;
    });
  element("files").replaceChildren(...rows);
}

function text(tag: keyof HTMLElementTagNameMap, words: string): HTMLElement {
  return Object.assign(document.createElement(tag), { textContent: words });
}

function button(verb: string, file: PlayerFile, act: (file: PlayerFile) => void): HTMLElement {
  const made = text("button", verb);
  made.setAttribute("aria-label", `${verb} ${file.name}`);
  made.addEventListener("click", () => act(file));
  return made;
}

function download({ name, bytes }: PlayerFile): void {
  const href = URL.createObjectURL(new Blob([bytes], { type: "application/octet-stream" }));
  Object.assign(document.createElement("a"), { href, download: name }).click();
  URL.revokeObjectURL(href);
}

function size(bytes: number): string {
  return bytes < 1 << 20 ? `${Math.ceil(bytes / 1024)} KB` : `${(bytes / (1 << 20)).toFixed(1)} MB`;
}

function when(time: number): string {
  return new Date(time).toLocaleString(undefined, { dateStyle: "medium", timeStyle: "short" });
}
