import { describe, expect, test } from 'vitest';
import { connectMcp } from '../support/mcp-client.ts';
import { refIn } from '../support/references.ts';
import { lacks } from '../support/requirements.ts';
import { Sandbox } from '../support/sandbox.ts';
import { addDesktop, startInstrument } from './desktop.ts';

async function switchedOn(sandbox: Sandbox) {
  const { api } = await sandbox.serve();
  expect((await api.editors.tools()).map(({ group }) => group)).not.toContain('computer');
  await api.settings.update({ computerUse: true, approval: 'full', computerWaitSeconds: 60 });
  const client = await connectMcp(sandbox, ['--tools', 'computer']);
  const use = async (verb: string, input = {}) => {
    const { isError, content } = await client.callTool({ name: `computer_${verb}`, arguments: input });
    return isError ? content[0].text : { ...JSON.parse(content[0].text), picture: content[1] };
  };
  return { api, use };
}

test('with no display, the cause is named', async () => {
  const { use } = await switchedOn(new Sandbox());
  expect(await use('list')).toContain('no display');
});

describe.skipIf(lacks('desktop'))('on a real desktop', () => {
  test('each action is read back, secrets and barred programs stay closed, and a huge list is survived', async () => {
    const sandbox = new Sandbox();
    await addDesktop(sandbox);
    const { api, use } = await switchedOn(sandbox);
    startInstrument(sandbox, { name: 'KeePassXC', title: 'My bank' });
    await expect
      .poll(async () => (await use('list')).apps)
      .toEqual([{ name: 'KeePassXC', offLimits: 'it holds passwords' }]);
    startInstrument(sandbox, { rows: 100_000 });
    await expect.poll(async () => (await use('list')).apps).toHaveLength(2);
    const window = (await use('list')).apps[1].windows[0].ref;
    expect(await use('read', { ref: 'w1' })).toContain('KeePassXC is off limits');

    const { text } = await use('read', { ref: window });
    expect(text).toMatch(/"PIN" \[\w+\] = \[hidden\][^]*table \[\w+\] … read it[^]*button "Start"/);
    const on = (words: string, verb: string, input = {}) => use(verb, { ref: refIn(text, words), ...input });
    expect(await on('Gain', 'set', { value: 50 })).toMatchObject({
      verdict: 'failed',
      expected: '50',
      actual: '10',
    });
    expect(await on('Gain', 'perform', { action: 'decrement' })).toMatchObject({
      verdict: 'verified',
      actual: '9',
    });
    expect(await on('Sample', 'type', { text: 'Ölüdeniz 007' })).toMatchObject({ verdict: 'verified' });
    expect(await on('PIN', 'set', { value: '1234' })).toMatchObject({
      verdict: 'unverified',
      reason: expect.stringContaining('password'),
    });
    expect(await on('Calibrate', 'click')).toMatchObject({
      verdict: 'unverified',
      changes: expect.arrayContaining([expect.stringMatching(/^~ .*"Calibrated"/)]),
    });
    expect(await on('Calibrate', 'click', { expectText: 'Done' })).toMatchObject({ verdict: 'failed' });
    expect(await on('Calibrate', 'perform', { action: 'fly' })).toMatchObject({ verdict: 'failed' });

    expect(await on('Gain', 'keys', { keys: 'ArrowDown' })).toMatchObject({
      changes: expect.arrayContaining([expect.stringMatching(/"Gain".*= "8"/)]),
    });
    expect(await on('Gain', 'keys', { keys: 'Alt+Tab' })).toContain('would leave the program');
    expect((await on('Gain', 'scroll', { down: 1 })).changes.join()).toMatch(/"Gain".*= "7"/);
    const slider = refIn(text, 'Level');
    const dragged = await use('drag', { ref: slider, x: 14, y: 30, to: { ref: slider, x: 100, y: 30 } });
    expect(dragged.changes.join()).toMatch(/"Level".*= "[1-9]/);
    expect(await on('Level', 'click', { x: 5000, y: 0 })).toMatchObject({
      verdict: 'failed',
      reason: expect.stringContaining('not in sight'),
    });
    expect((await use('screenshot', { ref: window })).picture).toMatchObject({ mimeType: 'image/png' });

    await api.settings.update({ computerWaitSeconds: 3 });
    expect(await on('table', 'read')).toContain('too many items');
    await api.settings.update({ computerWaitSeconds: 60 });
    expect(await on('Start', 'click', { expectClosed: true })).toMatchObject({ verdict: 'verified' });
    expect(await on('Sample', 'set', { value: 'x' })).toContain('window has closed');
    expect(await sandbox.json(['computer', 'ls'])).toMatchObject([{ apps: ['spectrometer'] }]);
    expect(await sandbox.json(['computer', 'stop'])).toEqual({ stopped: 1 });
  });
});
