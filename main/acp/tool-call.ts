import type { ToolCallStatus, ToolCallUpdate } from '@agentclientprotocol/sdk';
import { z } from 'zod';
import type { Edit, ToolCallExtras } from '../../agents/descriptor.ts';
import { printedIn } from '../../agents/terminal-meta.ts';
import { type ToolCall, ToolKind } from '../../shared/domain/session-event.ts';
import { shorten } from '../../shared/wording.ts';
import { describeEdit, displayPath } from './file-changes.ts';

const MAX_OUTPUT_LENGTH = 8000;
const MAX_INPUT_LENGTH = 4000;

const STATUSES: Record<ToolCallStatus, ToolCall['status']> = {
  pending: 'pending',
  in_progress: 'running',
  completed: 'completed',
  failed: 'failed',
};

const WithCommand = z.object({ command: z.string() });
const WithAddress = z.object({ url: z.string() });

/** Applies an ACP update to what is known of a call. Whatever the update leaves out stays as it was. */
export function updateToolCall(
  known: ToolCall,
  update: ToolCallUpdate,
  extras: ToolCallExtras,
  root: string,
): ToolCall {
  const kind = kindOf(update) ?? known.kind;
  const paths = update.locations?.map(({ path }) => displayPath(root, path)).filter(Boolean);
  const edits = extras.edits ?? editsOf(update);
  const address = kind === 'fetch' ? WithAddress.safeParse(update.rawInput).data?.url : undefined;
  // A command and an edit are shown in full by their own fields.
  const showsInput = kind !== 'execute' && kind !== 'edit' && update.rawInput !== undefined;
  return {
    ...known,
    kind,
    title: extras.title ?? address ?? update.title ?? known.title,
    status: statusOf(update, extras) ?? known.status,
    command: extras.command ?? commandOf(update) ?? known.command,
    cwd: extras.cwd ?? known.cwd,
    exitCode: extras.exitCode ?? known.exitCode,
    paths: paths?.length ? paths : known.paths,
    changes: edits?.map((edit) => describeEdit(root, edit)) ?? known.changes,
    output: endOf(outputOf(update, known)) ?? known.output,
    input: showsInput ? shownInput(update.rawInput) : known.input,
  };
}

export function shownInput(input: unknown): string {
  return shorten(JSON.stringify(input, null, 2), MAX_INPUT_LENGTH);
}

function endOf(output: string | undefined): string | undefined {
  return output && output.length > MAX_OUTPUT_LENGTH ? `…${output.slice(1 - MAX_OUTPUT_LENGTH)}` : output;
}

export function kindOf({ kind }: ToolCallUpdate): ToolKind | undefined {
  return kind ? ToolKind.catch('other').parse(kind) : undefined;
}

export function commandOf({ rawInput }: ToolCallUpdate): string | undefined {
  return WithCommand.safeParse(rawInput).data?.command;
}

export function editsOf({ content }: ToolCallUpdate): Edit[] | undefined {
  const diffs = content?.filter((block) => block.type === 'diff');
  return diffs?.length
    ? diffs.map(({ path, oldText, newText }) => ({ path, oldText: oldText ?? '', newText }))
    : undefined;
}

function statusOf(
  { status }: ToolCallUpdate,
  { exitCode, hasFailed }: ToolCallExtras,
): ToolCall['status'] | undefined {
  if (exitCode === null) return 'cancelled';
  if (hasFailed || (exitCode !== undefined && exitCode !== 0)) return 'failed';
  return status ? STATUSES[status] : undefined;
}

function outputOf(update: ToolCallUpdate, known: ToolCall): string | undefined {
  const printed = printedIn(update);
  if (printed !== undefined) return (known.output ?? '') + printed;
  const texts = update.content?.flatMap((block) =>
    block.type === 'content' && block.content.type === 'text' ? [block.content.text] : [],
  );
  return texts?.length ? texts.join('\n') : undefined;
}
