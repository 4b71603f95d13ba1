import { describe, expect, test } from 'vitest';
import { DATA_FOLDERS, SavedReplies } from '../../e2e/support/saved-replies.ts';
import { type Answer, serve, SYNTHETIC } from '../../e2e/support/data-services.ts';
import { scratchFolder } from '../../e2e/support/scratch.ts';
import { reportOf } from '../../shared/problems/problem.ts';
import { SourceClient } from '../sources/source-client.ts';
import { changeSource } from '../sources/source-settings.ts';
import { datasetCalled, DATASETS } from './catalogue.ts';
import { fieldsOf } from './fields.ts';
import { gather, orderOf } from './gathering.ts';

const KEY = 'synthetic-key-0123456789';
const PLACE = { latitude: 78, longitude: 15, from: '2024-01-01', to: '2024-01-03' };
const SITE = { site: 'USGS-01094500' };

async function fetched(dataset: string, input: object, answer: Answer, limit?: number) {
  const stateDir = scratchFolder();
  const { origin, asked } = await serve(answer);
  changeSource(stateDir, datasetCalled(dataset).source, { on: true, mirror: origin, key: KEY });
  const sources = new SourceClient({ stateDir, environment: Promise.resolve({}) });
  const gathered = await gather(sources, orderOf({ dataset, input, limit }));
  return { ...gathered, queries: asked.map((url) => Object.fromEntries(url.searchParams)), asked };
}

const failure = (...request: Parameters<typeof fetched>) =>
  fetched(...request).then(
    () => 'none',
    (error) => reportOf(error).code,
  );

describe('fields', () => {
  const parsed = (dataset: string, input: object) => orderOf({ dataset, input }).input;

  test('each has a label of its own', () => {
    expect(DATASETS.flatMap(fieldsOf).filter(({ name, label }) => name === label)).toEqual([]);
  });

  test('are taken as people type them', () => {
    const typed = {
      Latitude: '−33,9',
      longitude: ' 18.4',
      from: '2024/1/5',
      to: '2024.02.29',
      step: 'Hourly',
    };
    expect(parsed('OpenMeteo.History', { ...typed, variables: 'rain; snowfall', timezone: '' })).toEqual({
      latitude: -33.9,
      longitude: 18.4,
      from: '2024-01-05',
      to: '2024-02-29',
      step: 'hourly',
      variables: 'rain,snowfall',
      timezone: 'GMT',
    });
    expect(parsed('usgs.values', { site: '01094500', parameters: '60 65' })).toMatchObject({
      ...SITE,
      parameters: '00060,00065',
    });
  });

  test.each([
    ['openmeteo.history', { ...PLACE, from: '03/04/2020' }, 'from: give a day as year-month-day'],
    ['openmeteo.history', { ...PLACE, from: '2025-01-01' }, 'to: the last day is before the first'],
    ['openmeteo.history', { ...PLACE, latitude: 'north' }, 'latitude: give a number'],
    ['myvariant.search', { query: 'rs1' }, 'assembly: it is required'],
    ['usgs.values', { site: 1094500 }, 'leading zeros'],
    ['fred.series', { series: 'GDP' }, 'has no field series, only id'],
    ['fred.gdp', {}, 'Choose one of'],
  ])('%s refuses %j', (dataset, input, message) => {
    expect(() => parsed(dataset, input)).toThrow(message);
  });
});

