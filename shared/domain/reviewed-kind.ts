import { extensionOf } from './file-name.ts';
import { type Markup, markupOf } from './manuscript.ts';

export type ReviewedKind = Markup | 'notebook' | 'pdf' | 'script';

const OTHER_KINDS = new Map<string, ReviewedKind>([
  ['qmd', 'markdown'],
  ['rmd', 'markdown'],
  ['ipynb', 'notebook'],
  ['pdf', 'pdf'],
  ['py', 'script'],
  ['r', 'script'],
]);

export function reviewedKindOf(path: string): ReviewedKind | undefined {
  return markupOf(path) ?? OTHER_KINDS.get(extensionOf(path));
}
