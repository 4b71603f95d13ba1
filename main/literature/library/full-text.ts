import { existsSync } from 'node:fs';
import { posix } from 'node:path';
import { Readable } from 'node:stream';
import { type Imported, LIBRARY_FOLDER, type LibraryEntry } from '../../../shared/domain/library.ts';
import type { Actor } from '../../../shared/domain/run.ts';
import { identifierOf, type Work } from '../../../shared/domain/work.ts';
import { Problem, type ProblemReport, reportOf } from '../../../shared/problems/problem.ts';
import { addFile } from '../../files/adding.ts';
import { permittedFile } from '../../files/permitted.ts';
import { placeInProject } from '../../files/places.ts';
import { recordDownload } from '../../provenance/downloads.ts';
import { fetchPublic } from '../../sources/public-web.ts';
import { receiptOf, type Reply } from '../../sources/replies.ts';
import { portableName } from '../../store/portable-name.ts';
import { identifiersIn, inPath } from '../identifiers.ts';
import { EUROPE_PMC_ROUTE } from '../indexes/europepmc.ts';
import { xmlOf } from '../indexes/xml.ts';
import { workOf } from '../works.ts';
import { type Candidate, updated } from './admission.ts';
import { textOfArticle } from './jats.ts';
import type { Library } from './library.ts';
import { PAGE_BREAK, storedText } from './passages.ts';
import { lettersOf } from './words.ts';

const LIMITS = { megabytes: 100, seconds: 120 };
const IDENTIFIERS_TRIED = 3;
/** A shorter title could be on the page by chance. */
const TELLING_TITLE_LENGTH = 25;
/** Further down, a title is more likely that of a work that is cited. */
const TITLE_WITHIN = 1000;

type Signal = AbortSignal | undefined;

interface Copy {
  reply: Reply;
  /** Without it, the reply is a PDF. */
  text?: string;
}

function save({ root }: Library, key: string, ending: 'pdf' | 'txt', content: Buffer): Promise<string> {
  const path = `${LIBRARY_FOLDER}/${ending === 'pdf' ? 'pdfs' : 'texts'}/${portableName(key) ?? 'work'}.${ending}`;
  return addFile(root, path, Readable.from([content]), { once: true });
}

function pagesOf({ root, services }: Library, pdf: string, signal: Signal): Promise<string[]> {
  return services.readers.run(permittedFile(root, pdf), 'pdfPages', {}, signal);
}

/** Returns what there is to say about it. */
async function attach(
  library: Library,
  key: string,
  pages: string[],
  origin: { pdf?: string; url?: string },
): Promise<ProblemReport[]> {
  const text = pages.map((page) => page.replaceAll(PAGE_BREAK, ' ')).join(PAGE_BREAK);
  const path = text.trim() && (await save(library, key, 'txt', Buffer.from(text)));
  const time = new Date().toISOString();
  library.change(key, (entry) =>
    path ? { ...entry, fullText: { path, ...origin, time } } : { ...entry, scan: origin.pdf },
  );
  library.publish();
  return path ? [] : [new Problem('pdfHasNoText', { path: origin.pdf ?? key }).report];
}

function pdfIn(reply: Reply): Copy {
  if (reply.body.subarray(0, 1024).includes('%PDF-')) return { reply };
  throw new Problem('sourceGarbled', {
    name: new URL(reply.url).host,
    detail: 'it is no PDF, and may be a sign-in page',
  });
}

/** The best first: structured text, then arXiv's own PDF, then wherever a source has seen one. */
function waysTo(
  { pmcid, arxiv, pdfs }: Work,
  { services: { sources } }: Library,
  signal: Signal,
): (() => Promise<Copy | undefined>)[] {
  const fromEuropePmc = (id: string) => (): Promise<Copy | undefined> =>
    sources.ask({
      ...LIMITS,
      source: 'europepmc',
      path: `${EUROPE_PMC_ROUTE}/${inPath(id)}/fullTextXML`,
      signal,
      read(reply) {
        const text = textOfArticle(xmlOf(reply, 'article'));
        return text ? { reply, text } : undefined;
      },
    });
  const fromArxiv = (id: string) => (): Promise<Copy> =>
    sources.ask({ ...LIMITS, source: 'arxiv', path: `/pdf/${inPath(id)}`, signal, read: pdfIn });
  const fromWeb = (url: string) => async (): Promise<Copy> =>
    pdfIn(
      await fetchPublic({
        ...LIMITS,
        url,
        accept: 'application/pdf',
        proxies: await sources.proxies(),
        signal,
      }),
    );
  return [
    ...(pmcid ? [fromEuropePmc(pmcid)] : []),
    ...(arxiv ? [fromArxiv(arxiv)] : []),
    ...pdfs.map(fromWeb),
  ];
}

/** Saves the PDF, or the text where that is what came, with its request on record. */
async function saveCopy(
  library: Library,
  key: string,
  { reply, text }: Copy,
  actor: Actor | null,
): Promise<string> {
  const {
    root,
    services: { provenance },
  } = library;
  const path = await (text
    ? save(library, key, 'txt', Buffer.from(text))
    : save(library, key, 'pdf', reply.body));
  const download = { from: new URL(reply.url).host, requests: [receiptOf(reply)] };
  await provenance.inFolder(root, (records) =>
    recordDownload(records, { path, download, actor, replies: text ? [reply.body] : [] }),
  );
  provenance.announce(root);
  return path;
}

