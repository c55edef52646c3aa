// The page's entry: fetches the parts, and connects the controls to the game.

import { download } from "./download.ts";
import { showFiles } from "./file-list.ts";
import { Game } from "./game.ts";
import { Keyboard } from "./keyboard.ts";
import { Library } from "./library.ts";
import { watchMouse } from "./mouse.ts";
import { causeOf, element, screen, showProgress, showState, tell } from "./view.ts";

declare global {
  interface Window {
    /** For scripts: sends a console command, and gives the words after `ok`. */
    sector0(command: string): Promise<string>;
  }
  interface Navigator {
    keyboard?: { lock(): Promise<void> };
  }
}

function onClick(id: string, act: () => unknown): void {
  element(id).addEventListener("click", () => {
    tell();
    screen.focus({ preventScroll: true });
    act();
  });
}

async function enterFullScreen(): Promise<void> {
  try {
    await element("stage").requestFullscreen();
  } catch {
    tell("This browser does not allow full screen here.");
  }
  // Where a browser offers it, this gives the game Esc and Ctrl+W.
  await navigator.keyboard?.lock().catch(() => {});
}

/** Files that come before the game has been fetched wait for it. */
function acceptFiles(game: Promise<Game>): void {
  const add = (list: FileList | null | undefined) => {
    const files = [...(list ?? [])];
    if (!files.length) return;
    tell();
    void game.then((it) => it.add(files));
  };
  const showDragging = (is: boolean) => document.body.classList.toggle("dragging", is);
  addEventListener("dragover", (event) => {
    event.preventDefault();
    showDragging(true);
  });
  addEventListener("dragleave", () => showDragging(false));
  addEventListener("drop", (event) => {
    event.preventDefault();
    showDragging(false);
    add(event.dataTransfer?.files);
  });
  const picker = element<HTMLInputElement>("picker");
  onClick("open", () => picker.click());
  picker.addEventListener("change", () => {
    add(picker.files);
    picker.value = "";
  });
}

function connect(game: Game, library: Library): void {
  const keyboard = new Keyboard((codes) => game.running?.sendScancodes(codes));
  watchMouse(
    () => game.running,
    () => keyboard.tapEscape(),
  );
  for (const type of ["keydown", "click"]) addEventListener(type, () => game.running?.allowSound());
  onClick("switch-on", () => game.switchOn());
  onClick("built-in", () => game.playBuiltIn());
  library.onChange = () =>
    showFiles(library, (file) => {
      tell();
      void game.playKept(file);
    });
  library.onChange();
  document.addEventListener("visibilitychange", () => {
    game.collect();
    game.running?.setPaused(document.hidden);
  });
  addEventListener("beforeunload", (event) => {
    game.collect();
    if (keyboard.isControlHeld || library.hasUnstoredWork) event.preventDefault();
  });
  window.sector0 = async (command) => {
    if (!game.running) throw new Error("the game is not running");
    return game.running.console.ask(command);
  };
}

async function load(): Promise<Game> {
  if (typeof WebAssembly !== "object") {
    throw new Error("this browser has no WebAssembly, or has it switched off");
  }
  if (location.protocol === "file:") {
    throw new Error("this page has to come from a web server, and not from a file");
  }
  if (!isSecureContext) tell("There is no music, since this page did not come by HTTPS.");
  showState("loading", "Fetching the disk");
  const library = new Library();
  const [parts] = await Promise.all([download(showProgress), library.load()]);
  const game = new Game(parts, library);
  connect(game, library);
  void game.switchOn();
  return game;
}

onClick("full-screen", enterFullScreen);
onClick("dismiss", tell);
const loading = load();
loading.catch((error) => showState("failed", `Sector Zero cannot start: ${causeOf(error)}.`));
acceptFiles(loading);
