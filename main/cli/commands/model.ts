import type { Command } from 'commander';

function actions(): Promise<typeof import('../actions/model.ts')> {
  return import('../actions/model.ts');
}

export function declareModel(program: Command): void {
  const model = program.command('model').description('show, choose and test the default model');

  const show = model.command('show', { isDefault: true }).description('print the default model');
  show.action(async () => (await actions()).show(show.optsWithGlobals()));

  const list = model.command('ls').alias('list').description('list the models of the connected providers');
  list.action(async () => (await actions()).list(list.optsWithGlobals()));

  const set = model.command('set <provider/model>').description('choose the default model');
  set.action(async (id: string) => (await actions()).set(id, set.optsWithGlobals()));

  const test = model
    .command('test [provider/model]')
    .description('check that a model streams and calls a tool');
  test.action(async (id: string | undefined) => (await actions()).test(id, test.optsWithGlobals()));
}
