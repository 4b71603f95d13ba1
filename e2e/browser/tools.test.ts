import { readFileSync } from 'node:fs';
import path from 'node:path';
import { describe, expect, test } from 'vitest';
import { connectMcp } from '../support/mcp-client.ts';
import { refIn } from '../support/references.ts';
import { lacks } from '../support/requirements.ts';
import { PASSWORD, startSite, tableOf } from './site.ts';
import { browsingWorkbench } from './support.ts';

const refused = (words: string) => ({ refused: expect.stringContaining(words) });

describe.skipIf(lacks('chromium'))("the browser's tools", () => {
  const { bench, set, agent } = browsingWorkbench();
  const read = (file: string) => readFileSync(path.join(bench.sandbox.project, file), 'utf8');

  test('each site is approved before it is asked, however the page gets there', async () => {
    await set({ approval: 'approve' });
    const other = await startSite({ '/': '<p>Private letters</p>' });
    const site = await startSite({
      '/': `<a href="/redirect?to=${other.origin}/">Away</a><iframe src="/own"></iframe>`,
      '/own': '<button>Inside</button>',
      '/framing': `<iframe src="${other.origin}/"></iframe><a href="${other.origin}/" target="_blank">Pop</a>`,
    });
    const { use, ref, chat } = await agent();
    const deciding = async (decision: 'once' | 'deny' | 'always', call: Promise<object>) => ({
      asked: (await chat.decide(decision)).title,
      ...(await call),
    });

    expect(await deciding('deny', use('open', { url: site.host }))).toMatchObject(refused('did not allow'));
    expect(site.asked).toEqual([]);
    expect(await deciding('always', use('open', { url: site.host }))).toMatchObject({
      asked: `Use ${site.origin} in the browser`,
      tab: { url: `${site.origin}/` },
    });
    await expect.poll(async () => (await use('snapshot')).text).toContain('button "Inside"');
    expect(await deciding('deny', use('click', { ref: await ref('Away') }))).toMatchObject(
      refused(other.host),
    );
    expect(other.asked).toEqual([]);

    await use('open', { url: `${site.origin}/framing` });
    await use('wait');
    const { text } = await use('snapshot');
    expect(text).toContain(`of ${other.host}`);
    expect(text).not.toContain('letters');
    expect(await deciding('deny', use('snapshot', { ref: refIn(text, 'iframe') }))).toMatchObject(
      refused(other.host),
    );
    await use('click', { ref: await ref('Pop') });
    expect((await use('tabs')).tabs[1]).toEqual({ id: 't2', url: other.host, title: '(not approved yet)' });
    expect(await deciding('once', use('text'))).toMatchObject({ text: 'Private letters' });

    const second = await agent();
    expect(await second.use('snapshot')).toEqual(refused('No tab is open'));
    await second.use('open', { url: site.origin });
    expect((await second.use('tabs')).tabs).toHaveLength(1);
  });

  test("files and Benchtop's own pages are off limits, even when everything is approved", async () => {
    await set({});
    const { url } = bench.server;
    const site = await startSite({ '/tunnel': await (await fetch(url)).text() });
    const { use } = await agent();
    const addresses = [
      `file://${bench.sandbox.project}`,
      'javascript:alert(1)',
      'view-source:' + site.origin,
      url,
      url.replace('127.0.0.1', 'localhost'),
      `${site.origin}/redirect?to=${url}`,
    ];
    for (const address of addresses) {
      expect(await use('open', { url: address })).toEqual(refused('off limits'));
    }
    await use('open', { url: `${site.origin}/tunnel` });
    expect(await use('snapshot')).toEqual(refused('off limits'));
  });

  test('a password that a person typed reaches no result, even once the page shows it', async () => {
    await set({});
    const site = await startSite({
      '/echo': `<form action="/echo"><input name="word" type="password" autofocus></form><input type="password" value="ab1">
        <button onclick="document.forms[0].word.type='text'">Show</button><p><script>document.write(new URLSearchParams(location.search).get('word'))</script>`,
    });
    const { use, ref, chat } = await agent();
    const { browser } = chat.api;
    const reference = { projectId: chat.projectId, owner: chat.sessionId };
    const byHand = async (...gestures: object[]) => {
      const waiting = use('handover', { request: 'Sign in.' });
      await expect.poll(async () => (await browser.list())[0].request).toBe('Sign in.');
      expect(await use('snapshot')).toEqual(refused('taken over'));
      for (const gesture of gestures) await browser.act({ ...reference, gesture });
      await browser.hold({ ...reference, holder: 'agent' });
      return await waiting;
    };
    await use('open', { url: `${site.origin}/echo` });
    await expect(browser.act({ ...reference, gesture: { type: 'back' } })).rejects.toThrow('Take over');

    const seen = [
      await byHand({ type: 'tap', x: 20, y: 18 }, { type: 'text', text: PASSWORD }),
      await use('snapshot'),
    ];
    await use('click', { ref: await ref('Show') });
    const field = await ref('textbox');
    await use('type', { ref: field, key: 'ArrowDown' });
    await use('type', { ref: field, key: 'Backspace' });
    seen.push(await use('snapshot'), await use('type', { ref: field, key: 'Enter' }), await use('text'));
    expect(site.asked.findLast(({ search }) => search).searchParams.get('word')).toBe(PASSWORD.slice(0, -1));
    expect(seen.at(-1)).toMatchObject({ text: expect.stringContaining('[hidden]') });
    expect(JSON.stringify(seen)).not.toMatch(/0ub4|ab1/);
  });

  test('an outside client gets pictures, in which one password looks like another', async () => {
    await set({});
    const pageWith = (heading: string, password: string) =>
      `<h1>${heading}</h1><input autocomplete="current-password" value="${password}">`;
    const site = await startSite({
      '/a': pageWith('A', 'first'),
      '/b': pageWith('A', 'other'),
      '/c': pageWith('C', 'first'),
    });
    const client = await connectMcp(bench.sandbox, ['--tools', 'browser']);
    const pictureOf = async (page: string) => {
      await client.callTool({ name: 'browser_open', arguments: { url: site.origin + page } });
      return (await client.callTool({ name: 'browser_screenshot' })).content[1];
    };
    const first = await pictureOf('/a');
    expect(first).toMatchObject({ type: 'image', mimeType: 'image/jpeg' });
    expect(await pictureOf('/b')).toEqual(first);
    expect(await pictureOf('/c')).not.toEqual(first);
    expect(await bench.sandbox.json(['browser', 'close'])).toEqual({ closed: 1 });
  });

  test('forms, dialogs, stale references and pages that hang', async () => {
    await set({});
    const site = await startSite({
      '/': `<select><option>Nitrate<option>pH</select><input readonly value="fixed"><button disabled>Later</button>
        <button onclick="out.textContent = prompt('Which lake?')">Ask</button><p id="out"></p>
        <button onclick="this.remove()">Once</button><button onclick="for (;;);">Spin</button>
        <div style="height:3000px"></div><script>onscroll = () => document.body.append('Scrolled')</script>`,
    });
    const { use, ref } = await agent();
    await use('open', { url: site.origin });
    const list = await ref('combobox');
    expect(await use('select', { ref: list, options: ['Iron'] })).toEqual(refused('among: Nitrate, pH'));
    await use('select', { ref: list, options: ['pH'] });
    expect((await use('snapshot', { find: 'selected' })).text).toContain('pH');
    expect(await use('type', { ref: await ref('fixed'), text: 'x' })).toEqual(refused('read-only'));
    expect(await use('click', { ref: await ref('Later') })).toEqual(refused('not enabled'));

    expect(await use('click', { ref: await ref('Ask') })).toEqual(refused('(prompt): “Which lake?”'));
    expect(await use('snapshot')).toEqual(refused('browser_dialog'));
    await use('dialog', { accept: true, text: 'Windermere' });
    expect((await use('text')).text).toContain('Windermere');
    const once = await ref('Once');
    await use('click', { ref: once });
    expect(await use('click', { ref: once })).toEqual(refused('new `browser_snapshot`'));
    await use('scroll');
    expect(await use('wait', { text: 'Scrolled' })).toHaveProperty('tab');

    const spin = await ref('Spin');
    await set({ browserWaitSeconds: 3 });
    expect(await use('click', { ref: spin })).toEqual(refused('took over 3 s'));
    expect(await use('open', { url: `${site.origin}/never` })).toEqual(refused('Loading the page took over'));
    await set({});
    await use('open', { url: `${site.origin}/samples` });
    expect(await use('back')).toMatchObject({ tab: { url: `${site.origin}/` } });
  });

  test('a long page is bounded, and its table is saved whole, as text that no spreadsheet runs', async () => {
    await set({});
    const site = await startSite({
      '/': `${tableOf(1, 700)}<a href="/spans">Next</a>`,
      '/spans': `<table><thead><tr><th rowspan="2">Lake<th colspan="2">Depth<tr><th>min<th>max</thead>
        <tr><td>Ness, north<td>-1.5<td>=1+1<tr hidden><td>x<td>x<tr><td>Tay<td colspan="2">10<sup>2</sup></table>`,
    });
    const { use } = await agent();
    await use('open', { url: site.origin });
    const { text } = await use('snapshot');
    expect(text).toMatch(/row \[\w+\]: S1 \| 1.25 \| lake 1\n[^]*676 more[^]*link "Next"/);
    const first = await use('snapshot', { ref: refIn(text, 'table') });
    const second = await use('snapshot', { ref: refIn(text, 'table'), offset: first.next });
    expect(JSON.stringify(first).length).toBeLessThan(25_000);
    expect(second.text).toMatch(new RegExp(`^ *row \\[\\w+\\]: S${first.next - 2} `));
    expect((await use('snapshot', { find: 's699 ' })).text).toMatch(/^row.*S699 \| 873.75/);
    expect(await use('table', { path: 'long' })).toMatchObject({ path: 'long.csv', rows: 700 });
    expect(await use('table', { path: 'long.csv', append: true })).toEqual(refused('exactly these rows'));

    await use('click', { ref: refIn(text, 'Next') });
    expect(await use('table', { path: 'long.csv', append: true })).toEqual(refused('other columns'));
    expect(await use('table', { path: 'long.csv' })).toMatchObject({ path: 'long 2.csv' });
    expect(read('long 2.csv')).toBe(`Lake,Depth min,Depth max\n"Ness, north",-1.5,'=1+1\nTay,10^2,10^2\n`);
    bench.sandbox.write({ 'long 2.csv': 'mine\n' });
    expect(await use('table', { path: 'long 2.csv', append: true })).toEqual(refused('not a table as'));
    expect(await use('table', { path: '../out.csv' })).toEqual(refused('outside'));
  });

  test('an app that signs on elsewhere, loads late, and keeps its table in a frame and a shadow root', async () => {
    await set({});
    const signOn = await startSite();
    const site = await startSite({
      '/': `<form method="post"></form><script>onload = () => setTimeout(() => {
        document.forms[0].action = '${signOn.origin}/redirect?to=' + origin + '/app';
        document.forms[0].submit();
      }, 100)</script>`,
      '/app': `<iframe name="out"></iframe>
        <button onclick="fetch('/').then((reply) => reply.text()).then(() => out.location = '/rows?taxonKey=5&api_key=k#/all')">Load</button>
        <a href="data:,depth" download="export.txt" onclick="return confirm('Sure?')">Export</a>
        <p><iframe loading="lazy" src="/never" style="margin-top:9999px"></iframe>`,
      '/rows': `<div><template shadowrootmode="open">${tableOf(1, 2)}</template></div>`,
    });
    const { use, ref } = await agent();
    await use('open', { url: site.origin });
    expect(await use('wait', { text: 'Export' })).toMatchObject({ tab: { url: `${site.origin}/app` } });
    await use('click', { ref: await ref('Load') });
    expect(await use('wait')).toHaveProperty('tab');
    expect((await use('text')).text).toContain('S2');
    expect(await use('table', { path: 'app.csv' })).toMatchObject({ rows: 2 });
    const { download } = await bench.sandbox.json(['trace', 'app.csv']);
    expect(download.requests[0].url).toBe(`${site.origin}/rows?taxonKey=5&api_key=hidden#/all`);

    expect(await use('download', { ref: await ref('Export') })).toEqual(refused('Sure?'));
    await use('dialog', { accept: true });
    expect(read((await use('download')).path)).toBe('depth');
  });

  test('a profile keeps its sign-in while it is closed for idleness, until it is forgotten', async () => {
    await set({ browserMode: 'profile' });
    const site = await startSite({
      '/send': `<form method="post" enctype="multipart/form-data" action="/take"><input type="file" name="f" onchange="this.form.submit()"></form>`,
    });
    const { use, ref, chat } = await agent();
    await use('open', { url: site.origin });
    expect(await use('download', { url: `${site.origin}/notes.txt` })).toEqual(
      refused('may ask for a sign-in'),
    );
    await use('type', { ref: await ref('"Password"'), text: PASSWORD, key: 'Enter' });
    await set({ browserMode: 'profile', browserIdleSeconds: 1 });
    await expect.poll(() => chat.api.browser.list()).toEqual([]);
    await set({});
    await set({ browserMode: 'profile' });
    expect(await use('open', { url: site.origin })).toMatchObject({ tab: { title: 'Samples' } });

    expect(await use('download', { ref: await ref('Notes') })).toMatchObject({ path: 'downloads/notes.txt' });
    expect(read('downloads/notes.txt')).toBe('depth 12\n');
    const { download } = await bench.sandbox.json(['trace', 'downloads/notes.txt']);
    expect(download).toMatchObject({
      from: site.host,
      requests: [{ url: `${site.origin}/notes.txt?token=hidden`, size: 9 }],
    });

    bench.sandbox.write({ '.env': 'KEY=1' });
    await use('open', { url: `${site.origin}/send` });
    const field = await ref('button');
    expect(await use('upload', { ref: field, paths: ['.env'] })).toHaveProperty('refused');
    await use('upload', { ref: field, paths: ['downloads/notes.txt'] });
    await expect.poll(() => site.received.at(-1)).toContain('depth 12');

    expect((await bench.sandbox.run(['browser', 'ls'])).stdout).toContain(site.origin);
    await bench.sandbox.json(['browser', 'forget']);
    expect(await use('open', { url: site.origin })).toMatchObject({ tab: { title: 'Sign in' } });
  });

  test('a browser that is missing says so, and one that is off costs no context', async () => {
    await set({ browserPath: '/nowhere/chrome' });
    const { use, listTools } = await agent();
    const url = (await startSite()).origin;
    expect(await use('open', { url })).toEqual(refused('no program at /nowhere/chrome'));
    await set({ browserPath: '/bin/false' });
    expect(await use('open', { url })).toEqual(refused('/bin/false did not start'));
    await set({ browserMode: 'chrome' });
    expect(await use('open', { url })).toEqual(refused('chrome://inspect'));
    await set({ browserMode: 'off' });
    expect((await listTools()).join()).not.toContain('browser_');
  });
});
