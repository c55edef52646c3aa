// The text of licences.txt: the terms of everything that the site ships.

import { execFileSync } from "node:child_process";
import { existsSync, readdirSync, readFileSync } from "node:fs";
import { dirname, join, relative } from "node:path";

interface Crate {
  id: string;
  name: string;
  version: string;
  license: string;
  authors: string[];
  /** Null for our own. */
  source: string | null;
  manifest_path: string;
  targets: { kind: string[] }[];
}

interface Metadata {
  packages: Crate[];
  resolve: {
    nodes: { id: string; deps: { pkg: string; dep_kinds: { kind: string | null }[] }[] }[];
  };
}

const read = (path: string) => readFileSync(path, "utf8").trim();

function section(title: string, ...texts: string[]): string {
  return [`${"=".repeat(78)}\n${title}\n${"=".repeat(78)}`, ...texts].join("\n\n");
}

/** Debian's copy of a licence, or on another system its address. */
function standardText(debianName: string, spdxName: string): string {
  const path = `/usr/share/common-licenses/${debianName}`;
  return existsSync(path) ? read(path) : `https://spdx.org/licenses/${spdxName}.html`;
}

/** Other people's crates in what boots, and in the page's WebAssembly. */
function shippedCrates(root: string): Crate[] {
  const list = read(join(root, "rust-toolchain.toml")).match(/^targets = (\[[^\]]*\])/m)?.[1] ?? "";
  const filters = [...list.matchAll(/"(.+?)"/g)].map(([, it]) => `--filter-platform=${it}`);
  const options = ["--locked", "--all-features", "--format-version=1", ...filters];
  const json = execFileSync("cargo", ["metadata", ...options], { cwd: root, maxBuffer: 1 << 26 });
  const { packages, resolve }: Metadata = JSON.parse(json.toString());
  const isShipped = (it: Crate) => /^(boot|kernel|web)\//.test(relative(root, it.manifest_path));
  const found = new Set(packages.filter(isShipped));
  for (const { id } of found) {
    for (const { pkg, dep_kinds } of resolve.nodes.find((it) => it.id === id)?.deps ?? []) {
      const crate = packages.find((it) => it.id === pkg);
      const isMacro = crate?.targets.some((it) => it.kind.includes("proc-macro"));
      if (crate && !isMacro && dep_kinds.some((it) => it.kind === null)) found.add(crate);
    }
  }
  return [...found].filter((it) => it.source).sort((a, b) => a.name.localeCompare(b.name));
}

function crateSection({ name, version, license, authors, manifest_path }: Crate): string {
  const folder = dirname(manifest_path);
  const files = readdirSync(folder, { withFileTypes: true })
    .filter((it) => it.isFile() && /^(licen[cs]e|copying|notice)/i.test(it.name))
    .map((it) => it.name);
  // Where there is a choice, the MIT licence is the one taken.
  const mit = license.includes(" AND ") ? [] : files.filter((it) => /mit/i.test(it));
  const texts = (mit.length ? mit : files).map((it) => read(join(folder, it)));
  const source = `Source: https://crates.io/crates/${name}/${version}`;
  const credit = authors.length ? [`By ${authors.join(", ")}`] : [];
  return section(`The Rust crate ${name} ${version}: ${license}`, source, ...credit, ...texts);
}

export function licences(root: string, bios: Buffer): string {
  const v86 = join(root, "web/node_modules/v86");
  const { version }: { version: string } = JSON.parse(read(join(v86, "package.json")));
  // It is a string of its own, unlike the version of the compiler.
  const biosStrings = bios.toString("latin1").split("\0");
  const biosVersion = biosStrings.find((it) => /^(rel-)?\d+\.\d+\.\d+\S*$/.test(it)) ?? "";
  const biosCopyright = ["/usr/share/doc/seabios/copyright"].filter(existsSync).map(read);
  const sections = [
    section(
      "Sector Zero, and this page: MIT OR Apache-2.0",
      read(join(root, "LICENSE-MIT")),
      read(join(root, "LICENSE-APACHE")),
    ),
    section(`v86 ${version} (v86.wasm, and part of main.js): BSD-2-Clause`, read(`${v86}/LICENSE`)),
    section(
      "Other people's work in v86",
      "Berkeley SoftFloat 3e, by John R. Hauser, is copyright The Regents of the University of\n" +
        "California. Zstandard's decoder is copyright Yann Collet and Facebook, Inc. Both are under\n" +
        "the BSD licence that follows. Parts of the floppy controller come from QEMU, under the MIT\n" +
        "licence. Their source and full notices are at https://github.com/copy/v86.",
      standardText("BSD", "BSD-3-Clause"),
    ),
    section(
      `SeaBIOS and SeaVGABIOS ${biosVersion} (bios.bin, vgabios.bin): LGPL-3.0`,
      "These are the unchanged files of a distribution's package, and you may replace them with\n" +
        "your own builds. Their source is that of the package seabios, at the version above:\n" +
        "  Debian    https://snapshot.debian.org/package/seabios/\n" +
        "  Ubuntu    https://launchpad.net/ubuntu/+source/seabios\n" +
        "  upstream  https://www.seabios.org/",
      ...biosCopyright,
      standardText("LGPL-3", "LGPL-3.0-only"),
      standardText("GPL-3", "GPL-3.0-only"),
    ),
    section(
      "Rust's standard library: MIT OR Apache-2.0",
      "Copyright The Rust Project Developers. Both licences are at the top of this file.",
    ),
    ...shippedCrates(root).map(crateSection),
  ];
  // Servers often name no encoding for a text file.
  return `\uFEFF${sections.join("\n\n")}\n`;
}
