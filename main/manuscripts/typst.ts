import { readFileSync } from 'node:fs';
import path from 'node:path';
import { NodeCompiler, type NodeError } from '@myriaddreamin/typst-ts-node-compiler';
import type { Diagnostic } from '../../shared/domain/manuscript.ts';
import { messageOf } from '../../shared/problems/problem.ts';
import { statIfReachable } from '../platform/file-errors.ts';
import { pathWithin } from '../platform/paths.ts';
import type { Job, Outcome } from './compiler.ts';
import { readSource } from './sources.ts';

const SEVERITIES: Record<number, Diagnostic['severity']> = { 1: 'error', 2: 'warning' };
const NOT_FOUND = /file not found \(searched at (.+?)\)(?:, hints|$)/;
const RARE_CHARACTER = /[^\p{C}\p{Z}\p{M}\u0021-\u017f]/gu;
const NO_PACKAGES =
  'Benchtop downloads no Typst package. Compile once with the `typst` command, which keeps it, or copy the package into the project.';

interface Complaint {
  message: string;
  path: string;
  range: { start: { line: number } } | null;
  severity: number;
}

export function compile(job: Job): Outcome {
  return typeset(job, job.main, new Map());
}

/**
 * Typst does not say which files it read. So it starts in an empty folder, and is given each of the project's files as it
 * misses it. `given` holds those that are known beforehand, or that exist only here.
 */
export function typeset({ root, scratch }: Job, entry: string, given: Map<string, Buffer>): Outcome {
  stayOffline();
  const compiler = NodeCompiler.create({ workspace: scratch });
  const handed = new Set<string>();
  const read: string[] = [];
  const hand = (file: string): boolean => {
    const place = path.join(root, file);
    if (handed.has(file) || !(given.has(file) || statIfReachable(place)?.isFile())) return false;
    compiler.mapShadow(path.join(scratch, file), given.get(file) ?? readFileSync(place));
    handed.add(file);
    if (!given.has(file)) read.push(place);
    return true;
  };
  const complaintsOf = (error: NodeError | null): Complaint[] =>
    error ? compiler.fetchDiagnostics(error) : [];
  for (const file of [entry, ...given.keys()]) hand(file);

  for (;;) {
    const result = compiler.compile({ mainFilePath: path.join(scratch, entry) });
    const complaints = [...complaintsOf(result.takeError()), ...complaintsOf(result.takeWarnings())];
    const missed = complaints.flatMap(
      ({ message }) => pathWithin(scratch, NOT_FOUND.exec(message)?.[1] ?? '..') ?? [],
    );
    if (missed.filter(hand).length > 0) continue;
    const document = result.result;
    const diagnostics = complaints.flatMap((complaint) => diagnosticOf(complaint, scratch, entry) ?? []);
    if (!document) return { pdf: undefined, diagnostics, read };
    const pdf = compiler.pdf(document);
    const texts = [...handed]
      .filter((file) => /\.(typ|bib)$/.test(file))
      .map((file) => String(given.get(file) ?? readSource(root, file)));
    return { pdf, diagnostics: [...diagnostics, ...missingGlyphs(compiler, texts.join(''), entry)], read };
  }
}

/** Typst draws an empty box and says nothing, except in an archival PDF. So one is made of the rarer characters. */
function missingGlyphs(compiler: NodeCompiler, text: string, entry: string): Diagnostic[] {
  const rare = [...new Set(text.match(RARE_CHARACTER))];
  const sample = rare.length > 0 && compiler.compile({ mainFileContent: rare.join(' ') }).result;
  try {
    if (sample) compiler.pdf(sample, { pdfStandard: 'a-2b', creationTimestamp: 1 });
    return [];
  } catch (error) {
    const missing = rare.filter((character) => messageOf(error).includes(character)).slice(0, 20);
    const message = `No font on this machine has ${missing.join(' ')}, so the PDF shows empty boxes. Install one that does, such as Noto.`;
    return missing.length > 0 ? [{ severity: 'warning', path: entry, line: null, message }] : [];
  }
}

/** The library has no switch for its downloads, but it heeds a proxy, and nothing can listen on port 0. */
function stayOffline(): void {
  for (const name of Object.keys(process.env)) if (/_proxy$/i.test(name)) delete process.env[name];
  process.env.HTTPS_PROXY = 'http://127.0.0.1:0';
}

function diagnosticOf(complaint: Complaint, scratch: string, entry: string): Diagnostic | undefined {
  const severity = SEVERITIES[complaint.severity];
  const file = pathWithin(scratch, complaint.path);
  const message = complaint.message.startsWith('failed to download package')
    ? NO_PACKAGES
    : complaint.message.replaceAll(scratch + path.sep, '').replace(', hints: ', '. Hint: ');
  return (
    severity && {
      severity,
      path: file || entry,
      line: file && complaint.range ? complaint.range.start.line + 1 : null,
      message: message.charAt(0).toUpperCase() + message.slice(1),
    }
  );
}
