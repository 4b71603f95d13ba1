import type { Script } from '../script.ts';
import type { Term } from '../syntax/term.ts';
import { code, type Rule } from './rule.ts';
import { hasWord } from './units.ts';

const [START, END] = [/^start$/, /^(end|stop)$/];
const BED = /\.(bed|bedgraph|narrowpeak|broadpeak)(\.gz)?$|^chromStart$|^BedTool$/i;
/** Formats and libraries that count from 1, where the extra base is right. */
const FROM_ONE = /\.(gff3?|gtf|vcf)(\.gz)?$|^(rtracklayer|import(\.bed)?|GRanges|IRanges)$/i;
const SEQUENCE = /^(seqs?|sequences?|genome|chrom(osome)?|contig|fasta|fa|ref(erence)?|dna)$/;
const COMPLEMENTS = /complement|rev_?comp|^(rc|translate|maketrans|chartr|extract|getSeq)$/i;

/** What a sum adds and takes away, however it is bracketed. */
function summands(term: Term, sign = 1): { term: Term; sign: number }[] {
  const [left, right] = term.parts;
  if (!term.is('operation', /^[-+]$/) || !left || !right) return [{ term, sign }];
  return [...summands(left, sign), ...summands(right, term.name === '-' ? -sign : sign)];
}

function isClosedLength(sum: Term): boolean {
  const parts = summands(sum);
  const has = (sign: number, test: (term: Term) => boolean): boolean =>
    parts.some((part) => part.sign === sign && test(part.term));
  const inside = (term: Term): Term | undefined =>
    term.is('call', /^(int|as\.\w+)$/) ? term.parts[0] : term;
  return (
    parts.length === 3 &&
    has(1, (term) => hasWord(inside(term), END)) &&
    has(-1, (term) => hasWord(inside(term), START)) &&
    has(1, (term) => term.is('number', /^1$/))
  );
}

export const bedLength: Rule = {
  check: 'domain.bed-length',
  severity: 'warning',
  find(script) {
    const shifts = ({ parts: [target, value] }: Term): boolean =>
      (hasWord(target, START) || hasWord(target, END)) &&
      Boolean(value?.is('operation', /^[-+]$/) && value.parts[1]?.is('number', /^1$/));
    if (!script.mentions(BED) || script.mentions(FROM_ONE) || script.all('assignment').some(shifts)) {
      return [];
    }
    return script
      .all('operation', /^[-+]$/)
      .filter(isClosedLength)
      .map((at) => ({
        at,
        message: `${code(at)} is one base too long for a BED interval, which leaves out its end. Remove the \`+ 1\`.`,
      }));
  },
};

function cutsIn(script: Script): Term[] {
  const spans = (terms: Term[]): boolean =>
    [START, END].every((edge) => terms.some((term) => term.within().some((inner) => hasWord(inner, edge))));
  const isSequence = (term: Term | undefined): boolean => hasWord(term, SEQUENCE);
  return [
    ...script
      .all('index')
      .filter(({ owner, parts }) => isSequence(owner) && parts[0]?.is('slice') && spans(parts)),
    ...script
      .all('call', /^(fetch|substr(ing)?|subseq|str_sub)$/)
      .filter(({ owner, parts }) => isSequence(owner ?? parts[0]) && spans(parts)),
  ];
}

export const strand: Rule = {
  check: 'domain.strand',
  severity: 'warning',
  find(script) {
    if (!script.mentions(/^strand$/i) || [...script.peers].some((peer) => peer.mentions(COMPLEMENTS))) {
      return [];
    }
    // Neither the length nor the share of G and C depends on the strand.
    const isSymmetric = script.mentions(/(?<![a-z])gc(?![a-z])/i);
    const keepsOneStrand = script.all('string', /^[-+]$/).length > 0;
    const [at] = isSymmetric || keepsOneStrand ? [] : cutsIn(script);
    if (!at) return [];
    return [
      {
        at,
        message: `${code(at)} cuts out features that have a strand, and nothing takes the reverse complement. Take it for those on the minus strand.`,
      },
    ];
  },
};
