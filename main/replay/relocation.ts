import { homedir } from 'node:os';
import path from 'node:path';
import type { Run } from '../../shared/domain/run.ts';
import type { Environment } from '../platform/environment.ts';
import { pathWithin } from '../platform/paths.ts';
import { redirected, shellArguments } from '../platform/shell.ts';
import { machineId } from '../provenance/store/project-records.ts';
import { withVariables } from '../runs/variables.ts';

export type Relocate = (text: string) => string;

const NAME_CHARACTER = String.raw`[\p{L}\p{N}_-]`;

/** How commands and scripts write a path: as it is, escaped for a shell or a string, or with forward slashes. */
const SPELLINGS: ((folder: string) => string)[] = [
  (folder) => folder,
  (folder) => folder.replaceAll(' ', '\\ '),
  (folder) => folder.replaceAll('\\', '\\\\'),
  (folder) => folder.replaceAll('\\', '/'),
];

/** Replaces the folders `from` wherever text names them, but not a longer name that starts the same. */
export function relocation(from: (string | undefined)[], to: string, home: string = homedir()): Relocate {
  const replacements = new Map<string, string>();
  for (const folder of from) {
    if (!folder || folder === to) continue;
    for (const spell of SPELLINGS.toReversed()) replacements.set(spell(folder), spell(to));
    const belowHome = pathWithin(home, folder);
    for (const start of belowHome ? ['~', '$HOME', '${HOME}'] : []) {
      replacements.set(`${start}/${belowHome}`, to);
    }
  }
  if (replacements.size === 0) return (text) => text;
  const names = [...replacements.keys()]
    .sort((a, b) => b.length - a.length)
    .map((name) => RegExp.escape(name));
  const pattern = new RegExp(
    `(?<!${NAME_CHARACTER}|\\.)(?:${names.join('|')})(?!\\.?${NAME_CHARACTER})`,
    'gu',
  );
  return (text) => text.replaceAll(pattern, (name) => replacements.get(name) ?? name);
}

export function relocated(run: Run, relocate: Relocate): Run {
  const variables =
    run.variables &&
    Object.fromEntries(Object.entries(run.variables).map(([name, value]) => [name, relocate(value)]));
  return { ...run, command: relocate(run.command), argv: run.argv?.map(relocate), variables };
}

export function environmentOf(run: Run, stateDir: string, environment: Environment): Environment {
  return withVariables(environment, run.variables, run.machine?.id === machineId(stateDir));
}

/** The arguments that repeat a run on the project at `root`. */
export function argumentsOf(
  { argv, command, redirects }: Run,
  root: string,
  environment: Environment,
): string[] {
  const [stdin, stdout] = [redirects?.stdin, redirects?.stdout].map((file) => file && path.join(root, file));
  return redirected(argv ?? shellArguments(command, environment), { stdin, stdout });
}
