import type { Place } from '../../../shared/domain/review.ts';
import { locate } from '../../manuscripts/sources.ts';
import { Cursor } from './cursor.ts';
import { plainTypst } from './plain-maths.ts';
import type { Reading } from './reading.ts';
import { MAX_DEPTH, type Sources } from './sources.ts';

const MAX_EXPANSIONS = 100_000;

const STRING = String.raw`"(?:\\.|[^"\\\n])*"`;
const RAW = /```[^]*?```|`[^`\n]*`/.source;
const COMMENT = new RegExp(String.raw`${RAW}|\\.|https?://[^\s"\])]*|(//.*|/\*[^]*?\*/)`, 'g');
const IN_MARKUP = new RegExp(String.raw`\\[^]|${RAW}|\$[^$]*\$`);
const IN_CODE = new RegExp(String.raw`${STRING}|\[(?:\\[^]|[^[\]\\])*\]`);
const NAME = /[\p{L}_][\p{L}\p{N}_]*(?:[-.][\p{L}_][\p{L}\p{N}_]*)*/uy;
const KEY = /[\p{L}\p{N}_]+(?:[-:.]+[\p{L}\p{N}_]+)*/uy;
const TOKEN = new RegExp(
  String.raw`\\[^]|${RAW}|\n(?:[ \t]*\n)*|<[\w:.-]+>|[^\\\`#$@<\n]+|[^]`.replace('\\`', '`'),
  'y',
);
const CONTENT = /^(?!(?:rgb|luma|calc|json|csv|read)\b)(?:\[|[\w.]+\()/;
const LIGATURES: Record<string, string> = { '---': '—', '--': '–', '~': ' ', '*': '', _: '' };

interface Argument {
  name: string | undefined;
  value: Cursor;
}

/** Reads the markup, and of the code only its literal text. What Typst would compute is not seen. */
export class TypstReader {
  readonly #reading: Reading;
  readonly #sources: Sources;
  readonly #values = new Map<string, string>();
  /** Typst spells a citation and a cross-reference alike. */
  readonly #labels: Set<string>;
  #expansions = 0;
  #depth = 0;

  constructor(reading: Reading, sources: Sources, wholeText: string) {
    this.#reading = reading;
    this.#sources = sources;
    this.#labels = new Set(
      Array.from(wholeText.matchAll(/(?<![(,] ?)<([\w:.-]+)>/g), ([, name = '']) => name),
    );
  }

  read(): void {
    this.#file(this.#sources.main, { path: this.#sources.main, line: 1 });
  }

  #file(file: string, place: Place): void {
    this.#sources.within(file, place, (text) => {
      const code = text.replaceAll(
        COMMENT,
        (found, comment?: string) => comment?.replaceAll(/[^\n]+/g, '*') ?? found,
      );
      this.#markup(new Cursor(code, { path: file, line: 1 }));
    });
  }

  #deeper(cursor: Cursor | undefined, read: (cursor: Cursor) => void): void {
    if (!cursor) return;
    if (this.#depth >= MAX_DEPTH || this.#expansions > MAX_EXPANSIONS) {
      return this.#sources.tooDeep(cursor.place);
    }
    this.#depth += 1;
    read(cursor);
    this.#depth -= 1;
  }

  #markup(source: Cursor | undefined): void {
    this.#deeper(source, (cursor) => {
      this.#startLine(cursor);
      while (!cursor.isDone) {
        const { place } = cursor;
        this.#token(cursor.take(TOKEN)?.[0] ?? '', cursor, place);
      }
    });
  }

  #startLine(cursor: Cursor): void {
    const marks = cursor.take(/[ \t]*(=+) /y)?.[1];
    if (marks) {
      this.#reading.begin({ kind: 'heading', level: marks.length });
      this.#markup(cursor.takeMatching(/(.*)/y));
      this.#reading.begin();
    } else if (cursor.take(/[ \t]*(?:[-+/]|\d+\.) /y)) this.#reading.begin({ kind: 'item' });
  }

  #token(token: string, cursor: Cursor, place: Place): void {
    if (token.startsWith('\n')) {
      if (token.length > 1) this.#reading.begin();
      else this.#reading.write(' ', place);
      this.#startLine(cursor);
    } else if (token === '#') this.#code(cursor, place);
    else if (token === '$') this.#maths(cursor);
    else if (token === '@') this.#mention(cursor, place);
    else if (token.startsWith('\\')) this.#reading.write(token.slice(1), place);
    else if (/^`[^`]/.test(token)) this.#reading.write(token.slice(1, -1), place, { kind: 'code' });
    else if (!/^(```|<.)/.test(token)) {
      this.#reading.write(
        token.replaceAll(/---?|[~*]|\b_|_\b/g, (typed) => LIGATURES[typed] ?? typed),
        place,
      );
    }
  }

  #mention(cursor: Cursor, place: Place): void {
    const key = cursor.take(KEY)?.[0];
    if (key === undefined) return this.#reading.write('@', place);
    cursor.take(/\[[^[\]]*\]/y);
    if (this.#labels.has(key)) this.#reading.write(`[${key}]`, place, { kind: 'label' });
    else this.#reading.cite(key, place);
  }

  #maths(cursor: Cursor): void {
    const inner = cursor.takeUntil('$');
    if (!inner) {
      return this.#reading.fault(
        cursor.place,
        'This formula is never ended. Add `$`, or write a plain dollar as `\\$`.',
      );
    }
    const maths = inner.rest.replaceAll(
      /#([\w-]+)/g,
      (typed, name: string) => this.#values.get(name) ?? typed,
    );
    const isDisplayed = /^\s[^]*\s$/.test(maths);
    if (isDisplayed) this.#reading.begin({ kind: 'formula' });
    this.#reading.write(plainTypst(maths), inner.place);
    if (isDisplayed) this.#reading.begin();
  }

  /** After a `#`. */
  #code(cursor: Cursor, place: Place): void {
    const [, keyword] = cursor.take(/(let|set|show|import|include|if|for|while)\b\s*/y) ?? [];
    if (keyword === undefined) return this.#expression(cursor);
    const statement = this.#upTo(cursor, '\n');
    const [, name, literal] =
      /^([\w-]+)\s*=\s*(?:["[](.*)["\]]|(-?[\d.e-]+%?))\s*$/s.exec(statement.rest)?.filter(Boolean) ?? [];
    if (keyword === 'let' && name && literal) this.#values.set(name, literal);
    // A template is given the title and the abstract.
    if (keyword === 'show' && statement.take(/:[^(\n]*\(/y)) {
      const given = this.#arguments(statement);
      for (const { value } of given.filter((argument) => /^(title|abstract)$/.test(argument.name ?? ''))) {
        this.#expression(value);
        this.#reading.begin();
      }
    }
    const spelt = keyword === 'include' && stringIn(statement);
    if (!spelt) return;
    const file = locate(this.#sources.root, [place.path], spelt);
    if (file) this.#file(file, place);
    else this.#sources.missing(spelt, place);
  }

  #expression(source: Cursor): void {
    this.#deeper(source, (cursor) => {
      const { place } = cursor;
      const literal = cursor.take(/"((?:\\.|[^"\\])*)"|(-?\d*\.?\d+(?:e-?\d+)?%?)(?![\w.])/y);
      if (literal) return this.#reading.write(literal[1] ?? literal[0], place);
      if (cursor.take(/\$/y)) return this.#maths(cursor);
      if (cursor.take(/\{/y)) return void this.#bracket(cursor, '{', '}', IN_CODE);
      const name = cursor.take(NAME)?.[0] ?? '';
      const given = cursor.take(/\(/y) ? this.#arguments(cursor) : [];
      const bodies: (Cursor | undefined)[] = [];
      while (cursor.take(/\[/y)) bodies.push(this.#bracket(cursor, '[', ']', IN_MARKUP));
      this.#call(name, given, place, () => bodies.forEach((body) => this.#markup(body)));
    });
  }

  #call(name: string, given: Argument[], place: Place, readBodies: () => void): void {
    const unnamed = given.filter((argument) => !argument.name).map(({ value }) => value);
    const named = (wanted: string): Cursor | undefined =>
      given.find((argument) => argument.name === wanted)?.value;
    const find = (spelt: string): string | undefined => locate(this.#sources.root, [place.path], spelt);
    const [first] = unnamed;
    const value = this.#values.get(name);
    this.#expansions += 1;
    if (value !== undefined) return this.#markup(new Cursor(value.replaceAll('\n', ' '), place));
    if (name === 'table') return this.#table(unnamed, named('columns')?.rest ?? '1');
    if (name === 'cite') {
      return this.#reading.cite(first?.rest.replaceAll(/^label|[<>("")\s]/g, '') ?? '', place);
    }
    if (name === 'image') {
      const spelt = first && stringIn(first);
      return spelt ? this.#reading.addFigure(spelt, find(spelt), place) : undefined;
    }
    if (name === 'bibliography') {
      for (const [, spelt = ''] of first?.rest.matchAll(/"([^"]+)"/g) ?? []) {
        this.#reading.bibliographies.push({ name: spelt, file: find(spelt), place });
      }
      return;
    }
    const [before = '', after = ''] = SURROUNDS.get(name) ?? [];
    if (name === 'figure') this.#reading.begin();
    this.#reading.write(before, place);
    // Other unnamed arguments are sizes, colours and addresses.
    for (const each of unnamed) if (CONTENT.test(each.rest)) this.#expression(each);
    readBodies();
    this.#reading.write(after, place);
    const [caption, attribution] = [named('caption'), named('attribution')];
    const key = attribution && /^<(.+)>/.exec(attribution.rest)?.[1];
    if (key) this.#reading.cite(key, place);
    if (!caption) return;
    this.#reading.begin({ kind: 'caption' });
    this.#expression(caption);
    this.#reading.begin();
  }

  #table(values: Cursor[], columns: string): void {
    const width = Number(columns) || columns.split(',').filter((part) => /\w/.test(part)).length || 1;
    const cells = values
      .flatMap((value) =>
        value.take(/table\.(header|footer)\(/y) ? this.#arguments(value).map((each) => each.value) : [value],
      )
      .filter(({ rest }) => !/^(table\.[hv]line|\.\.)/.test(rest));
    const table = this.#reading.newTable();
    for (const [index, cell] of cells.entries()) {
      this.#reading.begin({ kind: 'cell', grid: { table, row: Math.floor(index / width) } }, cell.place);
      this.#expression(cell);
    }
    this.#reading.begin();
  }

  /** After the opening parenthesis. */
  #arguments(cursor: Cursor): Argument[] {
    const inner = this.#bracket(cursor, '(', ')', IN_CODE);
    const given: Argument[] = [];
    while (inner?.take(/[\s,*]*(?=[^\s,*])/y)) {
      given.push({ name: inner.take(/([\w-]+):\s*/y)?.[1], value: this.#upTo(inner, ',') });
    }
    return given;
  }

  /** Code up to a separator that stands outside all brackets. */
  #upTo(cursor: Cursor, separator: string): Cursor {
    const { rest, place } = cursor;
    const plain = new RegExp(String.raw`${STRING}|\$[^$]*\$|[^([{${separator}]`, 'y');
    while (!cursor.isDone) {
      if (cursor.take(/\(/y)) this.#bracket(cursor, '(', ')', IN_CODE);
      else if (cursor.take(/\{/y)) this.#bracket(cursor, '{', '}', IN_CODE);
      else if (cursor.take(/\[/y)) this.#bracket(cursor, '[', ']', IN_MARKUP);
      else if (!cursor.take(plain)) break;
    }
    return new Cursor(rest.slice(0, rest.length - cursor.rest.length), place);
  }

  #bracket(cursor: Cursor, open: string, close: string, skipped: RegExp): Cursor | undefined {
    const inner = cursor.takeBalanced(open, close, skipped);
    if (!inner) this.#reading.fault(cursor.place, `This \`${open}\` is never closed. Add its \`${close}\`.`);
    return inner;
  }
}

const SURROUNDS = new Map([
  ['quote', ['“', '”']],
  ['footnote', [' (', ')']],
  ['super', ['^']],
  ['sub', ['_']],
]);

function stringIn({ rest }: Cursor): string | undefined {
  return /^"([^"]+)"\s*$/.exec(rest)?.[1];
}
