import type { JsonFolds, JsonMatch, JsonRow, JsonSearch } from '../domain/json-tree.ts';
import { shorten } from '../wording.ts';
import { FormatError, LimitError } from './format-error.ts';
import type { JsonText } from './json-text.ts';

/** More entries than this are grouped into runs, and more runs than this into longer ones. */
const RUN = 100;
/** A file of up to this many characters starts with everything open. */
const SMALL_FILE = 4000;
const MAX_ROWS = 50_000;
const MAX_MATCHES = 10_000;
const MAX_TEXT = 1000;
const MAX_PREVIEW = 200;

/** A value in the tree. */
interface Node {
  at: number;
  key: string;
  name: string;
  path: string;
}

function rootOf(json: JsonText): Node {
  return { at: json.root, key: '', name: '', path: '' };
}

function childOf(json: JsonText, parent: Node, index: number): Node {
  const start = json.entriesOf(parent.at)[index];
  if (start === undefined) throw new FormatError('it no longer has that value');
  const { name, value } = json.entry(parent.at, start);
  const step = name && /^[a-z_]\w*$/i.test(name) ? `.${name}` : `[${JSON.stringify(name ?? index)}]`;
  const path = (parent.path + step).replace(/^\./, '');
  return { at: value, key: `${parent.key}/${index}`, name: name ?? String(index), path };
}

/** How many entries each row stands for, where `count` are to be listed. */
function runLength(count: number): number {
  return count <= RUN ? 1 : RUN * runLength(count / RUN);
}

function describe(json: JsonText, at: number): Pick<JsonRow, 'kind' | 'text' | 'size'> {
  const first = json.text[at];
  if (first === '"') return { kind: 'string', text: shorten(json.stringAt(at), MAX_TEXT) };
  if (!json.isContainer(at)) {
    const text = shorten(json.sourceAt(at), MAX_TEXT);
    return { kind: /\d/.test(text) ? 'number' : 'literal', text };
  }
  const entries = json.entriesOf(at);
  const previews: string[] = [];
  for (const start of entries) {
    if (previews.join(', ').length > MAX_PREVIEW) break;
    const { name, value } = json.entry(at, start);
    const brief = { '{': '{…}', '[': '[…]' }[json.text[value] ?? ''];
    const text = brief ?? (json.text[value] === '"' ? json.stringAt(value) : json.sourceAt(value));
    previews.push(shorten(name === undefined ? text : `${name}: ${text}`, MAX_PREVIEW));
  }
  const text = shorten(previews.join(', '), MAX_PREVIEW);
  return { kind: first === '{' ? 'object' : 'array', text, size: entries.length };
}

/** The rows that are in view, from the entries of the root down. */
export function jsonRows(json: JsonText, folds: JsonFolds): JsonRow[] {
  const rows: JsonRow[] = [];
  const isOpen = (key: string): boolean => folds[key] ?? json.text.length <= SMALL_FILE;

  function addValue(node: Node, depth: number): void {
    const { at, key, name, path } = node;
    const facts = describe(json, at);
    const open = facts.size ? isOpen(key) : undefined;
    if (rows.push({ key, depth, name: shorten(name, MAX_TEXT), path, open, ...facts }) > MAX_ROWS) {
      throw new LimitError(`${MAX_ROWS.toLocaleString('en')} open rows`);
    }
    if (open) addEntries(node, depth + 1, 0, facts.size ?? 0);
  }

  function addEntries(parent: Node, depth: number, from: number, to: number): void {
    const length = runLength(to - from);
    for (let start = from; start < to; start += length) {
      if (length === 1) {
        addValue(childOf(json, parent, start), depth);
        continue;
      }
      const last = Math.min(start + length, to) - 1;
      const key = `${parent.key}/${start}-${last}`;
      const open = folds[key] ?? false;
      rows.push({ key, depth, kind: 'run', name: `${start} … ${last}`, path: parent.path, text: '', open });
      if (open) addEntries(parent, depth + 1, start, last + 1);
    }
  }

  const size = json.entriesOf(json.root).length;
  if (size > 0) addEntries(rootOf(json), 0, 0, size);
  else addValue(rootOf(json), 0);
  return rows;
}

/** A string's content, and any other value as it is written. */
export function jsonValue(json: JsonText, key: string): string {
  const steps = key.split('/').slice(1).map(Number);
  const { at } = steps.reduce((node, index) => childOf(json, node, index), rootOf(json));
  return json.text[at] === '"' ? json.stringAt(at) : json.sourceAt(at);
}

/** The rows that lead to the innermost value around a character. */
function trailTo(json: JsonText, offset: number): string[] {
  const trail: string[] = [];
  for (let node = rootOf(json); ;) {
    const entries = json.entriesOf(node.at);
    const index = entries.findLastIndex((start) => start <= offset);
    if (index < 0) return trail;
    for (let [from, to] = [0, entries.length]; to - from > RUN;) {
      const length = runLength(to - from);
      from = index - ((index - from) % length);
      to = Math.min(from + length, to);
      trail.push(`${node.key}/${from}-${to - 1}`);
    }
    node = childOf(json, node, index);
    trail.push(node.key);
  }
}

/** Matches the text as a file may spell it. Python escapes every letter that is not ASCII. */
function patternOf({ text, matchCase }: JsonSearch): RegExp {
  const literal = (part: string): string => part.replaceAll(/[\\^$.*+?()[\]{}|]/g, '\\$&');
  const spellings = text.split('').map((unit) => {
    const cases = matchCase ? [unit] : [unit.toLowerCase(), unit.toUpperCase()];
    const escapes = cases.map((letter) => `\\u${letter.charCodeAt(0).toString(16).padStart(4, '0')}`);
    if (unit > '~') return [unit, ...escapes];
    return /["\\/]/.test(unit) ? [`\\${unit}`, unit] : [unit];
  });
  const source = spellings.map((ways) => `(?:${[...new Set(ways)].map(literal).join('|')})`).join('');
  return new RegExp(source, matchCase ? 'g' : 'gi');
}

export function findInJson(json: JsonText, search: JsonSearch): JsonMatch {
  const offsets = json.text
    .matchAll(patternOf(search))
    .take(MAX_MATCHES)
    .map(({ index }) => index)
    .toArray();
  const count = offsets.length;
  if (count === 0) return { count, index: 0, trail: [] };
  const index = ((search.index % count) + count) % count;
  return { count, index, trail: trailTo(json, offsets[index] ?? 0) };
}
