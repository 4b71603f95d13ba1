import type { Entry } from '@retorquere/bibtex-parser';

type Fields = Map<string, string>;

const NAME = /[\s,]*([^\s=,{}"#@]+)\s*=/y;
const PART = /\s*(?:([{"])|([^\s,#{}()"]+))/y;
const JOIN = /\s*#/y;
const DEFINITION = /^[ \t]*@string\s*[{(]/gim;
const ENTRY_HEAD = /^[^,]*,/;
const ADDRESS = /^\{([^{}]*)\}$/;

function matchAt(pattern: RegExp, text: string, start: number): RegExpExecArray | null {
  pattern.lastIndex = start;
  return pattern.exec(text);
}

/** Where the value that starts at `start` has its closing brace or quotation mark. */
function endOf(text: string, start: number, closer: string): number {
  let [at, depth] = [start, 0];
  for (; at < text.length && (depth > 0 || text[at] !== closer); at += 1) {
    if (text[at] === '\\') at += 1;
    else depth += Number(text[at] === '{') - Number(text[at] === '}');
  }
  return at;
}

/** The `name = value` pairs from `start` on. Of two with one name, the first counts, as in BibTeX. */
function pairsAt(text: string, start: number, macros: Fields): Fields {
  const pairs: Fields = new Map();
  for (let at = start, named; (named = matchAt(NAME, text, at));) {
    const [name, parts] = [(named[1] ?? '').toLowerCase(), [] as string[]];
    at = NAME.lastIndex;
    for (let part; (part = matchAt(PART, text, at)); at = JOIN.lastIndex) {
      const [, opener, word = ''] = part;
      const from = PART.lastIndex;
      at = opener ? endOf(text, from, opener === '{' ? '}' : '"') + 1 : from;
      parts.push(opener ? text.slice(from, at - 1) : (macros.get(word.toLowerCase()) ?? word));
      if (!matchAt(JOIN, text, at)) break;
    }
    if (!pairs.has(name)) pairs.set(name, parts.join(''));
  }
  return pairs;
}

/**
 * Each entry's fields with their TeX, cut from the text that the parser accepted. It gives TeX only in a second pass
 * over the file, which costs almost as much as the first.
 */
export function writtenFields(text: string, entries: Entry[]): Record<string, string>[] {
  const macros: Fields = new Map();
  for (const { 0: head, index } of text.matchAll(DEFINITION)) {
    for (const [name, value] of pairsAt(text, index + head.length, macros)) macros.set(name, value);
  }
  const own = entries.map(({ input }) => pairsAt(input, ENTRY_HEAD.exec(input)?.[0].length ?? 0, macros));
  const byKey = new Map(entries.map(({ key }, index) => [key.toLowerCase(), own[index]]));
  const inherit = (fields: Fields | undefined, name: string, depth = 0): string | undefined => {
    const parent = depth < 3 ? byKey.get(fields?.get('crossref')?.toLowerCase() ?? '') : undefined;
    if (!parent) return undefined;
    return (
      parent.get(name) ??
      parent.get(name.replace(/^(book|main|journal)/, '')) ??
      inherit(parent, name, depth + 1)
    );
  };
  return entries.map(({ fields: parsed }, index) => {
    const written = Object.entries(parsed).flatMap(([name, read]) => {
      const typed = own[index]?.get(name) ?? inherit(own[index], name);
      // BibTeX's own macros, such as `feb`, are kept as numbers.
      const tex =
        name === 'month' && /^[a-z]{3}$/i.test(typed ?? '') ? (read as string).padStart(2, '0') : typed;
      if (name === 'crossref' || tex === undefined) return [];
      // A line break stays, since it may end a comment.
      const value = tex
        .trim()
        .replaceAll(/\s+/g, (space) => (space.includes('\n') && tex.includes('%') ? '\n' : ' '));
      return [[name, name === 'doi' || name === 'url' ? value.replace(ADDRESS, '$1') : value] as const];
    });
    return Object.fromEntries(written);
  });
}
