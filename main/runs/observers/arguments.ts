import { readFileSync } from 'node:fs';
import path from 'node:path';
import { parse } from 'shell-quote';
import { ifReachable, statIfReachable } from '../../platform/file-errors.ts';
import { SMALL_FILE_BYTES } from '../../provenance/store/project-files.ts';
import { isCode, type Scope } from '../scope.ts';

const MAX_CANDIDATES = 2000;
const MAX_SCRIPTS = 20;
const QUOTED = /"([^"\n]{1,300})"|'([^'\n]{1,300})'/g;
const PATH_LIKE = /[\p{L}\p{N}_./\\-]{1,300}/gu;
const SHELL_SCRIPT = /\.(sh|bash|zsh|mk)$|makefile$/i;

export interface NamedFiles {
  /** The project's files that the command, or a script that it names, mentions. */
  paths: string[];
  /** The text of the shell scripts among them. */
  shellSources: string[];
}

export function findNamedFiles(scope: Scope, cwd: string, command: string): NamedFiles {
  const words = shellWords(command);
  const folders = [
    cwd,
    ...words.flatMap((word, at) => (words[at - 1] === 'cd' ? [path.resolve(cwd, word)] : [])),
  ];
  const found = new Set<string>();
  const tried = new Set<string>();
  const consider = (candidates: string[], bases: string[]): void => {
    for (const candidate of candidates) {
      for (const file of bases.map((base) => path.resolve(base, candidate))) {
        if (tried.has(file) || tried.size >= MAX_CANDIDATES) continue;
        tried.add(file);
        const projectPath = statIfReachable(file)?.isFile() ? scope.locate(file) : undefined;
        if (projectPath) found.add(projectPath);
      }
    }
  };
  consider([...words, ...literalsIn(command), ...(words.includes('make') ? ['Makefile'] : [])], folders);

  const shellSources: string[] = [];
  let scripts = 0;
  for (const script of found) {
    const file = path.join(scope.root, script);
    if (!isCode(script) || (statIfReachable(file)?.size ?? 0) > SMALL_FILE_BYTES) continue;
    const source = ifReachable(() => readFileSync(file, 'utf8')) ?? '';
    if (SHELL_SCRIPT.test(script)) shellSources.push(source);
    consider(literalsIn(source), [...folders, path.dirname(file)]);
    if (++scripts === MAX_SCRIPTS) break;
  }
  return { paths: [...found], shellSources };
}

function shellWords(command: string): string[] {
  // The parser refuses some substitutions that bash accepts, and none of them names a file.
  return parse(command.replaceAll('${', '{')).filter((word) => typeof word === 'string');
}

function literalsIn(source: string): string[] {
  const quoted = [...source.matchAll(QUOTED)].map(([, double, single]) => double ?? single ?? '');
  return [...quoted, ...(source.match(PATH_LIKE) ?? [])].filter((literal) => /[./]/.test(literal));
}
