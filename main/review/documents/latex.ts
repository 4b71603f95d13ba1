import path from 'node:path';
import type { Place } from '../../../shared/domain/review.ts';
import { locate } from '../../manuscripts/sources.ts';
import { Cursor } from './cursor.ts';
import * as known from './latex-commands.ts';
import { plainTex, THIN } from './plain-maths.ts';
import type { Reading } from './reading.ts';
import { MAX_DEPTH, type Sources } from './sources.ts';
import { TEX_ACCENTS, TEX_SYMBOLS } from './symbols.ts';

/** Macros that call each other can multiply without end. */
const MAX_EXPANSIONS = 100_000;
const PICTURE_ENDINGS = ['.pdf', '.png', '.jpg', '.jpeg', '.eps', '.svg'];

const TOKEN = /\\[a-zA-Z@]+\*?|\\[^]|\$\$?|\n(?:[ \t\r]*\n)+|[^\\${}&\n]+|[^]/y;
const ESCAPED = /\\[^]/;
const OPTION = /[ \t]*(?:\[[^[\]]{0,500}\]|\((?:l|r|lr)\))/y;
const LENGTH = /\s*=?\s*-?\d*\.?\d+\s*(?:pt|em|ex|cm|mm|in|bp|\\[a-z]+)?/y;
const TAKES_LENGTH =
  /^([hv]skip|kern|penalty|tolerance|par(indent|skip)|tabcolsep|emergencystretch|[a-z]+penalty)$/;
const LIGATURES: Record<string, string> = { '---': '—', '--': '–', '``': '“', "''": '”', '~': ' ' };
const CONTROL_SYMBOLS: Record<string, string> = { ',': THIN, ';': ' ', ':': ' ', '!': '', '-': '', '/': '' };
const MATHS_ENDS: Record<string, string> = { $: '$', $$: '$$', '\\(': '\\)', '\\[': '\\]' };

interface Macro {
  parameters: number;
  body: string;
}

/** Reads what LaTeX would print, without running it. It forgives what it does not know. */
export class LatexReader {
  readonly #reading: Reading;
  readonly #sources: Sources;
  readonly #macros = new Map<string, Macro>();
  readonly #environments: { name: string; place: Place }[] = [];
  #pictureFolders = [''];
  #grid: { table: number; row: number } | undefined;
  #expansions = 0;
  #depth = 0;

  constructor(reading: Reading, sources: Sources) {
    this.#reading = reading;
    this.#sources = sources;
  }

  read(): void {
    this.#file(this.#sources.main, { path: this.#sources.main, line: 1 });
    for (const { name, place } of this.#environments) {
      this.#reading.fault(place, `\`\\begin{${name}}\` is never ended. Add \`\\end{${name}}\`.`);
    }
  }

