import type { KernelStatus } from '../../shared/domain/live-notebook.ts';
import { type Actor, type Run, recordingFailureOf } from '../../shared/domain/run.ts';
import { Problem, type ProblemReport, reportOf } from '../../shared/problems/problem.ts';
import { RunLog } from '../runs/run-log.ts';
import type { Enclosure } from '../sandbox/enclosure.ts';
import type { Cell } from './cell.ts';
import type { KernelLife } from './kernel-life.ts';
import type { Kernel, Listener } from './kernels/kernel.ts';
import type { Message } from './kernels/wire.ts';
import type { NotebookFile } from './notebook-file.ts';
import { OutputArea, plainTextOf } from './output-area.ts';

const REMEMBERED_EXECUTIONS = 200;

export interface Requester {
  actor: Actor | null;
  enclosure?: Enclosure;
}

export interface Outcome {
  cell: Cell;
  status: 'ok' | 'failed' | 'interrupted' | 'skipped';
  run?: Run;
}

interface Job extends Requester {
  cell: Cell;
  /** As it was when it was asked for, which is what a person may have approved. */
  source: string;
  settle: (outcome: Outcome) => void;
}

interface Dependencies {
  file: NotebookFile;
  startLife: (enclosure: Enclosure | undefined, signal: AbortSignal) => Promise<KernelLife>;
  onChange: () => void;
  onRecorded: () => void;
}

interface Attempt {
  life: Promise<KernelLife>;
  started?: KernelLife;
  enclosure: Enclosure | undefined;
  stopping: AbortController;
}

/** Runs a notebook's cells on its kernel, one at a time, for whoever asks. */
export class CellRunner {
  readonly #dependencies: Dependencies;
  readonly #printers = new Map<string, (message: Message) => void>();
  #queue: Job[] = [];
  #current:
    | { job: Job; isInterrupted: boolean; isSent?: boolean; answer?: (text: string) => void }
    | undefined;
  #isWorking = false;
  #attempt: Attempt | undefined;
  #problem: ProblemReport | null = null;

  constructor(dependencies: Dependencies) {
    this.#dependencies = dependencies;
  }

