import path from 'node:path';
import { isWindows } from '../platform/paths.ts';
import { findProgram } from '../platform/processes.ts';
import { resourcePath } from '../platform/resources.ts';
import { planStrace } from '../runs/observers/strace.ts';
import { findSandbox } from '../sandbox/sandbox.ts';
import { findPhenix } from '../structures/phenix.ts';
import { type Check, firstLine, REINSTALL } from './check.ts';

export const ripgrep: Check = {
  id: 'ripgrep',
  title: 'ripgrep',
  essential: false,
  fix: REINSTALL,
  async examine({ environment }) {
    const program = findProgram('rg', environment) ?? resourcePath((await import('@vscode/ripgrep')).rgPath);
    return firstLine(program, ['--version'], environment);
  },
};

export const python: Check = {
  id: 'python',
  title: 'Python',
  essential: false,
  fix: 'Install Python 3, from https://www.python.org or your package manager, and put it on PATH.',
  async examine({ environment }) {
    // On Windows, python3 is usually a stub that opens the Store.
    const names = isWindows ? ['python', 'py'] : ['python3', 'python'];
    const program = names.map((name) => findProgram(name, environment)).find(Boolean);
    if (!program) throw new Error('not on PATH; the example and most analyses need it');
    return `${await firstLine(program, ['--version'], environment)} at ${program}`;
  },
};

export const strace: Check = {
  id: 'strace',
  title: 'strace',
  essential: false,
  fix: 'Install strace (on Debian, `sudo apt-get install strace`). In a container, also allow ptrace.',
  async examine({ environment }) {
    if (process.platform !== 'linux') {
      return "Linux only; here Python's reads are observed, and others inferred";
    }
    const program = findProgram('strace', environment);
    if (!program) throw new Error("not on PATH, so only Python's reads are observed");
    if ('blindSpot' in (await planStrace([], environment))) throw new Error(`${program} may not trace here`);
    return `${program} can observe commands`;
  },
};

export const sandbox: Check = {
  id: 'sandbox',
  title: 'Sandbox',
  essential: false,
  fix: 'On Linux, install bubblewrap (on Debian, `sudo apt-get install bubblewrap`), and allow user namespaces.',
  async examine({ environment }) {
    const found = await findSandbox(environment);
    if (!found) throw new Error('none works here, so `reproduce` asks before it runs anything');
    return `${found.kind} can confine commands`;
  },
};

/** Few need it, so its absence is no warning. */
export const phenix: Check = {
  id: 'phenix',
  title: 'Phenix',
  essential: false,
  fix: 'Install Phenix again, from https://phenix-online.org, and source its phenix_env.sh.',
  async examine({ environment }) {
    const program = findPhenix(environment);
    if (!program) return 'not on PATH; only `structure phenix` needs it';
    await firstLine(program, [], environment);
    return `its programs are in ${path.dirname(program)}`;
  },
};