  #file(file: string, place: Place): void {
    this.#sources.within(file, place, (text) => {
      // A comment keeps its line's end, and an empty group in its place keeps that from ending the paragraph.
      const code = text.replaceAll(/\\(?:url|href)\{[^{}\n]*\}|\\[^]|%.*/g, (found) =>
        found.startsWith('%') ? '{}' : found,
      );
      this.#text(new Cursor(code, { path: file, line: 1 }));
    });
  }

  #text(cursor: Cursor | undefined): void {
    if (!cursor) return;
    if (this.#depth >= MAX_DEPTH) return this.#sources.tooDeep(cursor.place);
    this.#depth += 1;
    while (!cursor.isDone) {
      const { place } = cursor;
      this.#token(cursor.take(TOKEN)?.[0] ?? '', cursor, place);
    }
    this.#depth -= 1;
  }

  #token(token: string, cursor: Cursor, place: Place): void {
    const mathsEnd = MATHS_ENDS[token];
    if (token === '{') this.#text(this.#group(cursor));
    else if (token === '}') this.#reading.fault(place, 'This `}` closes nothing. Remove it, or add its `{`.');
    else if (token === '&') this.#nextCell(place);
    else if (typeof mathsEnd === 'string') this.#maths(cursor, mathsEnd, token === '$$' || token === '\\[');
    else if (token.startsWith('\\')) this.#command(token.slice(1).replace(/(?<=.)\*$/, ''), cursor, place);
    else if (/^\n./s.test(token) && !this.#grid) this.#paragraph();
    else {
      this.#reading.write(
        token.replaceAll(/---?|``|''|~/g, (typed) => LIGATURES[typed] ?? typed),
        place,
      );
    }
  }

  #command(name: string, cursor: Cursor, place: Place): void {
    const macro = this.#macros.get(name);
    if (macro) return this.#text(new Cursor(this.#expand(macro, cursor, place), place));
    if (name === 'begin') return this.#begin(this.#word(cursor), cursor, place);
    if (name === 'end') return this.#end(this.#word(cursor), cursor, place);
    if (known.DEFINITION.test(name)) return this.#define(cursor);
    if (this.#structure(name, cursor, place) || this.#files(name, cursor, place)) return;
    if (this.#inline(name, cursor, place)) return;
    if (TAKES_LENGTH.test(name)) cursor.take(LENGTH);
    skipOptions(cursor);
    for (let left = known.UNPRINTED.get(name) ?? 0; left > 0; left -= 1) this.#argument(cursor);
  }

  /** Each of these three says whether it knew the command. */
  #structure(name: string, cursor: Cursor, place: Place): boolean {
    const level = known.HEADING_LEVELS.get(name);
    if (level || name === 'caption') {
      this.#reading.begin(level ? { kind: 'heading', level } : { kind: 'caption' });
      this.#text(this.#argument(cursor));
      this.#paragraph();
    } else if (name === '\\' || name === 'tabularnewline') {
      skipOptions(cursor);
      if (this.#grid) this.#grid = { ...this.#grid, row: this.#grid.row + 1 };
      if (this.#grid) this.#paragraph();
      else this.#reading.write(' ', place);
    } else if (name === 'multicolumn') {
      const width = Math.min(Number(this.#word(cursor)) || 1, 100);
      this.#argument(cursor);
      this.#text(this.#argument(cursor));
      for (let column = 1; column < width; column += 1) this.#nextCell(place);
    } else if (name === 'item' || name === 'bibitem') {
      if (name === 'bibitem') this.#reading.ownKeys.push(this.#word(cursor));
      this.#reading.begin({ kind: 'item' });
    } else if (name === 'par') this.#paragraph();
    else return false;
    return true;
  }

  #files(name: string, cursor: Cursor, place: Place): boolean {
    const { root, main } = this.#sources;
    const find = (spelt: string, ending: string): string | undefined =>
      locate(root, [main, place.path], spelt, ending);
    if (/^(input|include|subfile|(sub)?import)$/.test(name)) {
      const folder = name.endsWith('import') ? this.#word(cursor) : '';
      const spelt = path.posix.join(folder, cursor.take(/[ \t]+([^\s{}\\]+)/y)?.[1] ?? this.#word(cursor));
      const file = find(spelt, '.tex');
      if (file) this.#file(file, place);
      else if (this.#environments.length > 0 || spelt.includes('/')) this.#sources.missing(spelt, place);
    } else if (name === 'includegraphics' || name === 'includesvg') {
      const spelt = this.#word(cursor);
      const tried = this.#pictureFolders.flatMap((folder) =>
        PICTURE_ENDINGS.map((ending) => find(folder + spelt, ending)),
      );
      this.#reading.addFigure(spelt, tried.find(Boolean), place);
    } else if (name === 'graphicspath') {
      this.#pictureFolders = ['', ...(this.#argument(cursor)?.rest.match(/[^{}\s][^{}]*/g) ?? [])];
    } else if (name === 'bibliography' || name === 'addbibresource') {
      for (const spelt of listed(this.#word(cursor))) {
        this.#reading.bibliographies.push({ name: spelt, file: find(spelt, '.bib'), place });
      }
    } else return false;
    return true;
  }

  #inline(name: string, cursor: Cursor, place: Place): boolean {
    const write = (text: string, kind?: 'label' | 'code'): void =>
      this.#reading.write(text, place, kind && { kind });
    const [accent, numbers] = [TEX_ACCENTS.get(name), known.QUANTITIES.get(name)];
    const symbol =
      TEX_SYMBOLS.get(name) ?? (/^[^a-zA-Z@]$/.test(name) ? (CONTROL_SYMBOLS[name] ?? name) : undefined);
    if (accent) write((this.#word(cursor).replace('\\', '') + accent).normalize());
    else if (symbol !== undefined) write(symbol);
    else if (known.CITE.test(name)) {
      for (const key of listed(this.#word(cursor))) this.#reading.cite(key, place);
    } else if (known.REFERENCE.test(name)) write(`[${this.#word(cursor)}]`, 'label');
    else if (name === 'url' || name === 'doi') write(this.#word(cursor), 'label');
    else if (name === 'texttt' || name === 'path') write(plainTex(this.#word(cursor)), 'code');
    else if (name === 'verb') write(cursor.take(/(.)(.*?)\1/y)?.[2] ?? '', 'code');
    else if (name === 'ensuremath') write(plainTex(this.#word(cursor)));
    else if (name === 'textsuperscript' || name === 'textsubscript') {
      write(name.includes('super') ? '^' : '_');
    } else if (name === 'iffalse') cursor.takeUntil('\\fi');
    else if (numbers) {
      write(Array.from({ length: numbers }, () => plainTex(this.#word(cursor).replace('+-', '±'))).join('–'));
      if (/^(SI|qty)/.test(name)) write(` ${plainTex(this.#word(cursor))}`);
    } else if (name === 'footnote' || name === 'enquote') {
      write(name === 'enquote' ? '“' : ' (');
      this.#text(this.#argument(cursor));
      write(name === 'enquote' ? '”' : ')');
    } else return false;
    return true;
  }

  #begin(name: string, cursor: Cursor, place: Place): void {
    if (known.DISPLAYED_MATHS.test(name)) return this.#maths(cursor, `\\end{${name}}`, true);
    if (known.NOT_PROSE.test(name) && cursor.takeUntil(`\\end{${name}}`)) return;
    this.#environments.push({ name, place });
    cursor.take(OPTION);
    for (let left = known.UNPRINTED_AT_BEGIN.get(name) ?? 0; left > 0; left -= 1) this.#argument(cursor);
    if (known.TABLE.test(name)) this.#grid = { table: this.#reading.newTable(), row: 0 };
    this.#paragraph();
    if (name === 'thebibliography') this.#reading.isInReferences = true;
  }

  #end(name: string, cursor: Cursor, place: Place): void {
    const index = this.#environments.findLastIndex((open) => open.name === name);
    if (index < 0) {
      return this.#reading.fault(place, `\`\\end{${name}}\` has no \`\\begin\`. Add it, or remove this.`);
    }
    this.#environments.splice(index, 1);
    if (known.TABLE.test(name)) this.#grid = undefined;
    this.#paragraph();
    if (name === 'thebibliography') this.#reading.isInReferences = false;
    if (name === 'document') cursor.take(/[^]*/y);
  }

  #paragraph(): void {
    const isQuoted = this.#environments.some(({ name }) => /^(display)?quot(e|ation)$/.test(name));
    this.#reading.begin(
      this.#grid ? { kind: 'cell', grid: this.#grid } : { kind: isQuoted ? 'quotation' : 'paragraph' },
    );
  }

  #nextCell(place: Place): void {
    if (!this.#grid) return this.#reading.write(' ', place);
    this.#reading.keep(place);
    this.#paragraph();
  }

  #maths(cursor: Cursor, end: string, isDisplayed: boolean): void {
    const inner =
      end === '$'
        ? cursor.takeMatching(/((?:\\[^]|[^$\\\n]|\n(?![ \t\r]*\n)){0,5000})\$/y)
        : cursor.takeUntil(end);
    if (!inner) {
      return this.#reading.fault(
        cursor.place,
        `This formula is never ended. Add \`${end}\`, or write a plain dollar as \`\\$\`.`,
      );
    }
    const tex = this.#expanded(inner);
    if (isDisplayed) {
      this.#reading.begin({ kind: 'formula', tex: tex.replaceAll(/\\label\{[^{}]*\}/g, '').trim() });
    }
    this.#reading.write(plainTex(tex), inner.place);
    if (isDisplayed) this.#paragraph();
  }

  #define(cursor: Cursor): void {
    const [, name = '', count, marks = ''] =
      cursor.take(/\s*\{?\\([a-zA-Z@]+)\}?\s*(?:\[(\d)\]|((?:#\d)*))/y) ?? [];
    const hasDefault = Boolean(cursor.take(OPTION));
    const body = this.#argument(cursor)?.rest ?? '';
    // The first parameter is then the one in brackets, which is passed over.
    const shifted = hasDefault
      ? body.replaceAll(/#(\d)/g, (_mark, n: string) => (n === '1' ? '' : `#${Number(n) - 1}`))
      : body;
    const parameters = Number(count ?? marks.length / 2) - Number(hasDefault);
    if (!body.includes('@') && !known.HEADING_LEVELS.has(name)) {
      this.#macros.set(name, { parameters, body: shifted });
    }
  }

  #expand({ parameters, body }: Macro, cursor: Cursor, place: Place): string {
    this.#expansions += 1;
    if (this.#expansions === MAX_EXPANSIONS) this.#sources.tooDeep(place);
    if (this.#expansions >= MAX_EXPANSIONS) return '';
    const given = Array.from({ length: parameters }, () => this.#argument(cursor)?.rest ?? '');
    return body.replaceAll('\n', ' ').replaceAll(/#(\d)/g, (_mark, n: string) => given[Number(n) - 1] ?? '');
  }

  /** The source, with the document's own macros replaced. */
  #expanded(source: Cursor, depth = 0): string {
    const cursor = new Cursor(source.rest, source.place);
    let text = '';
    while (!cursor.isDone) {
      const token = cursor.take(TOKEN)?.[0] ?? '';
      const macro =
        token.startsWith('\\') && depth < MAX_DEPTH ? this.#macros.get(token.slice(1)) : undefined;
      text += macro
        ? this.#expanded(new Cursor(this.#expand(macro, cursor, source.place), source.place), depth + 1)
        : token;
    }
    return text;
  }

  #word(cursor: Cursor): string {
    const argument = this.#argument(cursor);
    return argument ? this.#expanded(argument).replaceAll('{}', '').trim() : '';
  }

  #argument(cursor: Cursor): Cursor | undefined {
    skipOptions(cursor);
    return cursor.take(/\s*\{/y) ? this.#group(cursor) : cursor.takeMatching(/[ \t]*(\\[a-zA-Z@]+|[^\s}])/y);
  }

  #group(cursor: Cursor): Cursor | undefined {
    const group = cursor.takeBalanced('{', '}', ESCAPED);
    if (!group) this.#reading.fault(cursor.place, 'This `{` is never closed. Add its `}`.');
    return group;
  }
}

function skipOptions(cursor: Cursor): void {
  while (cursor.take(OPTION)) continue;
}

function listed(names: string): string[] {
  return names
    .split(',')
    .map((name) => name.trim())
    .filter(Boolean);
}
