import { readFileSync } from 'node:fs';
import type { Partition, Probe } from '../../shared/domain/machine.ts';
import { Problem } from '../../shared/problems/problem.ts';
import { resourcePath } from '../platform/resources.ts';
import { Facts, type RemoteShell } from './remote-shell.ts';

export async function probe(shell: RemoteShell, name: string, withSlurm: boolean): Promise<Probe> {
  const script = readFileSync(resourcePath('main/compute/resources/probe.sh'), 'utf8');
  const facts = new Facts(
    await shell.text(`with_slurm=${withSlurm ? 1 : ''}\n${script}`, new AbortController().signal),
  );
  if (facts.text('lacks')) {
    throw new Problem('machineLacks', { name, programs: facts.all('lacks').join(' and ') });
  }
  const partitions = readPartitions(facts.all('partition'));
  return {
    time: new Date().toISOString(),
    system: facts.text('system') ?? '',
    cores: facts.whole('cores') ?? 0,
    memoryBytes: facts.whole('memory') ?? 0,
    gpus: facts.all('gpu'),
    freeDiskBytes: 1024 * Number(/(\d+)\s+\d+%/.exec(facts.text('disk') ?? '')?.[1] ?? 0),
    python: facts.text('python')?.replace(/^Python /, '') ?? null,
    slurm:
      partitions.length > 0 ? { partitions, hasAccounting: facts.text('accounting') !== undefined } : null,
  };
}

/** `sinfo` gives a line for each kind of node in a partition. */
export function readPartitions(lines: string[]): Partition[] {
  const rows = lines.map((line) => line.split('|')).filter((row) => row.length === 6);
  return [...Map.groupBy(rows, ([name = '']) => name)].map(([name, kinds]) => {
    const column = (at: number): number[] => kinds.map((row) => Number.parseInt(row[at] ?? '', 10) || 0);
    return {
      name: name.replace(/\*$/, ''),
      isDefault: name.endsWith('*'),
      timeLimit: kinds[0]?.[1] ?? '',
      nodes: column(2).reduce((sum, count) => sum + count, 0),
      cores: Math.max(...column(3)),
      memoryBytes: Math.max(...column(4)) * 2 ** 20,
      gpus: [...new Set(kinds.flatMap((row) => row[5]?.match(/(?<=\bgpu:)[^,(]+/g) ?? []))],
    };
  });
}
