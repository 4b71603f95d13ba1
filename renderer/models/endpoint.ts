import type { EndpointModel } from '../../shared/domain/model.ts';

/** The id for a name as people type it: "Müller Lab (GPU)" is `muller-lab-gpu`. */
export function providerIdOf(name: string): string {
  const words = name
    .normalize('NFKD')
    .replaceAll(/\p{Mark}/gu, '')
    .toLowerCase()
    .match(/[a-z0-9][a-z0-9._-]*/g);
  // A name with no Latin letter goes as it is, for the host to say what an id may hold.
  return words?.join('-') ?? name;
}

/** Entries that the person made or edited are kept as they are. */
export function withFound(entries: EndpointModel[], found: string[]): EndpointModel[] {
  const known = new Set(entries.map(({ id }) => id));
  return [...entries, ...found.filter((id) => !known.has(id)).map((id) => ({ id }))];
}