export async function fetchFullText(
  library: Library,
  key: string,
  signal: Signal,
  actor: Actor | null = null,
): Promise<LibraryEntry> {
  const { fullText, work } = library.shelf.get(key);
  if (fullText && existsSync(placeInProject(library.root, fullText.path))) return library.shelf.get(key);
  const id = identifierOf(work);
  if (!id && work.pdfs.length === 0) throw new Problem('entryWithoutIdentifier', { key });
  const failures: ProblemReport[] = [];
  const failed = (error: unknown): undefined => {
    signal?.throwIfAborted();
    if (reportOf(error).code !== 'sourceLacks') failures.push(reportOf(error));
  };
  // The source that gave the record may not be the one that knows of a copy.
  const latest = id ? await library.lookUp(id, signal).catch(failed) : undefined;
  const entry = latest ? library.change(key, (held) => updated(held, latest)) : library.shelf.get(key);
  failures.push(...(latest?.search.sources.flatMap(({ problem }) => problem ?? []) ?? []));
  for (const way of waysTo(entry.work, library, signal)) {
    const copy = await way().catch(failed);
    if (!copy) continue;
    const path = await saveCopy(library, key, copy, actor);
    const pages = copy.text ? [copy.text] : await pagesOf(library, path, signal);
    const [problem] = await attach(library, key, pages, {
      pdf: copy.text ? undefined : path,
      url: copy.reply.url,
    });
    if (problem) throw Problem.from(problem);
    return library.shelf.get(key);
  }
  library.publish();
  const last = failures.at(-1);
  throw last
    ? new Problem('fullTextNotFetched', { key, detail: last.message })
    : new Problem('noOpenCopy', { key });
}

/** With each page of a PDF under its number. */
export async function readFullText({ root, shelf }: Library, key: string): Promise<string> {
  const { fullText } = shelf.get(key);
  if (!fullText) throw new Problem('noOpenCopy', { key });
  const pages = (await storedText(root, fullText.path)).split(PAGE_BREAK);
  return pages.map((page, index) => (fullText.pdf ? `[Page ${index + 1}]\n${page}` : page)).join('\n');
}

/** An identifier on its first pages may be that of a work that it cites, so the title must be there too. */
async function identify(
  library: Library,
  pages: string[],
  signal: Signal,
): Promise<{ key: string } | Candidate | ProblemReport[]> {
  const opening = pages.slice(0, 2).map((page) => lettersOf(page).slice(0, TITLE_WITHIN));
  const titleOf = ({ title }: Work): string => lettersOf(title.replace(/^retracted( article)?:/i, ''));
  const isTitled = (title: string): boolean =>
    title !== '' && opening.some((page) => page.includes(title.slice(0, 80)));
  const problems: ProblemReport[] = [];
  for (const ids of identifiersIn(pages.slice(0, 2).join('\n')).slice(0, IDENTIFIERS_TRIED)) {
    const id = identifierOf(ids) ?? '';
    const held = library.shelf.entries
      .values()
      .find(({ work }) => (ids.doi ? work.doi === ids.doi : work.arxiv === ids.arxiv));
    const found =
      held ??
      (await library.lookUp(id, signal).catch((error: unknown) => void problems.push(reportOf(error))));
    if (found && isTitled(titleOf(found.work))) return held ? { key: held.key } : found;
  }
  const [only, ...others] = [...library.shelf.entries.values()].filter(({ work }) => {
    const title = titleOf(work);
    return title.length >= TELLING_TITLE_LENGTH && isTitled(title);
  });
  return only && others.length === 0 ? { key: only.key } : problems;
}

/** The PDF stays where it is. */
async function importPdf(
  library: Library,
  path: string,
  named: string | undefined,
  signal: Signal,
): Promise<Imported> {
  const holder = library.shelf.entries
    .values()
    .find(({ fullText, scan }) => (fullText?.pdf ?? scan) === path);
  const key = named ? library.shelf.get(named).key : holder?.key;
  const pages = await pagesOf(library, path, signal);
  const found = key ? { key } : await identify(library, pages, signal);
  const unnamed = (): Candidate => ({
    work: workOf({ title: posix.parse(path).name }),
    from: {},
    isUnidentified: true,
  });
  const candidate = Array.isArray(found) ? unnamed() : found;
  const { entries, problems } =
    'work' in candidate
      ? library.admit([{ ...candidate, from: { ...candidate.from, file: path } }])
      : heldAs(library, candidate.key);
  for (const entry of entries) {
    if (Array.isArray(found)) {
      problems.push(...found, new Problem('pdfNotIdentified', { path, key: entry.key }).report);
    }
    problems.push(...(await attach(library, entry.key, pages, { pdf: path })));
  }
  return { entries, problems };
}

function heldAs({ shelf }: Library, key: string): Imported {
  const { title, retracted } = shelf.get(key).work;
  return { entries: [{ key, title, retracted, isNew: false }], problems: [] };
}

export function importFile(
  library: Library,
  path: string,
  key: string | undefined,
  signal: Signal,
): Promise<Imported> {
  const target = permittedFile(library.root, path);
  return /\.pdf$/i.test(path) || key
    ? importPdf(library, target.path, key, signal)
    : library.importReferences(target.path, target.file, signal);
}
