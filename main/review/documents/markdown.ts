import { unescape } from 'node:querystring';
import type { Image, ImageReference, Link, Nodes, Table } from 'mdast';
import type { Place } from '../../../shared/domain/review.ts';
import { partFrontMatter } from '../../manuscripts/markdown/front-matter.ts';
import { descendants, FORMULA, Parsed } from '../../manuscripts/markdown/parsing.ts';
import { CROSS_REFERENCE, KEY } from '../../manuscripts/markdown/prose.ts';
import { locate } from '../../manuscripts/sources.ts';
import { plainTex } from './plain-maths.ts';
import type { Reading } from './reading.ts';

const SPECIAL = new RegExp(
  [
    FORMULA.source,
    String.raw`\[(?<group>[^\[\]@]{0,200}(?<![\p{L}\p{N}])@[^\[\]]{1,2000})\]`,
    String.raw`(?<![\p{L}\p{N}./])@(?<bare>${KEY})`,
    String.raw`\{(?:[#.-]|\w+=)[^{}\n]{0,300}\}`,
  ].join('|'),
  'gu',
);
const KEYS = new RegExp(`@(${KEY})`, 'gu');
const HTML_PICTURE = /<img\b[^<>]*?\bsrc=["']([^"']+)["']/gi;
const ELSEWHERE = /^(?:[a-z][a-z\d+.-]+:|\/\/)/i;
const EMBEDDED = /^(?:attachment|data):/;

export function readMarkdown(reading: Reading, root: string, source: string, start: Place): void {
  const { settings, body, fault } = partFrontMatter(source);
  const at = (name: string): Place => ({
    ...start,
    line: source.slice(0, source.search(new RegExp(`^${name}:`, 'm'))).split('\n').length,
  });
  if (fault) reading.fault({ ...start, line: fault.line }, fault.message);
  for (const name of settings.bibliography) {
    reading.bibliographies.push({ name, file: locate(root, [start.path], name), place: at('bibliography') });
  }
  if (settings.title) new MarkdownReader(reading, root, `# ${settings.title}`, at('title')).read();
  if (settings.abstract) {
    const place = at('abstract');
    const line = place.line + Number(/^abstract:\s*[|>]/m.test(source));
    new MarkdownReader(reading, root, settings.abstract, { ...place, line }).read();
  }
  new MarkdownReader(reading, root, body, start).read();
}

class MarkdownReader {
  readonly #reading: Reading;
  readonly #root: string;
  readonly #parsed: Parsed;
  readonly #start: Place;
  readonly #addresses = new Map<string, string>();

  constructor(reading: Reading, root: string, text: string, start: Place) {
    this.#reading = reading;
    this.#root = root;
    this.#parsed = new Parsed(text);
    this.#start = start;
  }

  read(): void {
    for (const node of descendants(this.#parsed.tree)) {
      if (node.type === 'definition') this.#addresses.set(node.identifier, node.url);
    }
    this.#block(this.#parsed.tree, 'paragraph');
    this.#reading.begin();
  }

  #placeOf(node: Nodes, below = 0): Place {
    return { ...this.#start, line: this.#start.line - 1 + this.#parsed.lineOf(node, below) };
  }

  #block(node: Nodes, kind: 'paragraph' | 'item' | 'quotation'): void {
    if (node.type === 'table') return this.#table(node);
    if (node.type === 'heading' || node.type === 'paragraph' || node.type === 'html') {
      this.#reading.begin(node.type === 'heading' ? { kind: 'heading', level: node.depth } : { kind });
      return this.#inline(node);
    }
    const inner = (node.type === 'blockquote' && 'quotation') || (node.type === 'listItem' && 'item') || kind;
    if ('children' in node) for (const child of node.children) this.#block(child, inner);
  }

