import { execFileSync, spawnSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import path from 'node:path';
import { expect } from 'vitest';
import { REPOSITORY, type Sandbox } from '../../support/sandbox.ts';
import { writeFiles } from '../../support/scratch.ts';
import { readBundled, SKILLS_FOLDER } from '../bundled.ts';

/** By skill. */
export type Trials = Record<string, (trial: Trial) => void | Promise<void>>;

export const PNG = readFileSync(path.join(REPOSITORY, 'build/icons/icon.png'));

const BLANK_PDF = `
import sys
from pypdf import PdfWriter
from pypdf.generic import DictionaryObject, NameObject
def dictionary(**entries):
    return DictionaryObject({NameObject('/' + key): value for key, value in entries.items()})
font = dictionary(Subtype=NameObject('/Type1'), BaseFont=NameObject('/Helvetica'))
writer = PdfWriter()
for page in range(int(sys.argv[2])):
    writer.add_blank_page(200, 100)
    writer.pages[page].update(dictionary(Resources=dictionary(Font=dictionary(F=font))))
writer.write(sys.argv[1])
`;

/** A folder in which one skill's files are used, and the list of those that were. */
export class Trial {
  readonly tried = new Set<string>();
  readonly folder: string;
  readonly #sandbox: Sandbox;
  readonly #skill: string;

  constructor(sandbox: Sandbox, skill: string) {
    this.#sandbox = sandbox;
    this.#skill = skill;
    this.folder = sandbox.folder(skill);
  }

  write(files: Record<string, string | Buffer>): void {
    writeFiles(this.folder, files);
  }

  /** Its pages are small, and name a font that is not embedded. */
  writeBlankPdf(file: string, pages = 1): void {
    this.write({ [file]: '' });
    this.python(['-c', BLANK_PDF, file, String(pages)]);
  }

  read(file: string): string {
    return readFileSync(path.join(this.folder, file), 'utf8');
  }

  json(file: string) {
    return JSON.parse(this.read(file));
  }

  template(name: string): string {
    this.tried.add(`templates/${name}`);
    return readBundled(this.#skill, `templates/${name}`);
  }

  /** Runs Python, and returns what it printed. Whatever the input, no script may end in a traceback. */
  python(args: string[], exitCode = 0): string {
    const env = { ...this.#sandbox.env, OPENBLAS_NUM_THREADS: '1' };
    const { status, stdout, stderr } = spawnSync('python3', args, {
      cwd: this.folder,
      env,
      encoding: 'utf8',
    });
    expect(stderr).not.toMatch(/Traceback|Warning/);
    expect(status, stdout + stderr).toBe(exitCode);
    return stdout + stderr;
  }

  /** Runs one of the skill's scripts. */
  run(line: string, exitCode = 0): string {
    const [script, ...args] = line.split(' ');
    this.tried.add(`scripts/${script}`);
    return this.python([path.join(SKILLS_FOLDER, this.#skill, 'scripts', script), ...args], exitCode);
  }

  benchtop(...args: string[]) {
    return this.#sandbox.json(args, { cwd: this.folder });
  }

  textOf(pdf: string): string {
    const { env } = this.#sandbox;
    return execFileSync('pdftotext', ['-layout', pdf, '-'], { cwd: this.folder, env, encoding: 'utf8' });
  }

  /** It must give no warning. Returns the PDF's text. */
  async compile(source: string): Promise<string> {
    const { pdf, diagnostics } = await this.benchtop('compile', source);
    expect(diagnostics).toEqual([]);
    return this.textOf(pdf);
  }
}
