import type { Command } from 'commander';
import { collect, DIRECTORY_FLAG } from '../flags.ts';

const ADD_EXAMPLES = `
Examples:
  benchtop connector add notes --url https://notes.example.org/mcp
  benchtop connector add zotero --env 'ZOTERO_KEY=\${ZOTERO_KEY}' -- uvx zotero-mcp
  benchtop connector add --from servers.json`;

export function declareConnector(program: Command): void {
  const connector = program.command('connector').description('your own MCP servers, for every agent');
  const actions = (): Promise<typeof import('../actions/connector.ts')> => import('../actions/connector.ts');
  const declare = (usage: string, description: string): Command =>
    connector
      .command(usage)
      .description(description)
      .option(...DIRECTORY_FLAG);

  const list = declare('ls', "list the global ones and this project's, and their state").alias('list');
  list.action(async () => (await actions()).list(list.optsWithGlobals()));

  const add = declare('add [name] [command...]', 'add a program, an address, or the servers of a JSON file')
    .option('--url <address>', 'a server on the web')
    .option('--sse', 'it speaks the older SSE transport')
    .option('--header <name: value>', 'sent with each request; may be repeated', collect)
    .option('--client-id <id>', 'for OAuth, if the service gave you one')
    .option('--client-secret <secret>', 'likewise')
    .option('--env <name=value>', 'a variable for the program; may be repeated', collect)
    .option('--cwd <dir>', 'where the program runs')
    .option('--pinned <source>', 'run it in a copy of this server, which you pinned from git')
    .option('--from <file>', 'an `mcpServers` JSON, or - for standard input')
    .option('--project', 'for this project, instead of for all')
    .addHelpText('after', ADD_EXAMPLES);
  add.action(async (name: string | undefined, command: string[]) =>
    (await actions()).add(name, command, add.optsWithGlobals()),
  );

  const named = [
    ['rm', 'remove', 'remove one, with its keys and its rules'],
    ['test', 'test', 'start it, and ask for its tools'],
    ['tools', 'tools', 'list its tools'],
    ['on', 'switchOn', 'switch it on'],
    ['off', 'switchOff', 'switch it off'],
    ['log', 'log', 'print the end of its log'],
    ['login', 'login', 'sign in with OAuth'],
    ['logout', 'logout', 'forget its tokens'],
  ] as const;
  for (const [verb, action, description] of named) {
    const command = declare(`${verb} <name>`, description).aliases(verb === 'rm' ? ['delete'] : []);
    command.action(async (name: string) => (await actions())[action](name, command.optsWithGlobals()));
  }

  const trust = declare(
    'trust <name>',
    "let a server of this project's .mcp.json start, as it is now declared",
  )
    .option('--yes', 'do not ask')
    .option('--withdraw', 'take the trust back');
  trust.action(async (name: string) => (await actions()).trust(name, trust.optsWithGlobals()));
}
