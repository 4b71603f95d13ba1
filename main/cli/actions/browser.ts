import { Problem } from '../../../shared/problems/problem.ts';
import type { CommonFlags } from '../flags.ts';
import { connectToHost } from '../host-connection.ts';
import { printResult, table } from '../output.ts';
import { connectAsOwner } from '../owner.ts';

export async function list(flags: CommonFlags): Promise<void> {
  using connection = await connectToHost(flags);
  const all = await connection.api.browser.list();
  const rows = all.flatMap(({ owner, tabs }) => tabs.map(({ id, url, title }) => [owner, id, url, title]));
  printResult(flags, all, () => (rows.length > 0 ? table(rows) : 'No tab is open.'));
}

export async function close(wanted: string | undefined, flags: CommonFlags): Promise<void> {
  using connection = await connectToHost(flags);
  const { browser } = connection.api;
  const chosen = (await browser.list()).filter(({ owner }) => (wanted ?? owner) === owner);
  if (wanted && chosen.length === 0) throw new Problem('browserOwnerUnknown', { owner: wanted });
  await Promise.all(chosen.map(({ projectId, owner }) => browser.close({ projectId, owner })));
  const closed = chosen.flatMap(({ tabs }) => tabs).length;
  printResult(flags, { closed }, () => `Tabs closed: ${closed}`);
}

export async function forget(flags: CommonFlags): Promise<void> {
  using connection = await connectAsOwner(flags, 'browser forget');
  await connection.api.browser.forget();
  printResult(flags, { forgotten: true }, () => "Benchtop's browser profile is deleted.");
}
