import { citationOf, identifierOf, nameOf, type Work, type WorkIds } from '../../../../shared/domain/work.ts';
import { type Aspect, disagreements, isAnotherWork, shareIn } from '../../../literature/agreement.ts';
import type { Resolution } from '../../../literature/resolving.ts';
import type { Remark } from '../../remark.ts';
import type { Mention } from './mention.ts';

/** A reference with fewer words says too little to be compared. */
const MIN_WORDS = 5;
/** A shorter title may well be another work's too. */
const MIN_TITLE_WORDS = 5;
const KNOWS_NO_RETRACTIONS = 'Only Semantic Scholar has a record, and it knows of no retractions.';

export interface Answer {
  /** Undefined for a search by title. */
  ids: WorkIds | undefined;
  resolution: Resolution;
}

export interface Verdict {
  remarks: Remark[];
  /** Why something about it was not checked. */
  unchecked?: string;
}

function described(record: Work): string {
  return `"${record.title}" (${citationOf(record)})`;
}

/** Some styles print no title, so the first author and the year can stand in for it. */
function fitsWords(words: string, records: Work[]): boolean {
  if ((words.match(/\p{L}{2,}/gu)?.length ?? 0) < MIN_WORDS) return true;
  return records.some(({ title, authors: [first], year }) => {
    const hasYear = !year || [year - 1, year, year + 1].some((near) => words.includes(String(near)));
    return (
      shareIn(title.split(': ', 1)[0] ?? '', words) >= 0.7 ||
      (hasYear && shareIn(first?.family ?? '', words) === 1)
    );
  });
}

function misidentified(
  { name, place, work, words }: Mention,
  { ids, resolution }: Answer,
): Remark | undefined {
  if (!ids) return undefined;
  const subject = work ? `${identifierOf(ids)}, the identifier of ${name},` : identifierOf(ids);
  if (resolution.state === 'absent') {
    const message = `${subject} does not exist, says ${resolution.registry}. Check it for a typing mistake, or search for the work by its title.`;
    return { check: 'citation.unresolved', severity: 'error', place, message };
  }
  const records = resolution.state === 'found' ? resolution.records : [];
  const [record] = records;
  if (!record || !(work ? isAnotherWork(work, records) : !fitsWords(words ?? '', records))) return undefined;
  const message = `${subject} belongs to another work: ${described(record)}. Correct the identifier or the reference.`;
  return { check: 'citation.mismatch', severity: 'error', place, message };
}

function misdescribed({ name, place, work }: Mention, records: Work[]): Remark[] {
  const [record] = records;
  const aspects = work ? disagreements(work, records) : [];
  if (!record || aspects.length === 0) return [];
  const authors =
    record.authors.slice(0, 4).map(nameOf).join(', ') + (record.authors.length > 4 ? ' and others' : '');
  const says: Record<Aspect, string> = {
    title: `the title "${record.title}"`,
    authors: `the authors ${authors}`,
    year: `the year ${record.year}`,
  };
  const message = `${name} differs from its record, which has ${aspects.map((aspect) => says[aspect]).join(' and ')}. Correct the entry.`;
  return [{ check: 'citation.mismatch', severity: 'warning', place, message }];
}

function noticesOn({ name, citedAt: place, admitsRetraction }: Mention, records: Work[]): Remark[] {
  const notices = records.flatMap((record) => record.notices);
  const notice =
    notices.find(({ kind }) => kind === 'retraction' || kind === 'withdrawal') ??
    notices.find(({ kind }) => kind === 'concern');
  if (!notice) return [];
  const where = identifierOf(notice) ? ` The notice is ${identifierOf(notice)}.` : '';
  if (notice.kind === 'concern') {
    return [
      {
        check: 'citation.concern',
        severity: 'warning',
        place,
        about: name,
        message: `${name} is under an expression of concern.${where} Read it before you rely on the work.`,
      },
    ];
  }
  const fact = `${name} has been ${notice.kind === 'retraction' ? 'retracted' : 'withdrawn'}`;
  const message = admitsRetraction
    ? `${fact}, as the text says.${where}`
    : `${fact}.${where} Cite something else, or say so.`;
  return [
    {
      check: 'citation.retracted',
      severity: admitsRetraction ? 'note' : 'error',
      place,
      about: name,
      message,
    },
  ];
}

