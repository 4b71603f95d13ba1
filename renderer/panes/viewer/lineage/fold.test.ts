import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { diagramOf, holds } from './fold.ts';
import { layOut } from './layout.ts';

/** Each step is its inputs and its output. The last output is the file that was asked about. */
function lineageOf(steps: [inputs: string[], output: string][], changed: string[] = []) {
  const outputs = steps.map(([, output]) => output);
  const paths = new Set([...steps.flatMap(([inputs]) => inputs), ...outputs]);
  const stateOf = (path) => (outputs.includes(path) ? 'current' : 'untracked');
  const arrow = (from, to) => ({ from, to, evidence: 'observed', ambiguous: false });
  return {
    focus: outputs.at(-1),
    truncated: false,
    nodes: [
      ...[...paths].map((path) => ({
        kind: 'file',
        id: path,
        path,
        sha256: '0',
        role: path.endsWith('.py') ? 'code' : 'data',
        state: changed.includes(path) ? 'superseded' : stateOf(path),
      })),
      ...steps.map((_step, index) => ({
        kind: 'run',
        id: `run${index}`,
        command: '',
        status: 'ok',
        stale: false,
      })),
    ],
    edges: steps.flatMap(([inputs, output], index) => [
      ...[...new Set(inputs)].map((input) => arrow(input, `run${index}`)),
      arrow(`run${index}`, output),
    ]),
  };
}

const times = (count, make) => Array.from({ length: count }, (_, index) => make(index));
const sizes = ({ boxes }) => boxes.map(({ members }) => members.length).sort((a, b) => b - a);

test('a wide fan-in folds, but for the file that changed', () => {
  const lineage = lineageOf([[[...times(150, (n) => `${n}.csv`), 'merge.py'], 'all.csv']], ['7.csv']);
  lineage.edges[20].evidence = 'inferred';
  const diagram = diagramOf(lineage, true);
  expect(sizes(diagram)).toEqual([149, 1, 1, 1, 1]);
  expect(diagram.arrows.filter(({ evidence }) => evidence === 'inferred')).toHaveLength(1);
});

test('parallel branches fold from end to end', () => {
  const cleaning = times(60, (n) => [[`${n}.csv`, 'clean.py'], `${n}.out`]);
  const lineage = lineageOf([...cleaning, [times(60, (n) => `${n}.out`), 'all.csv']]);
  expect(sizes(diagramOf(lineage, true))).toEqual([60, 60, 60, 1, 1, 1]);
});

test('a deep chain keeps its ends and a change in its middle', () => {
  const chain = times(100, (n) => [
    [`${n}.txt`, 'step.py', ...(n === 50 ? ['rate.txt'] : [])],
    `${n + 1}.txt`,
  ]);
  const { boxes } = diagramOf(lineageOf(chain, ['rate.txt']), true);
  expect(boxes.length).toBeLessThan(35);
  const alone = boxes.filter(({ shape }) => shape === 'single').map(({ members }) => members[0].id);
  expect(alone).toEqual(expect.arrayContaining(['0.txt', 'rate.txt', '100.txt']));
});

test('no file or step is lost and no boxes overlap, even in a circle', async () => {
  const name = fc.nat(30).map((n) => `${n}.csv`);
  const steps = fc.array(fc.tuple(fc.array(name, { maxLength: 6 }), name), { minLength: 1, maxLength: 16 });
  await fc.assert(
    fc.asyncProperty(steps, fc.boolean(), async (pipeline, folded) => {
      const lineage = lineageOf(pipeline);
      const { boxes, arrows } = layOut(diagramOf(lineage, folded));
      expect(lineage.nodes.filter(({ id }) => !boxes.some((box) => holds(box, id)))).toEqual([]);
      expect(arrows.filter(({ path }) => path.includes('NaN'))).toEqual([]);
      const overlap = (a, b) => a !== b && a.y === b.y && Math.abs(a.x - b.x) < (a.width + b.width) / 2;
      expect(boxes.some((a) => boxes.some((b) => overlap(a, b)))).toBe(false);
    }),
    { seed: 3, numRuns: 40 },
  );
});
