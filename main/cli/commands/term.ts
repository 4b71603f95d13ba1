import type { Command } from 'commander';
import { wholeNumber } from '../flags.ts';
import { TIMEOUT_FLAG } from '../turn-flags.ts';

export function declareTerm(program: Command): void {
  const term = program.command('term').description('read and type in terminal and chat panes');
  const actions = (): Promise<typeof import('../actions/term.ts')> => import('../actions/term.ts');

  const read = term
    .command('read <pane>')
    .description("print the end of a terminal's text, or of a chat")
    .option('--lines <count>', 'how many lines of a terminal (default: 40)', wholeNumber(1, 10_000))
    .option('--turns [count]', 'how many turns of a chat (default: 1)', wholeNumber(1, 1_000_000));
  read.action(async (pane: string) => (await actions()).read(pane, read.optsWithGlobals()));

  const send = term
    .command('send <pane> <text...>')
    .description('type text and press Enter; several lines go as one paste')
    .option('--no-enter', 'do not press Enter')
    .option('--wait', 'wait until it has finished, and print the result')
    .option(...TIMEOUT_FLAG);
  send.action(async (pane: string, words: string[]) =>
    (await actions()).send(pane, words.join(' '), send.optsWithGlobals()),
  );

  const key = term
    .command('key <pane> <keys...>')
    .description(
      'press up, down, left, right, enter, esc, tab, shift-tab, space, backspace, ctrl-a to ctrl-z, or one character',
    );
  key.action(async (pane: string, keys: string[]) =>
    (await actions()).press(pane, keys, key.optsWithGlobals()),
  );

  const list = term.command('ls').alias('list').description('list the terminals, with or without a pane');
  list.action(async () => (await actions()).list(list.optsWithGlobals()));

  const close = term.command('close <pane>').description('end a terminal and what runs in it');
  close.action(async (pane: string) => (await actions()).close(pane, close.optsWithGlobals()));
}
