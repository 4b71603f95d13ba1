import { lstatSync, readdirSync, readFileSync } from 'node:fs';
import { z } from 'zod';
import { Id } from '../../../shared/domain/common.ts';
import { isMoveNotice } from '../../../shared/domain/moves.ts';
import { SessionEvent, type ToolCall } from '../../../shared/domain/session-event.ts';
import { ifReachable } from '../../platform/file-errors.ts';
import { pathWithin } from '../../platform/paths.ts';
import { investigationFile, investigationIds } from '../../research/investigations/dossier.ts';
import type { Mask } from '../../runs/masking.ts';
import { recordFile, sessionsFolder, transcriptFile } from '../../sessions/session-record.ts';
import { readLines } from '../../store/json-lines.ts';
import { parseJson } from '../../store/json.ts';
import type { Planning } from '../plan.ts';
import type { Screen } from '../selection/screen.ts';

const Titled = z.object({ title: z.string() });
/** Not the letter of an escape, as in `\n`. */
const WORD = /(?<!\\)[\w-]+/g;
/** A search prints each file's name before the lines that it found there. */
const FILE_WITH_MATCHES = /^[^\n:]+(?=:)/gm;

/** Takes the wanted conversations, or all, less those that touched a confidential file. */
export async function addConversations(planning: Planning, wanted: Set<string> | undefined): Promise<void> {
  const { records, choice, tally, mask } = planning;
  const { root } = records;
  const ids = sessionIds(root);
  const exposed = choice.conversations ? await exposedSessions(planning, ids) : new Set();
  for (const id of ids.filter((candidate) => wanted?.has(candidate) ?? true)) {
    const record = readFileSync(recordFile(root, id), 'utf8');
    const transcript = transcriptFile(root, id);
    const { lines, end } = linesOf(transcript);
    const recordBytes = Buffer.from(maskJson(record, mask));
    const title = Titled.safeParse(parseJson(recordBytes.toString())).data?.title || id;
    const item = { name: title, part: 'conversations', size: end } as const;
    if (!choice.conversations) {
      tally.withhold('declined', item);
    } else if (exposed.has(id)) {
      tally.withhold('exposed', item);
    } else {
      const name = pathWithin(root, recordFile(root, id)) ?? '';
      tally.leave('records', name, { name, source: recordBytes });
      const source = Buffer.from(lines.map((line) => `${maskJson(line, mask)}\n`).join(''));
      tally.leave('conversations', title, { name: pathWithin(root, transcript) ?? '', source });
    }
  }
  if (!wanted) addInvestigations(planning, exposed);
}

/** Their plans and summaries are words from their conversations, so they leave only if all of those do. */
function addInvestigations(
  { records: { root }, choice, tally, mask }: Planning,
  exposed: Set<unknown>,
): void {
  const files = investigationIds(root).map((id) => investigationFile(root, id));
  for (const file of files.filter(isPlainFile)) {
    const text = readFileSync(file, 'utf8');
    const [name, source] = [pathWithin(root, file) ?? '', Buffer.from(maskJson(text, mask))];
    const item = {
      name: Titled.safeParse(parseJson(source.toString())).data?.title ?? name,
      part: 'conversations',
      size: source.length,
    } as const;
    if (!choice.conversations) tally.withhold('declined', item);
    else if (text.match(WORD)?.some((word) => exposed.has(word))) tally.withhold('exposed', item);
    else tally.leave('records', name, { name, source });
  }
}

function linesOf(transcript: string): { lines: string[]; end: number } {
  return isPlainFile(transcript) ? readLines(transcript) : { lines: [], end: 0 };
}

function isPlainFile(file: string): boolean {
  return ifReachable(() => lstatSync(file))?.isFile() ?? false;
}

function sessionIds(root: string): string[] {
  return (ifReachable(() => readdirSync(sessionsFolder(root), { withFileTypes: true })) ?? [])
    .filter((entry) => entry.isDirectory() && Id.safeParse(entry.name).success)
    .map(({ name }) => name)
    .filter((id) => isPlainFile(recordFile(root, id)));
}

/** By the whole ledger, since a conversation leaves whole even when only some of its runs do. */
async function exposedSessions(
  { ledger, screen, records: { root } }: Planning,
  ids: string[],
): Promise<Set<string>> {
  const exposed = new Set<string>();
  for (const { record } of ledger.records) {
    if (record.type === 'run' && record.run.actor && (await screen.isExposed(record.run))) {
      exposed.add(record.run.actor.session);
    }
    if (record.type === 'version' && record.actor && screen.survey.restrictions.of(record.path)) {
      exposed.add(record.actor.session);
    }
  }
  // A fork, a message between agents and an attached conversation all carry another's words, and name it.
  const quotedBy = new Map<string, string[]>();
  const known = new Set([...ids, ...exposed]);
  for (const id of ids) {
    const { lines } = linesOf(transcriptFile(root, id));
    if (lines.some((line) => touchesConfidential(screen, line))) exposed.add(id);
    const words = [readFileSync(recordFile(root, id), 'utf8'), ...lines].flatMap(
      (line) => line.match(WORD)?.filter((word) => known.has(word)) ?? [],
    );
    for (const other of new Set(words)) quotedBy.set(other, [...(quotedBy.get(other) ?? []), id]);
  }
  for (const id of exposed) for (const other of quotedBy.get(id) ?? []) exposed.add(other);
  return exposed;
}

function touchesConfidential(screen: Screen, line: string): boolean {
  const event = SessionEvent.safeParse(parseJson(line)).data;
  // What it read in the project that it came from cannot be checked here.
  if (event && isMoveNotice(event)) return true;
  let call: Partial<Pick<ToolCall, 'paths' | 'changes' | 'command' | 'output'>> = {};
  if (event?.type === 'tool') call = event.call;
  if (event?.type === 'subagent_worked' && event.event.type === 'tool') call = event.event.call;
  if (event?.type === 'turn_started') {
    call = { paths: event.attachments?.flatMap((each) => (each.type === 'file' ? [each.path] : [])) };
  }
  if (event?.type === 'approval_requested') call = event.request;
  const { paths = [], changes = [], command = '', output = '' } = call;
  const touched = [...paths, ...changes.map(({ path }) => path)];
  return (
    touched.some((file) => screen.survey.restrictions.of(file) || screen.isKnownConfidential(file)) ||
    screen.isNamedIn(command) ||
    (output.match(FILE_WITH_MATCHES) ?? []).some((file) => screen.isKnownConfidential(file))
  );
}

/** Hides credentials in a JSON text's strings. Text with none is returned byte for byte. */
function maskJson(text: string, mask: Mask): string {
  const value = parseJson(text);
  if (value === undefined) return mask(text);
  const masked = JSON.stringify(value, (_name, field: unknown) =>
    typeof field === 'string' ? mask(field) : field,
  );
  return masked === JSON.stringify(value) ? text : masked;
}
