import path from 'node:path';
import { pathWithin } from '../platform/paths.ts';
import { resourcePath } from '../platform/resources.ts';
import type { FileEvent } from './observers/file-event.ts';

interface OwnProgram {
  /** How its recorded command begins. The words after these are its arguments. */
  words: string[];
  /** One of the host's entry points in `build/targets.ts`. */
  entry: string;
  /** The packages that it loads, which are not the user's. */
  packages?: RegExp;
  /** It lists a folder only to find one file, so the folder is no input. */
  searches?: boolean;
}

/** Steps that Benchtop does itself. They are recorded as typed, so a record outlasts a move or an upgrade. */
const OWN_PROGRAMS: OwnProgram[] = [
  {
    words: ['benchtop', 'notebook', 'run'],
    entry: 'out/main/cells.js',
    packages: /[/\\]node_modules[/\\](zeromq|cmake-ts)[/\\]/,
  },
  {
    words: ['benchtop', 'compile'],
    entry: 'out/main/compile.js',
    packages: /[/\\](node_modules[/\\]@myriaddreamin|main[/\\]manuscripts[/\\]resources)[/\\]/,
    searches: true,
  },
  { words: ['benchtop', 'investigate', 'q-values'], entry: 'out/main/q-values.js' },
  { words: ['benchtop', 'structure'], entry: 'out/main/structure.js' },
];

/** Under the desktop app, our own binary is Node only with this. */
export const OWN_VARIABLES = { ELECTRON_RUN_AS_NODE: '1' };

/** In a reproduction, when the recorded run began. A document is then dated as it was. */
export const RECORDED_AT = 'BENCHTOP_RECORDED_AT';

/** What to start for a recorded command, if it is one of ours. */
export function ownArguments(argv: string[] = []): string[] | undefined {
  const own = OWN_PROGRAMS.find(({ words }) => words.every((word, index) => argv[index] === word));
  return own && [process.execPath, resourcePath(own.entry), ...argv.slice(own.words.length)];
}

/** What a sandbox must leave in sight for them. Packages may lie beside ours rather than inside it. */
export function ownPlaces(): string[] {
  const home = resourcePath('.');
  const beside = path.basename(path.dirname(home)) === 'node_modules' ? [path.dirname(home)] : [];
  return [home, ...beside, path.dirname(process.execPath)];
}

/** Our code is neither an input nor a part of the user's environment. */
export function withoutOwnCode(events: FileEvent[]): FileEvent[] {
  const entries = new Map(OWN_PROGRAMS.map((own) => [resourcePath(own.entry), own]));
  const used = events.flatMap((event) => entries.get(event.path) ?? []);
  if (used.length === 0) return events;
  const isOwn = (file: string): boolean =>
    file === process.execPath ||
    file === resourcePath('package.json') ||
    pathWithin(resourcePath('out'), file) !== undefined ||
    used.some(({ packages }) => packages?.test(file));
  const searched = used.some(({ searches }) => searches);
  return events.filter((event) => !isOwn(event.path) && !(searched && event.kind === 'list'));
}
