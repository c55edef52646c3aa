// Starts the PC on a disk that has the player's files, and keeps what the game writes there.
//
//   download + library + dropped files -> disk -> PC -> changed files -> library
//
// A running kernel would not notice a new file, so each drop makes a new disk and a new PC.

import { Disk } from "./disk.ts";
import { DISK_BYTES, type Parts } from "./download.ts";
import {
  CHOICE,
  FIRST_SETTINGS,
  isPlayable,
  keyOf,
  namesToOpen,
  type PlayerFile,
} from "./files.ts";
import type { Library } from "./library.ts";
import { Pc } from "./pc.ts";
import { causeOf, screen, showProgress, showState, tell } from "./view.ts";

const BUILT_IN = "SECTOR0.DAT";
/** A save is several writes, and the disk is looked at once for them all. */
const COLLECT_AFTER_MS = 50;

export class Game {
  /** The PC, while the game takes keys and commands. */
  running: Pc | undefined;
  #parts: Parts;
  #library: Library;
  #disk: Disk | undefined;
  #collecting: ReturnType<typeof setTimeout> | undefined;
  #lastStart = Promise.resolve();

  constructor(parts: Parts, library: Library) {
    this.#parts = parts;
    this.#library = library;
  }

  /** Starts with the files that were last opened. */
  switchOn(): Promise<void> {
    return this.#inTurn(() => this.#start([], []));
  }

  playBuiltIn(): Promise<void> {
    return this.#inTurn(() => this.#start([], [BUILT_IN]));
  }

  playKept(file: PlayerFile): Promise<void> {
    return this.#inTurn(() => this.#start([], namesToOpen([file], this.#library.files)));
  }

  /** Puts files on the disk, and opens those that can be played. */
  add(files: File[]): Promise<void> {
    return this.#inTurn(async () => {
      if (files.reduce((sum, file) => sum + file.size, 0) > DISK_BYTES) {
        const names = files.map((file) => file.name).join(", ");
        throw new Error(`${names}: too large for the disk, which holds ${DISK_BYTES >> 20} MB`);
      }
      const added = await Promise.all(files.map(read));
      await this.#start(added, namesToOpen(added, this.#library.files));
    });
  }

  /** Keeps what the game has written. */
  collect(): void {
    clearTimeout(this.#collecting);
    this.#collecting = undefined;
    for (const file of this.#disk?.takeChanges() ?? []) void this.#library.keep(file);
  }

  #inTurn(start: () => Promise<void>): Promise<void> {
    this.#lastStart = this.#lastStart.then(start).catch((error) => {
      if (this.running) tell(causeOf(error));
      else showState("off", `The game could not start: ${causeOf(error)}`);
    });
    return this.#lastStart;
  }

  async #start(added: PlayerFile[], names: string[]): Promise<void> {
    if (!(await this.#mayRestart(names.length > 0))) return;
    const disk = await this.#makeDisk(added, names.length > 0);
    const pc = await this.#boot(disk);
    const isOpen = !names.length || (await open(pc, names));
    // What did not open is not kept, and nor is the choice of it.
    for (const file of added) if (isOpen || !isPlayable(file)) void this.#library.keep(file);
    if (!isOpen) disk.takeChanges();
    this.#disk = disk;
    this.collect();
    this.running = pc;
    showState("running");
    screen.focus({ preventScroll: true });
    pc.setPaused(document.hidden);
  }

  /** Whoever opens a file means to leave the game, but may not expect to lose more than that. */
  async #mayRestart(willOpen: boolean): Promise<boolean> {
    this.running?.setPaused(false);
    const showing = (await this.running?.console.ask("screen")) ?? "";
    const isAtRisk = (willOpen ? /^editor/ : /^(editor|playing|paused)/).test(showing);
    return (
      !isAtRisk || confirm("This restarts the PC, and what you have not saved is lost. Go on?")
    );
  }

  async #makeDisk(added: PlayerFile[], willOpen: boolean): Promise<Disk> {
    const disk = await Disk.create(this.#parts.disk, this.#parts.fat);
    disk.add(FIRST_SETTINGS);
    this.collect();
    const leftOut = new Set(added.map((file) => keyOf(file.name)));
    if (willOpen) leftOut.add(CHOICE);
    for (const file of this.#library.files.filter((it) => !leftOut.has(keyOf(it.name)))) {
      try {
        disk.add(file);
      } catch (error) {
        tell(causeOf(error));
      }
    }
    for (const file of added) disk.add(file);
    return disk;
  }

  async #boot(disk: Disk): Promise<Pc> {
    showProgress();
    showState("loading", "Starting the PC");
    const old = this.running;
    this.running = undefined;
    await old?.switchOff();
    this.collect();
    this.#disk = undefined;
    const pc = new Pc(this.#parts, disk.sectors, screen, {
      onDiskWrite: () => {
        this.#collecting ??= setTimeout(() => this.collect(), COLLECT_AFTER_MS);
      },
      onHalt: (fault) => {
        this.running = undefined;
        document.exitPointerLock();
        showState("off", fault ?? "You have quit, and the PC is off.");
      },
    });
    await pc.boot(this.#parts.opl);
    return pc;
  }
}

async function read(file: File): Promise<PlayerFile> {
  const buffer = await file.arrayBuffer().catch(() => {
    throw new Error(`${file.name}: it cannot be read. If it is a folder, drop the files in it.`);
  });
  return { name: file.name, bytes: new Uint8Array(buffer), time: Date.now(), isDropped: true };
}

/** The names are of files on the disk, so none has a quote or a line end in it. */
async function open(pc: Pc, names: string[]): Promise<boolean> {
  showState("loading", `Opening ${names.join(", ")}`);
  try {
    await pc.console.ask(`open ${names.map((name) => `"${name}"`).join(" ")}`);
  } catch (error) {
    tell(causeOf(error));
    return false;
  }
  if ((await pc.console.ask("screen")).startsWith("paused")) await pc.console.ask("play");
  return true;
}
