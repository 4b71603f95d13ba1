import type { Command } from 'commander';
import { collect, PROJECT_FLAG, wholeNumber } from '../flags.ts';
import { addChoiceFlags, addTurnFlags, TIMEOUT_FLAG } from '../turn-flags.ts';
import { declareFind, declareHousekeeping } from './session-history.ts';

const COUNT = wholeNumber(1, Number.MAX_SAFE_INTEGER);

function actions(): Promise<typeof import('../actions/session.ts')> {
  return import('../actions/session.ts');
}

export function addProjectFlags(command: Command): Command {
  return command.option(...PROJECT_FLAG).option('--directory <dir>', "a project's folder");
}

export function declareSession(program: Command): void {
  const session = program.command('session').description('start, continue, read and find conversations');

  const create = addChoiceFlags(addProjectFlags(session.command('new').alias('create')))
    .description('start a session, and print its id')
    .option('--title <title>', 'instead of the start of its first message');
  create.action(async () => (await actions()).create(create.optsWithGlobals()));

  const send = addTurnFlags(session.command('send <id> <text...>'))
    .description('send a message')
    .option('--attach <file>', 'a file to attach; one from outside the project is copied in', collect)
    .option('--queue', 'if the agent is working, send it afterwards')
    .option('--shell', 'run the text as a recorded command, with no agent')
    .option('--wait', 'wait for the turn, and print its answer');
  send.action(async (id: string, words: string[]) =>
    (await actions()).send(id, words.join(' '), send.optsWithGlobals()),
  );

  const queue = session
    .command('queue <id> [text...]')
    .description('list or change the messages that wait their turn')
    .option('--edit <turn>', 'give this one the text')
    .option('--remove <turn>', 'drop this one')
    .option('--send <turn>', 'stop the turn under way, and send this one');
  queue.action(async (id: string, words: string[]) =>
    (await import('../actions/session-queue.ts')).queue(id, words.join(' '), queue.optsWithGlobals()),
  );

  const goal = session
    .command('goal <id> [objective...]')
    .description('show or pin the goal that every turn sees')
    .option('--constraint <text>', 'a limit to keep within; repeat it for more', collect)
    .option('--criterion <text>', 'how to tell that it is met; repeat it for more', collect)
    .option('--clear', 'unpin it');
  goal.action(async (id: string, words: string[]) =>
    (await import('../actions/session-goal.ts')).goal(id, words.join(' '), goal.optsWithGlobals()),
  );

  const fork = addChoiceFlags(session.command('fork <id>'))
    .description("start a session from another's turns, and print its id")
    .option('--turn <turn>', 'the last turn to take along: its id, or its number from 1')
    .option('--title <title>', "instead of one made from the other's");
  fork.action(async (id: string) => (await actions()).fork(id, fork.optsWithGlobals()));

  const list = addProjectFlags(session.command('ls').alias('list'))
    .description('list sessions, last used first')
    .option('--limit <count>', 'at most this many', COUNT)
    .option('--archived', 'only the archived ones')
    .option('--all', 'the archived ones too');
  list.action(async () => (await actions()).list(list.optsWithGlobals()));

  declareFind(
    addProjectFlags(session.command('find <words...>').alias('search')).option(
      '--limit <count>',
      'at most this many sessions (default: 20)',
      COUNT,
    ),
  );

  const show = session
    .command('show <id>')
    .description('print a conversation')
    .option('--last <count>', 'only its last turns', COUNT);
  show.action(async (id: string) => (await actions()).show(id, show.optsWithGlobals()));

  const status = session
    .command('status <id>')
    .description('say whether a session is working, and its last error');
  status.action(async (id: string) => (await actions()).status(id, status.optsWithGlobals()));

  const wait = session
    .command('wait <id>')
    .description('wait for the turn under way, and print its answer')
    .option(...TIMEOUT_FLAG);
  wait.action(async (id: string) => (await actions()).wait(id, wait.optsWithGlobals()));

  const abort = session.command('abort <id>').description('stop the turn under way');
  abort.action(async (id: string) => (await actions()).abort(id, abort.optsWithGlobals()));

  declareHousekeeping(session);
}
