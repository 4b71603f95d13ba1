import type { languages } from 'monaco-editor/editor/editor.api.js';

export interface Language {
  id: string;
  extensions: string[];
  configuration: languages.LanguageConfiguration;
  grammar: languages.IMonarchLanguage;
}

/** Pairs are given as two characters, such as `()`. */
export function pairs(...typed: string[]): languages.IAutoClosingPair[] {
  return typed.map((pair) => ({ open: pair.charAt(0), close: pair.charAt(1) }));
}
