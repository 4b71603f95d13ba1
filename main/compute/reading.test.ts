import { mkdirSync, mkdtempDisposableSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { expect, test } from 'vitest';
import { readSightings } from './backends/slurm-states.ts';
import { metricsInJson, metricsInLog } from './metrics.ts';
import { outcomeOf } from './outcome.ts';
import { readPartitions } from './probe.ts';
import { Facts } from './remote-shell.ts';
import { hostsIn } from './ssh/config-hosts.ts';

test("sacct's lines are read, with arms that never started", () => {
  const seen = readSightings(
    '7|OUT_OF_MEMORY|None|0:125\n8_[0-1,5%2]|CANCELLED by 1000|None|0:0\n9|FAILED|None|3:0\n10|SUSPENDED|None\n',
  );
  expect([...seen].map(([id, { state, outcome, exitCode }]) => [id, outcome ?? state, exitCode])).toEqual([
    ['7', 'outOfMemory', undefined],
    ...['8_0', '8_1', '8_5'].map((id) => [id, 'cancelled', undefined]),
    ['9', 'failed', 3],
    ['10', 'running', undefined],
  ]);
});

test.each([
  [
    'timeout',
    {},
    'stopped=signal\nexit=143',
    'slurmstepd: error: *** JOB 7 ON n1 CANCELLED AT 10:00 DUE TO TIME LIMIT ***',
  ],
  [
    'outOfMemory',
    { outcome: 'failed' },
    'exit=137',
    'slurmstepd: error: Detected 1 oom_kill event in StepId=7.batch.',
  ],
  ['preempted', { outcome: 'preempted' }, 'stopped=signal\nexit=0', ''],
  ['failed', {}, 'stopped=signal\nexit=0', ''],
  ['unknown', {}, 'started=1', ''],
])('an arm is %s by what is left of it', (state, known, facts, schedulerLog) => {
  expect(outcomeOf(known, { facts: new Facts(facts), results: [], schedulerLog }, false).state).toBe(state);
});

test('an exit code of 0 without the list of results is no success', () => {
  expect(
    outcomeOf({ outcome: 'completed' }, { facts: new Facts('exit=0'), schedulerLog: '' }, false).state,
  ).toBe('unknown');
});

test('a partition with several kinds of node is one', () => {
  expect(
    readPartitions(['gpu*|2-00:00:00|4|32|250000|gpu:a100:4(S:0-1)', 'gpu*|2-00:00:00|2|64+|1000|(null)']),
  ).toEqual([
    {
      name: 'gpu',
      isDefault: true,
      timeLimit: '2-00:00:00',
      nodes: 6,
      cores: 64,
      memoryBytes: 250_000 * 2 ** 20,
      gpus: ['a100:4'],
    },
  ]);
});

test('metrics are numbers that a script states, and never numbers in prose', () => {
  expect(metricsInJson('\uFEFF{"loss": NaN, "accuracy": "0.9", "name": "a"}')).toEqual({ accuracy: 0.9 });
  expect(metricsInLog('{"loss": 3}\nloss=1e-3, val/acc: 0.5\r\nSaved at step: 12\n')).toEqual({
    loss: 0.001,
    'val/acc': 0.5,
  });
  expect(metricsInLog('loss=0,25\nERROR on line: 3')).toBeUndefined();
});

test('hosts are found in included files, without patterns', () => {
  using home = mkdtempDisposableSync(path.join(tmpdir(), 'home-'));
  const config = path.join(home.path, '.ssh/config');
  mkdirSync(path.join(home.path, '.ssh/more'), { recursive: true });
  writeFileSync(
    config,
    '\uFEFFHost one "two" # three\r\n  HostName x\r\nInclude more/* ~/.ssh/config\r\nHost *.edu !four\r\n',
  );
  writeFileSync(path.join(home.path, '.ssh/more/lab'), 'host=five');
  expect(hostsIn(config, home.path)).toEqual(['one', 'two', 'five']);
});
