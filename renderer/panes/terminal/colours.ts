import type { ITheme } from '@xterm/xterm';
import { colourOf } from '../../ui/theme.ts';

/** Programs print in white on the assumption of a dark background, so here white is grey. */
const ON_LIGHT: ITheme = {
  black: '#24262b',
  red: '#b92a26',
  green: '#17703a',
  yellow: '#875400',
  blue: '#2b5cd0',
  magenta: '#8a3bb8',
  cyan: '#11707f',
  white: '#767983',
  brightBlack: '#5d606a',
  brightRed: '#d43b35',
  brightGreen: '#1e8a48',
  brightYellow: '#a16a08',
  brightBlue: '#3f72e8',
  brightMagenta: '#a352d4',
  brightCyan: '#17889a',
  brightWhite: '#92959e',
};

const ON_DARK: ITheme = {
  black: '#33353b',
  red: '#f47c75',
  green: '#62cb8a',
  yellow: '#e9b658',
  blue: '#82a8ff',
  magenta: '#cf9bf0',
  cyan: '#5fc7d6',
  white: '#cfd1d7',
  brightBlack: '#878a94',
  brightRed: '#ff9f99',
  brightGreen: '#86e0a7',
  brightYellow: '#f5cd7f',
  brightBlue: '#a5c1ff',
  brightMagenta: '#e0b8f8',
  brightCyan: '#8adce8',
  brightWhite: '#ffffff',
};

export function terminalColours(isDark: boolean): ITheme {
  const [background, foreground, accent] = ['--surface', '--text', '--accent'].map(colourOf);
  return {
    ...(isDark ? ON_DARK : ON_LIGHT),
    background,
    foreground,
    cursor: accent,
    cursorAccent: background,
    selectionBackground: `${accent}44`,
    selectionInactiveBackground: `${accent}44`,
  };
}
