// Gives the PC every key that it has, unless one of the page's controls has the focus.

import { scancodes } from "./scancodes.ts";
import { element, screen } from "./view.ts";

/** The game has Tab, so this key leads out of it. */
const TO_THE_PAGE = "F7";
/** Some browsers report the Esc that ends pointer lock, and some do not. */
const SAME_ESCAPE_MS = 250;

export class Keyboard {
  #send: (codes: number[]) => void;
  #held = new Set<string>();
  #lastEscape = Number.NEGATIVE_INFINITY;

  constructor(send: (codes: number[]) => void) {
    this.#send = send;
    addEventListener("keydown", (event) => this.#press(event));
    addEventListener("keyup", (event) => {
      // Alt would open the browser's menu as it comes up.
      if (this.#release(event.code)) event.preventDefault();
      // macOS reports no key that comes up while Command is down.
      if (event.key === "Meta") this.#releaseAll();
    });
    addEventListener("blur", () => this.#releaseAll());
  }

  /** Ctrl fires and W walks, and no page can keep the two from closing its tab. */
  get isControlHeld(): boolean {
    return this.#held.has("ControlLeft") || this.#held.has("ControlRight");
  }

  /** Stands in for an Esc that the browser has kept to itself. */
  tapEscape(): void {
    if (performance.now() - this.#lastEscape < SAME_ESCAPE_MS) return;
    for (const isDown of [true, false]) this.#send(scancodes("Escape", isDown) ?? []);
  }

  #press(event: KeyboardEvent): void {
    const codes = scancodes(event.code, true);
    const isForGame = event.target === screen || event.target === document.body;
    if (!codes || !isForGame || event.metaKey) return;
    event.preventDefault();
    if (event.code === TO_THE_PAGE) {
      element("full-screen").focus();
      return;
    }
    if (event.code === "Escape") this.#lastEscape = performance.now();
    this.#held.add(event.code);
    this.#send(codes);
  }

  #release(key: string): boolean {
    const wasHeld = this.#held.delete(key);
    if (wasHeld) this.#send(scancodes(key, false) ?? []);
    return wasHeld;
  }

  #releaseAll(): void {
    for (const key of this.#held) this.#release(key);
  }
}
