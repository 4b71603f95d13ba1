import { constants, statSync } from 'node:fs';
import { copyFile } from 'node:fs/promises';
import path from 'node:path';
import type { Run, RunInput } from '../../shared/domain/run.ts';
import { Problem } from '../../shared/problems/problem.ts';
import { listedPaths } from '../provenance/folder-listing.ts';
import { foldersAbove } from '../provenance/recorded-path.ts';
import { hashFile } from '../provenance/store/objects.ts';
import { versionKey } from '../provenance/store/records.ts';
import { Scope } from '../runs/scope.ts';
import type { Stage } from './confined-run.ts';
import { prerequisitesOf } from './make-prerequisites.ts';
import { mayHoldPaths } from './plan.ts';
import { bytesOf } from './reproduce-plan.ts';
import { findSurroundings } from './surroundings.ts';

/** A larger input is shown to a sandboxed command, not copied. */
const MAX_COPIED_BYTES = 64 * 2 ** 20;

/** Fills the scratch folder for one step after another. */
export class Stagehand {
  readonly #stage: Stage;
  /** For each recorded version that has been made again, a copy of what was made. */
  readonly #remade = new Map<string, string>();

  constructor(stage: Stage) {
    this.#stage = stage;
  }

  async setUp(runs: Run[]): Promise<void> {
    const { records, scratch, sandbox } = this.#stage;
    const recorded = runs.flatMap((run) => [...run.inputs, ...run.outputs].map((edge) => edge.path));
    const { software, repositories, links } = findSurroundings(new Scope(records), recorded);
    const made = new Set(runs.flatMap(({ newFolders = [] }) => newFolders));
    const notCloned = repositories.filter((repository) => !made.has(path.posix.dirname(repository)));
    // With no sandbox, a replayed `git commit` would reach the real repository.
    for (const folder of [...software, ...(sandbox ? notCloned : [])]) {
      await scratch.lend(records.files.absolute(folder), folder);
    }
    for (const link of links) await scratch.link(link.target, link.path);
  }

  /** Leaves a run's inputs as it read them, and none of its outputs from before. */
  async prepare(run: Run): Promise<void> {
    const { records, scratch } = this.#stage;
    for (const file of prerequisitesOf(records, run)) {
      if (await bytesOf(records, file)) await this.#place(run, file, false);
    }
    const changed = [...run.outputs, ...(run.deletions ?? [])].map((edge) => edge.path);
    const made = new Set(run.newFolders);
    const folders = [
      run.folder,
      ...(run.folders ?? []).map((folder) => folder.path),
      ...(run.workFolders ?? []),
      ...foldersAbove(changed),
    ];
    for (const folder of folders.filter((candidate) => !made.has(candidate))) scratch.makeFolder(folder);
    for (const output of run.outputs) await scratch.remove(output.path);
    await this.#clearListedFolders(run);
    for (const link of run.links ?? []) {
      await scratch.link(path.relative(path.dirname(`/${link.path}`), `/${link.target}`) || '.', link.path);
    }

    const rewritten = new Set(changed);
    const isRemade = (input: RunInput): number => Number(this.#remade.has(versionKey(input)));
    // What was made from other files is placed after them, as `make` goes by their times.
    for (const input of run.inputs.toSorted((a, b) => isRemade(a) - isRemade(b))) {
      await this.#place(run, input, rewritten.has(input.path));
    }
  }

  /** Where the bytes of each input are, for a run that takes them elsewhere. */
  async sourcesOf({ inputs }: Run): Promise<Record<string, string>> {
    const sources: [string, string][] = [];
    for (const input of inputs) {
      const source = this.#remade.get(versionKey(input)) ?? (await bytesOf(this.#stage.records, input));
      if (source) sources.push([input.path, source]);
    }
    return Object.fromEntries(sources);
  }

  /** Holds on to an output that a later step reads, since one in between may overwrite it. */
  async hold(version: { path: string; sha256: string }, made: string): Promise<void> {
    const copy = path.join(this.#stage.scratch.folder('remade'), String(this.#remade.size));
    if (this.#remade.has(versionKey(version))) return;
    await copyFile(made, copy, constants.COPYFILE_FICLONE);
    this.#remade.set(versionKey(version), copy);
  }

  /** An earlier step may have left files that were gone by the time that this one went through their folder. */
  async #clearListedFolders({ folders = [], inputs }: Run): Promise<void> {
    const { scratch } = this.#stage;
    const read = new Set(inputs.map((input) => input.path));
    for (const folder of folders) {
      for (const file of listedPaths(scratch.project, folder.path, folder.extensions, read)) {
        if (scratch.find(file) === path.join(scratch.project, file)) await scratch.remove(file);
      }
    }
  }

  async #place(run: Run, input: RunInput, rewritten: boolean): Promise<void> {
    const { records, scratch, sandbox } = this.#stage;
    const remade = this.#remade.get(versionKey(input));
    const source = remade ?? (await bytesOf(records, input));
    if (!source && input.appended) return;
    if (!source) throw new Problem('inputNotKept', { path: input.path });
    if (source === records.objects.pathOf(input.sha256) && (await hashFile(source)) !== input.sha256) {
      throw new Problem('objectDamaged', input);
    }
    const isLendable = sandbox && !rewritten && input.role === 'data';
    if (isLendable && statSync(source).size > MAX_COPIED_BYTES) await scratch.lend(source, input.path);
    else {
      await scratch.copy(
        source,
        input.path,
        input.role,
        mayHoldPaths(input) ? scratch.relocationFor(run) : undefined,
      );
    }
  }
}
