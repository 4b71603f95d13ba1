import { createReadStream, createWriteStream } from 'node:fs';
import { rename } from 'node:fs/promises';
import path from 'node:path';
import type { Readable } from 'node:stream';
import { pipeline } from 'node:stream/promises';
import { Problem } from '../../../shared/problems/problem.ts';
import { kindOfSource } from '../../files/adding.ts';
import { discardDraft, draftBeside, explainChangeError } from '../../files/places.ts';
import { errorCode, statIfReachable } from '../../platform/file-errors.ts';
import { STOP_SIGNALS } from '../../platform/processes.ts';
import { realPath } from '../../provenance/recorded-path.ts';
import { printResult, warn } from '../output.ts';
import { reachFiles } from '../reach-files.ts';
import type { ReachFlags } from '../reach-project.ts';

export async function list(folder: string, flags: ReachFlags): Promise<void> {
  using files = await reachFiles(flags);
  const { entries, omitted } = await files.list(files.locate(folder));
  printResult(flags, entries, () =>
    entries.map(({ name, kind }) => name.replaceAll('\n', '\\n') + (kind === 'folder' ? '/' : '')).join('\n'),
  );
  if (omitted > 0) warn(`${omitted} more are not listed.`);
}

export async function get(typed: string, flags: ReachFlags & { output?: string }): Promise<void> {
  using files = await reachFiles(flags);
  const file = files.locate(typed);
  const content = await files.read(file);
  if (!flags.output || flags.output === '-') return await printBytes(content);
  const isFolder = /[/\\]$/.test(flags.output) || statIfReachable(flags.output)?.isDirectory();
  const output = isFolder ? path.join(flags.output, path.posix.basename(file)) : flags.output;
  await saveBytes(content, output);
  printResult(flags, { path: file, output: path.resolve(output) }, () => output);
}

export async function put(
  source: string,
  { name = '', ...flags }: ReachFlags & { name?: string },
): Promise<void> {
  if (kindOfSource(source, source) !== 'file') throw new Problem('notAFile', { path: source });
  using files = await reachFiles(flags);
  const wanted = /(^|[/\\])$/.test(name) ? name + path.basename(source) : name;
  const added = await files.add(files.locate(wanted), stoppable(createReadStream(source)));
  const shown = path.posix.relative(`/${files.locate('')}`, `/${added}`);
  printResult(flags, { path: added, name: path.posix.basename(added) }, () => shown);
}

/** Ctrl+C fails the copy instead of ending the process, so that what was half written is removed. */
function stoppable(content: Readable): Readable {
  for (const signal of STOP_SIGNALS) {
    process.once(signal, () => content.destroy(new Problem('exchangeCancelled')));
  }
  return content;
}

async function printBytes(content: Readable): Promise<void> {
  try {
    await pipeline(content, process.stdout, { end: false });
  } catch (error) {
    // The reader, such as `head`, has had enough.
    if (errorCode(error) !== 'EPIPE') throw explainTransferError(error);
  }
}

/** A file that is there stays as it was until all of the new one has come. */
async function saveBytes(content: Readable, output: string): Promise<void> {
  const target = realPath(path.resolve(output));
  if (statIfReachable(output)?.isFile() === false) return await pipeline(content, createWriteStream(output));
  const draft = draftBeside(target);
  try {
    await pipeline(stoppable(content), createWriteStream(draft, { flags: 'wx' }));
    await rename(draft, target);
  } catch (error) {
    await discardDraft(draft);
    throw explainChangeError(explainTransferError(error), output);
  }
}

function explainTransferError(error: unknown): unknown {
  return errorCode(error) === 'ECONNRESET' ? new Problem('connectionLost') : error;
}
