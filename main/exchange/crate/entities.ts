import path from 'node:path';
import type { Run } from '../../../shared/domain/run.ts';

/** One node of a crate's graph. */
export interface Entity {
  '@id': string;
  '@type': string | string[];
  name?: string;
  [property: string]: unknown;
}

const ORCID = /[\s,(<]*(?:(?:https?:\/\/)?orcid\.org\/)?(\d{4}-\d{4}-\d{4}-\d{3}[\dX])[\s)>]*$/;
const SPDX = /^(MIT|ISC|0BSD|Unlicense|(CC|CC0|Apache|BSD|[AL]?GPL|MPL|EUPL|ODbL|ODC|PDDL)-[\w.-]+)$/;

const HOME_PAGES = new Map([
  ['Python', 'https://www.python.org/'],
  ['R', 'https://www.r-project.org/'],
  ['Julia', 'https://julialang.org/'],
  ['Node.js', 'https://nodejs.org/'],
  ['node', 'https://nodejs.org/'],
  ['bash', 'https://www.gnu.org/software/bash/'],
  ['make', 'https://www.gnu.org/software/make/'],
]);

export const UNNAMED_PERSON: Entity = {
  '@id': '#unnamed',
  '@type': 'Person',
  name: 'Not named',
  description: 'Benchtop does not record who is at the keyboard.',
};

export function authorEntity(author: string | undefined): Entity | undefined {
  if (author === undefined) return undefined;
  const orcid = ORCID.exec(author)?.[1];
  const name = author.replace(ORCID, '') || author;
  return { '@id': orcid ? `https://orcid.org/${orcid}` : '#author', '@type': 'Person', name };
}

export function licenseEntity(license: string | undefined): Entity {
  const name = license ?? 'No licence stated';
  const description = license ?? 'The sender stated no licence. Ask them before you reuse these files.';
  let id = '#license';
  if (SPDX.test(name)) id = `https://spdx.org/licenses/${name}`;
  if (/^https?:\/\/\S+$/.test(name)) id = name;
  return { '@id': id, '@type': 'CreativeWork', name, description };
}

/** The interpreter that a run used, or else its program. An address or a version that is not known is not made up. */
export function toolEntity({ environment, argv, command, importedFrom }: Run): Entity {
  const [interpreter] = importedFrom ? [] : (environment?.interpreters ?? []);
  const program = argv?.[0] ?? (importedFrom ? /\S+/.exec(command)?.[0] : 'bash');
  const name = interpreter?.name ?? path.basename(program ?? 'unknown');
  const url = HOME_PAGES.get(name);
  const fragment = interpreter ? `#${encodeURIComponent(interpreter.version.toWellFormed())}` : '';
  return {
    '@id': (url ?? `urn:program:${encodeURIComponent(name.toWellFormed())}`) + fragment,
    '@type': 'SoftwareApplication',
    name,
    url,
    softwareVersion: interpreter?.version ?? 'not recorded',
  };
}

/** The machine and the software, in one line. */
export function environmentSummary({ environment }: Run): string {
  if (!environment) return '';
  const { interpreters, platform, release, architecture, processor, cores, git } = environment;
  return [
    ...interpreters.map(({ name, version }) => `${name} ${version}`),
    [platform, release, architecture].filter(Boolean).join(' '),
    processor,
    cores > 0 && `${cores} cores`,
    git && `git revision ${git.revision}`,
  ]
    .filter(Boolean)
    .join(', ');
}
