import type { editor } from 'monaco-editor/editor/editor.api.js';
import { colourOf, useLook } from '../../../ui/theme.ts';

const SYNTAX: [kinds: string[], colour: string][] = [
  [['keyword', 'keyword.flow', 'tag', 'metatag'], '--syntax-keyword'],
  [['string', 'string.yaml', 'attribute.value', 'regexp'], '--syntax-string'],
  [['number', 'number.hex', 'constant'], '--syntax-number'],
  [['type', 'key', 'attribute.name', 'variable', 'variable.predefined', 'string.link'], '--syntax-name'],
];

const SURFACES: Record<string, string[]> = {
  '--surface': ['editor.background', 'editorGutter.background', 'input.background'],
  '--surface-faint': ['editor.lineHighlightBackground', 'editor.rangeHighlightBackground'],
  '--surface-raised': ['editorWidget.background', 'menu.background'],
  '--text': [
    'list.activeSelectionForeground',
    'list.activeSelectionIconForeground',
    'foreground',
    'editor.foreground',
    'menu.foreground',
    'input.foreground',
    'editorLineNumber.activeForeground',
  ],
  '--text-muted': [
    'editorLineNumber.foreground',
    'editorLineNumber.dimmedForeground',
    'editorBracketHighlight.unexpectedBracket.foreground',
    ...[1, 2, 3].map((depth) => `editorBracketHighlight.foreground${depth}`),
  ],
  '--line': [
    'list.activeSelectionBackground',
    'editorIndentGuide.background1',
    'editorWidget.border',
    'widget.border',
    'menu.separatorBackground',
  ],
  '--line-strong': ['input.border', 'editorIndentGuide.activeBackground1'],
  '--accent': [
    'list.highlightForeground',
    'list.focusHighlightForeground',
    'focusBorder',
    'editorCursor.foreground',
  ],
  '--match': ['editor.findMatchHighlightBackground'],
  '--match-shown': ['editor.findMatchBackground'],
};

/** Monaco takes no CSS, so the design tokens are read as they show now. */
export function themeOfPage(): editor.IStandaloneThemeData {
  const isDark = useLook.getState().theme === 'dark';
  const accent = colourOf('--accent');
  const surfaces = Object.entries(SURFACES).flatMap(([token, names]) =>
    names.map((name) => [name, colourOf(token)] as const),
  );
  return {
    base: isDark ? 'vs-dark' : 'vs',
    inherit: true,
    rules: [
      { token: 'comment', foreground: colourOf('--text-muted'), fontStyle: 'italic' },
      ...SYNTAX.flatMap(([kinds, colour]) => kinds.map((token) => ({ token, foreground: colourOf(colour) }))),
    ],
    colors: {
      ...Object.fromEntries(surfaces),
      'editor.selectionBackground': `${accent}40`,
      'editor.inactiveSelectionBackground': `${accent}2a`,
      'editor.selectionHighlightBackground': `${accent}18`,
    },
  };
}
