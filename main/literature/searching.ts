import { newId } from '../../shared/domain/common.ts';
import { LiteratureSourceId } from '../../shared/domain/source.ts';
import {
  identitiesOf,
  type Search,
  type SearchKind,
  type SearchRequest,
  type SourceStatus,
  type Work,
  type WorkIds,
} from '../../shared/domain/work.ts';
import { Problem } from '../../shared/problems/problem.ts';
import { Pulse } from '../host/pulse.ts';
import { SERVICES } from '../sources/catalogue.ts';
import { Canvass, type Means } from './canvass.ts';
import { parseIdentifier } from './identifiers.ts';
import { INDEXES, REGISTRIES } from './indexes/all.ts';
import type { Snapshots } from './snapshots.ts';
import { byTrust, combine, mayBeSame, mergeWorks } from './works.ts';

const MAX_WORKS = 2000;
const METHODS = { search: 'search', lookup: 'lookUp', references: 'follow', citations: 'follow' } as const;
/** Asked one after the other, and only while no other has the work. */
const LAST_RESORTS: LiteratureSourceId[] = ['datacite', 'semanticscholar', 'doi'];

export interface Searcher extends Means {
  snapshots: Snapshots;
}

function idsOf(query: string): WorkIds {
  const ids = parseIdentifier(query);
  if (!ids) throw new Problem('identifierInvalid', { id: query.slice(0, 100) });
  return ids;
}

function chooseSources(
  { sources }: Means,
  kind: SearchKind,
  wanted: LiteratureSourceId[] | undefined,
): LiteratureSourceId[] {
  const able = LiteratureSourceId.options.filter((id) => INDEXES[id][METHODS[kind]]);
  const unable = wanted?.find((id) => !able.includes(id));
  if (unable) throw new Problem('sourceCannot', { name: SERVICES[unable].name, known: able.join(', ') });
  const chosen = able.filter((id) => wanted?.includes(id) ?? sources.isOn(id));
  if (chosen.length === 0) throw new Problem('noSourceOn');
  return chosen;
}

/** A source that is asked by one identifier gives others, by which the rest can be asked. */
async function lookUp(canvass: Canvass, chosen: LiteratureSourceId[], asked: WorkIds): Promise<void> {
  const found = (): Work[] => byTrust([...canvass.lists.values()].flat());
  const round = (sources: LiteratureSourceId[]): Promise<unknown> => {
    const ids = { ...(found().length > 0 && combine(found())), ...asked };
    const accepts = (work: Work): boolean =>
      mayBeSame(work, ids) && identitiesOf(work).some((identity) => identitiesOf(ids).includes(identity));
    const unasked = sources.filter((id) => chosen.includes(id) && !canvass.statuses.has(id));
    return Promise.all(
      unasked.map((id) => {
        // A registry says in words that it lacks a work, so its 404 is a proxy's or a wrong mirror's.
        const mayLack = !Object.values(REGISTRIES).includes(id);
        return canvass.ask(id, { pose: (index, ask) => index.lookUp?.(ask, ids), mayLack, accepts });
      }),
    );
  };
  const usual = chosen.filter((id) => !LAST_RESORTS.includes(id));
  await round(usual);
  await round(usual);
  for (const id of LAST_RESORTS) {
    // A DOI that Crossref lacks is most often DataCite's, whose own record is the best.
    const isOwner = id === 'datacite' && canvass.statuses.get('crossref')?.state === 'empty';
    if (isOwner || found().length === 0) await round([id]);
  }
}

function outcomeOf(
  { kind, query }: Pick<Search, 'kind' | 'query'>,
  statuses: SourceStatus[],
  count: number,
): Search['outcome'] {
  if (count > 0) return 'found';
  if (kind !== 'lookup') {
    return statuses.length > 0 && statuses.every(({ state }) => state === 'empty') ? 'none' : 'couldNotAsk';
  }
  return registryOf(query, statuses)?.state === 'empty' ? 'notFound' : 'couldNotAsk';
}

function registryOf(query: string, statuses: SourceStatus[]): SourceStatus | undefined {
  const [name = ''] = Object.keys(idsOf(query));
  return statuses.find(({ source }) => source === REGISTRIES[name]);
}

