// Fetches what the PC is made of.

/** The files that the page fetches, beside index.html. */
export const PARTS = {
  emulator: "v86.wasm",
  bios: "bios.bin",
  vgaBios: "vgabios.bin",
  fat: "fat.wasm",
  opl: "opl.wasm",
  /** Gzip, under a name that no server takes for an encoding of its own. */
  disk: "disk.bin",
} as const;

/** The disk's length. Its download leaves out the zeroes at the end. */
export const DISK_BYTES = 256 << 20;

/** The length of all the parts, which the build fills in. */
declare const PARTS_BYTES: number;

export interface Parts {
  emulator: WebAssembly.Module;
  bios: ArrayBuffer;
  vgaBios: ArrayBuffer;
  fat: WebAssembly.Module;
  opl: WebAssembly.Module;
  disk: ArrayBuffer;
}

export async function download(onProgress: (fraction: number) => void): Promise<Parts> {
  let received = 0;
  async function stream(name: string): Promise<ReadableStream<BufferSource>> {
    const response = await fetch(name).catch(() => {
      throw new Error(`${name} could not be fetched`);
    });
    if (!response.ok || !response.body) {
      throw new Error(`${name}: the server answered ${response.status}`);
    }
    const counter = new TransformStream<Uint8Array<ArrayBuffer>, BufferSource>({
      transform(chunk, next) {
        received += chunk.length;
        onProgress(received / PARTS_BYTES);
        next.enqueue(chunk);
      },
    });
    return response.body.pipeThrough(counter);
  }
  const whole = (body: ReadableStream) => new Response(body).arrayBuffer();
  const bytes = (name: string) => stream(name).then(whole);
  const module = (name: string) => bytes(name).then(WebAssembly.compile);
  const [emulator, bios, vgaBios, fat, opl, disk] = await Promise.all([
    module(PARTS.emulator),
    bytes(PARTS.bios),
    bytes(PARTS.vgaBios),
    module(PARTS.fat),
    module(PARTS.opl),
    stream(PARTS.disk).then((body) => whole(body.pipeThrough(new DecompressionStream("gzip")))),
  ]);
  return { emulator, bios, vgaBios, fat, opl, disk };
}
