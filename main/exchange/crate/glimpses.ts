import { createReadStream } from 'node:fs';
import { buffer } from 'node:stream/consumers';
import mime from 'mime';
import type { CrateFile } from './crate.ts';

const FIGURE = /^image\/(png|jpeg|gif|webp|svg\+xml)$/;
const TEXT = /\.(csv|tsv|txt|json|md|tex|log|out)$/i;
const MAX_FIGURE_BYTES = 4 * 2 ** 20;
const MAX_PAGE_BYTES = 24 * 2 ** 20;
const TEXT_BYTES = 2048;
const TEXT_LINES = 12;

export type Glimpse = { figure: string } | { text: string };

/** A figure as a data address, or the first lines of a text, for as many files as a page can carry. */
export async function glimpsesOf(files: CrateFile[]): Promise<Map<CrateFile, Glimpse>> {
  const glimpses = new Map<CrateFile, Glimpse>();
  let budget = MAX_PAGE_BYTES;
  for (const file of files) {
    const source = file.member?.source;
    const type = mime.getType(file.path) ?? '';
    if (!source || Buffer.isBuffer(source) || source.size === 0) continue;
    const isFigure = FIGURE.test(type) && source.size <= MAX_FIGURE_BYTES;
    const length = isFigure ? source.size : TEXT_BYTES;
    if (length > budget || !(isFigure || TEXT.test(file.path))) continue;
    budget -= length;
    const bytes = await buffer(createReadStream(source.file, { end: length - 1 }));
    glimpses.set(
      file,
      isFigure
        ? { figure: `data:${type};base64,${bytes.toString('base64')}` }
        : { text: startOf(bytes, source.size) },
    );
  }
  return glimpses;
}

function startOf(bytes: Buffer, size: number): string {
  const lines = new TextDecoder().decode(bytes, { stream: true }).trimEnd().split(/\r?\n/);
  const isCut = bytes.length < size || lines.length > TEXT_LINES;
  return [...lines.slice(0, TEXT_LINES), ...(isCut ? ['…'] : [])].join('\n');
}
