import { spawnSync } from 'node:child_process';
import { chmodSync } from 'node:fs';
import path from 'node:path';
import { expect, onTestFinished } from 'vitest';
import { describeEdit } from '../../../main/acp/file-changes.ts';
import { MessageSieve } from '../../../main/acp/message-sieve.ts';
import { judgeTrouble } from '../../../main/acp/model-failures.ts';
import { RepetitionWatch } from '../../../main/acp/repetition.ts';
import { shownInput, updateToolCall } from '../../../main/acp/tool-call.ts';
import { ConnectorLog } from '../../../main/connectors/connector-log.ts';
import { boundedResult } from '../../../main/connectors/results.ts';
import { listTools } from '../../../main/connectors/tool-list.ts';
import { Traffic } from '../../../main/peers/traffic.ts';
import { findProgram } from '../../../main/platform/processes.ts';
import { composePrompt } from '../../../main/sessions/prompt.ts';
import { recapOf } from '../../../main/sessions/recap.ts';
import { install } from '../../../main/skills/install.ts';
import { readManifest } from '../../../main/skills/manifest.ts';
import { Allowance, readTree } from '../../../main/skills/tree.ts';
import { Repository, skillText } from '../../skills/support.ts';
import { REPOSITORY } from '../../support/sandbox.ts';
import { scratchFolder, silentLogger } from '../../support/scratch.ts';
import { folderWith, sparse } from '../files.ts';
import { cut, edge, heavy, keeps, letters, refused, repeat, times, type Trials } from '../trial.ts';

const EVERYTHING = path.join(
  REPOSITORY,
  'node_modules/@modelcontextprotocol/server-everything/dist/index.js',
);

const sender = (sessionId: string, hops = 1) => ({ sessionId, origin: 'turn', title: '', name: '', hops });

function isFaulty(output: string): boolean {
  let isFault = false;
  new MessageSieve().on('fault', () => (isFault = true)).write(output);
  return isFault;
}

const resultOf = (content) => JSON.stringify(boundedResult({ content }, (text) => text));
const picture = (data: string) => ({ type: 'image', mimeType: 'image/png', data });

async function logOfListing(tools: object[]): Promise<string> {
  const log = new ConnectorLog(scratchFolder(), silentLogger);
  await listTools(
    { getServerCapabilities: () => ({ tools: {} }), request: async () => ({ tools }) } as never,
    log,
    {},
  );
  log.save();
  return log.text;
}

function installFrom(files: Record<string, string>, programs = '') {
  const home = scratchFolder();
  const repository = new Repository(path.join(home, 'skills'));
  const environment = { PATH: `${programs}${process.env.PATH}`, HOME: home };
  return install(
    { stateDir: home, environment },
    { url: repository.url, commit: repository.commit(files), kind: 'skill' },
  );
}

