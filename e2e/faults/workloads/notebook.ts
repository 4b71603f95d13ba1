import { expect } from 'vitest';
import type { Api } from '../../../shared/api/contract.ts';
import type { LiveCell } from '../../../shared/domain/live-notebook.ts';
import type { Rig } from '../rig.ts';
import { setback, type Workload } from '../worker.ts';

const CELL = 'cell';
const WRITTEN = 'cell.txt';

/** Edits a cell, runs it on a real kernel, and saves the notebook. */
export async function notebook(rig: Rig): Promise<Workload> {
  const { projectId, host } = rig;
  const { path } = await host.api.notebooks.create({ projectId, path: 'work.ipynb' });
  const reference = { projectId, path };
  await host.api.notebooks.edit({
    ...reference,
    edits: [{ edit: 'insert', id: CELL, after: null, type: 'code' }],
  });
  await host.api.notebooks.save(reference);
  const counts = { cells: 0, saves: 0 };
  let saved = 0;

  async function outcome({ notebooks }: Api): Promise<LiveCell> {
    let cell: LiveCell;
    for await (const { head, cells } of await notebooks.follow(reference)) {
      cell = { ...cell, ...cells.find(({ id }) => id === CELL) };
      if (cell.state !== 'idle') continue;
      if (!cell.last || cell.last.isOutdated) {
        throw setback(head.kernel.problem ?? { code: 'kernelDied', message: 'The cell was skipped.' });
      }
      if (cell.last.run || errorsOf(cell).some((text) => text.includes('Recording failed'))) break;
    }
    return cell;
  }

  const savedNumber = () =>
    Number(/number = (\d+)/.exec(JSON.stringify(JSON.parse(rig.readInProject(path))))?.[1] ?? 0);

  return {
    name: 'notebook',
    restMs: 300,
    async step(number) {
      expect(savedNumber()).toBeGreaterThanOrEqual(saved);
      const api = await rig.api();
      const source = `number = ${number}\nwith open('${WRITTEN}', 'w') as file: file.write(f'{number} ' * 2000)`;
      await api.notebooks.edit({ ...reference, edits: [{ edit: 'write', id: CELL, source }] });
      const running = api.notebooks.run({ ...reference, cellIds: [CELL] });
      rig.moments.emit('notebook');
      await running;
      rig.moments.emit('running cell');
      const cell = await outcome(api);
      const error = errorsOf(cell).at(-1);
      if (cell.last.run) rig.runs.set(cell.last.run, error ? undefined : WRITTEN);
      if (error) throw setback({ code: codeOf(error), message: error });
      counts.cells += 1;
      await api.notebooks.save(reference);
      saved = number;
      counts.saves += 1;
    },
    async account() {
      expect(savedNumber()).toBeGreaterThanOrEqual(saved);
      return counts;
    },
  };
}

function errorsOf({ outputs = [] }: LiveCell) {
  return outputs.flatMap((output) => (output.kind === 'error' ? [output.text] : []));
}

function codeOf(error: string): string {
  if (error.includes('No space left')) return 'commandFailed';
  return error.includes('it was killed') ? 'kernelDied' : 'cellFailed';
}
