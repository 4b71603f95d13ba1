import type { LibraryEntry } from '../../../../shared/domain/library.ts';
import type { Place } from '../../../../shared/domain/review.ts';
import { identitiesOf } from '../../../../shared/domain/work.ts';
import { reportOf } from '../../../../shared/problems/problem.ts';
import { firstFew } from '../../../../shared/wording.ts';
import { isAnotherWork } from '../../../literature/agreement.ts';
import { Register } from '../../../literature/library/admission.ts';
import { Resolver } from '../../../literature/resolving.ts';
import type { Means } from '../../../literature/canvass.ts';
import { workOf } from '../../../literature/works.ts';
import type { Remark } from '../../remark.ts';
import type { Subject } from '../check.ts';
import { citedByKey } from './keys.ts';
import type { Mention } from './mention.ts';
import { checkQuotations } from './quoted.ts';
import { citedInText, referencesWithoutIdentifier } from './typed.ts';
import { type Answer, verdictOn } from './verdicts.ts';

/** What was answered is cached, so the next review gets further. */
const SECONDS = 30;
const TITLES_AT_ONCE = 3;
const MAX_NAMED = 5;
/** The sources hold few books, reports, programs and web pages. */
const INDEXED = /^(article|proceedings|preprint)$/;

interface Unchecked {
  name: string;
  place: Place;
  reason: string;
}

async function askAbout(mentions: Mention[], searcher: Means): Promise<Map<Mention, Answer[]>> {
  const resolver = new Resolver(searcher, SECONDS);
  const resolutions = await resolver.resolve(mentions.flatMap(({ ids }) => ids));
  const answers = new Map(
    mentions.map((mention): [Mention, Answer[]] => [
      mention,
      resolutions
        .splice(0, mention.ids.length)
        .map((resolution, index) => ({ ids: mention.ids[index], resolution })),
    ]),
  );
  const waiting = mentions.filter(({ ids }) => ids.length === 0);
  const searchNext = async (): Promise<void> => {
    for (let mention = waiting.shift(); mention; mention = waiting.shift()) {
      const { work } = mention;
      if (!work?.title || !INDEXED.test(work.kind)) continue;
      answers.set(mention, [{ ids: undefined, resolution: await resolver.findByTitle(work) }]);
    }
  };
  await Promise.all(Array.from({ length: TITLES_AT_ONCE }, searchNext));
  return answers;
}

/** One note for each reason, so that a review with no network is not buried in them. */
function notesOn(unchecked: Unchecked[]): Remark[] {
  return [...Map.groupBy(unchecked, ({ reason }) => reason)].map(([reason, all]) => {
    const names = all.map(({ name }) => name);
    const listed = firstFew(names, MAX_NAMED);
    return {
      check: 'citation.unchecked',
      severity: 'note',
      place: (all[0] as Unchecked).place,
      message: `Not checked: ${listed}. ${reason}`,
      about: names.join(' '),
    };
  });
}

/** By its identifier, or else by its key, unless the library has that key for something else. */
function entriesOf(
  mentions: Mention[],
  entries: ReadonlyMap<string, LibraryEntry>,
): Map<Mention, LibraryEntry | undefined> {
  const register = new Register(entries.values());
  return new Map(
    mentions.map((mention) => {
      const { key = '', work, ids } = mention;
      const namesake = entries.get(key);
      const isSame = namesake && work && !isAnotherWork(work, [namesake.work]);
      return [mention, isSame ? namesake : register.find(work ?? workOf(ids.at(-1) ?? {}))];
    }),
  );
}

export async function checkCitations(subject: Subject): Promise<Remark[]> {
  const { document, records, shelf, searcher } = subject;
  const { mentions: keyed, remarks } = await citedByKey(subject);
  const listed = new Set(keyed.flatMap(({ ids }) => ids.flatMap(identitiesOf)));
  const typed = citedInText(document).filter(
    ({ ids }) => !ids.flatMap(identitiesOf).some((identity) => listed.has(identity)),
  );
  const mentions = [...keyed, ...typed];
  let held = new Map<Mention, LibraryEntry | undefined>();
  try {
    if (mentions.length > 0) held = entriesOf(mentions, shelf.entries);
  } catch (error) {
    remarks.push({
      check: 'citation.bibliography',
      severity: 'error',
      place: { path: document.path, line: 1 },
      message: reportOf(error).message,
    });
  }

  const answers = searcher && (await askAbout(mentions, searcher));
  const unchecked: Unchecked[] = [];
  for (const mention of mentions) {
    const own = answers?.get(mention) ?? [];
    const verdict = verdictOn(mention, own, held.get(mention)?.work);
    remarks.push(...verdict.remarks);
    const unasked = searcher
      ? 'With no DOI, PMID or arXiv id, no source can be asked.'
      : 'The review was offline, so no source was asked.';
    const reason = own.length > 0 ? verdict.unchecked : unasked;
    if (reason) unchecked.push({ name: mention.name, place: mention.citedAt, reason });
  }
  for (const { text, place } of referencesWithoutIdentifier(document)) {
    unchecked.push({
      name: `"${text.slice(0, 30)}…"`,
      place,
      reason: 'A reference that is typed out needs a DOI, a PMID or an arXiv id to be looked up.',
    });
  }

  const byKey = new Map(keyed.map((mention) => [mention.key, held.get(mention)]));
  return [
    ...remarks,
    ...notesOn(unchecked),
    ...(await checkQuotations(records.root, document.passages, (key) => byKey.get(key))),
  ];
}
