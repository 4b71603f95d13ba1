import { execFileSync, spawnSync } from 'node:child_process';
import { hash } from 'node:crypto';
import { appendFileSync, readdirSync, readFileSync } from 'node:fs';
import path from 'node:path';
import { pathToFileURL } from 'node:url';
import { describe, expect, test } from 'vitest';
import { codes, shell } from '../provenance/support.ts';
import { naturalWidth, openPage, screenshot } from '../support/browser.ts';
import { lacks } from '../support/requirements.ts';
import { Sandbox } from '../support/sandbox.ts';
import { AWKWARD_NAMES, exportZip } from './support.ts';

const PROFILE = 'https://w3id.org/ro/wfrun/process/0.5';
const TIME = /^\d{4}-\d\d-\d\dT\d\d:\d\d:\d\d\.\d{3}\+00:00$/;
const MARKUP = '</script><img src=x onerror=alert(1)>';

async function analysis(): Promise<Sandbox> {
  const sandbox = new Sandbox();
  sandbox.write({
    'data.csv': '40\n',
    'plot.py': [
      'width = int(open("data.csv").read())',
      'svg = f\'<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="9"><script>alert(1)</script></svg>\'',
      'open("plot.svg", "w").write(svg)',
      `open("<b>notes.txt", "w").write("${MARKUP}")`,
      'print("drawn")',
    ].join('\n'),
  });
  await shell(sandbox, `sed -i s/40/50/ data.csv # ${MARKUP}`);
  await shell(sandbox, 'python3 plot.py');
  return sandbox;
}

async function exportCrate(sandbox: Sandbox, args: string[] = []) {
  const folder = path.join(sandbox.root, 'crate');
  const report = await sandbox.json(['export', '--format', 'ro-crate', '--output', folder, ...args]);
  const metadata = JSON.parse(readFileSync(path.join(folder, 'ro-crate-metadata.json'), 'utf8'));
  const graph = metadata['@graph'];
  const find = (reference) => graph.find((entity) => entity['@id'] === reference['@id']);
  return {
    folder,
    report,
    metadata,
    graph,
    find,
    root: find({ '@id': './' }),
    ofType: (type: string) => graph.filter((entity) => [entity['@type']].flat().includes(type)),
    bytesOf: (reference) => readFileSync(path.join(folder, decodeURIComponent(reference['@id']))),
  };
}

