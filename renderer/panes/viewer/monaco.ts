import { editor, languages } from 'monaco-editor/editor/editor.api.js';
// oxlint-disable-next-line import/default -- Vite's ?worker suffix makes the default export.
import EditorWorker from 'monaco-editor/editor/editor.worker.js?worker';
import 'monaco-editor/features/codicon/register.js';
import 'monaco-editor/features/find/register.js';
import 'monaco-editor/languages/definitions/julia/register.js';
import 'monaco-editor/languages/definitions/python/register.js';
import 'monaco-editor/languages/definitions/r/register.js';
import 'monaco-editor/languages/definitions/shell/register.js';
import 'monaco-editor/languages/definitions/yaml/register.js';
import { extensionOf } from '../../files/file-target.ts';

self.MonacoEnvironment = { getWorker: () => new EditorWorker() };

editor.defineTheme('dark', {
  base: 'vs-dark',
  inherit: true,
  rules: [],
  colors: { 'editor.background': '#1a1b1e' },
});

export function languageOf(path: string): string | undefined {
  return languages.getLanguages().find(({ extensions }) => extensions?.includes(`.${extensionOf(path)}`))?.id;
}

export { editor };