function whyUnchecked({ ids, resolution }: Answer): string | undefined {
  switch (resolution.state) {
    case 'unknown':
      return resolution.problem.message;
    case 'undescribed':
      return `The DOI exists, and is registered with ${resolution.agency}, but no source has its record. Compare it by hand.`;
    case 'found':
      if (resolution.silent) return `A retraction may have been missed. ${resolution.silent.message}`;
      return ids && resolution.records.every(({ sources }) => sources.includes('semanticscholar'))
        ? KNOWS_NO_RETRACTIONS
        : undefined;
    default:
      return undefined;
  }
}

function byTitle(mention: Mention, work: Work, answer: Answer): Verdict {
  const { resolution } = answer;
  if (resolution.state === 'absent') {
    const message = `${mention.name} has no identifier, and ${resolution.registry} know no work called "${work.title}". Check that it exists, and add its DOI.`;
    return {
      remarks: [{ check: 'citation.unresolved', severity: 'warning', place: mention.place, message }],
    };
  }
  if (resolution.state !== 'found') return { remarks: [], unchecked: whyUnchecked(answer) };
  const fitting = resolution.records.filter((record) => disagreements(work, [record]).length === 0);
  if (fitting.length === 0) {
    return work.title.split(' ').length < MIN_TITLE_WORDS
      ? { remarks: [], unchecked: 'It has no identifier, and other works have its title. Add its DOI.' }
      : { remarks: misdescribed(mention, resolution.records) };
  }
  const isFromCrossref = fitting.some(({ sources }) => sources.includes('crossref'));
  return {
    remarks: noticesOn(mention, fitting),
    unchecked: isFromCrossref ? undefined : KNOWS_NO_RETRACTIONS,
  };
}

/**
 * A wrong identifier is one finding, and nothing else is said of the work that it leads to. `held` is the library's
 * record, which stands in for the sources where they gave no answer.
 */
export function verdictOn(mention: Mention, all: Answer[], held: Work | undefined): Verdict {
  const { work, name, place } = mention;
  const [first] = all;
  if (work && first && !first.ids) return byTitle(mention, work, first);
  const isRight = (answer: Answer): boolean =>
    answer.resolution.state !== 'unknown' && !misidentified(mention, answer);
  const likeliest =
    all.find(isRight) ?? all.find(({ resolution }) => resolution.state !== 'absent') ?? all.at(-1);
  const answers = mention.isAmbiguous && likeliest ? [likeliest] : all;
  const wrong = answers.map((answer) => misidentified(mention, answer)).find(Boolean);
  if (wrong) return { remarks: [wrong] };
  const records = answers.flatMap(({ resolution }) =>
    resolution.state === 'found' ? resolution.records : [],
  );
  const hasOtherDoi = Boolean(work?.doi && held?.doi && work.doi !== held.doi);
  if (hasOtherDoi && held?.sources.length && !records.some(({ doi }) => doi === work?.doi)) {
    const message = `${name} has the DOI ${work?.doi}, but the library's record of it has ${held.doi}. Correct the entry, or import the bibliography if it is right.`;
    return { remarks: [{ check: 'citation.mismatch', severity: 'error', place, message }] };
  }
  const known = held && !hasOtherDoi ? [held] : [];
  return {
    remarks: [
      ...noticesOn(mention, [...records, ...known]),
      ...misdescribed(
        mention,
        records.length > 0 ? records : known.filter(({ sources }) => sources.length > 0),
      ),
    ],
    unchecked: answers.map(whyUnchecked).find(Boolean),
  };
}
