// The player's files, and what kind each is.

export type Bytes = Uint8Array<ArrayBuffer>;

export interface PlayerFile {
  name: string;
  bytes: Bytes;
  /** When it was written or dropped, in milliseconds. It also tells one version from another. */
  time: number;
  /** It came from the player's computer, which therefore has a copy. */
  isDropped: boolean;
}

export type Kind = "game" | "add-on" | "patch" | "map" | "save" | "replay" | "settings" | "choice";

/** The file in which the game notes what was last opened. */
export const CHOICE = "SECTOR0.SEL";

/** Until it has compiled the kernel the emulator is slow, so the game is not left to choose its view. */
export const FIRST_SETTINGS: PlayerFile = {
  name: "SECTOR0.CFG",
  bytes: new TextEncoder().encode("sector0 settings 1\nview-size 7\ndetail high\n"),
  time: 0,
  isDropped: false,
};

const KINDS_BY_ENDING: Record<string, Kind> = {
  WAD: "add-on",
  DEH: "patch",
  BEX: "patch",
  SAV: "save",
  RPL: "replay",
  CFG: "settings",
  SEL: "choice",
};

/** FAT ignores letter case, so files are told apart by this. */
export function keyOf(name: string): string {
  return name.toUpperCase();
}

/** What is nothing else is taken for a text map, and the engine has the last word. */
export function kindOf({ name, bytes }: PlayerFile): Kind {
  const mark = String.fromCharCode(...bytes.subarray(0, 4));
  if (mark === "IWAD") return "game";
  if (mark === "PWAD") return "add-on";
  return KINDS_BY_ENDING[keyOf(name).match(/\.(\w+)$/)?.[1] ?? ""] ?? "map";
}

export function isPlayable(file: PlayerFile): boolean {
  return ["game", "add-on", "patch", "map"].includes(kindOf(file));
}

/** The names to open, in order. An add-on that comes with no game gets the newest of `kept`. */
export function namesToOpen(chosen: PlayerFile[], kept: PlayerFile[]): string[] {
  const only = (kind: Kind, files = chosen) => files.filter((file) => kindOf(file) === kind);
  const additions = [...only("add-on"), ...only("patch")];
  const newest = only("game", kept).sort((a, b) => b.time - a.time);
  const games = only("game").length || !additions.length ? only("game") : newest.slice(0, 1);
  return [...games, ...additions, ...only("map")].map((file) => file.name);
}

export function areEqual(a: Bytes, b: Bytes): boolean {
  return a.length === b.length && a.every((byte, index) => byte === b[index]);
}
