import { execFile } from 'node:child_process';
import { readFileSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { promisify } from 'node:util';
import { describe, expect, test } from 'vitest';
import { quoteArguments } from '../../main/platform/shell.ts';
import { answerOf } from '../../shared/domain/transcript.ts';
import { PAPERS, ScriptedServices } from '../literature/services.ts';
import { textOfPdf } from '../manuscripts/support.ts';
import { lacks } from '../support/requirements.ts';
import { REPOSITORY } from '../support/sandbox.ts';
import { writeFiles } from '../support/scratch.ts';
import { bash, write } from '../support/scripted-model.ts';
import { sharedWorkbench } from '../support/workbench.ts';
import { MEASUREMENTS } from './bundled.ts';
import { DIFFERENCE, FROM_THE_EXPERIMENT, UP_TO_THE_SURVEY } from './pipeline-script.ts';

describe.skipIf(lacks('pandas', 'skillLibraries', 'latex', 'poppler', 'bubblewrap'))(
  'unattended research',
  () => {
    const bench = sharedWorkbench();

    test('the pipeline resumes in a new chat, and ends in a paper in which each change gives its own finding', async () => {
      const { sandbox, server, model } = bench;
      using services = await ScriptedServices.start();
      await services.standInFor(server.api);
      sandbox.write({ 'data/measurements.csv': MEASUREMENTS });
      model.on('first-half', ...UP_TO_THE_SURVEY).on('second-half', ...FROM_THE_EXPERIMENT);
      const ask = async (cue: string) => {
        const turn = await (await bench.chat()).say(`/research-pipeline ${cue}`, { unattended: true });
        const { prompt, results } = model.heard.findLast((each) => each.tools.length > 0);
        expect(prompt).toContain('# Research pipeline');
        return { answer: JSON.parse(answerOf(turn)), results: results.join('\n') };
      };

      const first = await ask('first-half');
      expect(first.results).toMatch(
        /Resume at explore.*# Research explorer.*Cited, with the full text stored: 1/s,
      );
      expect(first.answer).toMatchObject({ status: 'ok', pdf: 'survey.pdf' });
      const second = await ask('second-half');
      expect(second.results).toMatch(/Resume at experiment.*Complete results: 3.*No stage is left/s);
      expect(second.answer).toMatchObject({
        findings: [],
        summary: expect.stringContaining('19 of 19 numbers traced'),
      });
      expect(textOfPdf(sandbox, 'paper.pdf')).toMatch(
        new RegExp(`${DIFFERENCE} g.*References.*Puromycin`, 's'),
      );
      expect((await sandbox.json(['trace', 'paper.pdf'])).upstream).toContain('data/measurements.csv');

      const review = async (file: string) => {
        const { code, stdout } = await sandbox.run(['review', file, '--json']);
        return { code, findings: JSON.parse(stdout).findings };
      };
      expect(await review('paper.pdf')).toEqual({ code: 0, findings: [] });
      const afterChanging = async (file: string, from: string, to: string) => {
        const original = readFileSync(path.join(sandbox.project, file), 'utf8');
        sandbox.write({ [file]: original.replace(from, to) });
        const outcome = await review('paper.tex');
        sandbox.write({ [file]: original });
        return outcome;
      };
      const error = (check: string, file: string, words: string) => ({
        check,
        severity: 'error',
        path: file,
        message: expect.stringContaining(words),
      });
      expect(await afterChanging('paper.tex', DIFFERENCE, '3.98')).toMatchObject({
        code: 1,
        findings: [error('number.untraced', 'paper.tex', '3.98')],
      });
      // Both the numbers and the figure were made from it.
      expect(await afterChanging('data/measurements.csv', '24.2', '34.2')).toMatchObject({
        code: 1,
        findings: [
          error('number.stale', 'paper.tex', 'data/measurements.csv'),
          error('figure.stale', 'paper.tex', 'data/measurements.csv'),
        ],
      });
      expect(await afterChanging('references.bib', PAPERS.open.doi, PAPERS.closed.doi)).toMatchObject({
        code: 1,
        findings: [error('citation.mismatch', 'references.bib', PAPERS.closed.doi)],
      });
    });

    test("the guide's command for ResearchClawBench does a task in that benchmark's layout", async () => {
      const { sandbox, model } = bench;
      const instructions = '## Role\n\n- Write `report/report.md` for "task-cue", at a cost of $0.\n';
      const workspace = writeFiles(sandbox.folder('work spaces/Life_000'), {
        'INSTRUCTIONS.md': instructions,
        'data/rates.csv': '1\n2\n',
      });
      for (const name of ['related_work', 'code', 'outputs', 'report/images']) {
        sandbox.folder(`work spaces/Life_000/${name}`);
      }
      model.on(
        'task-cue',
        bash('wc -l data/rates.csv > outputs/count.txt'),
        write('report/report.md', '# Report\n'),
        { say: 'Done.' },
      );
      const bin = sandbox.folder('bin');
      writeFileSync(path.join(bin, 'benchtop'), `#!/bin/sh\nexec ${quoteArguments(sandbox.command)} "$@"\n`, {
        mode: 0o755,
      });
      const guide = readFileSync(path.join(REPOSITORY, 'docs/researchclawbench.md'), 'utf8');
      const command = JSON.parse(/```json\n(.*?)```/s.exec(guide)[1])
        .benchtop.cmd.replace('<WORKSPACE>', `"${workspace}"`)
        .replace('<PROMPT>', `"$(cat '${workspace}/INSTRUCTIONS.md')"`);
      const env = { ...sandbox.env, PATH: `${bin}:${sandbox.env.PATH}` };

      const { stdout } = await promisify(execFile)('sh', ['-c', command], { cwd: workspace, env });
      expect(stdout).toBe('Done.\n');
      expect(model.heard.at(-1).prompt).toContain(instructions.trim());
      expect(readFileSync(path.join(workspace, 'report/report.md'), 'utf8')).toBe('# Report\n');
      expect((await sandbox.json(['trace', 'outputs/count.txt'], { cwd: workspace })).upstream).toEqual([
        'data/rates.csv',
      ]);
    });
  },
);