describe.skipIf(lacks('strace', 'python'))('an RO-Crate', () => {
  test('meets the profile, and holds the exact versions, logs, environment and verdicts', async () => {
    const sandbox = await analysis();
    await sandbox.json(['reproduce', 'plot.svg', '--yes']);
    await shell(sandbox, 'echo other > unrelated.txt');
    const credits = ['--author', 'Enzyme group (0000-0000-0000-0000)', '--license', 'CC-BY-4.0'];
    const { metadata, graph, find, root, ofType, bytesOf } = await exportCrate(sandbox, [
      'plot.svg',
      ...credits,
    ]);

    expect(metadata['@context'][0]).toBe('https://w3id.org/ro/crate/1.1/context');
    expect(find({ '@id': 'ro-crate-metadata.json' })).toMatchObject({
      '@type': 'CreativeWork',
      about: { '@id': './' },
      conformsTo: { '@id': 'https://w3id.org/ro/crate/1.1' },
    });
    expect(root).toMatchObject({
      '@type': 'Dataset',
      name: 'Results from project',
      description: expect.stringContaining('plot.svg'),
      datePublished: expect.stringMatching(TIME),
      license: { '@id': 'https://spdx.org/licenses/CC-BY-4.0' },
      conformsTo: { '@id': PROFILE },
    });
    expect(find(root.conformsTo)['@type']).toBe('CreativeWork');
    expect(new Set(graph.map((entity) => entity['@id'])).size).toBe(graph.length);
    for (const reference of graph.slice(1).flatMap(Object.values).flat()) {
      if (typeof reference !== 'object') continue;
      expect(Object.keys(reference)).toEqual(['@id']);
      expect(find(reference), reference['@id']).toBeDefined();
    }
    expect(root.hasPart.map(find)).toEqual(ofType('File'));
    for (const file of ofType('File').filter(({ sha256 }) => sha256)) {
      expect(hash('sha256', bytesOf(file))).toBe(file.sha256);
    }

    const [edit, plot, ...others] = ofType('CreateAction');
    expect(others).toEqual([]);
    expect(root.mentions).toContainEqual({ '@id': plot['@id'] });
    expect(plot).toMatchObject({
      '@id': expect.stringMatching(/^#[\da-f-]{36}$/),
      name: expect.stringContaining('python3 plot.py'),
      description: expect.stringContaining('python3 plot.py'),
      endTime: expect.stringMatching(TIME),
      actionStatus: 'http://schema.org/CompletedActionStatus',
      agent: { '@id': 'https://orcid.org/0000-0000-0000-0000' },
    });
    expect(find(plot.agent).name).toBe('Enzyme group');
    expect(find(plot.instrument)).toEqual({
      '@id': expect.stringMatching(/^https:/),
      '@type': 'SoftwareApplication',
      name: 'Python',
      url: 'https://www.python.org/',
      softwareVersion: expect.stringMatching(/^3\./),
    });
    expect(
      [...edit.object, ...edit.result].map((file) => [find(file).alternateName, String(bytesOf(file))]),
    ).toEqual([
      ['data.csv', '40\n'],
      ['data.csv', '50\n'],
    ]);
    const [record, log] = plot.subjectOf.map((file) => String(bytesOf(file)));
    expect(JSON.parse(record).environment.interpreters[0].name).toBe('Python');
    expect(log).toBe('drawn\n');
    expect(JSON.parse(String(bytesOf(ofType('AssessAction')[0].result))).verdict).toBe('identical');
  });

  test('is checked by sha256sum alone, whatever its files are called', async () => {
    const sandbox = new Sandbox();
    const names = [...AWKWARD_NAMES, 'back\\slash.txt', 'A B.txt', '#1?.txt'];
    sandbox.write(Object.fromEntries(names.map((name) => [`in/${name}`, name])));
    await shell(sandbox, 'find in -type f -exec cat {} + > all.txt; exit 3');
    const { folder, ofType, bytesOf } = await exportCrate(sandbox);
    for (const name of names) {
      expect(String(bytesOf(ofType('File').find((file) => file.alternateName === `in/${name}`)))).toBe(name);
    }
    expect(ofType('CreateAction')[0]).toMatchObject({
      actionStatus: 'http://schema.org/FailedActionStatus',
      error: 'It ended with exit code 3.',
    });

    const check = ['sha256sum', ['--strict', '-c', 'SHA256SUMS'], { cwd: folder, env: sandbox.env }] as const;
    const files = readdirSync(folder, { recursive: true, withFileTypes: true }).filter((entry) =>
      entry.isFile(),
    );
    expect(String(execFileSync(...check)).match(/: OK$/gm)).toHaveLength(files.length - 1);
    appendFileSync(path.join(folder, 'files/all.txt'), '!');
    expect(spawnSync(...check).status).toBe(1);
  });

  test('makes up no author or licence, holds a result as it was made, and is not for importing', async () => {
    const sandbox = await analysis();
    sandbox.write({ 'plot.svg': 'touched up' });
    const { folder, report, root, find, ofType, bytesOf } = await exportCrate(sandbox);
    expect(root.author).toBeUndefined();
    expect(find(root.license).name).toBe('No licence stated');
    expect(ofType('Person').map(({ name }) => name)).toEqual(['Not named']);
    expect(String(bytesOf({ '@id': 'files/plot.svg' }))).toContain('width="50"');
    expect(codes(report.cautions)).toContain('resultsNotCurrent');

    const { file, entries } = await exportZip(sandbox, ['--format', 'ro-crate']);
    expect(entries).toHaveProperty(['ro-crate-metadata.json']);
    for (const crate of [folder, file]) {
      expect((await sandbox.run(['import', crate])).stderr).toContain('is an RO-Crate');
    }
    const { stderr } = await sandbox.run(['export', '--format', 'ro-crate', '--dry-run', 'plot.py']);
    expect(stderr).toContain('No recorded run made plot.py');
  });

  test.skipIf(lacks('chromium'))('has a page that shows its figures, and keeps text as text', async () => {
    const sandbox = await analysis();
    await sandbox.json(['reproduce', 'plot.svg', '--yes']);
    const hostile = ['--title', MARKUP, '--author', MARKUP, '--license', 'javascript:alert(1)'];
    const { folder, metadata } = await exportCrate(sandbox, hostile);
    const page = await openPage(sandbox, pathToFileURL(path.join(folder, 'ro-crate-preview.html')).href);
    await screenshot(page, 'crate');
    expect(await page.locator('h1').innerText()).toBe(MARKUP);
    expect(await naturalWidth(page.locator('img'))).toBe(50);
    const notes = await page
      .locator('article', { has: page.getByRole('heading', { name: '<b>notes' }) })
      .innerText();
    expect(notes).toContain(MARKUP);
    expect(notes).toContain('Made again with identical bytes');
    expect(await page.locator('script').getAttribute('type')).toBe('application/ld+json');
    expect(JSON.parse(String(await page.locator('script').textContent()))).toEqual(metadata);
    expect(await page.locator('a[href^="javascript"]').count()).toBe(0);
    await page.getByRole('link', { name: 'Log', exact: true }).click();
    await expect.poll(() => page.innerText('body')).toContain('drawn');
  });
});
