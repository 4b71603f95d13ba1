import type { CommonFlags } from '../flags.ts';
import { connectToHost } from '../host-connection.ts';
import { printResult, table } from '../output.ts';

export async function list(flags: CommonFlags): Promise<void> {
  using connection = await connectToHost(flags);
  const controls = await connection.api.computer.list();
  const rows = controls.map(({ owner, apps }) => [owner, apps.join(', ')]);
  printResult(flags, controls, () => (rows.length > 0 ? table(rows) : 'No agent is using the desktop.'));
}

export async function stop(flags: CommonFlags): Promise<void> {
  using connection = await connectToHost(flags);
  const result = await connection.api.computer.stop();
  printResult(flags, result, ({ stopped }) => `Agents stopped: ${stopped}`);
}
