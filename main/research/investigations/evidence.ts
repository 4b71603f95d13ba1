import { extensionOf } from '../../../shared/domain/file-name.ts';
import type { LibraryEntry } from '../../../shared/domain/library.ts';
import type { ResearchRecord } from '../../../shared/domain/research.ts';
import type { Run } from '../../../shared/domain/run.ts';
import { identifierOf } from '../../../shared/domain/work.ts';
import { Problem } from '../../../shared/problems/problem.ts';
import { identifiersIn } from '../../literature/identifiers.ts';
import { storedText } from '../../literature/library/passages.ts';
import { recordedPath } from '../../provenance/recorded-path.ts';
import { occursIn } from '../../review/quotations.ts';
import { entryNamed } from '../records/sources.ts';
import { clipped } from '../wording.ts';
import type { Call } from './calls.ts';
import { runsOf } from './runs.ts';

const LAST_RUN = 'last';

const PICTURES = new Set(['png', 'svg', 'jpg', 'jpeg', 'webp', 'gif', 'pdf']);
const PUBMED_ID = /\bPMID:?\s*\d+|\bPMC\d{4,}/gi;
const SHOWN = 120;

type Figure = ResearchRecord<'finding'>['figures'][number];

export interface Quote {
  source: string;
  text: string;
}

/** An agent's shell does not tell it a run's id, so a file that the run wrote will do. */
export function runsNamed({ research, stored, dossier }: Call, names: string[]): Run[] {
  const runs = names.length > 0 ? runsOf(research.project.index, stored.iterations) : [];
  const named = names.map((name) => {
    const paths = [name, `${stored.folder}/${name}`].map((typed) => recordedPath(dossier.root, typed));
    const run =
      name.trim().toLowerCase() === LAST_RUN
        ? runs.at(-1)
        : runs.findLast(({ id, outputs }) => id === name || outputs.some(({ path }) => paths.includes(path)));
    if (!run) throw new Problem('evidenceRunUnknown', { name });
    if (run.status !== 'ok') throw new Problem('evidenceRunFailed', { command: clipped(run.command, SHOWN) });
    return run;
  });
  return [...new Set(named)];
}

/** Each as a run of the investigation left it. */
export async function figuresNamed({ research, stored, dossier }: Call, names: string[]): Promise<Figure[]> {
  const { index, files } = research.project;
  const outputs = names.length > 0 ? runsOf(index, stored.iterations).flatMap((run) => run.outputs) : [];
  const figures: Figure[] = [];
  for (const name of new Set(names)) {
    const paths = [name, `${stored.folder}/${name}`].map((typed) => recordedPath(dossier.root, typed));
    const made = outputs.findLast(({ path }) => paths.includes(path) && PICTURES.has(extensionOf(path)));
    if (!made || (await files.identify(made.path))?.sha256 !== made.sha256) {
      throw new Problem('figureNotFromRun', { path: name });
    }
    figures.push({ path: made.path, sha256: made.sha256 });
  }
  return figures;
}

/** The library's entry for each quotation, whose stored text holds it. */
export async function checkQuotes(
  { dossier }: Call,
  quotes: Quote[],
): Promise<{ entry: LibraryEntry; text: string }[]> {
  const checked = [];
  for (const { source, text } of quotes) {
    const entry = entryNamed(
      (await dossier.services.libraries.of(dossier.root)).shelf,
      source.replace(/^\[?@|\]$/g, ''),
    );
    if (!entry) throw new Problem('sourceNotInLibrary', { id: source });
    // A text that somebody has deleted leaves the abstract.
    const [read] = entry.fullText
      ? await Promise.allSettled([storedText(dossier.root, entry.fullText.path)])
      : [];
    const held = [
      entry.work.title,
      entry.work.abstract ?? '',
      read?.status === 'fulfilled' ? read.value : '',
    ];
    if (!held.some((each) => occursIn(text, each))) {
      throw new Problem('quoteNotInSource', { quote: clipped(text, SHOWN), key: entry.key });
    }
    checked.push({ entry, text });
  }
  return checked;
}

/** Returns the text without them, since their digits are no results. */
export async function checkIdentifiers({ dossier }: Call, text: string): Promise<string> {
  const named = [
    ...identifiersIn(text).flatMap((ids) => identifierOf(ids) ?? []),
    ...(text.match(PUBMED_ID) ?? []),
  ];
  for (const id of named) {
    const { shelf } = await dossier.services.libraries.of(dossier.root);
    if (!entryNamed(shelf, id)) throw new Problem('sourceNotInLibrary', { id });
  }
  return named.reduce((rest, id) => rest.replaceAll(new RegExp(RegExp.escape(id), 'gi'), ''), text);
}
