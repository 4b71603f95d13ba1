import type { RecordIndex } from '../../provenance/store/record-index.ts';

interface Row {
  id: string;
  started: string;
  command: string;
}

/** A recorded command is quoted afresh, so quotes and spacing do not tell two apart. */
function keyOf(command: string): string {
  return command
    .replaceAll(/["'\\]/g, '')
    .replaceAll(/\s+/g, ' ')
    .trim();
}

export function sameCommand(one: string, other: string): boolean {
  return keyOf(one) === keyOf(other);
}

/** Finds the runs of a planned command, whether or not anyone recorded a result for them. */
export class RunsByCommand {
  readonly #rows: Map<string, Row[]>;

  /** Runs before `from` are not read. */
  constructor(index: RecordIndex, from: string | undefined) {
    const sql =
      "SELECT id, started, run ->> '$.command' AS command FROM runs WHERE started > ? ORDER BY started";
    this.#rows = Map.groupBy(from ? index.all<Row>(sql, from) : [], ({ command }) => keyOf(command));
  }

  since(time: string, commands: string[]): string[] {
    return [...new Set(commands.map(keyOf))]
      .flatMap((key) => this.#rows.get(key) ?? [])
      .flatMap(({ id, started }) => (started > time ? id : []));
  }
}
