import { statSync } from 'node:fs';
import path from 'node:path';
import { expect, test } from 'vitest';
import { agentsOf, Conversation } from '../support/conversation.ts';
import { startModel } from '../support/model-setup.ts';
import { Sandbox } from '../support/sandbox.ts';
import { CONNECTION_TEST, SCRIPTED_KEY } from '../support/scripted-model.ts';
import { startWorkbench } from '../support/workbench.ts';

const refusal = (code: string) => ({ data: { code } });

test('nothing is chosen for the user, not even the free models', async () => {
  const sandbox = new Sandbox();
  const { api, child } = await sandbox.serve();
  const providers = await api.models.providers();
  expect(providers.length).toBeGreaterThan(200);
  expect(providers.filter(({ connection }) => connection)).toEqual([]);
  const chat = await Conversation.in(api, sandbox.project);
  await api.sessions.warm(chat);
  await expect(chat.send('hello')).rejects.toMatchObject(refusal('modelNotChosen'));

  await api.models.connect({ providerId: 'opencode' });
  const { models, defaultModel } = await api.models.list();
  expect(models.length).toBeGreaterThan(0);
  expect([models.every(({ freeHosted }) => freeHosted), defaultModel]).toEqual([true, null]);
  await expect(chat.send('hello')).rejects.toMatchObject(refusal('modelNotChosen'));
  expect(agentsOf(child.pid)).toEqual([]);
});

test('a key connects a provider, is stored for the owner alone, and never comes back', async () => {
  const sandbox = new Sandbox();
  const { api } = await sandbox.serve({
    env: { MISTRAL_API_KEY: 'key-in-the-environment', AWS_REGION: 'eu-west-1' },
  });
  await expect(api.models.connect({ providerId: 'anthropic' })).rejects.toMatchObject(
    refusal('providerNeedsKey'),
  );
  await expect(api.models.connect({ providerId: 'antropic', key: 'k' })).rejects.toMatchObject(
    refusal('providerUnknown'),
  );
  await api.models.connect({ providerId: 'anthropic', key: ' key-that-was-pasted\n' });

  const providers = await api.models.providers();
  expect(providers.filter(({ connection }) => connection)).toMatchObject([
    { id: 'anthropic', connection: 'key' },
    { id: 'mistral', connection: 'environment' },
  ]);
  expect(JSON.stringify([providers, await api.models.list()])).not.toMatch(/key-that-was|key-in-the/);
  expect(statSync(path.join(sandbox.stateDir, 'agents/opencode/data/opencode/auth.json')).mode & 0o077).toBe(
    0,
  );

  const [{ id: model, price }] = (await api.models.list()).models;
  expect(price?.output).toBeGreaterThan(0);
  await api.models.setDefault({ model });
  await api.models.disconnect({ providerId: 'anthropic' });
  expect((await api.models.list()).defaultModel).toBeNull();
});

test("an endpoint keeps its address as typed and the user's own models", async () => {
  const model = await startModel();
  const { api } = await new Sandbox().serve();
  const baseUrl = `${model.baseUrl}/`;
  await expect(api.models.discover({ baseUrl, key: 'wrong' })).rejects.toMatchObject(
    refusal('modelKeyRefused'),
  );
  await expect(api.models.discover({ baseUrl: `${baseUrl}x`, key: SCRIPTED_KEY })).rejects.toMatchObject(
    refusal('endpointListsNoModels'),
  );
  expect(await api.models.connect({ providerId: 'lab', baseUrl, key: SCRIPTED_KEY })).toMatchObject({
    baseUrl,
    models: [{ id: 'm1' }, { id: 'm2' }],
  });

  const models = [{ id: 'org/own:7b', contextSize: 32_768 }];
  await api.models.connect({ providerId: 'lab', models });
  expect(await api.models.connect({ providerId: 'lab', key: SCRIPTED_KEY })).toMatchObject({
    baseUrl,
    models,
  });
  expect((await api.models.list()).models).toMatchObject([{ id: 'lab/org/own:7b', contextSize: 32_768 }]);

  expect(await api.models.discover({ baseUrl, providerId: 'lab' })).toEqual(['m1', 'm2']);
  const other = await startModel();
  await expect(api.models.discover({ baseUrl: other.baseUrl, providerId: 'lab' })).rejects.toMatchObject(
    refusal('modelKeyRefused'),
  );
});

test('the test checks streaming and a tool call', async () => {
  const { model, server } = await startWorkbench();
  const run = () => server.api.models.test({ model: 'lab/m1' });
  model.on(...CONNECTION_TEST);
  expect(await run()).toMatchObject({ ok: true, streams: true, callsTools: true, problem: null });
  model.on('connection test', { say: 'I cannot read files.' });
  expect(await run()).toMatchObject({
    ok: false,
    streams: true,
    callsTools: false,
    problem: { code: 'modelUsesNoTools' },
  });
  model.on('connection test', { cut: 'close' });
  expect(await run()).toMatchObject({ ok: false, streams: false, problem: { code: 'modelCutShort' } });
});

test("a catalogue provider's model runs against another address, and its cost is reported", async () => {
  const { sandbox, model, server } = await startWorkbench();
  await server.api.models.connect({ providerId: 'deepseek', baseUrl: model.baseUrl, key: SCRIPTED_KEY });
  const listed = (await server.api.models.list()).models.find(({ providerId }) => providerId === 'deepseek');
  const chat = await Conversation.in(server.api, sandbox.project);
  expect((await chat.say('hello', { model: listed?.id })).outcome).toBe('done');
  const { input = 0, output = 0 } = listed?.price ?? {};
  expect((await chat.transcript()).usage?.cost?.amount).toBeCloseTo((1200 * input + 80 * output) / 1e6, 9);
});

// The link is made without the network. Finishing needs the provider itself.
test('signing in gives a link to copy, and cancelling ends its process', async () => {
  const { api, child } = await new Sandbox().serve();
  const request = { providerId: 'openai', method: 0 };
  await expect(api.models.finishSignIn(request)).rejects.toMatchObject(refusal('signInNotStarted'));
  expect(await api.models.beginSignIn(request)).toMatchObject({
    url: expect.stringMatching(/^https:.*oauth/),
    needsCode: false,
  });

  const cancel = new AbortController();
  const finishing = api.models.finishSignIn(request, { signal: cancel.signal });
  await api.models.providers();
  cancel.abort();
  await expect(finishing).rejects.toThrow(/abort/i);
  await expect.poll(() => agentsOf(child.pid)).toEqual([]);
});
