import type { Client } from '@modelcontextprotocol/sdk/client/index.js';
import { ElicitRequestSchema } from '@modelcontextprotocol/sdk/types.js';
import { expect, test } from 'vitest';
import { read, shell } from '../provenance/support.ts';
import { connectMcp } from '../support/mcp-client.ts';
import { Sandbox } from '../support/sandbox.ts';

test('benchtop mcp offers the chosen tools, and changes nothing unless a person agrees', async () => {
  const sandbox = new Sandbox();
  sandbox.write({ raw: 'one' });
  await shell(sandbox, 'cp raw result');
  sandbox.write({ raw: 'two' });
  const call = async (client: Client, name: string, input = {}) =>
    (await client.callTool({ name, arguments: input })).content[0].text;

  const mute = await connectMcp(sandbox, ['--tools', 'Runs, ']);
  const names = (await mute.listTools()).tools.map(({ name }) => name);
  expect(names).toContain('run_trace');
  expect(names.filter((name) => !name.startsWith('run_'))).toEqual([]);
  expect(JSON.parse(await call(mute, 'run_stale'))).toMatchObject({ stale: [{ path: 'result' }] });
  expect(await call(mute, 'file_history', { path: 'raw' })).toContain('no tool called file_history');
  expect(await call(mute, 'run_trace', { path: 7 })).toContain('path');
  expect(await call(mute, 'run_rebuild')).toMatch(/cannot ask[^]*cp raw result/);

  const asking = await connectMcp(sandbox, [], { elicitation: {} });
  const actions = ['decline', 'accept'];
  asking.setRequestHandler(ElicitRequestSchema, ({ params }) => {
    expect(params.message).toContain('cp raw result');
    return { action: actions.shift() };
  });
  expect(await call(asking, 'run_rebuild')).toContain('did not approve');
  expect(read(sandbox, 'result')).toBe('one');
  expect(JSON.parse(await call(asking, 'run_rebuild'))).toMatchObject({ state: 'done' });
  expect(read(sandbox, 'result')).toBe('two');

  expect(await sandbox.run(['mcp', '--tools', 'runz'])).toMatchObject({
    code: 1,
    stdout: '',
    stderr: expect.stringContaining('files, '),
  });
});