describe('synthetic replies', () => {
  test('Materials Project pages by offset, with its key in a header', async () => {
    const ids = ['mp-149', 'mp-ft', 'mp-aaaaaaft'];
    const { rows, asked, incomplete } = await fetched(
      'materials.summary',
      { formula: 'Si' },
      (url, _, { headers }) => {
        const skip = Number(url.searchParams.get('_skip'));
        return headers['x-api-key'] === KEY
          ? { data: ids.slice(skip, skip + 2).map(SYNTHETIC.material), meta: { total_doc: 3 } }
          : {};
      },
    );
    expect(rows).toMatchObject(ids.map((id) => ({ material_id: id, band_gap: 0.6, space_group: 'Fd-3m' })));
    expect([asked[0].pathname, incomplete]).toEqual(['/materials/summary/', false]);
  });

  test('USGS follows only the query of its link, and rows are put in order', async () => {
    const links = [{ rel: 'next', href: 'http://127.0.0.2:1/elsewhere?cursor=abc&limit=1' }];
    const { rows, notes, queries } = await fetched('usgs.values', { ...SITE, from: '2024-01-01' }, (url) =>
      url.searchParams.has('cursor')
        ? { features: [SYNTHETIC.waterValue('2024-01-01', '-0.50')] }
        : { features: [SYNTHETIC.waterValue('2024-01-02', '7')], links },
    );
    expect(rows).toMatchObject([{ value: '-0.50', qualifier: 'ICE' }, { value: '7' }]);
    expect(queries).toMatchObject([{ time: '2024-01-01/..' }, { cursor: 'abc', f: 'json' }]);
    expect(notes).toEqual([expect.stringContaining('provisional')]);
  });

  test('FRED pages, says its units, pins a day, and keeps its key out of the record', async () => {
    const { rows, notes, queries, replies } = await fetched(
      'fred.series',
      { id: 'rate', as_of: '2024-02-01' },
      (url) => {
        if (url.pathname === '/fred/series') return { seriess: [SYNTHETIC.fredSeries] };
        const value = url.searchParams.has('offset') ? '.' : '-0.10';
        return {
          count: 2,
          observations: [{ date: '2024-01-01', value, realtime_start: '', realtime_end: '' }],
        };
      },
    );
    expect(rows.map(({ value }) => value)).toEqual(['-0.10', null]);
    expect(notes).toEqual(['A rate: Percent, Daily, Not Seasonally Adjusted.']);
    expect(queries[2]).toMatchObject({
      series_id: 'RATE',
      realtime_start: '2024-02-01',
      realtime_end: '2024-02-01',
      api_key: KEY,
    });
    expect(replies.map(({ url }) => url).join()).not.toContain(KEY);
  });

  test('the solar wind is of the spacecraft in use, oldest first', async () => {
    const { rows } = await fetched('swpc.wind', {}, () => [
      { time_tag: '2024-01-01T00:01:00', active: true, proton_speed: 401 },
      { time_tag: '2024-01-01T00:01:00', active: false, proton_speed: 999 },
      { time_tag: '2024-01-01T00:00:00', active: true, proton_speed: 400 },
    ]);
    expect(rows.map((row) => row.proton_speed)).toEqual([400, 401]);
  });

  test('a table that the limit cuts short says so', async () => {
    const page = { studies: [SYNTHETIC.trial('NCT00000001', 'A')], totalCount: 9, nextPageToken: 'b' };
    const cut = await fetched('clinicaltrials.search', { condition: 'flu' }, () => page, 1);
    expect(cut).toMatchObject({ incomplete: true, total: 9, rows: [{ nct_id: 'NCT00000001' }] });
    expect(await failure('clinicaltrials.search', { condition: 'flu' }, () => page)).toBe('sourceGarbled');
  });

  test('no results, not found and could not ask are three answers', async () => {
    const search = ['clinicaltrials.search', { condition: 'flu' }] as const;
    const status =
      (code: number, body = '', headers = {}): Answer =>
      (_, response) =>
        response.writeHead(code, headers).end(body);
    const fred = (words: string) =>
      status(400, JSON.stringify({ error_code: 400, error_message: `Bad Request.  ${words}` }));
    expect((await fetched(...search, () => ({ studies: [] }))).rows).toEqual([]);
    const codes = await Promise.all([
      failure('clinicaltrials.study', { id: 'NCT00000001' }, status(404)),
      failure('fred.series', { id: 'X' }, fred('The series does not exist.')),
      failure('myvariant.clinvar', { id: '1' }, () => '<ClinVarResult-Set><set/></ClinVarResult-Set>'),
      failure('fred.series', { id: 'X' }, fred('The value for variable api_key is not registered.')),
      failure(...search, status(429, '', { 'retry-after': '3600' })),
      failure(...search, () => '<html><body>Sign in</body></html>'),
      failure('myvariant.clinvar', { id: '1' }, () => '<html><body>Sign in</body></html>'),
      failure(...search, () => '{"studies":[{"proto'),
      failure('swpc.kp', {}, () => ''),
      failure('openmeteo.places', { name: 'x' }, () => ({})),
    ]);
    expect(codes).toEqual([
      'sourceLacks',
      'datasetLacks',
      'datasetLacks',
      'sourceDenied',
      'sourceBusy',
      ...Array(5).fill('sourceGarbled'),
    ]);
  });
});

