import { readdirSync } from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import type { RunEnvironment } from '../../shared/domain/run.ts';
import { ifReachable } from '../platform/file-errors.ts';
import { readText } from './git-revision.ts';
import type { Observations } from './observations.ts';

type Package = RunEnvironment['packages'][number];

const MAX_PROGRAMS = 50;
const SITE_PACKAGES = String.raw`.*[/\\](?:site|dist)-packages`;
// The two that are passed over load with every Python, whatever the script.
const PYTHON_MODULE =
  /[/\\](?:__pycache__[/\\])?(?!_distutils_hack|_virtualenv)(\w+)(?:$|[/\\]|\.(?:py|so|cpython|abi3))/;
const PYTHON_DISTRIBUTION = /^([^-]+)(?:-([^-]+).*)?\.(?:dist|egg)-info$/;
const PYTHON_LIBRARY = /\/lib\/python(\d\.\d+)\//;
const R_PACKAGE = /^(.*\/([^/]+))\/R\/\2(?:\.rdb)?$/;
const NODE_PACKAGE = /^(.*\/node_modules\/((?:@[^/]+\/)?[^/.][^/]*))\//;

/** What a run really used, worked out from the files that it loaded. */
export function describeEnvironment(
  { events, python }: Observations,
  git: RunEnvironment['git'],
  pythonPath = '',
): RunEnvironment {
  const loaded = [...events, ...python.events]
    .filter(({ kind }) => kind === 'read' || kind === 'load')
    .map((event) => event.path);
  const programs = [...new Set(events.filter(({ kind }) => kind === 'execute').map((event) => event.path))];
  const rPackages = packagesIn(loaded, R_PACKAGE, 'R', 'DESCRIPTION', /^Version: *(\S+)/m);
  const interpreters = [...python.interpreters];

  const unhooked = programs.findLast((program) => /\/python[\d.]*$/.test(program));
  const pythonVersion = loaded.map((file) => PYTHON_LIBRARY.exec(file)?.[1]).find(Boolean);
  if (interpreters.length === 0 && unhooked && pythonVersion) {
    interpreters.push({ name: 'Python', version: pythonVersion, path: unhooked });
  }
  const base = rPackages.find(({ name }) => name === 'base');
  const r = programs.findLast((program) => program.endsWith('/R'));
  if (base && r) interpreters.push({ name: 'R', version: base.version, path: r });

  return {
    platform: process.platform,
    release: os.release(),
    architecture: process.arch,
    processor: processorName(),
    cores: os.availableParallelism(),
    memoryBytes: os.totalmem(),
    git,
    interpreters,
    packages: [
      ...pythonPackages(
        loaded,
        pythonPath.split(path.delimiter).filter((folder) => path.isAbsolute(folder)),
      ),
      ...rPackages,
      ...packagesIn(loaded, NODE_PACKAGE, 'JavaScript', 'package.json', /"version": *"([^"]+)"/),
    ].sort((a, b) => Number(a.name > b.name) - Number(a.name < b.name)),
    programs: programs.slice(0, MAX_PROGRAMS),
  };
}

let processor: string | undefined;

function processorName(): string {
  return (processor ??= os.cpus()[0]?.model.trim() ?? '');
}

/** `location` captures a package's folder and its name. */
function packagesIn(
  loaded: string[],
  location: RegExp,
  language: string,
  manifest: string,
  field: RegExp,
): Package[] {
  const folders = new Map<string, string>();
  for (const file of loaded) {
    const [, folder, name] = location.exec(file) ?? [];
    if (folder && name) folders.set(folder, name);
  }
  return [...folders].flatMap(([folder, name]) => {
    const version = field.exec(readText(path.join(folder, manifest)) ?? '')?.[1];
    return version ? [{ language, name, version }] : [];
  });
}

function pythonPackages(loaded: string[], otherSites: string[]): Package[] {
  const folders = [SITE_PACKAGES, ...otherSites.map((folder) => RegExp.escape(path.resolve(folder)))];
  const location = new RegExp(`^(${folders.join('|')})${PYTHON_MODULE.source}`);
  const sites = new Map<string, Set<string>>();
  for (const file of loaded) {
    const [, site, module] = location.exec(file) ?? [];
    if (site && module) sites.set(site, (sites.get(site) ?? new Set<string>()).add(module.toLowerCase()));
  }
  return [...sites].flatMap(([site, modules]) =>
    (ifReachable(() => readdirSync(site)) ?? []).flatMap((entry) => {
      const [, name, named] = PYTHON_DISTRIBUTION.exec(entry) ?? [];
      const folder = path.join(site, entry);
      if (
        !name ||
        !(modules.has(name.toLowerCase()) || modulesOf(folder).some((module) => modules.has(module)))
      ) {
        return [];
      }
      const version = named ?? /^Version: *(\S+)/m.exec(readText(path.join(folder, 'PKG-INFO')) ?? '')?.[1];
      return version ? [{ language: 'Python', name, version }] : [];
    }),
  );
}

/** A distribution may be imported under another name, as scikit-learn is. */
function modulesOf(folder: string): string[] {
  const listing = readText(path.join(folder, 'top_level.txt')) ?? readText(path.join(folder, 'RECORD')) ?? '';
  return [...new Set(listing.match(/^(?!__pycache__)\w+(?=\/|\.py|\r?$)/gm))].map((module) =>
    module.toLowerCase(),
  );
}
