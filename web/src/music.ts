// The AdLib, which v86 lacks. Its ports are here, and its synthesiser is on the audio thread.

const ADDRESS_PORT = 0x388;
const VALUE_PORT = 0x389;
const TIMER_CONTROL = 4;
const CLEAR_FLAGS = 0x80;
const RUN_FIRST_TIMER = 0x01;
const FIRST_TIMER_RAN_OUT = 0xc0;

/** v86's I/O ports. */
export interface Ports {
  register_read(port: number, device: object, read: () => number): void;
  register_write(port: number, device: object, write: (value: number) => void): void;
}

export async function addAdLib(
  ports: Ports,
  audio: AudioContext,
  synthesiser: WebAssembly.Module,
): Promise<void> {
  await audio.audioWorklet.addModule("music-worklet.js");
  const node = new AudioWorkletNode(audio, "opl", {
    numberOfInputs: 0,
    outputChannelCount: [1],
    processorOptions: synthesiser,
  });
  node.connect(audio.destination);

  let [register, status] = [0, 0];
  const writes: [number, number][] = [];
  ports.register_read(ADDRESS_PORT, node, () => status);
  ports.register_write(ADDRESS_PORT, node, (value) => {
    register = value;
  });
  ports.register_write(VALUE_PORT, node, (value) => {
    if (register === TIMER_CONTROL) {
      // The kernel uses a timer only to find the chip, so it runs out at once.
      if (value & CLEAR_FLAGS) status = 0;
      else if (value & RUN_FIRST_TIMER) status = FIRST_TIMER_RAN_OUT;
    } else if (writes.push([register, value]) === 1) {
      queueMicrotask(() => node.port.postMessage(writes.splice(0)));
    }
  });
}