  #table({ children: rows }: Table): void {
    const table = this.#reading.newTable();
    for (const [row, { children: cells }] of rows.entries()) {
      for (const cell of cells) {
        this.#reading.begin({ kind: 'cell', grid: { table, row } }, this.#placeOf(cell));
        this.#inline(cell);
      }
    }
  }

  #inline(node: Nodes): void {
    const place = this.#placeOf(node);
    if (node.type === 'text') this.#text(node.value, (below) => this.#placeOf(node, below));
    else if (node.type === 'break') this.#reading.write(' ', place);
    else if (node.type === 'html') this.#html(node.value, (below) => this.#placeOf(node, below));
    else if (node.type === 'inlineCode') this.#code(this.#parsed.asTyped(node.value), place);
    else if (node.type === 'image') this.#picture(node, node.url);
    else if (node.type === 'imageReference') this.#picture(node, this.#addresses.get(node.identifier) ?? '');
    else if ('children' in node) for (const child of node.children) this.#inline(child);
    if (node.type === 'link') this.#identifierBehind(node, place);
  }

  /** A number in backticks is a number all the same. */
  #code(code: string, place: Place): void {
    this.#reading.write(code, place, /^[-−\d.,e%]+$/.test(code) ? undefined : { kind: 'code' });
  }

  /** A link's DOI is brought into the text, where the check of citations finds it. */
  #identifierBehind(link: Link, place: Place): void {
    const isShown = [...descendants(link)].some(
      (node) => node.type === 'text' && link.url.includes(node.value) && /\d\//.test(node.value),
    );
    if (isShown || !/\b(doi\.org|arxiv\.org|pubmed\.ncbi\.nlm\.nih\.gov)\//.test(link.url)) return;
    this.#reading.write(` (${link.url})`, place, { kind: 'citation' });
  }

  #html(html: string, placeAt: (below: number) => Place): void {
    const blank = (markup: string): string => ` ${markup.replaceAll(/[^\n]/g, '')}`;
    const shown = html.replaceAll(/<!--[^]*?(?:-->|$)|<(style|script)\b[^]*?(?:<\/\1>|$)/gi, blank);
    for (const { 1: name = '', index } of shown.matchAll(HTML_PICTURE)) {
      this.#figure(name, placeAt(shown.slice(0, index).split('\n').length - 1));
    }
    const text = shown
      .replaceAll(/<sup>/gi, '^')
      .replaceAll(/<sub>/gi, '_')
      .replaceAll(/<\/?(?:su[bp]|[biu]|em|strong|span)\b[^<>]*>/gi, '')
      .replaceAll(/<[^<>]*>/g, blank);
    this.#text(text, placeAt);
  }

  #picture(node: Image | ImageReference, address: string): void {
    const place = this.#placeOf(node);
    this.#reading.begin();
    this.#figure(this.#parsed.asTyped(address), place);
    this.#reading.begin({ kind: 'caption' });
    this.#text(node.alt ?? '', () => place);
    this.#reading.begin();
  }

  #figure(name: string, place: Place): void {
    if (EMBEDDED.test(name)) return this.#reading.addFigure('data:', undefined, place);
    const find = (spelt: string): string | undefined => locate(this.#root, [place.path, ''], spelt);
    const file = ELSEWHERE.test(name) ? undefined : (find(name) ?? find(unescape(name)));
    this.#reading.addFigure(name, file, place);
  }

  #text(text: string, placeAt: (below: number) => Place): void {
    let [done, below] = [0, 0];
    const passTo = (end: number, isWritten: boolean): void => {
      for (const [index, line] of text.slice(done, end).split('\n').entries()) {
        below += Number(index > 0);
        if (isWritten) this.#reading.write(index > 0 ? ` ${line}` : line, placeAt(below));
      }
      done = end;
    };
    for (const match of text.matchAll(SPECIAL)) {
      passTo(match.index, true);
      const { group, bare } = match.groups ?? {};
      if (match[1]) this.#formula(Number(match[1]));
      const keys = bare ? [bare] : Array.from(group?.matchAll(KEYS) ?? [], ([, key = '']) => key);
      for (const key of keys) this.#mention(key, placeAt(below));
      passTo(match.index + match[0].length, false);
    }
    passTo(text.length, true);
  }

  #mention(key: string, place: Place): void {
    if (CROSS_REFERENCE.test(key)) this.#reading.write(`[${key}]`, place, { kind: 'label' });
    else this.#reading.cite(key, place);
  }

  #formula(number: number): void {
    const { tex = '', isDisplayed, line = 1 } = this.#parsed.formulas[number] ?? {};
    if (isDisplayed) this.#reading.begin({ kind: 'formula', tex });
    this.#reading.write(plainTex(tex), { ...this.#start, line: this.#start.line - 1 + line });
    if (isDisplayed) this.#reading.begin();
  }
}
