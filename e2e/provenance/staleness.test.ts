import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { staleResults } from '../../main/provenance/trace.ts';
import { withRecords } from '../../main/runs/recovery.ts';
import { lacks } from '../support/requirements.ts';
import { Sandbox } from '../support/sandbox.ts';
import { AgentShell, read } from './support.ts';

const SOURCES = 2;
const STEPS = 4;

// Step n writes file n + SOURCES from earlier files. `sort -u` often gives the same result for other inputs.
const pipelines = fc.tuple(
  ...Array.from({ length: STEPS }, (_, step) =>
    fc.uniqueArray(fc.nat(SOURCES + step - 1), { minLength: 1, maxLength: 2 }),
  ),
);
const actions = fc.array(
  fc.oneof(
    fc.record({ edit: fc.nat(SOURCES + STEPS - 1), text: fc.constantFrom('a\n', 'b\n', 'a\na\n') }),
    fc.record({ step: fc.nat(STEPS - 1) }),
  ),
  { minLength: 4, maxLength: 10 },
);

test.skipIf(lacks('strace'))(
  'staleness agrees with a simple model over random pipelines and edits',
  async () => {
    const property = fc.asyncProperty(pipelines, actions, async (pipeline, later) => {
      const sandbox = new Sandbox();
      await using agent = new AgentShell(sandbox);
      sandbox.write({ f0: 'a\n', f1: 'b\n' });
      const history: { file: string; made: string; from: [string, string][] }[] = [];
      const makerOf = (file: string) =>
        history.findLast((run) => run.file === file && run.made === read(sandbox, file));
      const isOutdated = (run?: (typeof history)[number]): boolean =>
        run?.from.some(([input, text]) => read(sandbox, input) !== text || isOutdated(makerOf(input))) ??
        false;
      // A result that was edited by hand is judged by the last run that wrote it.
      const isStale = (file: string) =>
        isOutdated(makerOf(file) ?? history.findLast((run) => run.file === file));

      for (const action of [...pipeline.map((_, step) => ({ step })), ...later]) {
        if ('edit' in action) sandbox.write({ [`f${action.edit}`]: action.text });
        else {
          const file = `f${action.step + SOURCES}`;
          const inputs = pipeline[action.step].map((input) => `f${input}`);
          await agent.run(`sort -u ${inputs.join(' ')} > ${file}`);
          history.push({
            file,
            made: read(sandbox, file),
            from: inputs.map((input) => [input, read(sandbox, input)]),
          });
        }
        const found = await withRecords({ root: sandbox.project, stateDir: sandbox.stateDir }, staleResults);
        expect(found.map(({ path }) => path)).toEqual(
          [...new Set(history.map(({ file }) => file))].filter(isStale),
        );
      }
    });
    await fc.assert(property, { seed: 1988, numRuns: 20 });
  },
);
