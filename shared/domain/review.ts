import { z } from 'zod';
import { Id, ProjectPath, Sha256, Timestamp } from './common.ts';
import { Verdict } from './reproduction.ts';
import { FileState } from './trace.ts';

export const MAX_REASON_LENGTH = 2000;

export const Place = z.object({
  path: ProjectPath,
  line: z.int().describe('From 1. In a notebook it counts within the cell, and in a PDF within the page'),
  cell: z.int().optional().describe('From 1'),
  page: z.int().optional(),
});
export type Place = z.infer<typeof Place>;

export function describePlace({ path, line, cell, page }: Place): string {
  if (cell !== undefined) return `${path}, cell ${cell}, line ${line}`;
  return page === undefined ? `${path}:${line}` : `${path}, page ${page}`;
}

export const Severity = z.enum(['error', 'warning', 'note']);
export type Severity = z.infer<typeof Severity>;

export const FindingId = z.string().regex(/^[0-9a-f]{10}$/, "a finding's id has ten digits and letters");

export const ReviewFinding = Place.extend({
  id: FindingId.describe('It holds while the words that it is about do, wherever they move'),
  check: z.string().describe('Starts with number, figure, citation, statcheck, grim, stats or domain'),
  severity: Severity,
  message: z.string(),
});
export type ReviewFinding = z.infer<typeof ReviewFinding>;

export const Dismissal = z.object({
  reason: z.string().trim().min(1, 'give a reason').max(MAX_REASON_LENGTH),
  by: z.string(),
  time: Timestamp,
});
export type Dismissal = z.infer<typeof Dismissal>;

export const NumberSource = z.object({
  kind: z.enum(['output', 'log', 'data', 'code', 'work']),
  path: ProjectPath.optional().describe("Absent for a run's log or command, and for an abstract"),
  sha256: Sha256.optional().describe('Given if it is not what the file holds now'),
  key: z.string().describe('The key, the cell or the line'),
  line: z.int().optional(),
  value: z.number(),
  excerpt: z.string().optional().describe('The words around it, in a text'),
  run: z.object({ id: Id, command: z.string() }).optional(),
  work: z.string().optional().describe("The cited work's key"),
});
export type NumberSource = z.infer<typeof NumberSource>;

/** `typed` stands in a script or a command, and `chance` could match by luck. */
export const NumberState = z.enum(['traced', 'typed', 'chance', 'outdated', 'unchecked', 'untraced']);
export type NumberState = z.infer<typeof NumberState>;

export const ReviewedNumber = Place.extend({
  text: z.string(),
  state: NumberState,
  source: NumberSource.nullable(),
  finding: FindingId.optional(),
  passage: z.int().describe('Its index among the passages'),
  start: z.int(),
});
export type ReviewedNumber = z.infer<typeof ReviewedNumber>;

export const ReviewedFigure = Place.extend({
  name: z.string().describe('As the document has it'),
  file: ProjectPath.nullable(),
  state: FileState.nullable(),
  verdict: Verdict.nullable().describe('Of its last reproduction'),
  passage: z.int().describe('The index of the passage that follows it'),
});
export type ReviewedFigure = z.infer<typeof ReviewedFigure>;

export const PassageKind = z.enum([
  'heading',
  'paragraph',
  'item',
  'quotation',
  'caption',
  'cell',
  'formula',
]);
export type PassageKind = z.infer<typeof PassageKind>;

export const ShownPassage = z.object({
  kind: PassageKind,
  text: z.string(),
  place: Place,
  level: z.int().optional().describe('Of a heading'),
  grid: z.object({ table: z.int(), row: z.int() }).optional().describe('Of a cell'),
  tex: z.string().optional().describe('Of a formula'),
});
export type ShownPassage = z.infer<typeof ShownPassage>;

export const Review = z.object({
  path: ProjectPath.describe('For a chapter, the document that includes it'),
  offline: z.boolean(),
  findings: z.array(ReviewFinding),
  dismissed: z.array(ReviewFinding.extend(Dismissal.shape)),
  numbers: z.array(ReviewedNumber),
  figures: z.array(ReviewedFigure),
  citations: z.int().describe('How many different works it cites by key'),
  passages: z.array(ShownPassage).describe('The text as it was read, without its markup'),
});
export type Review = z.infer<typeof Review>;

export const REVIEW_CAVEAT =
  'A review compares a document with the records. It cannot tell whether the science is correct.';
