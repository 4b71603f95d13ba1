import {
  MAX_SEARCH_HITS,
  MAX_SEARCHED_BYTES,
  type SearchHit,
  type SearchResult,
  type SearchTerms,
} from '../../shared/domain/search.ts';
import { Problem } from '../../shared/problems/problem.ts';
import { isWindows } from '../platform/paths.ts';
import { ripgrep } from './ripgrep.ts';

const TIME_LIMIT_MS = 20_000;
const SHOWN = { before: 40, match: 200, after: 160 };

/** What is not UTF-8 comes in base64. */
type Data = { text: string; bytes?: undefined } | { bytes: string };

interface Match {
  path: Data;
  lines: Data;
  line_number: number;
  submatches: { start: number; end: number }[];
}

export async function searchFiles(
  root: string,
  terms: SearchTerms,
  signal?: AbortSignal,
): Promise<SearchResult> {
  if (/[\n\0]/.test(terms.query + terms.globs)) {
    throw new Problem('searchInvalid', { detail: 'a search stays within one line' });
  }
  const files = new Map<string, SearchHit[]>();
  let room = MAX_SEARCH_HITS;
  const { complete, complaint } = await ripgrep({
    root,
    flags: flagsOf(terms),
    separator: '\n',
    signal: AbortSignal.any([AbortSignal.timeout(TIME_LIMIT_MS), ...(signal ? [signal] : [])]),
    onRecord(record) {
      const { type, data } = JSON.parse(record) as { type: string; data: Match };
      if (type !== 'match') return true;
      const named = bytesOf(data.path).toString().slice('./'.length);
      const file = isWindows ? named.replaceAll('\\', '/') : named;
      const hits = hitsOf(data, room);
      if (hits.length > 0) files.set(file, [...(files.get(file) ?? []), ...hits]);
      room -= data.submatches.length;
      return room >= 0;
    },
  });
  if (complaint) throw explain(complaint);
  const found = [...files].map(([path, hits]) => ({ path, hits }));
  return { files: found.sort((a, b) => a.path.localeCompare(b.path, 'en', { numeric: true })), complete };
}

function flagsOf({ query, regex, matchCase, wholeWord, globs }: SearchTerms): string[] {
  return [
    '--json',
    '--crlf',
    `--max-filesize=${MAX_SEARCHED_BYTES}`,
    matchCase ? '--case-sensitive' : '--ignore-case',
    ...(regex ? [] : ['--fixed-strings']),
    ...(wholeWord ? ['--word-regexp'] : []),
    ...patternsOf(globs).map((pattern) => `--glob=${pattern}`),
    `--regexp=${query}`,
  ];
}

/** A folder's name stands for all that it holds. Exclusions come last, since a later pattern wins. */
function patternsOf(globs: string): string[] {
  const typed = globs
    .split(/[,，](?![^{]*\})/)
    .map((glob) =>
      glob
        .trim()
        .replace(/^(!?)\.\//, '$1/')
        .replace(/\/$/, ''),
    )
    .filter((glob) => glob !== '' && glob !== '!');
  const wanted = typed.filter((glob) => !glob.startsWith('!'));
  return [
    ...wanted.flatMap((glob) => [glob, glob.includes('/') ? `${glob}/**` : `**/${glob}/**`]),
    ...typed.filter((glob) => glob.startsWith('!')),
  ];
}

function bytesOf(data: Data): Buffer {
  return data.bytes === undefined ? Buffer.from(data.text) : Buffer.from(data.bytes, 'base64');
}

/** ripgrep counts bytes, and an editor counts UTF-16 code units. */
function hitsOf({ lines, line_number: line, submatches }: Match, limit: number): SearchHit[] {
  const bytes = bytesOf(lines);
  const text = bytes.toString().replace(/\r?\n$/, '');
  let counted = 0;
  let offset = 0;
  return submatches.slice(0, limit).map(({ start, end }) => {
    offset += bytes.toString('utf8', counted, start).length;
    counted = start;
    const { length } = bytes.toString('utf8', start, end);
    const part = (from: number, size: number): string => text.slice(from, from + size).toWellFormed();
    const cut = Math.max(0, offset - SHOWN.before);
    return {
      line,
      column: offset + 1,
      length,
      before: (cut > 0 ? '…' : '') + part(cut, offset - cut).trimStart(),
      match: part(offset, Math.min(length, SHOWN.match)),
      after: part(offset + length, SHOWN.after),
    };
  });
}

function explain(complaint: string): Problem {
  const reason = /^error: (.*)/m.exec(complaint)?.[1] ?? complaint.split('\n')[0] ?? '';
  const detail = reason.replace(/^rg: /, '').replace(/\.$/, '');
  return complaint.includes('parsing glob')
    ? new Problem('globInvalid', { detail })
    : new Problem('searchInvalid', { detail });
}
