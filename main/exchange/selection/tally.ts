import { readFileSync } from 'node:fs';
import { ExportPart, type ExportPreview, WithholdingReason } from '../../../shared/domain/exchange.ts';
import type { Run } from '../../../shared/domain/run.ts';
import { Problem, type ProblemReport } from '../../../shared/problems/problem.ts';
import { ifReachable } from '../../platform/file-errors.ts';
import type { Mask } from '../../runs/masking.ts';
import { noteOn } from '../listing.ts';
import { type Member, sizeOf } from '../output/member.ts';
import type { Restrictions } from './restrictions.ts';

/** Keys are pasted into scripts and settings, which are small. Searching the data too would take minutes. */
const MAX_SEARCHED_FILE_BYTES = 128 * 1024;
const MAX_SEARCHED_BYTES = 32 * 2 ** 20;

interface Item {
  name: string;
  part: ExportPart;
  size: number;
}

type Summary = Pick<ExportPreview, 'bytes' | 'leaving' | 'withheld'>;

/** The account of what leaves and what stays. The preview and the export are made from the same one. */
export class Tally {
  readonly leaving: (Item & { member: Member })[] = [];
  readonly withheld: (Item & { reason: WithholdingReason })[] = [];

  /** `name` is what the preview calls it. */
  leave(part: ExportPart, name: string, member: Member): void {
    this.leaving.push({ name, part, size: sizeOf(member.source), member });
  }

  withhold(reason: WithholdingReason, item: Item): void {
    this.withheld.push({ ...item, reason });
  }

  summary(): Summary {
    const leaving = ExportPart.options.map((part) => ({
      part,
      ...groupOf(this.leaving.filter((item) => item.part === part)),
    }));
    const withheld = WithholdingReason.options.map((reason) => ({
      reason,
      ...groupOf(this.withheld.filter((item) => item.reason === reason)),
    }));
    return {
      bytes: groupOf(this.leaving).bytes,
      leaving: leaving.filter(({ count }) => count > 0),
      withheld: withheld.filter(({ count }) => count > 0),
    };
  }

  cautions(runs: Run[], restrictions: Restrictions, mask: Mask): ProblemReport[] {
    const has = (part: ExportPart): boolean => this.leaving.some((item) => item.part === part);
    const content = this.leaving.filter(({ part }) => part === 'files' || part === 'versions');
    const leaves = new Set(content.map(({ name }) => name));
    const stays = new Set(this.withheld.map(({ name }) => name).filter((name) => !leaves.has(name)));
    const needed = runs.flatMap(({ inputs, outputs }) =>
      outputs.length > 0 ? inputs.map(({ path }) => path) : [],
    );
    return [
      ...noteOn('looksLikeCredential', findCredentials(content, mask)),
      ...noteOn('madeFromConfidential', madeFromConfidential(runs, restrictions).intersection(leaves)),
      ...noteOn('inputsWithheld', new Set(needed).intersection(stays)),
      ...(has('conversations') ? [new Problem('conversationsReveal').report] : []),
      ...(has('logs') ? [new Problem('logsReveal').report] : []),
      ...(runs.length > 0 ? [new Problem('recordsReveal').report] : []),
    ];
  }
}

/** A cell may use what an earlier one read, and its notebook holds what it printed. */
function madeFromConfidential(runs: Run[], restrictions: Restrictions): Set<string> {
  const exposed = new Set<string>();
  const made = new Set<string>();
  for (const { id, inputs, outputs, notebook } of runs.toSorted(
    (a, b) => Date.parse(a.startedAt) - Date.parse(b.startedAt),
  )) {
    if (!exposed.has(notebook?.previous ?? '') && !inputs.some(({ path }) => restrictions.of(path))) continue;
    exposed.add(id);
    for (const { path } of [...outputs, ...(notebook ? [notebook] : [])]) made.add(path);
  }
  return made;
}

function groupOf(items: Item[]): { count: number; bytes: number; items: Item[] } {
  return {
    count: items.length,
    bytes: items.reduce((total, { size }) => total + size, 0),
    items: items.map(({ name, part, size }) => ({ name, part, size })),
  };
}

function* findCredentials(content: Tally['leaving'], mask: Mask): Generator<string> {
  let budget = MAX_SEARCHED_BYTES;
  for (const { name, part, size, member } of content) {
    const { source } = member;
    if (size > Math.min(budget, MAX_SEARCHED_FILE_BYTES) || Buffer.isBuffer(source)) continue;
    budget -= size;
    const text = ifReachable(() => readFileSync(source.file, 'utf8')) ?? '';
    if (!text.includes('\0') && mask(text) !== text) {
      yield part === 'files' ? name : `a stored version of ${name}`;
    }
  }
}