/** A row for each accession, or each Kp. */
const AS_IN_FILE = undefined;
const replies = new SavedReplies();

describe.skipIf(!replies.folder)('real replies, from the folder that BENCHTOP_REFERENCE names', () => {
  const saved = (name: string) => replies.read(name);
  const inTurn =
    (...names: string[]): Answer =>
    () =>
      saved(names.shift());
  const hg = (assembly: string) => ({ id: 'chr10:g.87933119A>C', assembly });
  const variant = 'myvariant-clinvar/variant';

  test.each([
    [
      'clinicaltrials.study',
      { id: 'NCT06604689' },
      'clinicaltrials/study.json',
      1,
      { nct_id: 'NCT06604689', sponsor: 'Fudan University' },
    ],
    [
      'clinicaltrials.study',
      { id: 'NCT06382129' },
      'clinicaltrials/study-2.json',
      1,
      { completion_date: '2026-12', phases: 'PHASE3', enrollment: 698 },
    ],
    [
      'myvariant.variant',
      hg('hg19'),
      `${variant}-same-id-hg19.json`,
      1,
      { genes: 'GRID1', rsid: 'rs1212585646', significance: undefined },
    ],
    [
      'myvariant.variant',
      hg('hg38'),
      `${variant}-same-id-hg38.json`,
      AS_IN_FILE,
      { clinvar_id: expect.stringMatching(/^\d+$/), genes: 'PTEN' },
    ],
    [
      'myvariant.variant',
      hg('hg38'),
      `${variant}-braf-hg38.json`,
      AS_IN_FILE,
      { genes: 'BRAF', accession: 'RCV000014992', significance: 'Pathogenic' },
    ],
    [
      'myvariant.variant',
      hg('hg38'),
      `${variant}-pten-deletion.json`,
      AS_IN_FILE,
      { ref: 'AG', last_evaluated: '2024-04-22' },
    ],
    [
      'myvariant.search',
      { query: 'BRAF', assembly: 'hg19' },
      'myvariant-clinvar/query.json',
      3,
      { variant: 'chr7:g.140434518C>G', genes: 'BRAF' },
    ],
    [
      'myvariant.clinvar',
      { id: 'VCV000012397.3' },
      'myvariant-clinvar/clinvar-efetch-vcv.xml',
      AS_IN_FILE,
      {
        accession: 'RCV000013205',
        conditions: 'Tuberous sclerosis 2',
        significance: 'Pathogenic',
        last_evaluated: '2018-06-05',
      },
    ],
    [
      'fred.search',
      { words: 'food' },
      'fred/series-list.json',
      18,
      { id: 'CPGDFD02SIA657N', frequency: 'Annual' },
    ],
    ['fred.revisions', { id: 'GDP' }, 'fred/vintagedates-gdp.json', 393, { date: '1991-12-04' }],
    ['swpc.kp', {}, 'noaa-swpc/kp-3h.json', AS_IN_FILE, { time_tag: '2026-10-08T00:00:00Z', Kp: 1 }],
    [
      'swpc.scales',
      {},
      'noaa-swpc/noaa-scales.json',
      5,
      { time_tag: '2026-10-14T17:54:00Z', kind: 'observed', geomagnetic: '0' },
    ],
    [
      'swpc.flare',
      {},
      'noaa-swpc/flares-latest.json',
      1,
      { max_class: 'B6.4', max_time: '2026-10-28T12:52:00Z' },
    ],
    [
      'openmeteo.history',
      PLACE,
      'open-meteo/archive.json',
      2,
      { time: '1953-01-31', precipitation_sum: 11.9 },
    ],
    [
      'openmeteo.history',
      { ...PLACE, step: 'hourly' },
      'open-meteo/archive.json',
      3,
      { time: '1953-01-31T00:00+02:00', temperature_2m: 5.8 },
    ],
    [
      'usgs.values',
      SITE,
      'usgs-water/v0-daily.json',
      2,
      { parameter_code: '00060', unit_of_measure: 'ft^3/s' },
    ],
    [
      'usgs.values',
      { ...SITE, step: 'continuous' },
      'usgs-water/v0-continuous.json',
      2,
      { time: '2025-01-01T00:00:00+00:00', value: '1.76' },
    ],
    [
      'usgs.values',
      { ...SITE, step: 'latest' },
      'usgs-water/v0-latest-continuous.json',
      2,
      { approval_status: 'Provisional' },
    ],
    [
      'usgs.sites',
      { box: '-74 41 -73 42' },
      'usgs-water/v0-monitoring-locations.json',
      2,
      { site: 'USGS-410252073314801', site_type: 'Well' },
    ],
    ['usgs.series', SITE, 'usgs-water/v0-time-series-metadata.json', 2, { parameter_name: 'Precipitation' }],
  ])('%s %j reads %s', async (dataset, input, file, count, first) => {
    const { rows } = await fetched(
      dataset,
      input,
      inTurn(file),
      dataset === 'myvariant.search' ? 3 : undefined,
    );
    expect(rows[0]).toMatchObject(first);
    expect(rows).toHaveLength(count ?? saved(file).match(/"RCV\d+"|"Kp"/g).length);
  });

  test('trials are paged by token, with the total of the first page', async () => {
    const pages = ['clinicaltrials/search-page1.json', 'clinicaltrials/search-page2.json'];
    const { rows, total, queries } = await fetched(
      'clinicaltrials.search',
      { condition: 'x' },
      inTurn(...pages),
      10,
    );
    const first = JSON.parse(saved(pages[0]));
    expect([rows.length, rows[0].nct_id, rows[5].nct_id, total]).toEqual([
      10,
      'NCT02710084',
      'NCT05187377',
      first.totalCount,
    ]);
    expect(queries[1].pageToken).toBe(first.nextPageToken);
  });

  test.each([
    ['latest', 'gdp', 315, { date: '1946-01-01', value: null }],
    ['first', 'first-release', 132, { date: '1991-10-01', value: '5736.6' }],
  ])("FRED's %s release", async (release, name, count, first) => {
    const answer = inTurn('fred/series-gdp.json', `fred/observations-${name}.json`);
    const { rows, notes } = await fetched('fred.series', { id: 'GDP', release }, answer);
    expect([rows.length, rows[0], notes[0]]).toMatchObject([
      count,
      first,
      expect.stringContaining('Billions of Dollars'),
    ]);
  });

  test("Open-Meteo's two ways to have nothing", async () => {
    expect(
      (await fetched('openmeteo.places', { name: 'x' }, inTurn('open-meteo/geocoding-empty.json'))).rows,
    ).toEqual([]);
    const uncovered = await fetched(
      'openmeteo.history',
      PLACE,
      inTurn('open-meteo/not-covered-invalid-json.txt'),
    );
    expect(uncovered).toMatchObject({ rows: [], notes: [expect.stringContaining('does not cover')] });
  });

  test('none was left out', () => {
    expect(replies.unread((folder) => DATA_FOLDERS.includes(folder))).toEqual([]);
  });
});
