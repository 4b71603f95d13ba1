import { once } from 'node:events';
import { request } from 'node:http';
import { json } from 'node:stream/consumers';
import { expect, onTestFinished, vi } from 'vitest';
import { Attempts } from '../../../main/access/attempts.ts';
import { AuditLog } from '../../../main/access/audit-log.ts';
import { Tokens } from '../../../main/access/tokens.ts';
import { connect } from '../../../main/gateway/client.ts';
import { scratchFolder, silentLogger } from '../../support/scratch.ts';
import { edge, heavy, keeps, letters, refused, repeat, times, type Trials } from '../trial.ts';

const PASSWORD = 'a long password';

/** Only the length is sent, so the answer must come before the body. */
async function declare(length: number, url: string, headers = {}) {
  const sent = request(url, { method: 'POST', headers: { ...headers, 'content-length': length } });
  sent.on('error', () => undefined).flushHeaders();
  const [reply] = await once(sent, 'response');
  const { message } = await json(reply);
  sent.destroy();
  throw new Error(`${reply.statusCode} ${message}`);
}

/** Each guess is given as its name and its address. */
async function guess(count: number, from: (at: number) => [string, string]) {
  const attempts = new Attempts();
  await repeat(count - 1, (at) =>
    expect(attempts.try(...from(at), async () => false)).rejects.toMatchObject({ code: 'signInRefused' }),
  );
  await attempts.try(...from(count), async () => true);
}

function signInAtOnce(count: number, addressOf: (at: number) => string) {
  const attempts = new Attempts();
  return Promise.all(times(count, (at) => attempts.try('ana', addressOf(at), async () => true)));
}

export const access: Trials = {
  'The API': {
    'A request over HTTP': refused('413 The request is larger', (length, { server }) =>
      declare(length, `${server.url}/v1/projects`, { authorization: `Bearer ${server.token}` }),
    ),
    'A message on the socket': refused('requestTooLarge', async (length, { server }) => {
      using connection = await connect(server);
      await connection.api.projects.open({ path: letters(length) });
    }),
    'A request with no token': refused('413 The request is larger', (length, { server }) =>
      declare(length, `${server.url}/v1/access/sign-in`),
    ),
  },
  'Remote access': {
    'Guesses in a row at the password of a name': edge('accountLocked', (count) =>
      guess(count, (at) => ['ana', `${at}`]),
    ),
    'Guesses from an address': edge('tooManySignIns', (count) => guess(count, (at) => [`${at}`, 'here'])),
    'Sign-ins at once from an address': edge('tooManySignIns', (count) => signInAtOnce(count, () => 'here')),
    'Sign-ins at once in all': edge('tooManySignIns', (count) => signInAtOnce(count, String)),
    'Devices signed in to an account': heavy(
      keeps(async (count, { api }) => {
        await api.remote.update({ enabled: true });
        await api.accounts.add({ name: 'devices', password: PASSWORD });
        await repeat(count, () => api.access.signIn({ name: 'devices', password: PASSWORD }));
        return (await api.accounts.list()).find(({ name }) => name === 'devices').signIns.length;
      }),
    ),
    'Unused sign-in links': edge('linkExpired', (count) => {
      const tokens = new Tokens('owner', () => undefined);
      const [first] = times(count, () => tokens.issueCode('owner'));
      tokens.redeemCode(first, () => undefined);
    }),
    'Open connections of a remote token': refused('tooManyConnections', async (count, { api, server }) => {
      await api.remote.update({ enabled: true });
      const { token } = await api.remote.rotate();
      using open = new DisposableStack();
      await repeat(count, async () => open.use(await connect({ url: server.url, token })));
    }),
    'Like refusals logged in a minute': keeps(async (count) => {
      vi.setSystemTime('2030-01-01');
      onTestFinished(() => void vi.useRealTimers());
      const log = new AuditLog(scratchFolder(), silentLogger);
      const refusal = {
        by: 'nobody',
        account: null,
        session: null,
        address: '',
        project: null,
        action: 'sign-in',
        detail: '',
        outcome: 'refused',
      } as const;
      await repeat(count, () => log.add(refusal));
      const entries = await log.list({ limit: count });
      expect(entries[0].detail).toContain('left out');
      return entries.length;
    }),
  },
};
