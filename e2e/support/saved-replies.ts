import { globSync, readFileSync } from 'node:fs';
import path from 'node:path';

const reference = process.env.BENCHTOP_REFERENCE;

export const DATA_FOLDERS = [
  'clinicaltrials',
  'fred',
  'myvariant-clinvar',
  'noaa-swpc',
  'open-meteo',
  'usgs-water',
];

/** Replies that the services really sent, named as `service/file`. It remembers which were read. */
export class SavedReplies {
  readonly folder = reference && path.join(reference, 'service-replies');
  readonly #read = new Set<string>();

  read(name: string): string {
    this.#read.add(name);
    return readFileSync(path.join(String(this.folder), name), 'utf8');
  }

  unread(isOwn: (service: string) => boolean): string[] {
    return globSync('*/*', { cwd: this.folder })
      .map((file) => file.split(path.sep))
      .filter(([service, file]) => isOwn(service) && file !== 'SOURCES.md')
      .map((parts) => parts.join('/'))
      .filter((name) => !this.#read.has(name));
  }
}
