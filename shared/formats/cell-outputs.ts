import { z } from 'zod';
import type { CellOutput } from '../domain/notebook.ts';
import { shorten } from '../wording.ts';

/** Of longer text, this much of the start and of the end is kept. */
const TEXT_END = 20_000;
const MAX_MARKUP = 500_000;
const MAX_IMAGE = 32_000_000;
const MAX_DESCRIPTION = 300;

const IMAGE_TYPES = ['image/svg+xml', 'image/png', 'image/jpeg', 'image/gif', 'image/webp'];
const MARKUP_KINDS = { 'text/html': 'html', 'text/markdown': 'markdown', 'text/latex': 'latex' } as const;
/** Before version 4, an output held its forms directly, under these names. */
const OLD_NAMES = {
  text: 'text/plain',
  html: 'text/html',
  latex: 'text/latex',
  svg: 'image/svg+xml',
  png: 'image/png',
  jpeg: 'image/jpeg',
};

export const Multiline = z.union([z.string(), z.array(z.string()).transform((lines) => lines.join(''))]);

/** The forms of one output, by media type. */
export const Bundle = z.record(z.string(), z.unknown());
type Bundle = z.infer<typeof Bundle>;

export const StoredOutput = z.looseObject({
  output_type: z.string(),
  name: z.string().optional(),
  text: Multiline.optional(),
  data: Bundle.optional(),
  metadata: Bundle.optional(),
  ename: z.string().optional(),
  evalue: z.string().optional(),
  traceback: z.array(z.string()).optional(),
});
export type StoredOutput = z.infer<typeof StoredOutput>;

const ImageSize = z.object({ width: z.number().positive() });

function formOf(bundle: Bundle, type: string): string | undefined {
  return bundle[type] === undefined ? undefined : Multiline.safeParse(bundle[type]).data;
}

export function imageOf(bundle: Bundle): { type: string; url: string } | undefined {
  for (const type of IMAGE_TYPES) {
    const content = formOf(bundle, type);
    if (!content) continue;
    const isMarkup = type === 'image/svg+xml' && content.includes('<');
    const data = isMarkup ? `,${encodeURIComponent(content.toWellFormed())}` : `;base64,${content}`;
    return { type, url: `data:${type}${data}` };
  }
  return undefined;
}

/** Keeps the last state of a line that a progress bar has drawn over and over. */
function settled(text: string): string {
  if (!text.includes('\r')) return text;
  return text
    .split('\n')
    .map((line) => line.split('\r').findLast(Boolean) ?? '')
    .join('\n');
}

function printed(kind: 'text' | 'stderr' | 'error', raw: string): CellOutput {
  const text = settled(raw).trimEnd();
  if (text.length <= 2 * TEXT_END) return { kind, text };
  const head = text.slice(0, TEXT_END).replace(/\n[^\n]{0,500}$/, '');
  const tail = text.slice(-TEXT_END).replace(/^[^\n]{0,500}\n/, '');
  return { kind, text: head, omitted: { characters: text.length - head.length - tail.length, tail } };
}

/** Whether HTML is only a place for a script to draw in, or a frame for another page. */
function needsScripts(html: string): boolean {
  if (!/<(script|iframe|video|audio)\b/i.test(html)) return false;
  const rest = html.replaceAll(/<(script|style|iframe|video|audio)\b[^]*?(<\/\1>|$)/gi, '');
  return !/<(img|svg)\b/i.test(rest) && rest.replaceAll(/<[^<>]*>/g, '').trim() === '';
}

/** The richest form that can be shown without running anything. */
function displayed(bundle: Bundle, metadata: Bundle = {}): CellOutput {
  const plain = formOf(bundle, 'text/plain');
  const description = shorten(plain ?? '', MAX_DESCRIPTION);
  const image = imageOf(bundle);
  if (image && image.url.length <= MAX_IMAGE) {
    const width = ImageSize.safeParse(metadata[image.type]).data?.width;
    return { kind: 'image', url: image.url, description, width };
  }
  let isLarge = image !== undefined;
  for (const [type, kind] of Object.entries(MARKUP_KINDS)) {
    const text = formOf(bundle, type);
    if (!text || (kind === 'html' && needsScripts(text))) continue;
    if (text.length <= MAX_MARKUP) return { kind, text };
    isLarge = true;
  }
  if (bundle['application/json'] !== undefined) {
    return printed('text', JSON.stringify(bundle['application/json'], null, 2));
  }
  if (isLarge || Object.keys(bundle).some((type) => /html|javascript|\+json$/.test(type))) {
    return {
      kind: 'notShown',
      reason: isLarge ? 'large' : 'interactive',
      text: shorten(plain ?? '', TEXT_END),
    };
  }
  return printed('text', plain ?? Object.keys(bundle).join(', '));
}

function shownOutput(output: StoredOutput): CellOutput {
  const { output_type: type, name, text = '', traceback = [], ename, evalue } = output;
  if (type === 'stream') return printed((name ?? output.stream) === 'stderr' ? 'stderr' : 'text', text);
  if (type === 'error' || type === 'pyerr') {
    return printed('error', traceback.join('\n') || `${ename}: ${evalue}`);
  }
  const oldForms = Object.entries(OLD_NAMES).flatMap(([old, form]) =>
    output[old] ? [[form, output[old]]] : [],
  );
  return displayed(output.data ?? Object.fromEntries(oldForms), output.metadata);
}

/** What to show of a cell's outputs. The pieces of a stream are joined, since a line may span several. */
export function shownOutputs(outputs: StoredOutput[]): CellOutput[] {
  const joined: StoredOutput[] = [];
  for (const output of outputs) {
    const last = joined.at(-1);
    const continues = output.output_type === 'stream' && last?.output_type === 'stream';
    if (continues && last.name === output.name && last.stream === output.stream) {
      last.text = (last.text ?? '') + (output.text ?? '');
    } else joined.push({ ...output });
  }
  return joined.map(shownOutput).filter((output) => output.kind !== 'text' || output.text !== '');
}
