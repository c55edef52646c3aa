// A PC keyboard's scancodes, set 1, by the browser's names for the keys' places.

const EXTENDED = 0xe0;
const RELEASED = 0x80;
const PAUSE = [0xe1, 0x1d, 0x45, 0xe1, 0x9d, 0xc5];

const each = (prefix: string, ends: string) => [...ends].map((end) => prefix + end).join(" ");

/** Runs of keys with consecutive codes, by the first code. Above 0xFF, that has the prefix. */
const RUNS: [number, string][] = [
  [0x01, `Escape ${each("Digit", "1234567890")} Minus Equal Backspace Tab`],
  [0x10, `${each("Key", "QWERTYUIOP")} BracketLeft BracketRight Enter ControlLeft`],
  [0x1e, `${each("Key", "ASDFGHJKL")} Semicolon Quote Backquote ShiftLeft Backslash`],
  [0x2c, `${each("Key", "ZXCVBNM")} Comma Period Slash ShiftRight NumpadMultiply AltLeft Space`],
  [0x3a, `CapsLock ${each("F", "123456789")} F10 NumLock ScrollLock`],
  [0x47, `${each("Numpad", "789")} NumpadSubtract ${each("Numpad", "456")} NumpadAdd`],
  [0x4f, `${each("Numpad", "1230")} NumpadDecimal`],
  [0x56, "IntlBackslash F11 F12"],
  [0xe01c, "NumpadEnter ControlRight"],
  [0xe035, "NumpadDivide"],
  [0xe038, "AltRight"],
  [0xe047, "Home ArrowUp PageUp"],
  [0xe04b, "ArrowLeft"],
  [0xe04d, "ArrowRight"],
  [0xe04f, "End ArrowDown PageDown Insert Delete"],
];

const CODES = new Map(
  RUNS.flatMap(([first, keys]) => keys.split(" ").map((key, index) => [key, first + index])),
);

/** What the keyboard sends when the key of this `KeyboardEvent.code` goes down or up, if it has one. */
export function scancodes(key: string, isDown: boolean): number[] | undefined {
  if (key === "Pause") return isDown ? PAUSE : [];
  const code = CODES.get(key);
  if (code === undefined) return undefined;
  const last = (code & 0xff) | (isDown ? 0 : RELEASED);
  return code >> 8 === EXTENDED ? [EXTENDED, last] : [last];
}
