import { Problem } from '../../shared/problems/problem.ts';
import type { RunningApp } from './widget.ts';

/** By the program's name. Through any of these, an agent could answer its own requests or reach the user's secrets. */
const BARRED: [reason: string, names: RegExp][] = [
  ['it is Benchtop', /^(?:benchtop|electron)\b/i],
  [
    'it holds passwords',
    /1password|bitwarden|keepass|lastpass|dashlane|enpass|nordpass|roboform|proton ?pass|keeper|strongbox|macpass|seahorse|kwallet|keyring|keychain|secrets|password|credential|authenticator|authy/i,
  ],
  [
    "it grants the system's permissions, or starts other programs",
    /polkit|policykit|pinentry|askpass|gcr-prompter|securityagent|coreautha|loginwindow|^consent|system ?(?:settings|preferences)|control-center|gnome-shell|plasmashell|krunner|spotlight|script editor/i,
  ],
  [
    'a browser can open Benchtop and saved passwords, so sites have the browser tools',
    /chrome\b|chromium|firefox|safari|msedge|microsoft.edge|^brave|^opera\b|vivaldi|epiphany|librewolf|^arc$/i,
  ],
  [
    'commands in a terminal would be neither approved nor recorded',
    /terminal|konsole|[xi]term|alacritty|^kitty|wezterm|ghostty|tilix|terminator|ptyxis|^kgx|^warp|powershell|^pwsh|^cmd\b|conhost|command prompt/i,
  ],
];
/** The page, in a browser that is not known by name. */
const OWN_TITLE = /^\W*Benchtop(?:$| [-–—] )/;

export function reasonToBar({ pid, name, windows }: RunningApp): string | undefined {
  if (pid === process.pid || windows.some(({ title }) => OWN_TITLE.test(title))) return 'it shows Benchtop';
  return BARRED.find(([, names]) => names.test(name))?.[0];
}

const MODIFIERS: Record<string, string> = {
  shift: 'Shift',
  ctrl: 'Ctrl',
  control: 'Ctrl',
  alt: 'Alt',
  option: 'Alt',
  meta: 'Meta',
  cmd: 'Meta',
  super: 'Meta',
  win: 'Meta',
};

/** Reads `Ctrl+S`, and refuses the shortcuts with which the desktop switches or starts programs. */
export function chordOf(keys: string, platform = process.platform): { key: string; held: string[] } {
  const parts = keys.split(/\+(?=.)/).map((part) => MODIFIERS[part.toLowerCase()] ?? part);
  const [last = '', held] = [parts.at(-1), parts.slice(0, -1)];
  const has = (modifier: string): boolean => parts.includes(modifier);
  const leaves =
    platform === 'darwin'
      ? has('Meta') && /^(?:tab|space| |escape)$/i.test(last)
      : has('Meta') ||
        (has('Ctrl') && (has('Alt') || /^escape$/i.test(last))) ||
        (has('Alt') && /^(?:tab|escape|space| |f1|f2)$/i.test(last));
  if (leaves) throw new Problem('computerKeyBarred', { keys });
  return { key: last.length === 1 ? last.toLowerCase() : last, held };
}