  get status(): Omit<KernelStatus, 'label'> & { label?: string } {
    const { started, enclosure } = this.#attempt ?? {};
    const isBusy = this.#current !== undefined || this.#queue.length > 0;
    const state = (!this.#attempt && 'none') || (!started && 'starting') || (isBusy ? 'busy' : 'idle');
    return {
      state,
      label: started?.kernel.spec.label,
      isSandboxed: Boolean(enclosure),
      problem: this.#problem,
    };
  }

  /** For a question, which would otherwise wait for as long as a cell runs. */
  get idleKernel(): Kernel | undefined {
    return this.status.state === 'idle' ? this.#attempt?.started?.kernel : undefined;
  }

  refuseOutside(enclosure: Enclosure | undefined): void {
    if (enclosure && this.#attempt && this.#attempt.enclosure !== enclosure) {
      throw new Problem('kernelOutsideSandbox');
    }
  }

  start(enclosure?: Enclosure): Promise<KernelLife> {
    this.refuseOutside(enclosure);
    if (this.#attempt) return this.#attempt.life;
    const stopping = new AbortController();
    const attempt: Attempt = {
      life: this.#dependencies.startLife(enclosure, stopping.signal),
      enclosure,
      stopping,
    };
    [this.#attempt, this.#problem] = [attempt, null];
    void this.#watch(attempt);
    this.#dependencies.onChange();
    return attempt.life;
  }

  run(wanted: { cell: Cell; source: string }[], requester: Requester): Promise<Outcome>[] {
    this.refuseOutside(requester.enclosure);
    const outcomes = wanted.map(({ cell, source }) => {
      const { promise, resolve: settle } = Promise.withResolvers<Outcome>();
      this.#queue.push({ ...requester, cell, source, settle });
      if (cell.state === 'idle') this.#set(cell, 'queued');
      return promise;
    });
    if (!this.#isWorking) void this.#work();
    return outcomes;
  }

  answer(text: string): void {
    if (!this.#current?.answer) throw new Problem('noPromptWaiting');
    this.#current.answer(text);
  }

  /** With an actor, only what that turn asked for. */
  interrupt(actor?: Actor): void {
    const isMeant = (job: Job): boolean => !actor || job.actor?.turn === actor.turn;
    this.#skip(isMeant);
    if (!this.#current || !isMeant(this.#current.job)) return;
    this.#current.isInterrupted = true;
    const life = this.#attempt?.started;
    if (this.#current.isSent) life?.kernel.interrupt({ isSandboxed: Boolean(life.enclosure) });
  }

  /** With an enclosure, only a kernel that runs in it. */
  async stop(enclosure?: Enclosure): Promise<void> {
    const attempt = this.#attempt;
    if (!attempt || (enclosure && attempt.enclosure !== enclosure)) return;
    this.#skip(() => true);
    this.#attempt = undefined;
    attempt.stopping.abort();
    this.#dependencies.onChange();
    await this.#retire(attempt);
  }

  async #watch(attempt: Attempt): Promise<void> {
    let end: unknown;
    try {
      attempt.started = await attempt.life;
      attempt.started.kernel.onStray = (message) => this.#printers.get(message.cause ?? '')?.(message);
      this.#dependencies.onChange();
      end = await attempt.started.kernel.ended;
    } catch (error) {
      end = error;
    }
    if (this.#attempt !== attempt) return;
    [this.#attempt, this.#problem] = [undefined, reportOf(end)];
    this.#skip(() => true);
    this.#dependencies.onChange();
    await this.#retire(attempt);
  }

  async #retire(attempt: Attempt): Promise<void> {
    const life = await attempt.life.catch(() => undefined);
    await life?.[Symbol.asyncDispose]();
  }

  async #work(): Promise<void> {
    this.#isWorking = true;
    for (let job = this.#queue.shift(); job; job = this.#queue.shift()) {
      this.#current = { job, isInterrupted: false };
      job.settle(await this.#attend(job).catch(() => this.#leave(job, 'skipped')));
    }
    this.#isWorking = false;
  }

  async #attend(job: Job): Promise<Outcome> {
    const { file, onRecorded } = this.#dependencies;
    const { cell, source, actor } = job;
    if (!file.content.cells.includes(cell) || cell.type !== 'code') return this.#leave(job, 'skipped');
    if (source.trim() === '') {
      cell.clear();
      file.note('outputs');
      return this.#leave(job, 'ok');
    }
    const life = await this.start(job.enclosure);
    const recording = await life.beginCell(source, file.path, actor);
    if (this.#current?.isInterrupted) {
      recording.discard();
      return this.#leave(job, 'skipped');
    }
    const { status, ...ending } = await this.#execute(job, life.kernel);
    // Shown as done while it is being entered, which keeps the wait for a quick cell short.
    const outcome = this.#leave(job, status);
    const execution = cell.last;
    const run = await recording.finish({
      ...ending,
      exitCode: { ok: 0, failed: 1, interrupted: null }[status],
    });
    const failure = recordingFailureOf(run);
    if (failure) {
      execution?.area.fail('NotRecorded', failure.message);
      cell.touchOutputs();
      file.note('outputs');
    } else if (execution) {
      Object.assign(execution, { run: run.id, files: run.outputs.slice(0, 50).map(({ path }) => path) });
    }
    this.#set(cell, cell.state);
    onRecorded();
    return { ...outcome, run };
  }

  async #execute(
    { cell, source, actor }: Job,
    kernel: Kernel,
  ): Promise<{ status: 'ok' | 'failed' | 'interrupted'; log: string; answers: string[] }> {
    const { file } = this.#dependencies;
    const current = Object.assign(this.#current ?? { isInterrupted: false }, { isSent: true });
    const [area, log, answers] = [new OutputArea(), new RunLog(), [] as string[]];
    const startedAtMs = Date.now();
    const execution = {
      source,
      area,
      startedAtMs,
      durationMs: null,
      agent: actor?.agent ?? null,
      run: null,
      files: [],
    };
    const showOutputs = (): void => {
      if (cell.last === execution) cell.touchOutputs();
      file.note('outputs');
    };
    const print = (message: Message): void => {
      if (message.type === 'update_display_data') this.#updateElsewhere(message, cell);
      if (area.take(message)) showOutputs();
    };
    const listener: Listener = {
      onMessage: (message) => {
        if (message.type === 'execute_input') this.#rememberPrinter(message.cause ?? '', print);
        log.add(Buffer.from(plainTextOf(message)));
        print(message);
      },
      onPrompt: (prompt, reply) => {
        cell.prompt = prompt;
        this.#set(cell, 'running');
        Object.assign(current, {
          answer(text: string) {
            Object.assign(current, { answer: undefined });
            cell.prompt = null;
            answers.push(prompt.isPassword ? '' : text);
            area.echo(`${prompt.text}${prompt.isPassword ? '········' : text}\n`);
            showOutputs();
            reply(text);
          },
        });
      },
    };
    [cell.last, cell.state] = [execution, 'running'];
    cell.count(null);
    showOutputs();

    let status: 'ok' | 'failed' | 'interrupted' = 'interrupted';
    try {
      const reply = await kernel.execute(source, listener);
      area.takeReply(reply);
      cell.count(Number.isInteger(reply.execution_count) ? Number(reply.execution_count) : null);
      if (reply.status === 'ok') status = 'ok';
      else if (!current.isInterrupted) status = 'failed';
      file.content.frame.metadata = {
        ...file.content.frame.metadata,
        language_info: kernel.info.language_info,
      };
    } catch (error) {
      area.fail('KernelEnded', reportOf(error).message);
    }
    Object.assign(execution, { durationMs: Date.now() - startedAtMs });
    showOutputs();
    return { status, log: log.text(), answers };
  }

  #updateElsewhere(message: Message, own: Cell): void {
    for (const cell of this.#dependencies.file.content.cells) {
      if (cell !== own && cell.last?.area.take(message)) cell.touchOutputs();
    }
  }

  #rememberPrinter(requestId: string, print: (message: Message) => void): void {
    this.#printers.set(requestId, print);
    for (const id of [...this.#printers.keys()].slice(0, -REMEMBERED_EXECUTIONS)) this.#printers.delete(id);
  }

  /** As in Jupyter, a cell that fails cancels those that wait behind it. */
  #leave({ cell }: Job, status: Outcome['status']): Outcome {
    this.#current = undefined;
    cell.prompt = null;
    if (status === 'failed' || status === 'interrupted') this.#skip(() => true);
    this.#set(cell, this.#queue.some((job) => job.cell === cell) ? 'queued' : 'idle');
    return { cell, status };
  }

  #skip(isMeant: (job: Job) => boolean): void {
    const skipped = this.#queue.filter(isMeant);
    this.#queue = this.#queue.filter((job) => !isMeant(job));
    for (const { cell, settle } of skipped) {
      if (cell.state === 'queued') this.#set(cell, 'idle');
      settle({ cell, status: 'skipped' });
    }
  }

  #set(cell: Cell, state: Cell['state']): void {
    cell.state = state;
    cell.touch();
    this.#dependencies.onChange();
  }
}
