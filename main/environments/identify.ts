// Only files are read here. A project's interpreter is its code, which must not run before it is chosen.
import { existsSync, readdirSync, readFileSync } from 'node:fs';
import path from 'node:path';
import { describeLanguages, type SoftwareEnvironment } from '../../shared/domain/environment.ts';
import { ifReachable, statIfReachable } from '../platform/file-errors.ts';
import { pythonIn } from '../platform/installations.ts';
import { realPath } from '../provenance/recorded-path.ts';

type Language = SoftwareEnvironment['languages'][number];

const MAX_BYTES = 64_000;
const INTERPRETER = /^(?:(?<python>python[\d.]*)|R|Rscript)(?:\.exe)?$/;
const CONDA_LANGUAGES = { Python: 'python', R: 'r-base' } as const;

/** `place` is an environment's folder, or an interpreter. Undefined unless it is one that could work. */
export function identify(place: string): SoftwareEnvironment | undefined {
  const stats = statIfReachable(place);
  if (stats?.isDirectory()) return condaAt(place) ?? venvAt(place);
  if (!stats?.isFile() || !INTERPRETER.test(path.basename(place))) return undefined;
  const folder = path.dirname(place);
  return identify(folder) ?? identify(path.dirname(folder)) ?? plainAt(place);
}

function firstMatch(file: string, pattern: RegExp): string | undefined {
  const stats = statIfReachable(file);
  if (!stats?.isFile() || stats.size > MAX_BYTES) return undefined;
  return pattern.exec(ifReachable(() => readFileSync(file, 'utf8')) ?? '')?.[1];
}

function venvAt(prefix: string): SoftwareEnvironment | undefined {
  const settings = path.join(prefix, 'pyvenv.cfg');
  if (!existsSync(settings) || !existsSync(pythonIn(prefix, 'venv'))) return undefined;
  const version = firstMatch(settings, /^version(?:_info)? *= *(\d+(?:\.\d+){0,2})/m) ?? null;
  return {
    path: prefix,
    name: path.basename(prefix),
    kind: firstMatch(settings, /^(uv) *=/m) ? 'uv' : 'venv',
    languages: [{ name: 'Python', version }],
    managed: false,
  };
}

function condaAt(prefix: string): SoftwareEnvironment | undefined {
  const records = ifReachable(() => readdirSync(path.join(prefix, 'conda-meta'))) ?? [];
  if (!records.some((file) => file.endsWith('.json'))) return undefined;
  const languages = (['Python', 'R'] as const).flatMap((name): Language[] => {
    const record = new RegExp(`^${CONDA_LANGUAGES[name]}-(\\d[^-]*)-[^-]+\\.json$`);
    const version = records.map((file) => record.exec(file)?.[1]).find(Boolean);
    return version ? [{ name, version }] : [];
  });
  if (languages[0]?.name === 'Python' && !existsSync(pythonIn(prefix, 'conda'))) return undefined;
  const isPixi = records.includes('pixi') || prefix.split(path.sep).includes('.pixi');
  return {
    path: prefix,
    name: path.basename(prefix),
    kind: isPixi ? 'pixi' : 'conda',
    languages,
    managed: false,
  };
}

function plainAt(program: string): SoftwareEnvironment {
  const isPython = Boolean(INTERPRETER.exec(path.basename(program))?.groups?.python);
  const place = isPython ? program : program.replace(/Rscript(?=(\.exe)?$)/, 'R');
  const language: Language = isPython
    ? { name: 'Python', version: pythonVersion(realPath(place)) ?? null }
    : { name: 'R', version: rVersion(realPath(place)) ?? null };
  const found: SoftwareEnvironment = {
    path: place,
    name: '',
    kind: isPython ? 'python' : 'r',
    languages: [language],
    managed: false,
  };
  return { ...found, name: describeLanguages(found).toLowerCase().replace(' ', '-') };
}

function pythonVersion(program: string): string | undefined {
  const [, major, minor] = /python(3)\.?(\d+)(?:$|[/\\])/i.exec(program) ?? [];
  return major && `${major}.${minor}`;
}

/** R's command is a script that names its home. On Windows it lies in that home. */
function rVersion(program: string): string | undefined {
  const home = firstMatch(program, /^R_HOME_DIR="?([^"\n]+)/m) ?? path.resolve(program, '../..');
  return firstMatch(path.join(home, 'library/base/DESCRIPTION'), /^Version: *(\S+)/m);
}
