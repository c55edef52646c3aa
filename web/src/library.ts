// The player's files as this tab knows them. They work until it closes, even if the browser stores none.

import { CHOICE, isPlayable, keyOf, type PlayerFile } from "./files.ts";
import * as storage from "./storage.ts";
import { causeOf, tell } from "./view.ts";

export class Library {
  /** Called when the files have changed, or whether one is stored. */
  onChange = (): void => {};
  #files = new Map<string, PlayerFile>();
  #unstored = new WeakSet<PlayerFile>();

  async load(): Promise<void> {
    try {
      for (const file of await storage.readAll()) this.#files.set(keyOf(file.name), file);
    } catch {
      tell("This browser does not let the page store files. Download your saves before you leave.");
    }
    this.onChange();
  }

  get files(): PlayerFile[] {
    return [...this.#files.values()];
  }

  isStored(file: PlayerFile): boolean {
    return !this.#unstored.has(file);
  }

  /** Whether closing the tab now would lose something that the game wrote. */
  get hasUnstoredWork(): boolean {
    return this.files.some((it) => !it.isDropped && it.name !== CHOICE && !this.isStored(it));
  }

  /** The file is among `files` at once, and is stored soon after. */
  async keep(file: PlayerFile): Promise<void> {
    const previous = this.#files.get(keyOf(file.name));
    this.#files.set(keyOf(file.name), file);
    this.#unstored.add(file);
    try {
      const spared = await storage.write(file, previous);
      this.#unstored.delete(file);
      if (spared) {
        this.#files.set(keyOf(spared.name), spared);
        tell(`This browser had another ${file.name}, which is now ${spared.name}.`);
      }
    } catch (error) {
      const isFull = error instanceof DOMException && error.name === "QuotaExceededError";
      const cause = isFull ? "the browser's storage is full" : causeOf(error);
      if (file.name !== CHOICE) {
        tell(`${file.name} is not stored, and lasts only while this tab is open: ${cause}`);
      }
    }
    this.onChange();
  }

  async remove(file: PlayerFile): Promise<void> {
    // A choice that names a missing file would be an error at every start.
    const choice = new TextDecoder().decode(this.#files.get(CHOICE)?.bytes);
    const isChosen = isPlayable(file) && keyOf(choice).includes(keyOf(file.name));
    for (const name of isChosen ? [CHOICE, file.name] : [file.name]) {
      this.#files.delete(keyOf(name));
      await storage.remove(name).catch((error) => tell(`${name}: ${causeOf(error)}`));
    }
    this.onChange();
  }
}
