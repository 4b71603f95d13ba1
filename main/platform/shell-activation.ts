// A shell's start-up files may reorder PATH or activate conda's base, so changes are made again after them.
import { mkdirSync } from 'node:fs';
import path from 'node:path';
import { type Environment, searchPathName, withChanges } from './environment.ts';
import { replaceFileSync } from './replace-file.ts';
import { resourcePath } from './resources.ts';
import { quoteArguments } from './shell.ts';

export interface Activation {
  /** They go first on PATH. */
  folders: string[];
  /** Null removes one. */
  variables: Record<string, string | null>;
}

export interface ShellStart {
  program: string;
  args: string[];
  environment: Environment;
}

interface Dialect {
  set(name: string, value: string): string;
  unset(name: string): string;
  prepend(folders: string[]): string;
  say(text: string): string;
}

const posixWord = (text: string): string => quoteArguments([text]);
const fishWord = (text: string): string => `'${text.replaceAll(/['\\]/g, '\\$&')}'`;
const powershellWord = (text: string): string => `'${text.replaceAll(/['‘’‚‛]/g, '$&$&')}'`;

const DIALECTS = {
  posix: {
    set: (name, value) => `export ${name}=${posixWord(value)}`,
    unset: (name) => `unset ${name}`,
    prepend: (folders) => `export PATH=${posixWord(folders.join(':'))}:"$PATH"`,
    say: (text) => `printf '%s\\n' ${posixWord(text)}`,
  },
  fish: {
    set: (name, value) => `set -gx ${name} ${fishWord(value)}`,
    unset: (name) => `set -e ${name}; or true`,
    prepend: (folders) => `set -gx PATH ${folders.map(fishWord).join(' ')} $PATH`,
    say: (text) => `echo ${fishWord(text)}`,
  },
  powershell: {
    set: (name, value) => `$env:${name} = ${powershellWord(value)}`,
    unset: (name) => `$env:${name} = $null`,
    prepend: (folders) => `$env:PATH = ${powershellWord([...folders, ''].join(path.delimiter))} + $env:PATH`,
    say: (text) => `Write-Host ${powershellWord(text)}`,
  },
} satisfies Record<string, Dialect>;

function dialectOf(shell: string): Dialect {
  const name = path.basename(shell, '.exe');
  if (name === 'fish') return DIALECTS.fish;
  return ['pwsh', 'powershell'].includes(name) ? DIALECTS.powershell : DIALECTS.posix;
}

export function activate(environment: Environment, { folders, variables }: Activation): Environment {
  const name = searchPathName(environment);
  const others = environment[name]?.split(path.delimiter).filter((folder) => !folders.includes(folder)) ?? [];
  return withChanges(environment, { ...variables, [name]: [...folders, ...others].join(path.delimiter) });
}

/** The same, in a shell's own language. */
export function activationSource(shell: string, { folders, variables }: Activation): string {
  const dialect = dialectOf(shell);
  const lines = Object.entries(variables).map(([name, value]) =>
    value === null ? dialect.unset(name) : dialect.set(name, value),
  );
  return [...lines, dialect.prepend(folders)].join('\n');
}

export function noticeSource(shell: string, text: string): string {
  return dialectOf(shell).say(text);
}

/** Has an interactive shell run `source` after the user's own start-up files. An unknown shell starts as it was. */
export function afterStartUp<Start extends ShellStart>(
  start: Start,
  source: string,
  ownFolder: string,
): Start {
  const { program, args, environment } = start;
  const told = { ...environment, BENCHTOP_START_UP: source };
  switch (path.basename(program, '.exe')) {
    case 'bash':
      return {
        ...start,
        // A login shell would ignore the file, which therefore reads a login shell's files itself.
        args: ['--rcfile', resourcePath('main/platform/resources/start-up.bash')],
        environment: { ...told, BENCHTOP_LOGIN: args.includes('-l') ? '1' : '' },
      };
    case 'zsh': {
      // Packaging leaves out a file whose name starts with a dot.
      const ZDOTDIR = path.join(ownFolder, 'zsh');
      const script = posixWord(resourcePath('main/platform/resources/start-up.zsh'));
      mkdirSync(ZDOTDIR, { recursive: true });
      replaceFileSync(path.join(ZDOTDIR, '.zshenv'), `source ${script}\n`, { fsync: false });
      return { ...start, environment: { ...told, ZDOTDIR, BENCHTOP_ZDOTDIR: environment.ZDOTDIR ?? '' } };
    }
    case 'fish':
      return { ...start, args: [...args, '--init-command', source] };
    case 'pwsh':
    case 'powershell':
      return { ...start, args: [...args, '-NoExit', '-Command', source] };
    default:
      return start;
  }
}
