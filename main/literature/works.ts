import { LiteratureSourceId } from '../../shared/domain/source.ts';
import { type Author, identitiesOf, type Notice, type Work } from '../../shared/domain/work.ts';
import { arxivOf, doiOf, pmcidOf, pmidOf } from './identifiers.ts';

const MAX_FIELD_LENGTH = 1000;
const MAX_ABSTRACT_LENGTH = 20_000;
const MAX_PDFS = 5;
/** The usual constant of reciprocal rank fusion. */
const RANK_OFFSET = 60;
const PARTICLES = /^(d[aeiu]|de[lnrs]|della|dos|el|l[ae]|te[nr]|v[ao]n)$/;
/** Some publishers change the title, and register no notice. */
const FLAGGED_TITLE = /^(RETRACTED|WITHDRAWN)( ARTICLE)?:/;

/** A record as one source or file gives it. */
export type Draft = Partial<Omit<Work, 'retracted' | 'sources'>>;

function isWebAddress(address: string | undefined): address is string {
  return /^https?:$/.test(URL.parse(address ?? '')?.protocol ?? '');
}

function withoutGaps<Value extends object>(value: Value): Value {
  return Object.fromEntries(
    Object.entries(value).filter(([, field]) => field !== undefined && field !== ''),
  ) as Value;
}

function isRetracted(notices: Notice[]): boolean {
  return notices.some(({ kind }) => kind === 'retraction' || kind === 'withdrawal');
}

export function workOf(draft: Draft, source?: LiteratureSourceId): Work {
  const { authors = [], year = null, kind = 'other', openAccess = false } = draft;
  const flag = FLAGGED_TITLE.exec(draft.title ?? '')?.[1];
  const flagged: Notice[] = flag ? [{ kind: flag === 'RETRACTED' ? 'retraction' : 'withdrawal' }] : [];
  const notices = distinctNotices([...(draft.notices ?? []), ...flagged]);
  const doi = doiOf(draft.doi);
  const pdfs = [...new Set(draft.pdfs)].filter(isWebAddress).slice(0, MAX_PDFS);
  // One source knows a preprint by arXiv's DOI, and another by its id.
  const arxiv = arxivOf(draft.arxiv) ?? arxivOf(doi);
  return {
    ...withoutGaps({
      ...draft,
      doi: arxivOf(doi) ? undefined : doi,
      pmid: pmidOf(draft.pmid),
      pmcid: pmcidOf(draft.pmcid),
      arxiv,
      venue: draft.venue?.slice(0, MAX_FIELD_LENGTH),
      abstract: draft.abstract?.slice(0, MAX_ABSTRACT_LENGTH),
      url: isWebAddress(draft.url) ? draft.url : undefined,
      publishedAs: doiOf(draft.publishedAs),
    }),
    title: draft.title?.slice(0, MAX_FIELD_LENGTH) ?? '',
    authors: authors.filter(({ family }) => family).map(withoutGaps),
    year,
    kind,
    openAccess: openAccess || pdfs.length > 0 || arxiv !== undefined,
    pdfs,
    notices: notices.map(withoutGaps),
    retracted: isRetracted(notices),
    sources: source ? [source] : [],
  };
}

/** For a source that gives a name in one piece: "Family, Given", or "Given van Family". */
export function authorOf(name: string): Author {
  const [family = '', ...rest] = name.split(',').map((part) => part.trim());
  if (rest.length > 0) return { family, given: rest.join(' ') };
  const words = family.split(' ');
  const particle = words.findIndex((word) => PARTICLES.test(word));
  const start = particle >= 0 ? particle : words.length - 1;
  return { family: words.slice(start).join(' '), given: words.slice(0, start).join(' ') };
}

export function yearIn(date: string | undefined): number | null {
  return Number(/(?<!\d)(1[4-9]|2[01])\d\d/.exec(date ?? '')?.[0]) || null;
}

/** A source may know only that there is a notice, and another which one it is. */
function distinctNotices(notices: Notice[]): Notice[] {
  const kept: Notice[] = [];
  const isNamed = ({ doi, pmid }: Notice): number => Number(Boolean(doi ?? pmid));
  for (const notice of notices.toSorted((a, b) => isNamed(b) - isNamed(a))) {
    const isSame = ({ kind, doi, pmid }: Notice): boolean =>
      kind === notice.kind && (!isNamed(notice) || (doi ?? 0) === notice.doi || (pmid ?? 0) === notice.pmid);
    if (!kept.some(isSame)) kept.push(notice);
  }
  return kept;
}

/** Each field comes from the first that has it. Any one's notice counts. */
export function combine(records: Work[]): Work {
  const all = <Item>(pick: (work: Work) => Item[]): Item[] => [...new Set(records.flatMap(pick))];
  const notices = distinctNotices(all((work) => work.notices));
  const counts = all((work) => (work.citedBy === undefined ? [] : [work.citedBy]));
  return {
    ...(Object.assign({}, ...records.toReversed()) as Work),
    ...(counts.length > 0 && { citedBy: Math.max(...counts) }),
    title: records.find(({ title }) => title)?.title ?? '',
    authors: records.find(({ authors }) => authors.length > 0)?.authors ?? [],
    year: records.find(({ year }) => year)?.year ?? null,
    kind: records.find(({ kind }) => kind !== 'other')?.kind ?? 'other',
    openAccess: records.some(({ openAccess }) => openAccess),
    pdfs: all((work) => work.pdfs).slice(0, MAX_PDFS),
    notices,
    retracted: isRetracted(notices),
    sources: LiteratureSourceId.options.filter((id) => records.some(({ sources }) => sources.includes(id))),
  };
}

export function byTrust(records: Work[]): Work[] {
  const { options } = LiteratureSourceId;
  const rankOf = ({ sources: [first] }: Work): number => (first ? options.indexOf(first) : options.length);
  return records.toSorted((a, b) => rankOf(a) - rankOf(b));
}

/** Two DOIs are two works, such as a preprint and its article, whatever else they share. */
export function mayBeSame(a: Pick<Work, 'doi'>, b: Pick<Work, 'doi'>): boolean {
  return !a.doi || !b.doi || a.doi === b.doi;
}

interface Group {
  records: Work[];
  /** Among the earlier works. */
  place: number;
  score: number;
}

/** Merges by identifier. `earlier` keeps its order, and of the rest, what several lists rank highly comes first. */
export function mergeWorks(lists: Work[][], earlier: Work[] = []): Work[] {
  const groups = new Set<Group>();
  const byIdentity = new Map<string, Group>();
  const add = (work: Work, place: number, score: number): void => {
    const joined: Group = { records: [work], place, score };
    for (const group of new Set(identitiesOf(work).flatMap((identity) => byIdentity.get(identity) ?? []))) {
      if (!group.records.every((a) => joined.records.every((b) => mayBeSame(a, b)))) continue;
      groups.delete(group);
      joined.records.unshift(...group.records);
      joined.place = Math.min(joined.place, group.place);
      joined.score += group.score;
    }
    groups.add(joined);
    for (const identity of joined.records.flatMap(identitiesOf)) byIdentity.set(identity, joined);
  };
  earlier.forEach((work, rank) => add(work, rank, 0));
  for (const list of lists) list.forEach((work, rank) => add(work, earlier.length, 1 / (RANK_OFFSET + rank)));
  return [...groups]
    .sort((a, b) => a.place - b.place || b.score - a.score)
    .map(({ records }) => combine(byTrust(records)));
}
