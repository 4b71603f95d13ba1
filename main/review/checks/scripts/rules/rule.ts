import type { Severity } from '../../../../../shared/domain/review.ts';
import { shorten } from '../../../../../shared/wording.ts';
import type { Script } from '../script.ts';
import type { Parse } from '../syntax/parsing.ts';
import type { Term } from '../syntax/term.ts';

export interface Plan {
  path: string;
  text: string;
}

export interface Analysis {
  /** All that are behind the document. */
  scripts: Script[];
  plan: Plan | undefined;
  parse: Parse;
}

export interface Hit {
  at: Term;
  message: string;
}

/** It speaks only if the script spells the mistake out, since a false alarm costs more than a miss. */
export interface Rule {
  check: string;
  severity: Severity;
  find: (script: Script, analysis: Analysis) => Hit[] | Promise<Hit[]>;
}

export function code({ text }: Pick<Term, 'text'>): string {
  const line = text.replaceAll(/\s+/g, ' ').replaceAll('`', '');
  return `\`${shorten(line, 60)}\``;
}
