import { copyFileSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { describe, expect, test } from 'vitest';
import { connect } from '../../main/gateway/client.ts';
import { contract } from '../../shared/api/contract.ts';
import { makeCertificate, startTunnel } from '../support/relays.ts';
import { call, fromNetwork, UPGRADE } from '../support/requests.ts';
import { lacks } from '../support/requirements.ts';
import { Sandbox } from '../support/sandbox.ts';

const refusal = (code: string) => ({ data: { code } });

describe.skipIf(process.platform !== 'linux')('remote access', () => {
  test('is off until it is turned on, reaches the network only by choice, and cuts people off at once', async () => {
    const sandbox = new Sandbox();
    sandbox.write({ 'page.html': '<p>hello</p>' });
    const { url, api, token: ownerToken } = await sandbox.serve();
    const lan = fromNetwork(url);
    expect(await sandbox.json(['remote'])).toMatchObject({ enabled: false, token: null, urls: [] });
    await expect(call(`${lan}/v1/health`)).rejects.toMatchObject({ code: 'ECONNREFUSED' });

    const { token } = await sandbox.json(['remote', 'on']);
    await expect(call(`${lan}/v1/health`)).rejects.toMatchObject({ code: 'ECONNREFUSED' });
    using tunnelled = await connect({ url, token });
    expect((await sandbox.run(['remote', 'on', '--lan'])).stderr).toContain('not encrypted');
    using phone = await connect({ url: lan, token });
    expect(await phone.api.system.about()).toMatchObject({ access: 'full', account: null });
    await expect(tunnelled.api.settings.update({ approval: 'full' })).rejects.toThrow(
      /out of reach from afar/,
    );

    expect(await call(`${lan}/v1/about`, { token: ownerToken })).toMatchObject({
      status: 401,
      code: 'ownerTokenIsLocal',
    });
    const code = new URL((await api.system.link()).url).hash.replace('#code=', '');
    expect((await call(`${lan}/v1/access/redeem`, { json: { code } })).code).toBe('ownerTokenIsLocal');
    for (const headers of [
      { host: 'other.example' },
      { origin: 'http://other.example' },
      { host: 'a@localhost' },
    ]) {
      expect((await call(`${lan}/v1/about`, { token, headers })).status).toBeOneOf([400, 403]);
      expect((await call(`${lan}/v1/socket`, { token, headers: { ...UPGRADE, ...headers } })).status).toBe(
        403,
      );
    }

    await api.remote.update({ lan: false });
    await phone.closed;
    await expect(call(`${lan}/v1/health`)).rejects.toMatchObject({ code: 'ECONNREFUSED' });
    const { id: projectId } = await tunnelled.api.projects.open({ path: sandbox.project });
    const { address } = await tunnelled.api.files.address({ projectId, path: 'page.html' });
    expect((await call(url + address)).body).toBe('<p>hello</p>');
    const unused = await api.remote.invite();
    const stream = await fetch(`${url}/v1/changes`, { headers: { authorization: `Bearer ${token}` } });

    const rotated = await api.remote.rotate();
    await expect(tunnelled.api.projects.list()).rejects.toThrow();
    await tunnelled.closed;
    await expect(stream.text()).rejects.toThrow();
    expect((await call(url + address)).status).toBe(401);
    await expect(api.system.redeem(unused)).rejects.toMatchObject(refusal('linkExpired'));
    expect(await api.system.redeem(await api.remote.invite())).toEqual({ token: rotated.token });

    const { token: readers } = await api.remote.update({ mode: 'read-only' });
    const accessOf = async (held: string) =>
      JSON.parse((await call(`${url}/v1/about`, { token: held })).body).access;
    expect(await accessOf(rotated.token)).toBe('read-only');
    await api.remote.update({ mode: 'full' });
    expect([await accessOf(rotated.token), await accessOf(readers)]).toEqual(['full', 'read-only']);
    await api.remote.update({ enabled: false });
    expect((await call(`${url}/v1/about`, { token: rotated.token })).status).toBe(401);
  });

  test('sends no key, and reads nothing outside a project', async () => {
    const sandbox = new Sandbox();
    const server = await sandbox.serve({
      args: ['--mode', 'full', '--token', 'shared-with-the-lab'],
      env: { OPENAI_API_KEY: 'SECRET-1' },
    });
    const { url, token, api } = server;
    expect(token).toBe('shared-with-the-lab');
    using owner = await connect(JSON.parse(readFileSync(path.join(sandbox.stateDir, 'host.json'), 'utf8')));
    const baseUrl = 'http://me:SECRET-2@127.0.0.1:1/v1?key=SECRET-3';
    await owner.api.models.connect({ providerId: 'lab', baseUrl, key: 'SECRET-4', models: [{ id: 'm1' }] });
    await owner.api.agents.add({ agentId: 'own', name: 'Own', command: ['/bin/false', '--key', 'SECRET-5'] });
    const mcpServers = { tools: { command: '/bin/false', env: { API_KEY: 'SECRET-6' } } };
    await owner.api.connectors.paste({ text: JSON.stringify({ mcpServers }) });

    const { id: projectId } = await api.projects.open({ path: sandbox.project });
    const reads = Object.values(contract)
      .flatMap((subject) => Object.values(subject))
      .map((method) => method['~orpc'].route)
      .filter(({ method }) => method === 'GET')
      .map((route) => route.path.replace('{projectId}', projectId));
    const replies = await Promise.all(
      reads.map(async (route) => (await call(`${url}/v1${route}`, { token })).body),
    );
    expect(replies.join()).toContain('"lab"');
    expect(replies.join()).not.toMatch(/SECRET-\d/);

    for (const folder of [sandbox.stateDir, path.join(sandbox.stateDir, 'logs'), sandbox.root]) {
      await expect(api.projects.open({ path: folder })).rejects.toMatchObject(refusal('projectHoldsKeys'));
    }
    const around = await owner.api.projects.open({ path: sandbox.root });
    for (const [id, file] of [
      [around.id, 'state/access.json'],
      [projectId, '../state/access.json'],
    ]) {
      for (const route of ['content', 'transfer']) {
        expect((await call(`${url}/v1/projects/${id}/file/${route}?path=${file}`, { token })).status).toBe(
          403,
        );
      }
    }
    const output = path.join(sandbox.stateDir, 'settings.json');
    await expect(api.exchange.export({ projectId, output, overwrite: true })).rejects.toMatchObject(
      refusal('ownerOnly'),
    );

    server.child.kill();
    await server.finished;
    expect(await sandbox.json(['remote'])).toMatchObject({ enabled: false });
  });

  test.skipIf(lacks('openssl'))(
    'encrypts with a certificate, follows its renewal, and never falls back',
    async () => {
      const sandbox = new Sandbox();
      const [first, second] = [makeCertificate(sandbox), makeCertificate(sandbox, 'renewed')];
      const mismatched = await sandbox.run([
        'server',
        '--port',
        '0',
        '--lan',
        '--tls-cert',
        first.cert,
        '--tls-key',
        second.key,
      ]);
      expect(mismatched).toMatchObject({
        code: 1,
        stderr: expect.stringContaining('belongs to another certificate'),
      });

      const server = await sandbox.serve();
      const { url, api } = server;
      const { token, urls } = await api.remote.update({ enabled: true, lan: true, tls: first });
      expect(urls[0]).toBe(`https://lab.test:${new URL(url).port}`);
      const secure = fromNetwork(url).replace('http', 'https');
      const ca = readFileSync(first.cert);
      expect((await call(`${secure}/v1/about`, { token, ca, headers: { host: 'lab.test' } })).status).toBe(
        200,
      );
      expect((await call(`${secure}/v1/socket`, { token, ca, headers: UPGRADE })).status).toBe(101);
      expect(await call(`${fromNetwork(url)}/v1/health`)).toMatchObject({ status: 403, code: 'tlsRequired' });
      expect((await sandbox.run(['project', 'ls'])).code).toBe(0);

      copyFileSync(second.cert, first.cert);
      expect((await call(`${secure}/v1/health`, { ca })).status).toBe(200);
      copyFileSync(second.key, first.key);
      await expect(call(`${secure}/v1/health`, { ca })).rejects.toThrow(/self-signed/);
      expect((await call(`${secure}/v1/health`, { ca: readFileSync(second.cert) })).status).toBe(200);

      server.child.kill();
      await server.finished;
      rmSync(first.key);
      const again = await sandbox.serve();
      expect(again.output.stderr).toMatch(/remote access is not open.*lab\.key/);
      await expect(call(`${fromNetwork(again.url)}/v1/health`)).rejects.toMatchObject({
        code: 'ECONNREFUSED',
      });
      expect(await again.api.remote.update({ tls: second })).toMatchObject({ problem: null, token });
    },
  );

  test.skipIf(lacks('ssh'))('works through an SSH tunnel, where rights still follow the token', async () => {
    const sandbox = new Sandbox();
    sandbox.folder('state');
    writeFileSync(path.join(sandbox.stateDir, 'accounts.json'), '{ damaged');
    const server = await sandbox.serve();
    const url = await startTunnel(sandbox, server.url);
    const { token } = await server.api.remote.update({ enabled: true, mode: 'read-only' });
    expect((await call(`${url}/v1/socket`, { token, headers: { ...UPGRADE, origin: url } })).status).toBe(
      101,
    );
    using reader = await connect({ url, token });
    await expect(reader.api.projects.create({ name: 'Mine' })).rejects.toMatchObject(
      refusal('readOnlyAccess'),
    );
    using owner = await connect({ url, token: server.token });
    expect(await owner.api.settings.update({ theme: 'dark' })).toMatchObject({ theme: 'dark' });
    await expect(owner.api.accounts.list()).rejects.toMatchObject(refusal('storedDataDamaged'));
  });
});
