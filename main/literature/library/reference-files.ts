import { type Entry, parse } from '@retorquere/bibtex-parser';
import type { Work, WorkKind } from '../../../shared/domain/work.ts';
import { Problem } from '../../../shared/problems/problem.ts';
import type { Source } from '../../inspect/source.ts';
import { oneLine, plainText } from '../../sources/plain-text.ts';
import { arxivOf, doiOf, pmidOf } from '../identifiers.ts';
import { authorOf, workOf, yearIn } from '../works.ts';
import type { Candidate } from './admission.ts';
import { isOwnPreamble } from './bibtex.ts';
import { writtenFields } from './written-fields.ts';

export const MAX_BYTES = 64 * 2 ** 20;
/** Pasted from a web page or a word processor, it may have other spaces and dashes. */
const RIS_LINE = /^\s*([A-Z][A-Z\d])(?:\s{1,2}-|\s{2}–)(?:\s(.*))?$/is;
/** EndNote leaves it bare, and TeX would drop the rest of the line. In an address, two digits follow it. */
const BARE_PERCENT = /(?<=\d)%(?![\dA-F]{2})/gi;

const KINDS: [WorkKind, types: RegExp][] = [
  ['article', /^(article|jour|ejour|jfull)$/i],
  ['proceedings', /^(inproceedings|conference|conf|cpaper)$/i],
  ['book', /^(book|ebook|edbook)$/i],
  ['chapter', /^(incollection|inbook|chap|echap)$/i],
  ['thesis', /^(\w*thesis|thes)$/i],
  ['report', /^(techreport|report|rprt)$/i],
  ['dataset', /^(dataset|data)$/i],
  ['software', /^(software|comp)$/i],
  ['preprint', /^(unpublished|unpb)$/i],
];

export interface References {
  references: Omit<Candidate, 'from'>[];
  /** What is not carried over. */
  skipped: string[];
}

function kindOf(type = ''): WorkKind | undefined {
  return KINDS.find(([, types]) => types.test(type))?.[0];
}

