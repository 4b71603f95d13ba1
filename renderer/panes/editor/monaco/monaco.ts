import { editor, languages } from 'monaco-editor/editor/editor.api.js';
// oxlint-disable-next-line import/default -- Vite's ?worker suffix makes the default export.
import EditorWorker from 'monaco-editor/editor/editor.worker.js?worker';
// `features/suggest` leaves out the list of suggestions itself.
import 'monaco-editor/editor/contrib/suggest/browser/suggestController.js';
import 'monaco-editor/features/bracketMatching/register.js';
import 'monaco-editor/features/caretOperations/register.js';
import 'monaco-editor/features/clipboard/register.js';
import 'monaco-editor/features/codeEditor/register.js';
import 'monaco-editor/features/codicon/register.js';
import 'monaco-editor/features/comment/register.js';
import 'monaco-editor/features/contextmenu/register.js';
import 'monaco-editor/features/cursorUndo/register.js';
import 'monaco-editor/features/dnd/register.js';
import 'monaco-editor/features/find/register.js';
import 'monaco-editor/features/folding/register.js';
import 'monaco-editor/features/gotoLine/register.js';
import 'monaco-editor/features/indentation/register.js';
import 'monaco-editor/features/lineSelection/register.js';
import 'monaco-editor/features/linesOperations/register.js';
import 'monaco-editor/features/multicursor/register.js';
import 'monaco-editor/features/readOnlyMessage/register.js';
import 'monaco-editor/features/smartSelect/register.js';
import 'monaco-editor/features/snippet/register.js';
import 'monaco-editor/features/toggleTabFocusMode/register.js';
import 'monaco-editor/features/wordHighlighter/register.js';
import 'monaco-editor/features/wordOperations/register.js';
import 'monaco-editor/features/wordPartOperations/register.js';
import 'monaco-editor/languages/definitions/cpp/register.js';
import 'monaco-editor/languages/definitions/ini/register.js';
import 'monaco-editor/languages/definitions/javascript/register.js';
import 'monaco-editor/languages/definitions/julia/register.js';
import 'monaco-editor/languages/definitions/markdown/register.js';
import 'monaco-editor/languages/definitions/python/register.js';
import 'monaco-editor/languages/definitions/r/register.js';
import 'monaco-editor/languages/definitions/shell/register.js';
import 'monaco-editor/languages/definitions/sql/register.js';
import 'monaco-editor/languages/definitions/xml/register.js';
import 'monaco-editor/languages/definitions/yaml/register.js';
import './widgets.css';
import { extensionOf } from '../../../../shared/domain/file-name.ts';
import { nameOf } from '../../../files/file-target.ts';
import { prefersStillness } from '../../../ui/device.ts';
import { useLook } from '../../../ui/theme.ts';
import { JSON_LANGUAGE } from './json.ts';
import { LATEX } from './latex.ts';
import { themeOfPage } from './theme.ts';
import { TYPST } from './typst.ts';

/** Extensions, and whole names, that Monaco does not know. */
const OTHER_NAMES = new Map(
  Object.entries({
    python: ['pyi', 'smk', 'snakefile'],
    markdown: ['rmd', 'qmd'],
    shell: ['zsh', 'sbatch', 'slurm', 'bashrc', 'env'],
    ini: ['toml', 'cfg'],
    yaml: ['cff'],
  }).flatMap(([language, names]) => names.map((name) => [name, language] as const)),
);

self.MonacoEnvironment = { getWorker: () => new EditorWorker() };

for (const { grammar, configuration, ...language } of [LATEX, TYPST, JSON_LANGUAGE]) {
  languages.register(language);
  languages.setMonarchTokensProvider(language.id, grammar);
  languages.setLanguageConfiguration(language.id, configuration);
}

function followTheme(): void {
  editor.defineTheme('page', themeOfPage());
  editor.setTheme('page');
}
followTheme();
useLook.subscribe(followTheme);
document.fonts.addEventListener('loadingdone', () => editor.remeasureFonts());

export function languageOf(path: string): string {
  const extension = extensionOf(path);
  return (
    OTHER_NAMES.get(extension || nameOf(path).toLowerCase()) ??
    languages.getLanguages().find(({ extensions }) => extensions?.includes(`.${extension}`))?.id ??
    'plaintext'
  );
}

export function createModel(text: string, path: string): editor.ITextModel {
  const model = editor.createModel(text, languageOf(path));
  // The host puts the file's own endings back.
  model.setEOL(editor.EndOfLineSequence.LF);
  return model;
}

/** Monaco blinks from a timer, which no style stops. */
export function cursorOptions(): editor.IEditorOptions {
  return { cursorBlinking: prefersStillness() ? 'solid' : 'blink' };
}

export { editor };
