// The PC's hard disk. Its top folder is read and written by the kernel's own FAT driver, as
// web/wasm/fat.

import { DISK_BYTES } from "./download.ts";
import { areEqual, type Bytes, keyOf, kindOf, type PlayerFile } from "./files.ts";

const SECTOR_BYTES = 512;
/** Where sector zero has the first sector of the first partition. */
const PARTITION_START = 454;

interface Driver {
  memory: WebAssembly.Memory;
  list_files(): void;
  read_file(nameLength: number): void;
  write_file(nameLength: number, length: number): void;
}

/** A call of the driver, with all that it has given so far. */
interface Call {
  inputs: Uint8Array[];
  entries: { name: string; length: number }[];
  contents: Bytes;
  error?: string;
}

export class Disk {
  readonly sectors = new ArrayBuffer(DISK_BYTES);
  #driver!: Driver;
  #call!: Call;
  /** The keys of the files that the image came with. */
  #builtIn = new Set<string>();
  /** The other files, as they were last seen. */
  #known = new Map<string, PlayerFile>();

  private constructor() {}

  static async create(image: ArrayBuffer, driver: WebAssembly.Module): Promise<Disk> {
    const disk = new Disk();
    new Uint8Array(disk.sectors).set(new Uint8Array(image));
    const { exports } = await WebAssembly.instantiate(driver, { page: disk.#imports() });
    disk.#driver = exports as unknown as Driver;
    disk.#builtIn = new Set(disk.#list().map(({ name }) => keyOf(name)));
    return disk;
  }

  /** Only before the PC starts, since the kernel keeps parts of the FAT in its cache. */
  add(file: PlayerFile): void {
    if (this.#builtIn.has(keyOf(file.name))) {
      throw new Error(`${file.name}: the disk already has a file of that name, so rename this one`);
    }
    this.#run(file.name, this.#driver.write_file, file.bytes);
    this.#known.set(keyOf(file.name), file);
  }

  /** What the game has written since the last call. A file that is half written is still the old one. */
  takeChanges(): PlayerFile[] {
    const changes: PlayerFile[] = [];
    for (const { name, length } of this.#list()) {
      const known = this.#known.get(keyOf(name));
      // WADs are large, and the game writes none.
      const isWad = known?.bytes.length === length && ["game", "add-on"].includes(kindOf(known));
      if (isWad || this.#builtIn.has(keyOf(name))) continue;
      const bytes = this.#run(name, this.#driver.read_file).contents;
      if (known && areEqual(known.bytes, bytes)) continue;
      const file = { name, bytes, time: Date.now(), isDropped: false };
      this.#known.set(keyOf(name), file);
      changes.push(file);
    }
    return changes;
  }

  #list(): Call["entries"] {
    return this.#run("the disk", this.#driver.list_files).entries;
  }

  #run(name: string, work: Driver["write_file"], bytes: Bytes = new Uint8Array()): Call {
    const encoded = new TextEncoder().encode(name);
    const call: Call = { inputs: [encoded, bytes], entries: [], contents: new Uint8Array() };
    this.#call = call;
    work(encoded.length, bytes.length);
    if (call.error) throw new Error(`${name}: ${call.error}`);
    return call;
  }

  #imports(): WebAssembly.ModuleImports {
    const start = new DataView(this.sectors).getUint32(PARTITION_START, true) * SECTOR_BYTES;
    const volume = new Uint8Array(this.sectors, start);
    const memory = (at: number, length?: number) =>
      new Uint8Array(this.#driver.memory.buffer, at, length);
    const text = (at: number, length: number) => new TextDecoder().decode(memory(at, length));
    return {
      read_volume: (offset: number, to: number, length: number) =>
        memory(to).set(volume.subarray(offset, offset + length)),
      write_volume: (offset: number, from: number, length: number) =>
        volume.set(memory(from, length), offset),
      take_argument: (index: number, to: number) => memory(to).set(this.#call.inputs[index] ?? []),
      give_entry: (name: number, nameLength: number, length: number) =>
        this.#call.entries.push({ name: text(name, nameLength), length }),
      give_contents: (from: number, length: number) => {
        this.#call.contents = memory(from, length).slice();
      },
      give_error: (from: number, length: number) => {
        this.#call.error = text(from, length);
      },
    };
  }
}
