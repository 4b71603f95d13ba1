import { readdirSync, readFileSync } from 'node:fs';
import path from 'node:path';
import { MAX_EDITED_BYTES } from '../../shared/domain/editing.ts';
import { extensionOf } from '../../shared/domain/file-name.ts';
import { type Markup, markupOf } from '../../shared/domain/manuscript.ts';
import { Problem } from '../../shared/problems/problem.ts';
import { projectPathOf } from '../files/places.ts';
import { readableFile } from '../files/project-file.ts';
import { ifReachable, statIfReachable } from '../platform/file-errors.ts';
import { pathWithin } from '../platform/paths.ts';
import { foldersAbove } from '../provenance/recorded-path.ts';

const MAX_SOURCES = 500;
/** In each folder, how many files are tried as a chapter's main file. */
const MAX_CANDIDATES = 100;

interface Syntax {
  comment?: RegExp;
  /** Its group names the files that are included. */
  include?: RegExp;
  /** Its group holds the names of bibliographies. */
  bibliography: RegExp;
  /** A file with this is a whole document. */
  whole?: RegExp;
  /** Names start at the main file's folder, and not at that of the file that holds them. */
  namesFromMain?: boolean;
}

const SYNTAXES: Record<Markup, Syntax> = {
  latex: {
    comment: /(?<!\\)%.*/g,
    include: /\\(?:input|include|subfile|(?:sub)?import\s*\{([^{}]{0,300})\})\s*\{([^{}]{1,300})\}/g,
    bibliography: /\\(?:bibliography|addbibresource(?:\[[^\]]{0,300}\])?)\s*\{([^{}]{1,2000})\}/g,
    whole: /\\document(class|style)\b/,
    namesFromMain: true,
  },
  typst: {
    comment: /^[ \t]*\/\/.*/gm,
    include: /\b(?:include|import)\s+"([^"@\n][^"\n]{0,300})"/g,
    bibliography: /"([^"\n]{1,300}\.bib)"/g,
  },
  markdown: { bibliography: /^bibliography:(.*(?:\r?\n[ \t]*- .*)*)/gm },
};

const NAMED_ROOT = /^%+[ \t]*!\s*TEX\s+root\s*=[ \t]*(.*\S)/im;

export interface Sources {
  main: string;
  /** The main file, and what it includes. */
  sources: string[];
  bibliographies: string[];
}

/** Finds the document that a file belongs to by reading its text. Only a compile learns what is really used. */
export function sourcesOf(root: string, typed: string): Sources {
  const file = projectPathOf(root, readableFile(root, typed));
  const markup = markupOf(file);
  if (!markup) throw new Problem('notManuscript', { path: typed });
  const syntax = SYNTAXES[markup];
  const main = mainOf(root, file, syntax);
  const sources = includedBy(root, main, syntax);
  const named = bibliographiesIn(root, sources, markup);
  return { main, sources, bibliographies: named.length > 0 ? named : bibliographiesBeside(root, main) };
}

export function bibliographiesBeside(root: string, file: string): string[] {
  return filesIn(root, path.posix.dirname(file)).filter((name) => extensionOf(name) === 'bib');
}

/** Those that are named, and exist. The first source is the main file. */
export function bibliographiesIn(root: string, sources: string[], markup: Markup): string[] {
  const syntax = SYNTAXES[markup];
  const [main = ''] = sources;
  const named = sources.flatMap((source) =>
    [...codeOf(root, source, syntax).matchAll(syntax.bibliography)]
      .flatMap(([, names = '']) => names.split(/,|\n\s*- /))
      .map((name) => name.replaceAll(/^[\s"'[]+|[\s"'\]]+$/g, ''))
      .flatMap((name) => locate(root, [syntax.namesFromMain ? main : source], name, '.bib') ?? []),
  );
  return [...new Set(named)];
}

export function readSource(root: string, file: string): string {
  const place = path.join(root, file);
  const stats = statIfReachable(place);
  const bytes =
    stats?.isFile() && stats.size <= MAX_EDITED_BYTES ? ifReachable(() => readFileSync(place)) : undefined;
  return new TextDecoder().decode(bytes);
}

export function latexmkrcOf(root: string, main: string): string | undefined {
  return locate(root, [main], 'latexmkrc') ?? locate(root, [main], '.latexmkrc');
}

/** The file that a name means, tried from beside each of some others. */
export function locate(root: string, beside: string[], name: string, ending = ''): string | undefined {
  return beside
    .flatMap((file) =>
      [name + ending, name].map((tried) => path.join(name.startsWith('/') ? '.' : path.dirname(file), tried)),
    )
    .flatMap((tried) => pathWithin(root, tried) ?? [])
    .find((tried) => statIfReachable(path.join(root, tried))?.isFile());
}

function mainOf(root: string, file: string, syntax: Syntax): string {
  if (!syntax.include) return file;
  const namedRoot = NAMED_ROOT.exec(readSource(root, file))?.[1];
  const named = namedRoot && locate(root, [file], namedRoot, '.tex');
  if (named && markupOf(named) === markupOf(file)) return named;
  const isWhole = (other: string): boolean | undefined => syntax.whole?.test(codeOf(root, other, syntax));
  if (isWhole(file)) return file;

  const [largest] = ['', ...foldersAbove([file])]
    .toReversed()
    .flatMap((folder) =>
      filesIn(root, folder)
        .filter((other) => other !== file && markupOf(other) === markupOf(file))
        .slice(0, MAX_CANDIDATES),
    )
    .map((other) => includedBy(root, other, syntax))
    .filter((sources) => sources.includes(file))
    .toSorted((a, b) => b.length - a.length);
  return largest?.[0] ?? file;
}

function includedBy(root: string, main: string, syntax: Syntax): string[] {
  const found = new Set([main]);
  for (const file of found) {
    if (!syntax.include || found.size >= MAX_SOURCES) break;
    for (const [, ...parts] of codeOf(root, file, syntax).matchAll(syntax.include)) {
      const name = path.posix.join(...parts.filter(Boolean)).trim();
      const included = locate(root, syntax.namesFromMain ? [main, file] : [file], name, '.tex');
      if (included) found.add(included);
    }
  }
  return [...found];
}

function codeOf(root: string, file: string, { comment }: Syntax): string {
  const text = readSource(root, file);
  return comment ? text.replaceAll(comment, '') : text;
}

function filesIn(root: string, folder: string): string[] {
  const names = ifReachable(() => readdirSync(path.join(root, folder))) ?? [];
  return names.sort().map((name) => path.posix.join(folder, name));
}
