import { describe, expect, test } from 'vitest';
import { Resolver } from '../../main/literature/resolving.ts';
import { workOf } from '../../main/literature/works.ts';
import { SourceClient } from '../../main/sources/source-client.ts';
import { SEARCHED } from '../../shared/domain/work.ts';
import { Sandbox } from '../support/sandbox.ts';

const RETRACTED = '10.1016/S0140-6736(97)11096-0';
const OPEN = '10.7554/eLife.01567';

function online(): Sandbox {
  const sandbox = new Sandbox();
  const passed = Object.entries(process.env).filter(([name]) =>
    /^((https?|no)_proxy|NODE_EXTRA_CA_CERTS)$/i.test(name),
  );
  Object.assign(sandbox.env, Object.fromEntries(passed));
  return sandbox;
}

describe('the real services', () => {
  test.each(SEARCHED)('%s finds two pages', async (source) => {
    const sandbox = online();
    const first = await sandbox.json([
      'literature',
      'search',
      'protein folding',
      '--source',
      source,
      '--limit',
      '3',
    ]);
    const both = await sandbox.json(['literature', 'more', first.id]);
    expect(both.works.filter(({ title }) => title).length).toBeGreaterThan(3);
  });

  test.each([
    [RETRACTED, { retracted: true, pmid: '9500320' }],
    ['PMID:24520159', { doi: OPEN.toLowerCase() }],
    ['arXiv:1605.08386', { year: 2016 }],
    ['10.5061/dryad.8515', { kind: 'dataset' }],
    ['10.1101/097196', { sources: expect.arrayContaining(['biorxiv']) }],
  ])('%s resolves', async (id, work) => {
    expect(await online().json(['literature', 'get', id])).toMatchObject(work);
  });

  test('doi.org knows that a DOI does not exist', async () => {
    expect((await online().run(['literature', 'get', '10.1371/not-a-real-doi'])).stderr).toContain(
      'does not exist',
    );
  });

  test('a bibliography is resolved in bulk, and a reference by its title', async () => {
    const { stateDir, env } = online();
    const sources = new SourceClient({ stateDir, environment: Promise.resolve(env) });
    const resolver = new Resolver({ sources, signal: undefined }, 60);
    const dois = [
      RETRACTED.toLowerCase(),
      '10.5061/dryad.8515',
      '10.1371/not-a-real-doi',
      '10.1371/nor-this',
    ];
    const others = [
      { pmid: '24520159' },
      { pmid: '999999999' },
      { arxiv: '1605.08386' },
      { pmcid: 'PMC3040717' },
    ];
    const resolutions = await resolver.resolve([...dois.map((doi) => ({ doi })), ...others]);
    expect(resolutions.map(({ state }) => state).join(' ')).toBe(
      'found found absent absent found absent found found',
    );
    expect(resolutions[0]).toMatchObject({ records: [{ retracted: true }, { retracted: true }] });
    const title = 'Mining association rules between sets of items in large databases';
    expect(await resolver.findByTitle(workOf({ title }))).toMatchObject({ state: 'found' });
  });

  test.each(['references', 'citations'])('%s are followed', async (direction) => {
    const { sources } = await online().json(['literature', direction, OPEN]);
    expect(sources).toMatchObject([{ state: 'found' }, { state: 'found' }]);
  });

  test.each([OPEN, 'arXiv:1605.08386'])('the full text of %s is fetched', async (id) => {
    const sandbox = online();
    const [{ key }] = (await sandbox.json(['literature', 'import', id])).entries;
    expect(await sandbox.json(['literature', 'fetch', key])).toMatchObject([{ holds: 'fullText' }]);
  });
});
