import { existsSync, rmSync } from 'node:fs';
import path from 'node:path';
import { z } from 'zod';
import { ProblemReportSchema, Timestamp } from '../../../shared/domain/common.ts';
import { Choices } from '../../../shared/domain/message.ts';
import { abbreviate } from '../../../shared/domain/skill.ts';
import { Problem } from '../../../shared/problems/problem.ts';
import { VERSION } from '../../../shared/version.ts';
import { isTaken } from '../../exchange/free-path.ts';
import { writablePlace } from '../../files/places.ts';
import { sha256Of } from '../../provenance/store/ledger-line.ts';
import { readDocument, writeDocument } from '../../store/document.ts';
import { tryLock } from '../../store/lock.ts';
import { portableName } from '../../store/portable-name.ts';
import { readText, writeText } from '../../store/text.ts';
import { SUITE } from './grading.ts';
import { promptOf, type Task } from './task.ts';
import { TASKS } from './tasks.ts';

const FOLDER = 'evaluations';

const Attempt = z.object({
  session: z.string(),
  seconds: z.number(),
  /** In US dollars. Null if the agent reports none. */
  cost: z.number().nullable(),
  toolCalls: z.int(),
  /** Why the model gave no whole answer. */
  problem: ProblemReportSchema.nullable(),
});
export type Attempt = z.infer<typeof Attempt>;

const Stored = z.object({
  suite: z.string(),
  benchtop: z.string(),
  createdAt: Timestamp,
  /** Fixed by the first answer. Null while Benchtop has put no task. */
  entrant: Choices.nullable(),
  attempts: z.record(z.string(), Attempt.extend({ answerSha256: z.string() })),
});
type Stored = z.infer<typeof Stored>;
export type Entrant = NonNullable<Stored['entrant']>;

const FORMAT = { version: 1, schema: Stored };

/** One run of the benchmark: a folder with its prompts and answers, and never the right answers. */
export class Evaluation {
  readonly name: string;
  /** In the project. */
  readonly path: string;
  readonly #folder: string;

  /** By its name, or by its path as a shell completes it. */
  constructor(root: string, typed: string) {
    this.name = typed.replace(new RegExp(String.raw`^(\.[/\\])?${FOLDER}[/\\]`), '').replace(/[/\\]$/, '');
    if (portableName(this.name) !== this.name) throw new Problem('nameUnusable', { name: typed });
    this.path = `${FOLDER}/${this.name}`;
    this.#folder = writablePlace(root, this.path);
  }

  get exists(): boolean {
    return existsSync(this.file('run.json'));
  }

  file(name: string): string {
    return path.join(this.#folder, name);
  }

  create(): void {
    if (isTaken(this.#folder)) throw new Problem('evaluationExists', { path: this.path });
    this.#write({
      suite: SUITE,
      benchtop: VERSION,
      createdAt: new Date().toISOString(),
      entrant: null,
      attempts: {},
    });
    for (const task of TASKS) {
      writeText(this.file(`prompts/${task.id}.md`), promptOf(task));
      writeText(this.#answerFile(task), '');
    }
  }

  /** It is refused if it was made for other tasks than today's. */
  read(): Stored {
    const stored = readDocument(this.file('run.json'), FORMAT);
    if (!stored) throw new Problem('evaluationUnknown', { name: this.name });
    if (stored.suite === SUITE) return stored;
    throw new Problem('suiteChanged', {
      name: this.name,
      suite: abbreviate(stored.suite),
      benchtop: stored.benchtop,
    });
  }

  answerTo(task: Task): string {
    return readText(this.#answerFile(task)) ?? '';
  }

  /** A model gets one attempt, even if it said nothing. */
  openTasks(): Task[] {
    const { attempts } = this.read();
    return TASKS.filter((task) => !attempts[task.id] && this.answerTo(task).trim() === '');
  }

  keep(task: Task, entrant: Entrant, answer: string, attempt: Attempt): void {
    const stored = this.read();
    writeText(this.#answerFile(task), answer);
    stored.attempts[task.id] = { ...attempt, answerSha256: sha256Of(answer) };
    this.#write({ ...stored, entrant });
  }

  /** Keeps a second command from putting the same tasks. */
  claim(): Disposable {
    const file = this.file('.lock');
    const lock = tryLock(file);
    if (!lock) throw new Problem('evaluationBusy', { name: this.name });
    const held = new DisposableStack();
    held.defer(() => rmSync(file, { force: true }));
    held.use(lock);
    return held;
  }

  #answerFile({ id }: Task): string {
    return this.file(`answers/${id}.txt`);
  }

  #write(stored: Stored): void {
    writeDocument(this.file('run.json'), FORMAT, stored);
  }
}
