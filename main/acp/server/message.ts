import { hash } from 'node:crypto';
import { existsSync } from 'node:fs';
import path from 'node:path';
import { fileURLToPath, pathToFileURL } from 'node:url';
import type { ContentBlock } from '@agentclientprotocol/sdk';
import mime from 'mime';
import { PLAN_MODE } from '../../../shared/domain/agent.ts';
import { type Attachment, ATTACHMENTS_FOLDER } from '../../../shared/domain/attachment.ts';
import { Problem } from '../../../shared/problems/problem.ts';
import { addFile } from '../../files/adding.ts';
import { statIfReachable } from '../../platform/file-errors.ts';
import { pathWithin } from '../../platform/paths.ts';
import { realPath } from '../../provenance/recorded-path.ts';

const NAME_LENGTH = 12;
const PLAN_COMMAND = /^\s*\/plan(\s+|$)/;

export interface Message {
  text: string;
  attachments?: Attachment[];
  mode?: string;
}

interface Piece {
  words: string;
  attachment?: Attachment;
}

/** An editor's prompt as a message. Whatever is attached is also named, where it stood in the sentence. */
export async function messageOf(content: ContentBlock[], root: string): Promise<Message> {
  const attachments = new Map<string, Attachment>();
  let text = '';
  for (const [index, block] of content.entries()) {
    const { words, attachment } = await pieceOf(block, root);
    const touches = /\S$/.test(text) && /^[^\s,.;:?!)]/.test(words);
    if (touches) text += block.type === 'text' && content[index - 1]?.type === 'text' ? '\n\n' : ' ';
    text += words;
    if (attachment) attachments.set(JSON.stringify(attachment), attachment);
  }
  const message = { text, attachments: [...attachments.values()] };
  if (!PLAN_COMMAND.test(text)) return message;
  const task = text.replace(PLAN_COMMAND, '');
  if (task === '') throw new Problem('planNeedsTask');
  return { ...message, text: task, mode: PLAN_MODE };
}

/** The other way, for a message that the editor did not send, or has forgotten. */
export function contentOfMessage({ text, attachments = [] }: Message, root: string): ContentBlock[] {
  const links = attachments
    .filter((attachment) => attachment.type === 'file')
    .map(({ path: name }) => ({
      type: 'resource_link' as const,
      name,
      uri: pathToFileURL(path.join(root, name)).href,
    }));
  return [{ type: 'text', text }, ...links];
}

async function pieceOf(block: ContentBlock, root: string): Promise<Piece> {
  switch (block.type) {
    case 'text':
      return { words: block.text };
    case 'resource_link':
      return fileAt(block.uri, root) ?? { words: nameOf(block.uri, root) };
    case 'image':
      return fileAt(block.uri ?? '', root) ?? (await save(block.data, block.mimeType, root));
    case 'resource': {
      const { resource } = block;
      if ('blob' in resource) {
        const type = resource.mimeType ?? mime.getType(resource.uri);
        return fileAt(resource.uri, root) ?? (await save(resource.blob, type, root));
      }
      // The editor's text may be a selection, or newer than the file.
      const name = nameOf(resource.uri, root);
      return { words: name, attachment: { type: 'excerpt', name, text: resource.text } };
    }
    default:
      throw new Problem('audioNotTaken');
  }
}

function localFile(uri: string): string | undefined {
  const url = URL.parse(uri);
  return url?.protocol === 'file:' && url.host === '' ? realPath(fileURLToPath(url)) : undefined;
}

/** Editors put a selection's lines in the fragment. */
function nameOf(uri: string, root: string): string {
  const file = localFile(uri);
  return file ? (pathWithin(root, file) || file) + (URL.parse(uri)?.hash ?? '') : uri;
}

function fileAt(uri: string, root: string): Piece | undefined {
  const file = localFile(uri);
  const inside = file && statIfReachable(file)?.isFile() && pathWithin(root, file);
  return inside ? { words: nameOf(uri, root), attachment: { type: 'file', path: inside } } : undefined;
}

/** Named by its content, so that one picture is saved once however often it is sent. */
async function save(base64: string, type: string | null, root: string): Promise<Piece> {
  const bytes = Buffer.from(base64, 'base64');
  const extension = mime.getExtension(type ?? '') ?? 'bin';
  const wanted = `${ATTACHMENTS_FOLDER}/${hash('sha256', bytes).slice(0, NAME_LENGTH)}.${extension}`;
  const saved = existsSync(path.join(root, wanted))
    ? wanted
    : await addFile(root, wanted, new Blob([bytes]).stream());
  return { words: saved, attachment: { type: 'file', path: saved } };
}
