import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempDisposableSync, readFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { Readable, Writable } from 'node:stream';
import { buffer } from 'node:stream/consumers';
import { InvalidError, NotFoundError } from 'modal';
import { expect, test } from 'vitest';
import { ModalBackend } from './modal.ts';

/** Stands in for the client, with processes of this machine. It shows our logic, and nothing about the service. */
function standIn(home: string) {
  const made = [];
  const create = (_app, image, params) => {
    if (params.gpu?.startsWith('Z')) throw new InvalidError('no such GPU');
    const sandbox = {
      image,
      params,
      sandboxId: `sb-${made.length}`,
      code: null,
      poll: async () => sandbox.code,
      reloadVolumes: async () => undefined,
      terminate: async () => (sandbox.code ??= 137),
      async exec([program, ...args]) {
        const child = spawn(program, args, { env: { PATH: '/usr/bin:/bin', HOME: home }, stdio: 'pipe' });
        const [exited, stderr] = [once(child, 'exit'), buffer(child.stderr)];
        return {
          stdin: Writable.toWeb(child.stdin),
          stdout: Readable.toWeb(child.stdout),
          stderr: { readBytes: () => stderr },
          wait: async () => (await exited)[0],
        };
      },
    };
    made.push(sandbox);
    return sandbox;
  };
  const find = async (isIt) => made.find(isIt) ?? Promise.reject(new NotFoundError('none'));
  const client = {
    apps: { fromName: async () => ({ appId: 'ap-1' }) },
    images: { fromRegistry: (tag) => tag },
    volumes: { fromName: async (name) => name },
    sandboxes: {
      create,
      fromId: (id) => find(({ sandboxId }) => sandboxId === id),
      fromName: (_app, name) => find(({ params }) => params.name === name),
      list: () => made.filter(({ code, params }) => code === null && params.tags),
    },
  };
  return { made, backend: new ModalBackend(client, { name: 'cloud', host: 'app', folder: home }) };
}

const { signal } = new AbortController();
const batchWith = (resources) => ({
  name: 'job_a-1',
  plan: { seconds: 600, resources: { image: 'python:3.13', ...resources } },
  arms: [{ index: 0 }, { index: 1 }, { index: 2 }],
});

test('files are committed before the arms start, each arm starts once, and its end is read', async () => {
  using home = mkdtempDisposableSync(`${tmpdir()}/modal-`);
  const { made, backend } = standIn(home.path);
  await buffer(backend.shell.stream('cat > inputs/one', signal, Readable.from([Buffer.from('bytes')])));
  expect(readFileSync(`${home.path}/inputs/one`, 'utf8')).toBe('bytes');
  await expect(backend.shell.text('echo full >&2; false', signal)).rejects.toThrow('on cloud: full');

  const batch = batchWith({ gpus: 'A100:2', memory: '2G' });
  const ids = await backend.launch(batch, signal);
  expect(await backend.launch(batch, signal)).toEqual(ids);
  const [porter, ...arms] = made;
  expect([porter.code, arms.length]).toEqual([137, 3]);
  expect(arms[1]).toMatchObject({
    image: 'python:3.13',
    params: { command: ['bash', 'job.sh', '1'], gpu: 'A100:2', memoryLimitMiB: 2048, timeoutMs: 600_000 },
  });

  [arms[0].code, arms[1].code] = [0, 124];
  const followed = {
    ...batch,
    arms: [...ids, 'sb-forgotten'].map((schedulerId, index) => ({ index, schedulerId })),
  };
  expect(Object.fromEntries(await backend.look([followed]))).toEqual({
    [ids[0]]: { state: 'ended', outcome: 'completed', exitCode: 0 },
    [ids[1]]: { state: 'ended', outcome: 'timeout', exitCode: 124 },
    [ids[2]]: { state: 'running' },
    'sb-forgotten': { state: 'ended' },
  });
  await backend.cancel(followed);
  expect(arms.map(({ code }) => code)).toEqual([0, 124, 137]);
});

test('a request that Modal refuses is final', async () => {
  const launching = standIn('/nowhere').backend.launch(batchWith({ gpus: 'Z9' }), signal);
  await expect(launching).rejects.toMatchObject({ code: 'jobRefused', message: 'no such GPU' });
});
