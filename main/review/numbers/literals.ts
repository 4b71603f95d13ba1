import { markupOf } from '../../../shared/domain/manuscript.ts';
import type { Run, RunInput } from '../../../shared/domain/run.ts';
import type { ProjectRecords } from '../../provenance/store/project-records.ts';
import type { Sighting } from '../../provenance/store/record-index.ts';
import { MAX_FILE_BYTES, type Origin, recordedText } from './origins.ts';
import type { Entry } from './value-index.ts';
import { type Value, valuesInCode, valuesInText } from './values.ts';

const MAX_RUNS_BACK = 50;

/** The numbers that were typed into what a run was given. One that comes out unchanged was not computed. */
export class Literals {
  readonly #records: ProjectRecords;
  readonly #origins = new Map<string, Origin[]>();
  readonly #byContent = new Map<string, Value[]>();
  readonly #byRun = new Map<string, Map<number, Entry>>();

  constructor(records: ProjectRecords) {
    this.#records = records;
  }

  /** Where the value was typed, for this run or one behind it. */
  find({ value, origin: { run } }: Entry): Entry | undefined {
    if (run === undefined) return undefined;
    let typed = this.#byRun.get(run);
    if (!typed) {
      const origins = this.#behind(run).flatMap((each) => this.originsOf(each));
      typed = new Map(
        origins.flatMap((origin) => origin.values.map((each) => [each.value, { ...each, origin }])),
      );
      this.#byRun.set(run, typed);
    }
    return typed.get(value);
  }

  /** Its command, its scripts, and the inputs that are prose or that an agent wrote. */
  originsOf(run: Run): Origin[] {
    const known = this.#origins.get(run.id);
    if (known) return known;
    const code = { kind: 'code', run: run.id, isSuperseded: false } as const;
    const files = run.inputs
      .filter((input) => this.#isTyped(input, run))
      .map(({ path, sha256 }) => ({
        ...code,
        series: path,
        path,
        version: sha256,
        values: this.#valuesOf(path, sha256),
      }));
    const origins = [{ ...code, series: run.id, values: valuesInText(run.command) }, ...files];
    this.#origins.set(run.id, origins);
    return origins;
  }

  #valuesOf(path: string, sha256: string): Value[] {
    const values =
      this.#byContent.get(sha256) ?? valuesInCode(path, recordedText(this.#records, path, sha256));
    this.#byContent.set(sha256, values);
    return values;
  }

  #isTyped(input: RunInput, { notebook }: Run): boolean {
    if (input.path === notebook?.path) return true;
    if (input.size > MAX_FILE_BYTES) return false;
    const isProse = markupOf(input.path) !== undefined && !this.#sighting(input, 'run');
    return input.role === 'code' || isProse || this.#sighting(input, 'agent') !== undefined;
  }

  #behind(id: string): Run[] {
    const ids = new Set([id]);
    const runs: Run[] = [];
    for (const each of ids) {
      const run = this.#records.index.run(each);
      if (!run || runs.push(run) >= MAX_RUNS_BACK) continue;
      for (const input of run.inputs.slice(0, MAX_RUNS_BACK)) {
        ids.add(this.#sighting(input, 'run')?.run ?? id);
      }
    }
    return runs;
  }

  #sighting({ path, sha256 }: RunInput, source: string): Sighting | undefined {
    const sql = 'SELECT run FROM sightings WHERE path = ? AND sha256 = ? AND source = ? ORDER BY time DESC';
    return this.#records.index.get(sql, path, sha256, source);
  }
}
