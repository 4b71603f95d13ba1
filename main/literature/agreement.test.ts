import { expect, test } from 'vitest';
import { disagreements, isAnotherWork } from './agreement.ts';
import { authorOf, workOf } from './works.ts';

const people = (...names: string[]) => names.map(authorOf);
const RECORD = {
  title: 'Tumour α-synuclein levels in wild-type mice: a randomised study',
  authors: people('Müller, Jörg', 'van der Berg, Ann', 'Li, Wei', "O'Neil-Smith, Pat"),
  year: 2019,
};

test.each([
  [{ title: 'TUMOR ALPHA SYNUCLEIN LEVELS IN WILDTYPE MICE' }, []],
  [{ title: 'Tumor α-synuclien levels in wild type mice — a randomized study.' }, []],
  [{ title: '', authors: [], year: null }, []],
  [{ authors: people('Mueller J', 'Berg, A. van der', 'Wei, Li', 'ONeil Smith, P.') }, []],
  [{ authors: [{ family: 'The Synuclein Consortium' }] }, []],
  [{ year: 2018 }, []],
  [{ year: 2009 }, ['year']],
  [{ authors: people('Jones, A.', 'Li, W.', 'Müller, J.') }, ['authors']],
  [{ authors: people('Müller, J.', 'Jones, A.', 'van Dyck, B.') }, ['authors']],
  [{ title: 'Tumour α-synuclein levels in elderly patients after surgery' }, ['title']],
])('%j disagrees in %j, and is still that work', (typed, aspects) => {
  const [cited, records] = [workOf({ ...RECORD, ...typed }), [workOf(RECORD)]];
  expect([disagreements(cited, records), isAnotherWork(cited, records)]).toEqual([aspects, false]);
});

test('another title is another work, even by the same authors', () => {
  expect(
    isAnotherWork(workOf({ ...RECORD, title: 'Sleep deprivation in fruit flies' }), [workOf(RECORD)]),
  ).toBe(true);
});
