// Usage: npm run build -- TOOL FOLDER
// Fills FOLDER with the site, whose disk the `sector0` program TOOL makes.

import { execFileSync } from "node:child_process";
import { cpSync, existsSync, mkdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { gzipSync } from "node:zlib";
import { buildSync } from "esbuild";
import { DISK_BYTES, PARTS } from "../src/download.ts";
import { licences } from "./licences.ts";

const ROOT = resolve("..");
const WASM_TARGET = "wasm32-unknown-unknown";
/** Where Debian, Fedora, Arch and Homebrew have SeaBIOS. */
const BIOS_FOLDERS = [
  "/usr/share/seabios",
  "/usr/share/seavgabios",
  "/usr/share/qemu",
  "/opt/homebrew/share/qemu",
  "/usr/local/share/qemu",
];

function readBios(name: string): Buffer {
  const path = BIOS_FOLDERS.map((folder) => join(folder, name)).find(existsSync);
  if (!path) throw new Error(`SeaBIOS's ${name} is in none of ${BIOS_FOLDERS.join(", ")}`);
  return readFileSync(path);
}

/** Builds beside the kernels, to share their macros. Gives a reader of the modules. */
function buildWasm(): (crate: string) => Buffer {
  const folder = resolve(ROOT, process.env.CARGO_TARGET_DIR ?? "target", "bare-metal");
  const options = ["--locked", "--profile=boot", `--target=${WASM_TARGET}`, "--target-dir", folder];
  const crates = ["--package=sector0-web-fat", "--package=sector0-web-opl"];
  execFileSync("cargo", ["build", ...options, ...crates], { cwd: ROOT, stdio: "inherit" });
  return (crate) => readFileSync(join(folder, WASM_TARGET, "boot", `sector0_web_${crate}.wasm`));
}

function packedDisk(tool: string, scratch: string): Buffer {
  execFileSync(tool, ["image", "--fresh", "--size", `${DISK_BYTES >> 20}M`, "-o", scratch], {
    stdio: "pipe",
  });
  const image = readFileSync(scratch);
  rmSync(scratch);
  const blank = Buffer.alloc(1 << 16);
  let end = image.length;
  while (image.subarray(end - blank.length, end).equals(blank)) end -= blank.length;
  return gzipSync(image.subarray(0, end), { level: 9 });
}

const [tool, folder] = process.argv.slice(2);
if (!tool || !folder) throw new Error("usage: npm run build -- TOOL FOLDER");
mkdirSync(folder, { recursive: true });

const wasm = buildWasm();
const parts: Record<keyof typeof PARTS, Buffer> = {
  emulator: readFileSync("node_modules/v86/build/v86.wasm"),
  bios: readBios("bios.bin"),
  vgaBios: readBios("vgabios-stdvga.bin"),
  fat: wasm("fat"),
  opl: wasm("opl"),
  disk: packedDisk(tool, join(folder, "sector0.img")),
};
let partsBytes = 0;
for (const [part, bytes] of Object.entries(parts)) {
  writeFileSync(join(folder, PARTS[part as keyof typeof PARTS]), bytes);
  partsBytes += bytes.length;
}
cpSync("page", folder, { recursive: true });
writeFileSync(join(folder, "licences.txt"), licences(ROOT, parts.bios));
buildSync({
  entryPoints: ["src/main.ts", "src/music-worklet.ts"],
  outdir: folder,
  bundle: true,
  // v86 makes its worker and its worklet from the text of its own functions, so none is rewritten.
  target: "es2022",
  minifyWhitespace: true,
  // v86 asks for these only under Node.js.
  external: ["node:*", "fs", "crypto", "perf_hooks"],
  define: { PARTS_BYTES: String(partsBytes) },
  logLevel: "error",
});
console.log(`The site is in ${folder}, and fetches ${Math.ceil(partsBytes / 1024)} KB.`);