export const agents: Trials = {
  'The chat': {
    'Characters in a message': edge('million characters', async (length, { api }) => {
      const sent = api.sessions.send({ sessionId: 'none', text: letters(length) });
      await sent.catch((error) => error.data.code === 'sessionUnknown' || Promise.reject(error));
    }),
    Attachments: refused('attachments', (count, { api }) =>
      api.sessions.send({
        sessionId: 'none',
        text: 'Look',
        attachments: times(count, () => ({ type: 'file', path: 'a' })),
      }),
    ),
    'A picture that is shown to the model': cut(async (size) => {
      const root = folderWith({ 'a.png': sparse(size) });
      const wording = { root, text: '/look', skills: [], attachments: [{ type: 'file', path: 'a.png' }] };
      return (await composePrompt(wording as never, { takesImages: true } as never)).length === 1;
    }),
    'Queued messages': refused('queueFull', async (count, host) => {
      const { sessionId } = await host.startTurn();
      await repeat(count, () => host.api.sessions.send({ sessionId, text: 'Next', queue: true }));
    }),
    'Characters of a conversation that is attached or moved': keeps(
      (length) =>
        recapOf([{ shell: true, outcome: 'done', text: letters(length), items: [], runs: [] }] as never)
          .length,
    ),
    "Characters shown of a tool's output": cut((length) => {
      const content = [{ type: 'content', content: { type: 'text', text: letters(length) } }];
      return updateToolCall({} as never, { content } as never, {}, '').output.startsWith('…');
    }),
    "Characters shown of a tool's input": cut((length) =>
      shownInput(letters(length - '""'.length)).endsWith('…'),
    ),
    'Characters shown of a diff': cut((length) =>
      describeEdit('/', { path: '/a', unifiedDiff: '@@ '.padEnd(length, 'x') }).patch.includes('not shown'),
    ),
    'Characters in a search of the history': edge('query', (length, { api }) =>
      api.history.search({ query: letters(length) }),
    ),
  },
  Agents: {
    'Agent processes at once': keeps(async (count, host) => {
      await repeat(count - 1, async () => (await host.startTurn()).cue);
      const { sessionId } = await host.startTurn();
      const said = async () => JSON.stringify(await host.api.sessions.history({ sessionId }));
      await expect.poll(said).toContain('Waiting for another session');
      return Number(/at most (\d+) agent/.exec(await said())[1]);
    }),
    'One message from an agent': cut((size) => isFaulty(letters(size))),
    'One message from an editor to `benchtop acp`': heavy(
      refused('is larger than', (size, { sandbox }) => {
        const [program, ...args] = sandbox.command;
        const { stdout, stderr } = spawnSync(program, [...args, 'acp'], {
          input: letters(size),
          env: sandbox.env,
          cwd: sandbox.project,
          encoding: 'utf8',
        });
        throw new Error(stdout + stderr);
      }),
    ),
    'Stray lines in a row from an agent': cut((count) => isFaulty('junk\n'.repeat(count))),
    'Like calls with like results, under 10 s apart': cut((count) => {
      const watch = new RepetitionWatch();
      return times(count, (at) => watch.isStuck({ id: `${at}`, status: 'completed' } as never, at)).at(-1);
    }),
    "Retries after a provider's rate limit": cut(
      (attempt) =>
        judgeTrouble('lab', { type: 'retrying', message: 'rate limit', attempt, delayMs: 1 } as never).giveUp,
    ),
  },
  'Messages between agents': {
    'Messages a minute from one conversation': edge('peerTooFast', async (count) => {
      const traffic = new Traffic();
      await repeat(count, (at) => traffic.admit(sender('a'), at === 0 ? 0 : 59_999));
      traffic.admit(sender('b'), 59_999);
      traffic.admit(sender('a'), 60_000);
    }),
    'Messages that follow from one of yours': edge('peerLoop', async (count) => {
      const traffic = new Traffic();
      await repeat(count, (at) => traffic.admit(sender(`${at}`)));
      traffic.admit({ ...sender('a'), origin: 'your next message' });
    }),
    'Messages in a chain': edge('peerLoop', (hops) => new Traffic().admit(sender('a', hops))),
  },
  Memory: {
    'Characters in a layer': edge('memoryFull', async (length, host) =>
      host.api.memory.save({ ...(await host.project()), text: letters(length), base: '' }),
    ),
    'Characters in a note': refused('note', (length, { api }) => api.memory.add({ note: letters(length) })),
    "Characters in a Specialist's instructions": refused('instructions', (length, { api }) =>
      api.specialists.save({ id: 'a', name: 'A', description: 'A', instructions: letters(length) }),
    ),
  },
  Skills: {
    'Characters in a description': edge('its description has more than', (length) =>
      readManifest(
        readTree(folderWith({ 'SKILL.md': `---\nname: a\ndescription: ${letters(length)}\n---\n` })),
      ),
    ),
    'Files in a skill': edge('skillTooLarge', (count) => {
      const allowance = new Allowance('A skill');
      return repeat(count, () => allowance.spend(0));
    }),
    'A skill': refused('skillTooLarge', (size) => readTree(folderWith({ data: sparse(size) }))),
    'Levels of folders': edge('skillTooLarge', (depth) =>
      readTree(folderWith({ [`${'a/'.repeat(depth)}file`]: '' })),
    ),
    'Skills installed at once': refused('skillTooLarge', (count) =>
      installFrom(Object.fromEntries(times(count, (at) => [`${at}/SKILL.md`, skillText('a')]))),
    ),
    'A download from git': refused('gitDownloadTooLarge', (size) => {
      const git = `#!/bin/sh
case "$*" in *" fetch "*) truncate -s ${size} objects/pack/growing; exec sleep 600;; esac
exec ${findProgram('git', process.env)} "$@"`;
      const programs = folderWith({ git });
      chmodSync(path.join(programs, 'git'), 0o755);
      return installFrom({ 'SKILL.md': skillText('a') }, programs + path.delimiter);
    }),
  },
  Connectors: {
    Connectors: refused('connectorsTooMany', (count, { api }) => {
      const mcpServers = Object.fromEntries(times(count, (at) => [`c${at}`, { command: 'true' }]));
      return api.connectors.paste({ text: JSON.stringify({ mcpServers }) });
    }),
    'Tools of a connector': cut(async (count) =>
      (await logOfListing(times(count, (at) => ({ name: `t${at}`, inputSchema: {} })))).includes(
        'Only the first',
      ),
    ),
    "Characters in a tool's schema": cut(async (length) =>
      (await logOfListing([{ name: 't', inputSchema: { a: letters(length - '{"a":""}'.length) } }])).includes(
        'too large',
      ),
    ),
    'Characters in a call': refused('A call to a connector', async (length, host) => {
      const definition = { transport: 'stdio', command: process.execPath, args: [EVERYTHING] } as const;
      const { id } = await host.api.connectors.add({ name: 'all', definition });
      onTestFinished(() => host.api.connectors.remove({ id }));
      await host.api.connectors.test({ id });
      const { call } = await (await host.startTurn()).cue;
      const { refused: reason } = await call('all_echo', {
        message: letters(length - '{"message":""}'.length),
      });
      throw new Error(reason as string);
    }),
    'Characters in a result': cut((length) =>
      resultOf([{ type: 'text', text: letters(length) }]).includes('left out'),
    ),
    'Pictures in a result': cut((count) => resultOf(times(count, () => picture(''))).includes('left out')),
    'A picture in a result, as base64': cut((size) =>
      resultOf([picture(letters(size))]).includes('left out'),
    ),
    'Characters in its log': cut((length) => {
      const log = new ConnectorLog(scratchFolder(), silentLogger);
      log.printed(`${'x'.repeat(length % 100)}${`${letters(99)}\n`.repeat(length / 100)}`);
      log.save();
      return log.text.includes('left out');
    }),
  },
};
