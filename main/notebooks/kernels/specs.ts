import { execFile } from 'node:child_process';
import { globSync, readFileSync } from 'node:fs';
import { homedir } from 'node:os';
import path from 'node:path';
import { promisify } from 'node:util';
import { z } from 'zod';
import { Problem } from '../../../shared/problems/problem.ts';
import { chosenProgram } from '../../environments/activation.ts';
import type { Environment } from '../../platform/environment.ts';
import { jupyterDataFolders } from '../../platform/jupyter.ts';
import { findProgram } from '../../platform/processes.ts';
import type { KernelWish } from '../ipynb.ts';

const PROBE_TIMEOUT_MS = 20_000;
const HAS_IPYKERNEL = 'import importlib.util as u, sys; sys.exit(not u.find_spec("ipykernel"))';

export interface KernelSpec extends KernelWish {
  /** With `{connection_file}` in it. */
  argv: string[];
  variables?: Record<string, string>;
  interruptsByMessage?: boolean;
}

const Registered = z.object({
  argv: z.array(z.string()).min(1),
  display_name: z.string(),
  language: z.string().default(''),
  env: z.record(z.string(), z.string()).optional(),
  interrupt_mode: z.string().optional(),
});

/** These two are whatever the project's environment has, as in its terminals. They need no registration. */
const PYTHON: KernelWish = { name: 'python3', label: 'Python 3', language: 'python' };
const R: KernelWish = { name: 'ir', label: 'R', language: 'R' };

function readSpec(file: string): KernelSpec[] {
  try {
    const spec = Registered.parse(JSON.parse(readFileSync(file, 'utf8')));
    const folder = path.dirname(file);
    return [
      {
        name: path.basename(folder).toLowerCase(),
        label: spec.display_name,
        language: spec.language,
        argv: spec.argv.map((word) => word.replaceAll('{resource_dir}', () => folder)),
        variables: spec.env,
        interruptsByMessage: spec.interrupt_mode === 'message',
      },
    ];
  } catch {
    // Jupyter passes over a broken one too.
    return [];
  }
}

function registeredKernels(environment: Environment): KernelSpec[] {
  return jupyterDataFolders(environment, environment.HOME ?? homedir()).flatMap((cwd) =>
    globSync('kernels/*/kernel.json', { cwd }).flatMap((file) => readSpec(path.join(cwd, file))),
  );
}

export function listKernels(environment: Environment): KernelWish[] {
  const byName = Map.groupBy([PYTHON, R, ...registeredKernels(environment)], ({ name }) => name);
  return [...byName.values()].flatMap(([first]) => first ?? []);
}

/** A name that only the author's machine knew gives way to the usual kernel of its language. */
export async function findKernel(wish: KernelWish, environment: Environment): Promise<KernelSpec> {
  const registered = registeredKernels(environment);
  const named = registered.find(({ name }) => name === wish.name.toLowerCase());
  const language = wish.language.toLowerCase();
  if (named && ![PYTHON.name, R.name].includes(named.name)) return named;
  if (language === 'python') return await pythonKernel(environment, named);
  if (language === 'r') return rKernel(environment, named);
  const alike = registered.find((spec) => spec.language.toLowerCase() === language);
  if (!alike) throw new Problem('kernelMissing', wish);
  return alike;
}

async function pythonKernel(
  environment: Environment,
  registered: KernelSpec | undefined,
): Promise<KernelSpec> {
  const chosen = chosenProgram('python', environment) ?? chosenProgram('python3', environment);
  const pythons = chosen
    ? [chosen]
    : ['python3', 'python'].flatMap((name) => findProgram(name, environment) ?? []);
  const isChosen = Boolean(chosen ?? environment.VIRTUAL_ENV ?? environment.CONDA_PREFIX);
  for (const python of pythons) {
    // Away from the project, whose files would shadow the modules that this imports.
    const options = {
      env: environment,
      cwd: path.dirname(python),
      timeout: PROBE_TIMEOUT_MS,
      windowsHide: true,
    };
    const [probe] = await Promise.allSettled([promisify(execFile)(python, ['-c', HAS_IPYKERNEL], options)]);
    if (probe.status === 'fulfilled') {
      return { ...PYTHON, argv: [python, '-m', 'ipykernel_launcher', '-f', '{connection_file}'] };
    }
  }
  // Another Python would have other packages than the environment that was chosen.
  if (registered && !isChosen) return registered;
  throw new Problem('ipykernelMissing', { python: pythons[0] ?? 'This machine' });
}

function rKernel(environment: Environment, registered: KernelSpec | undefined): KernelSpec {
  const r = findProgram('R', environment);
  if (r) return { ...R, argv: [r, '--no-echo', '-e', 'IRkernel::main()', '--args', '{connection_file}'] };
  if (registered) return registered;
  throw new Problem('irkernelMissing');
}
