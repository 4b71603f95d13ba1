import type { Command } from 'commander';
import { commaSeparated, wholeNumber } from '../flags.ts';

function actions(): Promise<typeof import('../actions/auth.ts')> {
  return import('../actions/auth.ts');
}

export function declareAuth(program: Command): void {
  const auth = program.command('auth').description('connect model providers on this machine');

  const set = auth
    .command('set <provider>')
    .description('save a key for a provider, or add an OpenAI-compatible endpoint')
    .option(
      '--key <key>',
      'the API key; "-" reads it from standard input, which keeps it out of your history',
    )
    .option('--base-url <url>', 'the address of an endpoint, used exactly as typed')
    .option(
      '--models <a,b>',
      'models to add (default for a new endpoint: those that it lists)',
      commaSeparated,
    )
    .option('--context-size <tokens>', 'the context size of those models', wholeNumber(1024, 100_000_000))
    .option('--model <model>', 'make this model the default');
  set.action(async (provider: string) => (await actions()).set(provider, set.optsWithGlobals()));

  const list = auth
    .command('ls')
    .alias('list')
    .description('list the connected providers, without their keys');
  list.action(async () => (await actions()).list(list.optsWithGlobals()));

  const remove = auth.command('rm <provider>').alias('delete').description('forget a provider and its key');
  remove.action(async (provider: string) => (await actions()).remove(provider, remove.optsWithGlobals()));
}
