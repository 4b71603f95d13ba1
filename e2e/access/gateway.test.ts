import { symlinkSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { describe, expect, test } from 'vitest';
import { call, UPGRADE } from '../support/requests.ts';
import { Sandbox } from '../support/sandbox.ts';

async function statusOf(url: string, method = 'GET', headers = {}) {
  return (await call(url, { method, headers })).status;
}

describe('the gate', () => {
  test('refuses a foreign Host or Origin, even with the token', async () => {
    const { url, token } = await new Sandbox().serve();
    const authorization = `Bearer ${token}`;
    expect(await statusOf(`${url}/v1/about`, 'GET', { authorization })).toBe(200);
    expect(await statusOf(`${url}/v1/socket`, 'GET', { ...UPGRADE, authorization })).toBe(101);
    for (const foreign of [{ host: 'other.example' }, { origin: 'http://localhost:1' }, { origin: 'null' }]) {
      expect(await statusOf(`${url}/v1/about`, 'GET', { authorization, ...foreign })).toBe(403);
      expect(await statusOf(`${url}/v1/socket`, 'GET', { ...UPGRADE, authorization, ...foreign })).toBe(403);
      expect(await statusOf(url, 'GET', foreign)).toBe(403);
    }
  });

  test('lets a link sign in once', async () => {
    const { api, link, token } = await new Sandbox().serve();
    const code = new URL(link).hash.replace('#code=', '');
    expect(await api.system.redeem({ code })).toEqual({ token });
    await expect(api.system.redeem({ code })).rejects.toMatchObject({ data: { code: 'linkExpired' } });
  });
});

describe('the REST API', () => {
  test('describes itself, explains bad input, and serves bytes from inside a project only', async () => {
    const sandbox = new Sandbox();
    sandbox.write({ 'データ/a b.csv': 'x,y\n1,2\n' });
    writeFileSync(path.join(sandbox.root, 'private.txt'), 'not in the project');
    symlinkSync(path.join(sandbox.root, 'private.txt'), path.join(sandbox.project, 'link.txt'));
    const { url, token } = await sandbox.serve();
    const rest = (route: string, method = 'GET', body?: object) =>
      fetch(`${url}/v1${route}`, {
        method,
        headers: { authorization: `Bearer ${token}`, 'content-type': 'application/json' },
        ...(body && { body: JSON.stringify(body) }),
      });

    const description = await (await rest('/openapi.json')).json();
    expect(description.paths['/sessions/{sessionId}/turns'].post.summary).toMatch(/^Send a message/);

    const invalid = await rest('/settings', 'PATCH', { theme: 'purple' });
    expect(invalid.status).toBe(400);
    expect((await invalid.json()).message).toMatch(/theme: .*"light"/);

    const project = await (await rest('/projects', 'POST', { path: sandbox.project })).json();
    const read = (query: Record<string, string>) =>
      rest(`/projects/${project.id}/file/content?${new URLSearchParams(query).toString()}`);
    expect(await (await read({ path: 'データ/a b.csv', maxBytes: '3' })).text()).toBe('x,y');
    expect((await read({ path: '../private.txt' })).status).toBe(403);
    expect((await read({ path: 'link.txt' })).status).toBe(403);
    expect((await read({ path: 'absent.csv' })).status).toBe(404);
  });
});
