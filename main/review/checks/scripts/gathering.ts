import { readdirSync } from 'node:fs';
import path from 'node:path';
import { extensionOf } from '../../../../shared/domain/file-name.ts';
import { parseNotebook } from '../../../../shared/formats/notebook.ts';
import { MAX_NOTEBOOK_BYTES } from '../../documents/read.ts';
import { textOf } from '../../documents/sources.ts';
import type { Subject } from '../check.ts';
import type { Plan } from './rules/rule.ts';
import type { Language } from './syntax/parsing.ts';
import type { Piece } from './syntax/term.ts';

const MAX_SCRIPT_BYTES = 2 ** 20;
const HOLDS_CODE = /^(py|r|ipynb|rmd|qmd)$/;
const PLAN =
  /^(plan|(statistical[-_ ]?)?analysis[-_ ]?plan|pre-?reg(istration)?)\.(md|txt|tex|typ|qmd|rmd)$/i;
const CHUNK = /^```+ *\{(r|python)\b.*\n([^]*?)^```/gim;
/** IPython's own lines. */
const MAGIC = /^([ \t]*)(?:\w+ *= *)?[%!]{1,2}[a-zA-Z].*|^[\w.]+\?{1,2}$/gm;
const OTHER_LANGUAGE = /^\s*%%(?!time|capture|prun)/;

export type Code = Piece & { language: Language };

/** The files with code, in groups that ran together. */
export function scriptsBehind({ document, steps }: Subject): string[][] {
  const ofRuns = steps.map(({ run }) => [
    ...run.inputs.flatMap((input) => (input.role === 'code' ? input.path : [])),
    ...(run.notebook ? [run.notebook.path] : []),
  ]);
  return [[document.path], ...ofRuns]
    .map((files) => files.filter((file) => HOLDS_CODE.test(extensionOf(file))))
    .filter((files) => files.length > 0);
}

/** As the file is now, since that is where a finding leads. */
export function codeIn(root: string, file: string): Code[] {
  const [extension, place] = [extensionOf(file), { path: file, line: 1 }];
  if (extension === 'ipynb') {
    const notebook = parseNotebook(textOf(root, file, MAX_NOTEBOOK_BYTES));
    const language = notebook.language.toLowerCase();
    if (language !== 'python' && language !== 'r') return [];
    return notebook.cells.flatMap(({ type, source }, index) => {
      if (type !== 'code' || OTHER_LANGUAGE.test(source)) return [];
      const plain = language === 'python' ? source.replaceAll(MAGIC, '$1pass') : source;
      return { language, source: plain, place: { ...place, cell: index + 1 } };
    });
  }
  const text = textOf(root, file, MAX_SCRIPT_BYTES);
  if (extension === 'py' || extension === 'r') {
    return [{ language: extension === 'r' ? 'r' : 'python', source: text, place }];
  }
  return Array.from(text.matchAll(CHUNK), ({ 1: language = '', 2: source = '', index }) => ({
    language: language.toLowerCase() as Language,
    source,
    place: { ...place, line: text.slice(0, index).split('\n').length + 1 },
  }));
}

/** Those beside the document, or else those at the project's root. */
export function plansFor(root: string, document: string): string[] {
  const plansIn = (folder: string): string[] =>
    readdirSync(path.join(root, folder))
      .filter((name) => PLAN.test(name))
      .map((name) => path.posix.join(folder, name));
  const beside = plansIn(path.posix.dirname(document));
  return beside.length > 0 ? beside : plansIn('.');
}

export function planOf(root: string, files: string[]): Plan | undefined {
  const text = files.map((file) => textOf(root, file)).join('\n\n');
  // A plan of work, or a template, that says nothing of models would make every predictor unplanned.
  const isOfAnalysis =
    /predictor|covariate|regress|independent variable|adjust(ed|ing)? for|interaction|\w ~ \w/i.test(text);
  return isOfAnalysis ? { path: files.join(' or '), text } : undefined;
}
