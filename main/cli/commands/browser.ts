import type { Command } from 'commander';

const actions = (): Promise<typeof import('../actions/browser.ts')> => import('../actions/browser.ts');

export function declareBrowser(program: Command): void {
  const browser = program.command('browser').description('see and close the tabs that agents have open');

  const list = browser.command('ls', { isDefault: true }).alias('list').description('list them');
  list.action(async () => (await actions()).list(list.optsWithGlobals()));

  const close = browser.command('close [owner]').description("close a conversation's tabs, or all");
  close.action(async (owner?: string) => (await actions()).close(owner, close.optsWithGlobals()));

  const forget = browser
    .command('forget')
    .description("delete Benchtop's browser profile, with its sign-ins");
  forget.action(async () => (await actions()).forget(forget.optsWithGlobals()));
}
