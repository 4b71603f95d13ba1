import { globSync } from 'node:fs';
import path from 'node:path';
import type { SoftwareEnvironment } from '../../shared/domain/environment.ts';
import { Problem } from '../../shared/problems/problem.ts';
import { type Environment, searchPathName } from '../platform/environment.ts';
import { ifReachable } from '../platform/file-errors.ts';
import { condaRoots, homeOf, interpreterPatterns, programFile } from '../platform/installations.ts';
import { expandHome } from '../platform/paths.ts';
import { realPath } from '../provenance/recorded-path.ts';
import { readText } from '../runs/git-revision.ts';
import { identify } from './identify.ts';
import { isManaged, managedPrefixes } from './managed.ts';

const IN_PROJECT = ['{*,.*}/{pyvenv.cfg,conda-meta}', '{.pixi/envs,envs}/*/{pyvenv.cfg,conda-meta}'];
/** Those of conda, virtualenvwrapper, pipenv and Poetry. */
const COLLECTIONS = [
  '.conda/envs',
  '.virtualenvs',
  '.venvs',
  '.local/share/virtualenvs',
  '.cache/pypoetry/virtualenvs',
  'Library/Caches/pypoetry/virtualenvs',
];
/** What is in these only passes on to another interpreter, or to a shop. */
const STAND_INS = /[/\\](shims|WindowsApps|\.links[/\\]\w+)[/\\]?$/;

function matches(cwd: string, pattern: string | string[]): string[] {
  return (ifReachable(() => globSync(pattern, { cwd })) ?? []).sort().map((file) => path.join(cwd, file));
}

function prefixesOfUser(environment: Environment): string[] {
  const { VIRTUAL_ENV, CONDA_PREFIX, WORKON_HOME, CONDA_ENVS_PATH } = environment;
  const [home, roots] = [homeOf(environment), condaRoots(environment)];
  const collections = [
    ...COLLECTIONS.map((name) => path.join(home, name)),
    ...roots.map((root) => path.join(root, 'envs')),
    ...[WORKON_HOME, CONDA_ENVS_PATH].flatMap((list) => list?.split(path.delimiter) ?? []),
  ];
  return [
    ...[VIRTUAL_ENV, CONDA_PREFIX].flatMap((prefix) => prefix ?? []),
    ...(readText(path.join(home, '.conda/environments.txt'))?.split(/\r?\n/) ?? []),
    ...roots,
    ...collections.filter((folder) => path.isAbsolute(folder)).flatMap((folder) => matches(folder, '*')),
  ];
}

function interpreters(environment: Environment): string[] {
  const folders = environment[searchPathName(environment)]?.split(path.delimiter) ?? [];
  return [
    ...folders
      .filter((folder) => !STAND_INS.test(folder))
      .flatMap((folder) => ['python3', 'python', 'R'].map((name) => path.join(folder, programFile(name)))),
    ...interpreterPatterns(environment).flatMap(([folder, pattern]) => matches(folder, pattern)),
  ];
}

/** The project's own first, then the managed ones, then the rest. `also` are places that are known otherwise. */
export function findEnvironments(
  environment: Environment,
  root: string | undefined,
  also: string[] = [],
): SoftwareEnvironment[] {
  const places = [
    ...(root ? matches(root, IN_PROJECT).map((marker) => path.dirname(marker)) : []),
    ...managedPrefixes(environment),
    ...also,
    ...prefixesOfUser(environment),
    ...interpreters(environment),
  ];
  const found = places.filter((place) => path.isAbsolute(place)).flatMap((place) => identify(place) ?? []);
  return [...Map.groupBy(found, (one) => realPath(one.path)).values()]
    .flatMap(([first]) => first ?? [])
    .filter((one) => isManaged(one.path, environment) !== 'unfinished')
    .map((one) => ({ ...one, managed: isManaged(one.path, environment) === 'yes' }));
}

/** `typed` is a name among `known`, or a path, which may start at the project. */
export function environmentCalled(
  typed: string,
  known: SoftwareEnvironment[],
  root: string,
): SoftwareEnvironment {
  const wanted = typed.trim().replace(/^(["'])(.*)\1$/, '$2');
  const named = known.filter(({ name }) => name.toLowerCase() === wanted.toLowerCase());
  const [only] = named.length === 1 ? named : [];
  const found = only ?? (wanted ? identify(path.resolve(root, expandHome(wanted))) : undefined);
  if (found) return known.find((one) => realPath(one.path) === realPath(found.path)) ?? found;
  if (named.length === 0) throw new Problem('environmentUnknown', { name: wanted || '""' });
  throw new Problem('environmentAmbiguous', { name: wanted, paths: named.map((one) => one.path).join(', ') });
}
