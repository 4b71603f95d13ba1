import { z } from 'zod';
import { ProblemReportSchema } from './common.ts';

export const MAX_PACKAGES = 500;
const MAX_LOCK_LENGTH = 2 ** 20;

/** pip is among them, or `pip install` in a terminal would reach another Python. */
export const BASICS = 'numpy scipy pandas matplotlib seaborn statsmodels scikit-learn ipykernel pip'.split(
  ' ',
);
export const R_BASICS = 'r-base r-irkernel r-ggplot2 r-dplyr r-tidyr r-readr'.split(' ');
export const DEFAULT_NAME = 'science';

/** `python` and `r` are plain installations, such as the system's. */
export const EnvironmentKind = z.enum(['venv', 'uv', 'conda', 'pixi', 'python', 'r']);
export type EnvironmentKind = z.infer<typeof EnvironmentKind>;

export const InstallerKind = z.enum(['uv', 'conda']);
export type InstallerKind = z.infer<typeof InstallerKind>;

export const SoftwareEnvironment = z.object({
  path: z.string().describe('Its folder, or the program of a plain installation'),
  name: z.string(),
  kind: EnvironmentKind,
  languages: z.array(z.object({ name: z.enum(['Python', 'R']), version: z.string().nullable() })),
  managed: z.boolean().describe('Benchtop made it'),
});
export type SoftwareEnvironment = z.infer<typeof SoftwareEnvironment>;

export const Choice = SoftwareEnvironment.pick({ path: true, name: true }).extend({
  problem: ProblemReportSchema.nullable().describe('Why it cannot be used now'),
});
export type Choice = z.infer<typeof Choice>;

/** It names a folder, which must have no spaces for the sake of the scripts in it. */
export const EnvironmentName = z
  .string()
  .trim()
  .overwrite((typed) => typed.replaceAll(/\s+/g, '-'))
  .regex(/^[a-z\d][\w-]{0,39}$/i, 'a name has up to 40 letters, digits, "-" and "_"');

/** Never a flag, a path or an address. */
export const PackageSpec = z
  .string()
  .max(200)
  .regex(
    /^[a-z\d_][\w.-]*(\[[\w,-]+\])?([=<>!~]=?[\w.*+!]+,?)*$/i,
    'a package is a name, with or without a version, such as numpy or numpy==2.1.0',
  );

export const Recipe = z.object({
  name: EnvironmentName.optional().describe(`By default "${DEFAULT_NAME}", numbered if that is taken`),
  installer: InstallerKind.optional().describe(
    'By default uv if it is there, unless R or the lock needs conda',
  ),
  python: z
    .string()
    .trim()
    .regex(/^3(\.\d+){0,2}$/, 'a version of Python is like 3.12')
    .optional(),
  basics: z.boolean().default(true).describe(BASICS.join(', ')),
  r: z.boolean().default(false).describe(R_BASICS.join(', ')),
  packages: z.array(PackageSpec).max(MAX_PACKAGES).default([]),
  lock: z.string().max(MAX_LOCK_LENGTH).optional().describe("A lock file's text, to install exactly that"),
});
export type Recipe = z.infer<typeof Recipe>;

/** An environment that is being made, or added to. */
export const Installation = z.object({
  name: z.string(),
  path: z.string(),
  state: z.enum(['running', 'done', 'failed', 'cancelled']),
  stage: z.enum(['python', 'resolving', 'installing', 'locking']),
  /** The end of what the installer printed. */
  log: z.string(),
  problem: ProblemReportSchema.nullable(),
});
export type Installation = z.infer<typeof Installation>;

const Mirror = z.string().trim().max(2000);

/** Each is an address or a folder. Empty leaves it to the installer's own settings. */
export const Mirrors = z.object({
  pypi: Mirror.describe('A package index, or a folder of wheels'),
  conda: Mirror.describe('A channel, in place of conda-forge'),
  python: Mirror.describe('Where uv gets a Python that the machine lacks'),
});
export type Mirrors = z.infer<typeof Mirrors>;

/** What a reproduction installs first, for some of its steps. */
export const FreshEnvironment = z.object({
  installer: InstallerKind,
  runs: z.array(z.string()),
  /** Interpreters first. The version is null for what a step needs, though its record does not list it. */
  software: z.array(
    z.object({ language: z.enum(['Python', 'R']), name: z.string(), version: z.string().nullable() }),
  ),
});
export type FreshEnvironment = z.infer<typeof FreshEnvironment>;

/** Names as people type a list of them. A comma before a comparison continues a range of versions. */
export function splitPackages(typed: string): string[] {
  return typed
    .replaceAll(/\s*([=<>!~]=?)\s*/g, '$1')
    .split(/\s+|,(?![=<>!~]|[\w,-]*\])/)
    .filter(Boolean);
}

export function describeLanguages({ languages }: SoftwareEnvironment): string {
  return languages.map(({ name, version }) => (version ? `${name} ${version}` : name)).join(', ');
}

export function describeSoftware({ software }: FreshEnvironment): string[] {
  return software.map(({ name, version }) => (version ? `${name} ${version}` : name));
}
