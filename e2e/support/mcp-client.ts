import { Client } from '@modelcontextprotocol/sdk/client/index.js';
import { StdioClientTransport } from '@modelcontextprotocol/sdk/client/stdio.js';
import { onTestFinished } from 'vitest';
import type { Sandbox } from './sandbox.ts';

/** A real client of `benchtop mcp`, which ends with the test. */
export async function connectMcp(sandbox: Sandbox, flags: string[], capabilities = {}): Promise<Client> {
  const [command, ...prefix] = sandbox.command;
  const client = new Client({ name: 'test', version: '1' }, { capabilities });
  const args = [...prefix, 'mcp', ...flags];
  await client.connect(new StdioClientTransport({ command, args, cwd: sandbox.project, env: sandbox.env }));
  onTestFinished(() => client.close());
  return client;
}
