import { parse } from 'yaml';
import { z } from 'zod';
import { extensionOf } from '../../../../shared/domain/file-name.ts';
import type { Work } from '../../../../shared/domain/work.ts';
import { messageOf } from '../../../../shared/problems/problem.ts';
import type { Source } from '../../../inspect/source.ts';
import { listOf, maybe, Plain } from '../../../literature/indexes/index.ts';
import { MAX_BYTES, readBibtex } from '../../../literature/library/reference-files.ts';
import { authorOf, workOf, yearIn } from '../../../literature/works.ts';

const HEAD = /@(?!string|comment|preamble)\w+\s*[{(]\s*([^\s,{}=]+)/gi;
const BLOCK_START = /^(?=[ \t]*@\w+\s*[{(])/m;
const PARENT = /\bcrossref\s*=\s*[{"]([^{}"]+)/gi;
const MAX_FAULTS = 20;

export interface CitedEntries {
  /** Of every entry, cited or not, with the lines that define it. */
  keys: [key: string, lines: number[]][];
  /** `typedDoi` is the field as it stands, which may be no DOI. */
  entries: { key: string; work: Work; typedDoi?: string }[];
  faults: { line: number; detail: string }[];
}

function isUnclosed(block: string): boolean {
  const bare = block.replaceAll(/\\[^]|^\s*%.*/gm, '');
  return bare.split('{').length > bare.split('}').length;
}

/** Only the cited entries are parsed, since a lifetime's bibliography would take a minute. */
function fromBibtex(text: string, cited: Set<string>): CitedEntries {
  let next = 1;
  const blocks = text.split(BLOCK_START).map((block) => {
    const line = next;
    next += block.split('\n').length - 1;
    const keys = Array.from(block.replaceAll(/^\s*%.*/gm, '').matchAll(HEAD), ([, key = '']) => key);
    return { block, line, keys, isBroken: keys.length > 0 && isUnclosed(block) };
  });
  const own = blocks.filter(({ keys }) => keys.some((key) => cited.has(key)));
  const parents = new Set(own.flatMap(({ block }) => Array.from(block.matchAll(PARENT), ([, key]) => key)));
  const wanted = blocks.filter(
    ({ block, keys, isBroken }) =>
      !isBroken && (/^\s*@string/i.test(block) || keys.some((key) => cited.has(key) || parents.has(key))),
  );
  const { references, skipped } = readBibtex(wanted.map(({ block }) => block).join('\n'));
  const entries = references.map(({ key = '', work, bibtex }) => ({
    key,
    work,
    typedDoi: bibtex?.fields.doi,
  }));
  const read = new Set(entries.map(({ key }) => key));
  const faults = blocks.flatMap(({ line, keys, isBroken }) => {
    const key = keys.find((each) => isBroken || (cited.has(each) && !read.has(each)));
    const said = skipped.find((detail) => key && detail.includes(key))?.replace(/^.*… /, '');
    return key
      ? {
          line,
          detail: `the entry \`${key}\` ${isBroken ? 'lacks a closing brace' : `cannot be read${said ? ` (${said})` : ''}`}`,
        }
      : [];
  });
  const places = Map.groupBy(
    blocks.flatMap(({ keys, line }) => keys.map((key) => ({ key, line }))),
    ({ key }) => key,
  );
  return {
    keys: Array.from(places, ([key, found]) => [key, found.map(({ line }) => line)]),
    entries,
    faults: faults.slice(0, MAX_FAULTS),
  };
}

const Ids = { doi: Plain, pmid: Plain, pmcid: Plain, arxiv: Plain };
/** Typst's Hayagriva, and CSL, in JSON or YAML. */
const Item = z.object({
  ...Ids,
  id: Plain,
  type: Plain,
  title: z.union([z.object({ value: z.string() }).transform(({ value }) => value), Plain]).optional(),
  author: listOf(z.union([z.string().transform(authorOf), z.object({ family: z.string(), given: Plain })])),
  date: Plain,
  issued: z.unknown().optional(),
  DOI: Plain,
  PMID: Plain,
  'serial-number': maybe(Ids),
});
const Items = z.union([
  z.array(Item),
  z.object({ references: z.array(Item) }).transform(({ references }) => references),
  z
    .record(z.string(), Item)
    .transform((items) => Object.entries(items).map(([id, item]) => ({ ...item, id }))),
]);

function fromYaml(text: string, cited: Set<string>): CitedEntries {
  const items = Items.safeParse(parse(text)).data;
  if (!items) throw new Error('it is neither Hayagriva nor CSL');
  const lineOf = (key: string): number =>
    cited.has(key) ? text.slice(0, Math.max(0, text.indexOf(key))).split('\n').length : 1;
  return {
    keys: items.map(({ id = '' }) => [id, [lineOf(id)]]),
    entries: items.map(
      ({
        id: key = '',
        type = '',
        title,
        author: authors,
        date,
        issued,
        DOI,
        PMID,
        'serial-number': serial,
        ...ids
      }) => {
        const typedDoi = serial?.doi ?? DOI ?? ids.doi;
        const [year, kind] = [
          yearIn(date ?? JSON.stringify(issued)),
          /^article(-journal)?$/i.test(type) ? ('article' as const) : undefined,
        ];
        return {
          key,
          typedDoi,
          work: workOf({ pmid: PMID, ...serial, doi: typedDoi, title, authors, year, kind }),
        };
      },
    ),
    faults: [],
  };
}

/** A reader's job. */
export function readCitedEntries(source: Source, keys: string[]): CitedEntries {
  const [text, cited] = [source.text(MAX_BYTES).replaceAll(/\r\n?/g, '\n'), new Set(keys)];
  try {
    const read = (/^(ya?ml|json)$/.test(extensionOf(source.path)) ? fromYaml : fromBibtex)(text, cited);
    if (read.keys.length === 0 && /^[^%@\s]/m.test(text)) throw new Error('it holds no entry');
    return { ...read, entries: read.entries.filter(({ key }) => cited.has(key)) };
  } catch (error) {
    return { keys: [], entries: [], faults: [{ line: 1, detail: messageOf(error).split('\n', 1)[0] ?? '' }] };
  }
}