function fromBibtex({ type, fields }: Entry): Work {
  const field = (...names: string[]): string | undefined =>
    names
      .map((name) =>
        plainText(
          [fields[name] ?? []]
            .flat()
            .filter((part) => typeof part === 'string')
            .join(', '),
        ).normalize(),
      )
      .find(Boolean);
  const url = field('url');
  const people = (fields.author ?? fields.editor ?? []).filter(
    ({ name, lastName }) => (name ?? lastName) !== 'others',
  );
  const isPubmed = /pubmed/i.test(field('eprinttype') ?? '');
  // Zotero puts identifiers in the note, and Google Scholar in the journal.
  const [note, place] = [field('note') ?? '', field('journal', 'howpublished') ?? ''];
  const eprints = [
    /arxiv:\s*\S+/i.exec(place)?.[0],
    /^arxiv: ?\S+/i.exec(note)?.[0],
    field('eprint'),
    field('arxivid'),
    url,
  ];
  return workOf({
    doi: doiOf(field('doi')?.replaceAll(/\\(?=[_&%#])/g, '')) ?? doiOf(url),
    pmid: field('pmid') ?? (isPubmed ? field('eprint') : /\bPMID: ?(\d+)/.exec(note)?.[1]) ?? url,
    pmcid: field('pmcid'),
    arxiv: eprints.find((each) => arxivOf(each)),
    title: field('title'),
    authors: people.map(({ name, firstName = '', prefix, lastName }) => ({
      family: plainText(name ?? [prefix, lastName].filter(Boolean).join(' ')).normalize(),
      given: plainText(firstName).normalize(),
    })),
    year: yearIn(field('year', 'date')),
    kind: kindOf(type),
    venue: field('journal', 'journaltitle', 'booktitle', 'school', 'institution', 'howpublished'),
    volume: field('volume'),
    issue: field('number'),
    pages: field('pages')?.replace('–', '-'),
    publisher: field('publisher'),
    abstract: field('abstract'),
    url,
  });
}

export function readBibtex(typed: string): References {
  const text = typed.replaceAll(BARE_PERCENT, '\\%');
  const { entries, errors, preamble } = parse(text, {
    sentenceCase: false,
    english: false,
    unsupported: 'ignore',
  });
  // A broken entry comes with the fields before its fault.
  const whole = entries.filter(({ input }) => input);
  const written = writtenFields(text, whole);
  const references = whole.map((entry, index) => ({
    key: entry.key,
    work: fromBibtex(entry),
    bibtex: { type: entry.type, fields: written[index] ?? {} },
  }));
  const faults = errors.map(({ error, input = '' }) =>
    oneLine(`${input.slice(0, 40)}… ${error.split('\n', 1)[0]}`),
  );
  return {
    references,
    skipped: [
      ...faults,
      ...preamble
        .filter((each) => !isOwnPreamble(each))
        .map(() => 'its @preamble, which a library does not keep'),
    ],
  };
}

function fromRis(record: Map<string, string[]>): Work {
  const all = (...tags: string[]): string[] =>
    tags
      .flatMap((tag) => record.get(tag) ?? [])
      .map(plainText)
      .filter(Boolean);
  const [authors, urls] = [all('AU', 'A1'), all('UR', 'L2', 'L3', 'M3')];
  const isPubmed = /pubmed|medline|nlm/i.test(all('DB', 'DP').join(' '));
  return workOf({
    doi: [...all('DO', 'DI'), ...urls].map((each) => doiOf(each)).find(Boolean),
    pmid: isPubmed ? all('AN')[0] : urls.find((url) => url.includes('pubmed') && pmidOf(url)),
    pmcid: all('C2')[0],
    arxiv: urls.find((url) => url.includes('arxiv.org/')),
    title: all('TI', 'T1')[0] ?? all('BT')[0],
    // A name with no comma, or only a last one, is an organisation's.
    authors: (authors.length > 0 ? authors : all('ED', 'A2')).map((name) =>
      /,./.test(name) ? authorOf(name) : { family: name.replace(/,$/, '') },
    ),
    year: yearIn(all('PY', 'Y1', 'DA').join(' ')),
    kind: kindOf(all('TY')[0]),
    venue: all('T2', 'JF', 'JO', 'JA', 'J2', 'BT')[0],
    volume: all('VL')[0],
    issue: all('IS')[0],
    pages: all('SP', 'EP').join('-') || all('C7')[0],
    publisher: all('PB')[0],
    abstract: all('AB', 'N2')[0],
    url: urls[0],
  });
}

function readRis(text: string): References {
  const records: Map<string, string[]>[] = [];
  let [record, values] = [undefined as Map<string, string[]> | undefined, [] as string[]];
  for (const line of text.split(/\r\n?|\n/)) {
    const [, typed, value = ''] = RIS_LINE.exec(line) ?? [];
    const tag = typed?.toUpperCase();
    if (tag === 'TY') records.push((record = new Map()));
    if (tag === 'ER') record = undefined;
    if (!record) continue;
    if (tag) record.set(tag, (values = record.get(tag) ?? []));
    values.push(tag ? value : `${values.pop()} ${line}`);
  }
  const works = records.map(fromRis);
  return {
    references: works.filter(({ title, doi }) => title || doi).map((work) => ({ work })),
    skipped: [
      ...works.flatMap(({ title, doi }, index) =>
        title || doi ? [] : `record ${index + 1}, which has no title`,
      ),
      ...(record ? ['its end, since the last record has no ER line and may be cut short'] : []),
    ],
  };
}

/** By its content, since RIS often comes as `.txt`. */
export function readReferenceFile(source: Source): References {
  const text = source.text(MAX_BYTES);
  if (/^PMID- \d/m.test(text)) throw new Problem('referencesInMedline', { path: source.path });
  const read = /^[ \t]*TY\s{1,2}[-–]\s/im.test(text) ? readRis(text) : readBibtex(text);
  if (read.references.length + read.skipped.length === 0) {
    throw new Problem('referencesUnreadable', { path: source.path });
  }
  const lost = text.includes('\uFFFD') ? ['some letters, since it is not UTF-8'] : [];
  return { ...read, skipped: [...lost, ...read.skipped] };
}
