// Gives the PC the mouse, from a click on the picture until the browser takes it back.

import type { Pc } from "./pc.ts";
import { screen } from "./view.ts";

/** A touchpad scrolls by a few pixels at a time, and a wheel's notch by this or more. */
const NOTCH_PIXELS = 50;

export function watchMouse(running: () => Pc | undefined, onEscape: () => void): void {
  const captured = () => (document.pointerLockElement ? running() : undefined);
  screen.addEventListener("click", () => {
    // It is refused for a second after Esc, and the player then clicks again.
    if (running() && !captured()) Promise.resolve(screen.requestPointerLock()).catch(() => {});
  });
  document.addEventListener("pointerlockchange", () => {
    if (document.pointerLockElement) return;
    running()?.setMouseButtons(0);
    if (document.hasFocus()) onEscape();
  });
  screen.addEventListener("mousemove", (event) => {
    captured()?.moveMouse(event.movementX, event.movementY);
  });
  for (const type of ["mousedown", "mouseup"] as const) {
    screen.addEventListener(type, (event) => captured()?.setMouseButtons(event.buttons));
  }
  screen.addEventListener("contextmenu", (event) => event.preventDefault());

  let scrolled = 0;
  const onWheel = (event: WheelEvent) => {
    if (!captured()) return;
    event.preventDefault();
    scrolled += event.deltaY;
    if (Math.abs(scrolled) < NOTCH_PIXELS) return;
    captured()?.turnWheel(Math.sign(scrolled));
    scrolled = 0;
  };
  screen.addEventListener("wheel", onWheel, { passive: false });
}
