// A shortcut is written `Mod+Alt+Shift+K`. Its normal form has `Ctrl` or `Meta` for `Mod`, and the modifiers in order.

const MODIFIERS = ['Ctrl', 'Meta', 'Alt', 'Shift'] as const;

const KEY_NAMES: Record<string, string> = {
  ' ': 'Space',
  // They share a key, and "+" is the separator.
  '+': '=',
  ArrowLeft: 'Left',
  ArrowRight: 'Right',
  ArrowUp: 'Up',
  ArrowDown: 'Down',
};

/** What these keys are on a US keyboard. */
const SYMBOLS_BY_CODE: Record<string, string> = {
  Backquote: '`',
  Minus: '-',
  Equal: '=',
  BracketLeft: '[',
  BracketRight: ']',
  Backslash: '\\',
  Semicolon: ';',
  Quote: "'",
  Comma: ',',
  Period: '.',
  Slash: '/',
};

const ARROW_SIGNS: Record<string, string> = { Left: '←', Right: '→', Up: '↑', Down: '↓' };
const MAC_SIGNS = { Ctrl: '⌃', Alt: '⌥', Shift: '⇧', Meta: '⌘' };
const NOT_KEYS = ['Control', 'Meta', 'Alt', 'AltGraph', 'Shift', 'CapsLock', 'Process'];

export type KeyPress = Pick<
  KeyboardEvent,
  'key' | 'code' | 'ctrlKey' | 'metaKey' | 'altKey' | 'shiftKey' | 'isComposing' | 'getModifierState'
>;

function modOf(isMac: boolean): string {
  return isMac ? 'Meta' : 'Ctrl';
}

function nameOf(key: string): string {
  return KEY_NAMES[key] ?? (/^[a-z]$/.test(key) ? key.toUpperCase() : key);
}

export function normalise(shortcut: string, isMac: boolean): string {
  const parts = shortcut.split('+').map((part) => (part === 'Mod' ? modOf(isMac) : part));
  const key = nameOf(parts.pop() ?? '');
  return [...MODIFIERS.filter((modifier) => parts.includes(modifier)), key].join('+');
}

/** With `Mod`, so that it means the same on a computer of the other kind. */
export function portable(normal: string, isMac: boolean): string {
  return normal.replace(`${modOf(isMac)}+`, 'Mod+');
}

/**
 * The shortcuts that a key press may mean, likeliest first: what it types, then that without the Shift that typing it
 * took, then the key in that place on a US keyboard. A Latin letter is only ever itself.
 */
export function readingsOf(press: KeyPress, isMac: boolean): string[] {
  // Windows reports AltGr as Ctrl and Alt, and with it people type.
  const isTyping = press.isComposing || (!isMac && press.getModifierState('AltGraph'));
  if (isTyping || NOT_KEYS.includes(press.key)) return [];
  const held = { Ctrl: press.ctrlKey, Meta: press.metaKey, Alt: press.altKey, Shift: press.shiftKey };
  const spell = (key: string, shift = held.Shift): string =>
    [...MODIFIERS.filter((modifier) => (modifier === 'Shift' ? shift : held[modifier])), key].join('+');
  const typed = nameOf(press.key);
  const isSymbol = /^[!-@[-`{-~]$/.test(typed);
  if (!isSymbol && /^[A-Z]\w*$/.test(typed) && typed !== 'Dead') return [spell(typed)];
  const placed = /^(?:Key|Digit)(.)$/.exec(press.code)?.[1] ?? SYMBOLS_BY_CODE[press.code];
  const readings = [
    ...(isSymbol ? [spell(typed), spell(typed, false)] : []),
    ...(placed ? [spell(placed)] : []),
  ];
  return [...new Set(readings)];
}

export function labelOf(normal: string, isMac: boolean): string {
  const parts = normal.split('+');
  const name = parts.pop() ?? '';
  const key = ARROW_SIGNS[name] ?? name;
  if (!isMac) return [...parts, key].join('+');
  const signs = Object.entries(MAC_SIGNS).flatMap(([modifier, sign]) =>
    parts.includes(modifier) ? sign : [],
  );
  return [...signs, key].join('');
}

/** Shells and full-screen programs have uses for these. */
export function isShellKey(normal: string): boolean {
  return /^((Ctrl|Alt)\+([A-Z[\]\\/]|Space|Left|Right|Backspace)|Alt\+[\d.]|F\d+)$/.test(normal);
}

/** A page is never told of these. */
export function isKeptByBrowser(normal: string, isMac: boolean): boolean {
  return /^(Mod\+(Shift\+)?[NQTW]|(Ctrl|Mod)\+(Shift\+)?(Tab|PageUp|PageDown))$/.test(
    portable(normal, isMac),
  );
}

/** Taking one of these would break writing, in every field. */
export function isForWriting(normal: string, isMac: boolean): boolean {
  return !/^(Ctrl|Meta|Alt)\+|(^|\+)F\d+$/.test(normal) || /^Mod\+[ACVXZ]$/.test(portable(normal, isMac));
}
