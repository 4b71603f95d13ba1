import type { Span, TrackItem } from '../../../../../shared/domain/structures.ts';
import { shorten } from '../../../../../shared/wording.ts';
import { overlaps } from './locus.ts';

export const BLUE = 'light-dark(#3b6fd9, #7fa6f5)';
export const ORANGE = 'light-dark(#d4701c, #eda75f)';

export const KIND_COLOURS = {
  forward: BLUE,
  reverse: ORANGE,
  unstranded: 'light-dark(#7b7f8b, #a6a9b2)',
  substitution: BLUE,
  insertion: 'light-dark(#1f9254, #62cb8a)',
  deletion: 'light-dark(#d6403a, #ff918b)',
  otherVariant: 'light-dark(#8b50c9, #c9a5ff)',
};
export type Kind = keyof typeof KIND_COLOURS;

const MAX_LABEL = 28;
const MAX_ALLELE = 8;
const GAP_PIXELS = 6;
export const NARROWEST_PIXELS = 3;

export function kindOf({ strand, type, attributes = {} }: TrackItem): Kind {
  const { REF, ALT } = attributes;
  if (type || REF === undefined || ALT === undefined) {
    return ({ '+': 'forward', '-': 'reverse', '': 'unstranded' } as const)[strand ?? ''];
  }
  const [kind = 'otherVariant', ...others] = new Set(ALT.split(',').map((allele) => changeOf(REF, allele)));
  return others.length === 0 ? kind : 'otherVariant';
}

function changeOf(reference: string, allele: string): Kind {
  if (allele.startsWith('<DEL')) return 'deletion';
  if (allele.startsWith('<INS')) return 'insertion';
  if (!/^[a-z]+$/i.test(allele)) return 'otherVariant';
  if (allele.length === reference.length) return 'substitution';
  return allele.length > reference.length ? 'insertion' : 'deletion';
}

export function labelOf({ name, type, attributes: { REF, ALT } = {} }: TrackItem): string {
  const change = REF && ALT ? `${shorten(REF, MAX_ALLELE)}→${shorten(ALT, MAX_ALLELE)}` : '';
  return `${shorten((name === '.' ? undefined : name) ?? type ?? '', MAX_LABEL)} ${change}`.trim();
}

/** The same for an item each time that it is fetched. */
export function keyOf({ start, end, name, type, strand, blocks, attributes = {} }: TrackItem): string {
  return JSON.stringify([
    start,
    end,
    name,
    type,
    strand,
    blocks,
    attributes.ID,
    attributes.transcript_id,
    attributes.ALT,
  ]);
}

export interface Packed {
  item: TrackItem;
  row: number;
  /** What it and its label take up, in pixels from the start of the chromosome. */
  left: number;
  right: number;
}

/** Puts each item in the first row that has room for it. A label at the edge of the view moves inwards. */
export function pack(
  items: TrackItem[],
  view: Span,
  pixelsPerBase: number,
  labelWidth: (item: TrackItem) => number,
): Packed[] {
  const rowEnds: number[] = [];
  return items
    .map((item) => {
      const middle = ((item.start + item.end) / 2) * pixelsPerBase;
      const half = Math.max((item.end - item.start) * pixelsPerBase, NARROWEST_PIXELS) / 2;
      const label = labelWidth(item) / 2;
      const inside = Math.max(
        view.start * pixelsPerBase + label,
        Math.min(view.end * pixelsPerBase - label, middle),
      );
      const centre = overlaps(view, item) ? inside : middle;
      const [left, right] = [
        Math.min(middle - half, centre - label),
        Math.max(middle + half, centre + label),
      ];
      return { item, left, right, gap: label > 0 ? GAP_PIXELS : 1 };
    })
    .sort((one, other) => one.left - other.left || other.right - one.right)
    .map(({ gap, ...placed }) => {
      const free = rowEnds.findIndex((end) => end <= placed.left);
      const row = free < 0 ? rowEnds.length : free;
      rowEnds[row] = placed.right + gap;
      return { ...placed, row };
    });
}
