import { messageOf } from '../../../shared/problems/problem.ts';
import type { Draft } from './draft.ts';
import { FORMULA, type PlacedFormula } from './parsing.ts';
import { joined, quoted } from './syntax.ts';

export const KEY = String.raw`[\p{L}\p{N}_]+(?:[:.#$%&+?<>~/-]+[\p{L}\p{N}_]+)*`;
const CITED = new RegExp(
  String.raw`^(?<before>[^@]*?)(?<![\p{L}\p{N}])(?<yearOnly>-?)@(?<key>${KEY}),?(?<after>[^@]*)$`,
  'u',
);
const SPECIAL = new RegExp(
  [
    String.raw`${FORMULA.source}(?:\s?\{#(?<equation>[^\s{}]+)\})?`,
    String.raw`\[(?<group>[^\[\]@]{0,200}@[^\[\]]{1,2000})\]`,
    String.raw`(?<![\p{L}\p{N}./])@(?<bare>${KEY})`,
  ].join('|'),
  'gu',
);
export const CROSS_REFERENCE = /^(fig|tbl|tab|eq|sec)[:-]/i;
const PUNCTUATION: Record<string, string> = { '---': '—', '--': '–', '...': '…', '\n': ' ' };

/** Running text, with its formulas, citations and cross-references. `lineAt` takes a number of lines below its first. */
export function proseOf(
  draft: Draft,
  text: string,
  formulas: PlacedFormula[],
  lineAt: (below: number) => number,
): string {
  const pieces: string[] = [];
  let done = 0;
  let below = 0;
  for (const match of text.matchAll(SPECIAL)) {
    const { equation, group, bare } = match.groups ?? {};
    const before = text.slice(done, match.index);
    below += before.split('\n').length - 1;
    const line = lineAt(below);
    const formula = formulas[Number(match[1])];
    const inner = (words: string): string => proseOf(draft, words, formulas, () => line);
    let special: string;
    if (formula) special = equationOf(draft, formula, equation);
    else if (bare) special = mentionOf(draft, bare, line) ?? quoted(match[0]);
    else special = groupOf(draft, group ?? '', line, inner) ?? joined(['"["', inner(group ?? ''), '"]"']);
    pieces.push(...plain(before), special);
    done = match.index + match[0].length;
    below += match[0].split('\n').length - 1;
  }
  return joined([...pieces, ...plain(text.slice(done))]);
}

function plain(text: string): string[] {
  return text
    .replaceAll(/---?|\.\.\.|\n/g, (typed) => PUNCTUATION[typed] ?? typed)
    .split(/(["'])/)
    .filter(Boolean)
    .map((part) => (/^["']$/.test(part) ? `smartquote(double: ${part === '"'})` : quoted(part)));
}

export function equationOf(
  draft: Draft,
  formula: Pick<PlacedFormula, 'tex' | 'isDisplayed' | 'line'>,
  id?: string,
): string {
  const { tex, isDisplayed, line } = formula;
  const labelled = /\\label\{([^{}]+)\}/.exec(tex);
  const name = id ?? labelled?.[1];
  try {
    const maths = draft.maths.convert(tex.replace(labelled?.[0] ?? '', ''), isDisplayed);
    if (!isDisplayed) return `$${maths}$`;
    const numbering = name ? '"(1)"' : 'none';
    return draft.labelled(`math.equation(block: true, numbering: ${numbering}, $${maths}$.body)`, name, line);
  } catch (error) {
    const cause = messageOf(error)
      .replace('KaTeX parse error: ', '')
      .split(/ at (position|end of input)/, 1)[0];
    draft.note('error', line, `This formula cannot be read: ${cause}. For a plain dollar sign, write \\$.`);
    return '[]';
  }
}

/** `@key` in a sentence. Any other word after an @ is text. */
function mentionOf(draft: Draft, key: string, line: number): string | undefined {
  if (draft.cites(key)) return `cite(label(${quoted(key)}), form: "prose")`;
  if (draft.targets.has(key)) return `ref(label(${quoted(key)}))`;
  return CROSS_REFERENCE.test(key) ? unknown(draft, key, line) : undefined;
}

/** `[see @a, p. 4; @b]` */
function groupOf(
  draft: Draft,
  group: string,
  line: number,
  prose: (words: string) => string,
): string | undefined {
  const items = group.split(';').map((item) => CITED.exec(item)?.groups);
  if (!items.every((item) => item !== undefined)) return undefined;
  return joined(
    items.flatMap(({ before = '', yearOnly, key = '', after = '' }, position) => {
      const lead = before.trim() ? [prose(`${position > 0 ? '; ' : ''}${before.trim()} `)] : [];
      if (!draft.cites(key)) {
        const separator = position > 0 && lead.length === 0 ? ['", "'] : [];
        return [
          ...separator,
          ...lead,
          mentionOf(draft, key, line) ?? unknown(draft, key, line),
          prose(after),
        ];
      }
      const cite = `cite(label(${quoted(key)})${after.trim() ? `, supplement: ${prose(after.trim())}` : ''}`;
      return [...lead, ...(yearOnly ? ['"("', `${cite}, form: "year")`, '")"'] : [`${cite})`])];
    }),
  );
}

function unknown(draft: Draft, key: string, line: number): string {
  const message = CROSS_REFERENCE.test(key)
    ? `Nothing is labelled ${key}. Put {#${key}} after a figure, a table's caption, a formula or a heading.`
    : `No bibliography has the key ${key}. Correct it, or import the work. A .bib file that is not beside the document must be named under bibliography: in the front matter.`;
  draft.note('warning', line, message);
  return `strong(${quoted(`[${key}?]`)})`;
}
