import { Failure } from "./failure";

export interface Modifiers {
  altKey: boolean;
  ctrlKey: boolean;
  metaKey: boolean;
  shiftKey: boolean;
}

/** One key with its modifiers, as on a US keyboard. */
export interface Chord extends Modifiers {
  key: string;
  code: string;
  keyCode: number;
  /** What it types, if anything. */
  text: string;
}

// biome-ignore format: a table
const NAMED_KEYS: Record<string, number> = {
  Backspace: 8, Tab: 9, Enter: 13, Shift: 16, Control: 17, Alt: 18, CapsLock: 20, Escape: 27, PageUp: 33, PageDown: 34,
  End: 35, Home: 36, ArrowLeft: 37, ArrowUp: 38, ArrowRight: 39, ArrowDown: 40, Insert: 45, Delete: 46, Meta: 91,
  ContextMenu: 93, ...Object.fromEntries(Array.from({ length: 12 }, (_, i) => [`F${i + 1}`, 112 + i])),
};

// biome-ignore format: a table
const ALIASES: Record<string, string> = {
  ctrl: "Control", cmd: "Meta", command: "Meta", option: "Alt", esc: "Escape", return: "Enter", numpadenter: "Enter",
  del: "Delete", up: "ArrowUp", down: "ArrowDown", left: "ArrowLeft", right: "ArrowRight", space: " ",
  "\n": "Enter", "\r": "Enter", "\t": "Tab",
  controlormeta: /Mac/.test(globalThis.navigator?.platform) ? "Meta" : "Control",
  ...Object.fromEntries(Object.keys(NAMED_KEYS).map((name) => [name.toLowerCase(), name])),
};

// biome-ignore format: a table
const PUNCTUATION: Array<[characters: string, code: string, keyCode: number]> = [
  [" ", "Space", 32], [";:", "Semicolon", 186], ["=+", "Equal", 187], [",<", "Comma", 188], ["-_", "Minus", 189],
  [".>", "Period", 190], ["/?", "Slash", 191], ["`~", "Backquote", 192], ["[{", "BracketLeft", 219],
  ["\\|", "Backslash", 220], ["]}", "BracketRight", 221], ["'\"", "Quote", 222],
  ...[...")!@#$%^&*("].map((shifted, digit): [string, string, number] => [digit + shifted, `Digit${digit}`, 48 + digit]),
];

function canonical(name: string): string {
  const lower = name.toLowerCase();
  if (Object.hasOwn(ALIASES, lower)) return ALIASES[lower] ?? name;
  return /^(?:key|digit)(\w)$/.exec(lower)?.[1] ?? name;
}

export function modifiersOf(names: string[] = []): Modifiers {
  const held = names.map(canonical);
  if (held.some((name) => !["Alt", "Control", "Meta", "Shift"].includes(name))) {
    throw new Failure("bad_arguments", "the modifiers are Alt, Control, ControlOrMeta, Meta and Shift.");
  }
  return {
    altKey: held.includes("Alt"),
    ctrlKey: held.includes("Control"),
    metaKey: held.includes("Meta"),
    shiftKey: held.includes("Shift"),
  };
}

/** Reads "Enter", "a" or "Control+Shift+A". The error never repeats the input, which may be part of a secret. */
export function parseChord(input: string): Chord {
  const names = input.length === 1 ? [input] : input.split(/\+(?=.)/s).map((name) => name.trim() || name);
  const key = canonical(names.pop() ?? "");
  const modifiers = modifiersOf(names);
  const keyCode = Object.hasOwn(NAMED_KEYS, key) ? NAMED_KEYS[key] : undefined;
  if (keyCode !== undefined) return { ...modifiers, key, code: key, keyCode, text: key === "Enter" ? "\r" : "" };
  if ([...key].length !== 1) {
    throw new Failure("bad_arguments", "that is no key. Pass one character or a name such as Enter, Tab or ArrowDown.");
  }
  const isShortcut = modifiers.altKey || modifiers.ctrlKey || modifiers.metaKey;
  const typed = modifiers.shiftKey ? key.toUpperCase() : isShortcut ? key.toLowerCase() : key;
  return { ...modifiers, ...placeOf(typed), key: typed, text: isShortcut ? "" : typed };
}

function placeOf(character: string): { code: string; keyCode: number } {
  if (/^[a-z]$/i.test(character)) {
    return { code: `Key${character.toUpperCase()}`, keyCode: character.toUpperCase().charCodeAt(0) };
  }
  const [, code = "", keyCode = 0] = PUNCTUATION.find(([characters]) => characters.includes(character)) ?? [];
  return { code, keyCode };
}

export type EditCommand = "selectAll" | "copy" | "cut" | "paste" | "undo" | "redo";

const SHORTCUTS: Record<string, EditCommand> = {
  a: "selectAll",
  c: "copy",
  x: "cut",
  v: "paste",
  z: "undo",
  y: "redo",
};

export function editCommandOf({ key, altKey, ctrlKey, metaKey, shiftKey }: Chord): EditCommand | undefined {
  if (key === "Insert") return shiftKey ? "paste" : ctrlKey ? "copy" : undefined;
  if (key === "Delete" && shiftKey) return "cut";
  if (!ctrlKey && !metaKey) return undefined;
  const command = key === "Z" ? "redo" : SHORTCUTS[key.toLowerCase()];
  // With Alt it is an access key on macOS. A clipboard key stays ours, whatever is held with it.
  return altKey && !["copy", "cut", "paste"].includes(command ?? "") ? undefined : command;
}
