// The emulated PC. Only this file calls v86.

import { V86, type V86Options } from "v86";
import { Console } from "./console.ts";
import type { Parts } from "./download.ts";
import { addAdLib, type Ports } from "./music.ts";

const MEMORY_BYTES = 64 << 20;
/** The most that a PS/2 packet can move. */
const LONGEST_MOVE = 255;

/** What v86's own types leave out. */
interface Internals {
  bus: {
    send(event: string, data: unknown): void;
    register(event: string, listener: () => void): void;
  };
  v86: { cpu: { io: Ports } };
  speaker_adapter: { audio_context?: AudioContext };
}

export interface PcEvents {
  onDiskWrite(): void;
  /** The game has been quit, or has stopped with this fault. */
  onHalt(fault: string | undefined): void;
}

export class Pc {
  readonly console: Console;
  #emulator: V86 & Internals;
  #loaded: Promise<void>;
  #isOff = false;

  constructor(parts: Parts, disk: ArrayBuffer, container: HTMLElement, events: PcEvents) {
    // A scale of 0 leaves the canvas's size to the style sheet.
    const screen = { container, use_graphical_text: true, scale: 0 };
    const options: V86Options = {
      wasm_fn: async (imports) => (await WebAssembly.instantiate(parts.emulator, imports)).exports,
      bios: { buffer: parts.bios },
      vga_bios: { buffer: parts.vgaBios },
      hda: { buffer: disk },
      memory_size: MEMORY_BYTES,
      fastboot: true,
      screen,
      disable_keyboard: true,
      disable_mouse: true,
    };
    const emulator = new V86(options) as V86 & Internals;
    this.#emulator = emulator;
    this.console = new Console((bytes) => emulator.serial_send_bytes(0, bytes));
    const halt = () => {
      if (this.#isOff) return;
      void this.switchOff();
      events.onHalt(this.console.lastFault);
    };
    emulator.add_listener("serial0-output-byte", (byte) => {
      if (this.console.receive(byte) === "off") halt();
    });
    emulator.bus.register("cpu-event-halt", halt);
    emulator.add_listener("ide-write-end", events.onDiskWrite);
    this.#loaded = new Promise((done) => emulator.add_listener("emulator-loaded", done));
  }

  /** Returns when the game is ready. */
  async boot(synthesiser: WebAssembly.Module): Promise<void> {
    await this.#loaded;
    const audio = this.#emulator.speaker_adapter.audio_context;
    // Only a page from HTTPS or from this computer has worklets.
    if (audio?.audioWorklet) await addAdLib(this.#emulator.v86.cpu.io, audio, synthesiser);
    await this.#emulator.run();
    await this.console.ready();
  }

  async switchOff(): Promise<void> {
    if (this.#isOff) return;
    this.#isOff = true;
    this.console.close();
    await this.#emulator.destroy();
  }

  setPaused(isPaused: boolean): void {
    if (!this.#isOff) void (isPaused ? this.#emulator.stop() : this.#emulator.run());
  }

  /** A browser allows sound only after a key or a click. */
  allowSound(): void {
    if (this.#emulator.is_running()) void this.#emulator.speaker_adapter.audio_context?.resume();
  }

  sendScancodes(codes: number[]): void {
    for (const code of codes) this.#emulator.bus.send("keyboard-code", code);
  }

  moveMouse(right: number, down: number): void {
    const steps = Math.ceil(Math.max(Math.abs(right), Math.abs(down)) / LONGEST_MOVE);
    for (let step = 0; step < steps; step++) {
      this.#emulator.bus.send("mouse-delta", [right / steps, -down / steps]);
    }
  }

  /** Takes the bits of `MouseEvent.buttons`. */
  setMouseButtons(buttons: number): void {
    const [left, right, middle] = [1, 2, 4].map((bit) => (buttons & bit) !== 0);
    this.#emulator.bus.send("mouse-click", [left, middle, right]);
  }

  turnWheel(notchesDown: number): void {
    this.#emulator.bus.send("mouse-wheel", [-notchesDown, 0]);
  }
}
