import type { Place } from '../../../../shared/domain/review.ts';
import type { WorkIds } from '../../../../shared/domain/work.ts';
import { reportOf } from '../../../../shared/problems/problem.ts';
import { permittedFile } from '../../../files/permitted.ts';
import { placeIn, type ReviewedDocument } from '../../documents/document.ts';
import { sentenceAround } from '../../documents/sentences.ts';
import type { Remark } from '../../remark.ts';
import type { Subject } from '../check.ts';
import type { CitedEntries } from './cited-entries.ts';
import { type Mention, RETRACTION } from './mention.ts';

type Use = Pick<Mention, 'citedAt' | 'admitsRetraction'>;
type Read = CitedEntries & { path: string };

function usesIn({ passages }: ReviewedDocument): Map<string, Use> {
  const uses = new Map<string, Use>();
  for (const passage of passages) {
    for (const { key, start: offset } of passage.spans) {
      if (key === undefined) continue;
      const { start, end } = sentenceAround(passage.text, offset);
      const use = uses.get(key) ?? { citedAt: placeIn(passage, offset), admitsRetraction: false };
      use.admitsRetraction ||= RETRACTION.test(passage.text.slice(start, end).replaceAll(`[${key}]`, ''));
      uses.set(key, use);
    }
  }
  return uses;
}

function error(check: string, place: Place, message: string): Remark {
  return { check: `citation.${check}`, severity: 'error', place, message };
}

async function readBibliographies(
  { document, records, readers, signal }: Subject,
  keys: string[],
  remarks: Remark[],
): Promise<Read[]> {
  const all: Read[] = [];
  for (const { name, file, place } of new Map(
    document.bibliographies.map((each) => [each.file ?? each.name, each]),
  ).values()) {
    if (!file) {
      remarks.push(
        error(
          'bibliography',
          place,
          `There is no bibliography \`${name}\`, so its citations were not checked. Correct the name, or add the file.`,
        ),
      );
    } else if (keys.length > 0) {
      try {
        const read = await readers.run(permittedFile(records.root, file), 'citedEntries', { keys }, signal);
        all.push({ ...read, path: file });
        for (const { line, detail } of read.faults) {
          remarks.push(
            error('bibliography', { path: file, line }, `${file} is malformed: ${detail}. Mend it.`),
          );
        }
      } catch (failure) {
        signal?.throwIfAborted();
        remarks.push(error('bibliography', place, reportOf(failure).message));
      }
    }
  }
  return all;
}

/** The entries behind the keys that a document cites. A fault is reported once, and not again for each key that it hides. */
export async function citedByKey(subject: Subject): Promise<{ mentions: Mention[]; remarks: Remark[] }> {
  const { document } = subject;
  const uses = usesIn(document);
  for (const key of document.ownKeys) uses.delete(key);
  const [mentions, remarks] = [[] as Mention[], [] as Remark[]];
  const [first] = uses.values();
  if (document.bibliographies.length + document.ownKeys.length === 0) {
    // In a notebook, an at sign more often names a person or a decorator.
    if (first && document.kind !== 'notebook') {
      remarks.push(
        error(
          'bibliography',
          first.citedAt,
          'This document cites by key, but has no bibliography. Name one, such as the `references.bib` that the library keeps.',
        ),
      );
    }
    return { mentions, remarks };
  }
  const files = await readBibliographies(subject, [...uses.keys()], remarks);
  const isWhole =
    remarks.length === 0 ||
    (files.length === document.bibliographies.length && files.every(({ keys }) => keys.length > 0));
  const defined = Map.groupBy(
    files.flatMap(({ path, keys }) =>
      keys.flatMap(([key, lines]) => lines.map((line) => ({ key, place: { path, line } }))),
    ),
    ({ key }) => key,
  );
  const entries = new Map(
    files
      .flatMap((file) => file.entries)
      .toReversed()
      .map((entry) => [entry.key, entry]),
  );
  for (const [key, use] of uses) {
    const [own, twin] = defined.get(key) ?? [];
    const entry = entries.get(key);
    if (!own && isWhole) {
      const meant = defined.keys().find((other) => other.toLowerCase() === key.toLowerCase());
      const fix = meant ? `Write \`${meant}\`.` : 'Correct the key, or import the work into the library.';
      remarks.push(error('key', use.citedAt, `The bibliography has no entry \`${key}\`. ${fix}`));
    }
    if (!own || !entry) continue;
    if (twin?.place.path === own.place.path) {
      remarks.push({
        ...error(
          'key',
          twin.place,
          `Two entries have the key \`${key}\`, and only the first was checked. Remove or rename one.`,
        ),
        severity: 'warning',
      });
    }
    const { work, typedDoi } = entry;
    if (typedDoi && !work.doi && !work.arxiv) {
      remarks.push(
        error(
          'unresolved',
          own.place,
          `\`${key}\` has "${typedDoi}" as its DOI, which is none. A DOI looks like 10.7554/eLife.01567.`,
        ),
      );
      continue;
    }
    const ids = (['doi', 'pmid', 'arxiv', 'pmcid'] as const).flatMap((name): WorkIds | [] =>
      work[name] ? { [name]: work[name] } : [],
    );
    mentions.push({ name: `\`${key}\``, key, place: own.place, ...use, ids, work });
  }
  return { mentions, remarks };
}