/** A bare number may be a year or a word of a title, so a PMID needs its label here. */
function kindOf({ kind, query }: SearchRequest): SearchKind {
  return kind === 'search' && !/^[\d.]{1,8}$/.test(query) && parseIdentifier(query) ? 'lookup' : kind;
}

/** Asks every source at once, and gives the whole result again as each answers. The last is kept as a snapshot. */
export async function* search(searcher: Searcher, request: SearchRequest): AsyncGenerator<Search> {
  const earlier = request.after ? searcher.snapshots.read(request.after) : undefined;
  const { query, limit } = earlier ?? request;
  const kind = earlier?.kind ?? kindOf(request);
  const ids = kind === 'search' ? {} : idsOf(query);
  const before = kind === 'lookup' ? undefined : earlier;
  if ((before?.works.length ?? 0) >= MAX_WORKS) throw new Problem('searchTooLong', { limit: MAX_WORKS });
  const chosen =
    before?.sources.flatMap(({ source, next, state }) => (next || state === 'failed' ? source : [])) ??
    chooseSources(searcher, kind, kind === request.kind ? request.sources : undefined);

  const pulse = new Pulse();
  const progress = { answers: 0, isDone: false };
  const onAnswer = (): void => {
    progress.answers += 1;
    pulse.fire();
  };
  const canvass = new Canvass(searcher, onAnswer);
  for (const status of before?.sources ?? []) canvass.statuses.set(status.source, { ...status, replies: [] });
  const askFor = (source: LiteratureSourceId): Promise<void> => {
    const paging = { limit, cursor: canvass.statuses.get(source)?.next };
    return canvass.ask(source, {
      pose: (index, ask) =>
        kind === 'references' || kind === 'citations'
          ? index.follow?.(ask, ids, kind, paging)
          : index.search?.(ask, query, paging),
    });
  };
  const asking = kind === 'lookup' ? lookUp(canvass, chosen, ids) : Promise.all(chosen.map(askFor));
  void Promise.allSettled([asking]).then(() => {
    progress.isDone = true;
    onAnswer();
  });

  const head = {
    id: newId('search'),
    kind,
    query,
    time: new Date().toISOString(),
    limit,
    after: earlier?.id,
  };
  const current = (): Omit<Search, 'outcome'> => {
    const inOrder = <Value>(map: Map<LiteratureSourceId, Value>): Value[] =>
      LiteratureSourceId.options.flatMap((id) => (map.has(id) ? [map.get(id) as Value] : []));
    const works = mergeWorks(inOrder(canvass.lists), before?.works);
    return { ...head, sources: structuredClone(inOrder(canvass.statuses)), works };
  };
  while (!progress.isDone) {
    const { answers } = progress;
    yield { ...current(), outcome: 'pending' };
    // While the slower sources are still at work, so that the end need not wait for the disk.
    await searcher.snapshots.keepReplies(canvass.replies);
    if (answers === progress.answers) await pulse.next();
  }
  await asking;
  searcher.signal?.throwIfAborted();
  const result = current();
  const whole = { ...result, outcome: outcomeOf(head, result.sources, result.works.length) };
  await searcher.snapshots.keep(whole, canvass.replies);
  yield whole;
}

export async function searchToEnd(searcher: Searcher, request: SearchRequest): Promise<Search> {
  let last: Search | undefined;
  for await (last of search(searcher, request));
  return last as Search;
}

/** Fails with `workNotFound` only if the identifier's own registry says so. */
export async function resolveWork(searcher: Searcher, id: string): Promise<{ work: Work; search: Search }> {
  const result = await searchToEnd(searcher, { kind: 'lookup', query: id, limit: 1 });
  const [work] = result.works;
  if (work) return { work, search: result };
  const registry = registryOf(id, result.sources);
  if (registry?.state === 'empty') throw new Problem('workNotFound', { id, name: registry.name });
  const problems = result.sources.flatMap(({ problem }) => problem ?? []);
  if (registry?.problem?.code === 'workWithoutRecord' && problems.length === 1) {
    throw Problem.from(registry.problem);
  }
  throw new Problem('couldNotAsk', { query: id, detail: (problems[0] ?? new Problem('noSourceOn')).message });
}
