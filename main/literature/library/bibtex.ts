import type { LibraryEntry } from '../../../shared/domain/library.ts';
import type { Author, Work, WorkKind } from '../../../shared/domain/work.ts';

type Bibtex = NonNullable<LibraryEntry['bibtex']>;

/** Each kind's type, and the field that names where it appeared. BibTeX's own styles know no others. */
const TYPES: Record<WorkKind, [type: string, venue: string]> = {
  article: ['article', 'journal'],
  preprint: ['misc', 'howpublished'],
  proceedings: ['inproceedings', 'booktitle'],
  book: ['book', 'series'],
  chapter: ['incollection', 'booktitle'],
  thesis: ['phdthesis', 'school'],
  report: ['techreport', 'institution'],
  dataset: ['misc', 'howpublished'],
  software: ['misc', 'howpublished'],
  other: ['misc', 'howpublished'],
};

const GREEK =
  'alpha beta gamma delta epsilon zeta eta theta iota kappa lambda mu nu xi - pi rho varsigma sigma tau upsilon phi chi psi omega';
const SYMBOLS: Record<string, string> = {
  ...Object.fromEntries(GREEK.split(' ').map((name, index) => [String.fromCodePoint(0x3b1 + index), name])),
  Γ: 'Gamma',
  Δ: 'Delta',
  Θ: 'Theta',
  Λ: 'Lambda',
  Π: 'Pi',
  Σ: 'Sigma',
  Φ: 'Phi',
  Ψ: 'Psi',
  Ω: 'Omega',
  '≤': 'leq',
  '≥': 'geq',
  '≈': 'approx',
  '∼': 'sim',
  '∞': 'infty',
  '′': String.raw`sp\prime`,
  '⁺': 'sp+',
  '⁻': 'sp-',
  ...Object.fromEntries(Array.from('₀₁₂₃₄₅₆₇₈₉', (digit, index) => [digit, `sb${index}`])),
};
/** BibTeX counts braces even after a backslash. */
const SPECIALS: Record<string, string> = {
  '\\': String.raw`{\textbackslash}`,
  '{': String.raw`{\textbraceleft}`,
  '}': String.raw`{\textbraceright}`,
  '~': String.raw`{\textasciitilde}`,
  '^': String.raw`{\textasciicircum}`,
  '<': String.raw`{\textless}`,
  '>': String.raw`{\textgreater}`,
};
const TEACHING = String.raw`\expandafter\def\csname u8:\detokenize`;
const MONTHS = 'jan feb mar apr may jun jul aug sep oct nov dec'.split(' ');

/** A stranger's text must not be TeX. */
function escaped(text: string): string {
  return text
    .normalize()
    .replaceAll(/[‐‑−]/g, '-')
    .replaceAll(/[\\{}~^<>&%$#_]/g, (sign) => SPECIALS[sign] ?? `\\${sign}`);
}

/** pdfLaTeX stops at a Greek letter, and Typst prints `\alpha` as it stands. So the letter stays, and pdfLaTeX is taught it. */
export function preambleFor(entries: string): string {
  const definitions = Object.entries(SYMBOLS)
    .filter(([symbol, command]) => command !== '-' && entries.includes(symbol))
    .map(([symbol, command]) => `${TEACHING}{${symbol}}\\endcsname{\\ensuremath{\\${command}}}`);
  return definitions.length > 0 ? `@preamble{"${definitions.join('\n')}"}\n\n` : '';
}

export function isOwnPreamble(preamble: string): boolean {
  return preamble.startsWith(`"${TEACHING}`);
}

/** For a field that is printed as it stands. */
function verbatim(address: string): string {
  return address.replaceAll(/[\\{}\s^]/g, encodeURIComponent);
}

function personOf({ family, given }: Author): string {
  const whole = (part: string): string => (/,|\band\b/i.test(part) ? `{${escaped(part)}}` : escaped(part));
  if (!given) return `{${escaped(family)}}`;
  // Without braces, Typst and biblatex cite van der Waals as "Waals".
  return `${/^\p{Ll}.* /u.test(family) ? `{${escaped(family)}}` : whole(family)}, ${whole(given)}`;
}

function bibtexOf(work: Work): Bibtex {
  const { doi, arxiv, pmid, url, kind } = work;
  const [type, place] = TYPES[kind];
  const venue = work.venue === 'arXiv' && arxiv ? `arXiv:${arxiv}` : (work.venue ?? work.publisher);
  const texts = {
    [place]: kind === 'book' ? work.venue : venue,
    year: work.year?.toString(),
    volume: work.volume,
    number: work.issue,
    pages: work.pages?.replace(/^(\w+)[-–](\w+)$/, '$1--$2'),
    publisher: kind === 'book' || kind === 'chapter' ? work.publisher : undefined,
  };
  const fields = {
    author: work.authors.map(personOf).join(' and '),
    // A style cannot tell a name from a word, so the capitals stay as they were published.
    title: `{${escaped(work.title)}}`,
    ...Object.fromEntries(Object.entries(texts).map(([name, text = '']) => [name, escaped(text)])),
    doi: verbatim(doi ?? ''),
    pmid: verbatim(pmid ?? ''),
    eprint: verbatim(arxiv ?? ''),
    archiveprefix: arxiv ? 'arXiv' : '',
    url: verbatim((!doi && url) || ''),
  };
  return { type, fields };
}

export function formatEntry({
  key,
  work,
  bibtex = bibtexOf(work),
}: Pick<LibraryEntry, 'key' | 'work' | 'bibtex'>): string {
  const { note = '' } = bibtex.fields;
  const warned = work.retracted &&
    !/retracted/i.test(note) && { note: note ? `Retracted. ${note}` : 'Retracted' };
  const lines = Object.entries({ ...bibtex.fields, ...warned }).flatMap(([name, value]) =>
    value === '' ? [] : `  ${name} = ${(name === 'month' && MONTHS[Number(value) - 1]) || `{${value}}`},\n`,
  );
  return `@${bibtex.type}{${key},\n${lines.join('')}}\n`;
}
