import { mkdtempDisposableSync, readFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { PROVIDER_SOURCE } from '../../agents/index.ts';
import type { CatalogueProvider } from '../../agents/provider-source.ts';
import { findFreePort } from '../platform/ports.ts';
import { replaceFileSync } from '../platform/replace-file.ts';
import { packagePath, resourcePath } from '../platform/resources.ts';

const CATALOGUE_FILE = packagePath('out/providers.json');

export type Catalogue = ReadonlyMap<string, CatalogueProvider>;

export function readCatalogue(): Catalogue {
  const providers = JSON.parse(readFileSync(CATALOGUE_FILE, 'utf8')) as CatalogueProvider[];
  return new Map(providers.map((provider) => [provider.id, provider]));
}

/** Part of the build: asking the agent takes seconds and 600 MB, and its answer is fixed by its version. */
export async function writeCatalogue(): Promise<void> {
  using home = mkdtempDisposableSync(path.join(tmpdir(), 'benchtop-catalogue-'));
  // The builder's own keys must not shape the catalogue. Windows cannot start a program without SystemRoot.
  const environment = { HOME: home.path, SystemRoot: process.env.SystemRoot };
  const context = { home: home.path, environment, port: await findFreePort(), resourcePath };
  replaceFileSync(CATALOGUE_FILE, JSON.stringify(await PROVIDER_SOURCE.fetchCatalogue(context)));
}
