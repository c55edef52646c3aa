// Runs the OPL synthesiser, web/wasm/opl, on the audio thread.

// TypeScript's libraries do not describe a worklet's globals.
declare const sampleRate: number;
declare class AudioWorkletProcessor {
  readonly port: MessagePort;
}
declare function registerProcessor(name: string, processor: typeof Opl): void;

interface Synthesiser {
  memory: WebAssembly.Memory;
  create(rate: number): number;
  write_register(chip: number, register: number, value: number): void;
  next_block(chip: number): number;
}

const BLOCK_SAMPLES = 128;

class Opl extends AudioWorkletProcessor {
  #synthesiser: Synthesiser;
  #chip: number;

  constructor({ processorOptions }: { processorOptions: WebAssembly.Module }) {
    super();
    const synthesiser = new WebAssembly.Instance(processorOptions).exports as unknown;
    this.#synthesiser = synthesiser as Synthesiser;
    this.#chip = this.#synthesiser.create(sampleRate);
    this.port.onmessage = ({ data }: MessageEvent<[number, number][]>) => {
      for (const [register, value] of data) {
        this.#synthesiser.write_register(this.#chip, register, value);
      }
    };
  }

  process(_inputs: unknown, [[output]]: [[Float32Array]]): boolean {
    const at = this.#synthesiser.next_block(this.#chip);
    output.set(new Int16Array(this.#synthesiser.memory.buffer, at, BLOCK_SAMPLES));
    output.forEach((sample, index) => {
      output[index] = sample / 0x8000;
    });
    return true;
  }
}

registerProcessor("opl", Opl);
