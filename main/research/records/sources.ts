import { holdingOf, type LibraryEntry } from '../../../shared/domain/library.ts';
import type { Maker, ResearchDraft, ResearchRecord } from '../../../shared/domain/research.ts';
import { identifierOf, identitiesOf, nameOf, type WorkKind } from '../../../shared/domain/work.ts';
import { parseIdentifier } from '../../literature/identifiers.ts';
import type { Shelf } from '../../literature/library/shelf.ts';
import type { ResearchRecords } from './research-records.ts';

type Source = ResearchRecord<'source'>;

const ACCESS = { fullText: 'full', abstract: 'abstract-only', metadata: 'metadata-only' } as const;
const TYPES: Partial<Record<WorkKind, Source['type']>> = {
  article: 'paper',
  proceedings: 'paper',
  preprint: 'preprint',
  dataset: 'dataset',
  software: 'code',
  report: 'report',
};
const MAX_TITLE_LENGTH = 2000;

/** The library's entry that a citation key, a DOI, a PMID or an arXiv id names. */
export function entryNamed(shelf: Shelf, typed: string): LibraryEntry | undefined {
  const { entries } = shelf;
  const wanted = identitiesOf(parseIdentifier(typed) ?? {});
  return (
    entries.get(typed) ??
    entries.values().find(({ work }) => identitiesOf(work).some((identity) => wanted.includes(identity)))
  );
}

/** A work that is in the library has one source, which names its entry. If there is one already, it is returned. */
export function addSource(
  research: ResearchRecords,
  shelf: Shelf,
  draft: Partial<ResearchDraft<'source'>>,
  by: Maker,
): Source {
  const entry = draft.libraryKey ? shelf.get(draft.libraryKey) : entryOf(shelf, draft);
  if (!entry) return research.add('source', draft as ResearchDraft<'source'>, by);
  const { key, work } = entry;
  const known = research.current({ kinds: ['source'] }).find((source) => entryOf(shelf, source)?.key === key);
  // The title and the location keep the record readable should the entry be removed.
  const title = work.title.slice(0, MAX_TITLE_LENGTH) || key;
  const location = identifierOf(work) ?? work.url ?? key;
  return known ?? research.add('source', { ...draft, title, location, libraryKey: key }, by);
}

function entryOf(shelf: Shelf, source: Partial<ResearchDraft<'source'>>): LibraryEntry | undefined {
  if (source.libraryKey) return shelf.entries.get(source.libraryKey);
  const identifier = [source.doi, source.location].find((typed) => typed && parseIdentifier(typed));
  return identifier ? entryNamed(shelf, identifier) : undefined;
}

/** A source with what the library knows of it now, such as a retraction since it was recorded. */
export function withLibrary(shelf: Shelf, source: Source): Source {
  return withEntry(source, entryOf(shelf, source));
}

/** The same for thousands of sources, with one pass over the library. */
export function allWithLibrary({ entries }: Shelf, sources: Source[]): Source[] {
  const byIdentity = new Map(
    entries
      .values()
      .flatMap((entry) => identitiesOf(entry.work).map((identity) => [identity, entry] as const)),
  );
  return sources.map((source) => {
    if (source.libraryKey) return withEntry(source, entries.get(source.libraryKey));
    const identifier = parseIdentifier(source.doi ?? '') ?? parseIdentifier(source.location);
    return withEntry(
      source,
      identitiesOf(identifier ?? {})
        .map((identity) => byIdentity.get(identity))
        .find(Boolean),
    );
  });
}

function withEntry(source: Source, entry: LibraryEntry | undefined): Source {
  if (!entry) return source;
  const { key, work } = entry;
  return {
    ...source,
    libraryKey: key,
    title: work.title,
    authors: work.authors.map(nameOf),
    year: work.year ?? source.year,
    doi: work.doi ?? source.doi,
    type: source.type === 'unknown' ? (TYPES[work.kind] ?? 'unknown') : source.type,
    accessStatus: source.accessStatus === 'unknown' ? ACCESS[holdingOf(entry)] : source.accessStatus,
    correctionStatus: correctionOf(entry, source.correctionStatus),
  };
}

/** The graver of the two accounts holds. */
function correctionOf(
  { work, checkedAt }: LibraryEntry,
  recorded: Source['correctionStatus'],
): Source['correctionStatus'] {
  if (work.retracted || recorded === 'retracted') return 'retracted';
  if (recorded === 'corrected' || work.notices.some(({ kind }) => kind === 'correction')) return 'corrected';
  return checkedAt ? 'none-found' : recorded;
}
