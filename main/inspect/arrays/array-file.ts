import type { ArrayNode, ArrayPreview } from '../../../shared/domain/inspection.ts';
import { float32Text, toCell } from '../../../shared/formats/cells.ts';
import { shorten } from '../../../shared/wording.ts';

export interface ArrayFile extends Disposable {
  /** Level by level, so that a list that is cut short still shows the top. */
  nodes: () => Iterable<ArrayNode>;
  preview: (path: string) => ArrayPreview | undefined;
}

/** A group may be linked into itself. */
export const MAX_LEVELS = 33;

const PREVIEW_ROWS = 100;
const PREVIEW_COLUMNS = 50;
const MAX_TEXT = 1000;

/** How much of each dimension a preview shows. */
export function cornerOf(shape: number[]): number[] {
  const most = shape.length === 1 ? [PREVIEW_ROWS] : [PREVIEW_COLUMNS, PREVIEW_ROWS];
  return shape.map((length, at) => Math.min(length, most[shape.length - 1 - at] ?? 1));
}

export function shownValue(value: unknown): string | null {
  const cell = toCell(value);
  return cell && shorten(cell, MAX_TEXT);
}

/** NetCDF keeps every number in a list, even a single one. */
export function shownAttribute(value: unknown, isFloat32: boolean): string {
  const parts: unknown[] =
    Array.isArray(value) || ArrayBuffer.isView(value) ? Array.from(value as unknown[]) : [value];
  const texts = parts.slice(0, MAX_TEXT).map((part) => {
    if (typeof part !== 'number') return toCell(part) ?? '';
    return isFloat32 ? float32Text(part) : String(part);
  });
  return shorten(texts.join(', '), MAX_TEXT);
}
