import { execFileSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import path from 'node:path';
import { describe, expect, test } from 'vitest';
import { button, openPage } from '../support/browser.ts';
import { PENGUINS } from '../support/penguins.ts';
import { lacks } from '../support/requirements.ts';
import { bash, type Step, write } from '../support/scripted-model.ts';
import { startWorkbench } from '../support/workbench.ts';
import { UPRIGHT, review as reviewOnPhone } from './phone-support.ts';
import { frontPane, review } from './provenance-support.ts';

const ROWS = JSON.parse(PENGUINS.files['penguins.json']).map(
  (bird) => `${bird.Species},${bird.Island},${bird.Sex ?? 'NA'},${bird['Body Mass (g)'] ?? 'NA'}\n`,
);
const CSV = `species,island,sex,mass\n${ROWS.join('')}`;

const SPECIES = `birds <- read.csv("penguins.csv")
fit <- t.test(mass ~ species, subset(birds, species != "Chinstrap"))
cat("difference", diff(fit$estimate), "t", fit$statistic, "p", fit$p.value, "\\n")
png("mass.png", 960, 600, res = 130)
boxplot(mass ~ species, birds, xlab = "Species", ylab = "Body mass (g)")
`;
const WITHIN = `birds <- subset(read.csv("penguins.csv"), species == "Adelie")
sexes <- t.test(mass ~ sex, subset(birds, sex %in% c("MALE", "FEMALE")))
cat("males heavier by", diff(sexes$estimate), "p", sexes$p.value, "\\n")
cat("islands p", oneway.test(mass ~ island, birds)$p.value, "\\n")
`;

function tool(name: string, input: object): Step {
  return { call: [`benchtop_${name}`, input] };
}

/** The scripted model copies a p-value from what R really printed. */
function printed(pattern: RegExp, name: string, input: object): Step {
  return {
    call: [
      `benchtop_${name}`,
      (results) => ({ ...input, pValue: Number(pattern.exec(results.join('\n'))?.[1]) }),
    ],
  };
}

describe.skipIf(lacks('chromium', 'r', 'python', 'bubblewrap', 'poppler'))(
  'an investigation of the penguins',
  () => {
    test('takes feedback, survives a killed host, has an invention refused, and ends in a PDF', async () => {
      const { sandbox, server, model } = await startWorkbench();
      const reached = Promise.withResolvers();
      const done = { say: 'Done.' };
      model.on('Plan an investigation', { say: 'Let me look.', ...bash('cat penguins.csv') });
      model.on('No tool can be used yet', {
        say: '1. **Species.** Compare Gentoo with Adelie by a Welch test.\n2. Check confounders.',
      });
      model.on(
        'Carry out iteration 1',
        tool('investigation_status', {
          status: 'Comparing the species',
          title: 'Body mass of the Palmer penguins',
        }),
        tool('hypothesis_add', { statement: 'Gentoo penguins are heavier than Adelie penguins' }),
        bash('true'),
        tool('test_plan', {
          hypothesis: 'H1',
          test: 'Welch test of mass, Gentoo against Adelie',
          threshold: 'p < 0.05',
        }),
        write('species.R', SPECIES),
        bash('Rscript species.R'),
        printed(/ p (\S+)/, 'test_record', { name: 'Welch test of mass by species', plan: 'P1' }),
        tool('finding_record', {
          title: 'Gentoos are heavier',
          evidence: 'The means differ by 1620.8 g.',
          interpretation: 'Species matters.',
          tests: ['T1'],
        }),
        tool('finding_record', {
          title: 'Gentoos are heavier',
          evidence: 'The means differ by 1375.4 g.',
          interpretation: 'Species is the largest source of variation that was tested.',
          tests: ['T1'],
          figures: ['mass.png'],
        }),
        tool('hypothesis_update', { hypothesis: 'H1', status: 'supported' }),
        bash('echo spoilt >> penguins.csv'),
        bash('python3 -c "import time; held = bytes([1]) * (400 << 20); time.sleep(60)"'),
        tool('investigation_summarise', {
          headline: 'Gentoos are much heavier than Adelies',
          summary: 'Compared the two species in species.R.',
        }),
        done,
      );
      const islands = tool('hypothesis_add', { statement: 'Among Adelies, mass depends on the island' });
      model.on('Carry out iteration 2', islands, {
        say: () => (reached.resolve(undefined), 'Next…'),
        hold: new Promise(() => {}),
      });
      sandbox.write({ 'penguins.csv': CSV });
      await server.api.settings.update({ investigationCommandMegabytes: 300 });
      const { id: projectId } = await server.api.projects.open({ path: sandbox.project });

      const page = await openPage(sandbox, server.link);
      const pane = frontPane(page);
      await button(page.getByRole('navigation'), 'Investigations').click();
      await pane.getByLabel('Question').fill('What determines a penguin’s body mass?');
      await pane.getByLabel('Data', { exact: true }).fill('penguins.csv');
      await pane.getByLabel('Iterations').fill('3');
      await pane.getByLabel('Pause for my feedback').check();
      await pane.getByText('Limits for all investigations').click();
      await pane.getByLabel('Budget for lab').fill('20');
      await button(pane, 'Save the limits').click();
      await expect
        .poll(async () => (await server.api.settings.get()).investigationProviderBudgets)
        .toEqual({ lab: 20 });
      await review(page, 'investigation-new');
      await button(pane, 'Make a plan').click();
      await pane.getByText('Check confounders.').waitFor();
      expect(model.heard[0].prompt).toContain('344 rows, with the columns ["species","island","sex","mass"]');
      expect(JSON.stringify(model.requests)).not.toContain('Torgersen');
      await review(page, 'investigation-plan');
      await button(pane, 'Go ahead').click();

      await pane.getByText('It waits for your feedback').waitFor();
      await pane.getByRole('button', { name: /Gentoos are much heavier/ }).click();
      await pane.getByText('does not hold 1620.8').waitFor();
      await pane.getByText('over 300 MB of memory').waitFor();
      expect(readFileSync(path.join(sandbox.project, 'penguins.csv'), 'utf8')).toBe(CSV);
      await pane.getByLabel('Feedback').fill('Check the sexes and the islands within one species');
      await button(pane, 'Send feedback').click();

      await reached.promise;
      expect(model.heard.at(-1).prompt).toContain('NEW: Check the sexes and the islands');
      server.child.kill('SIGKILL');
      await server.finished;
      model.on(
        'Carry out iteration 2',
        islands,
        write('within.R', WITHIN),
        bash('Rscript within.R'),
        printed(/by \S+ p (\S+)/, 'test_record', { name: 'Welch test of Adelie mass by sex' }),
        printed(/islands p (\S+)/, 'test_record', {
          name: 'Welch ANOVA of Adelie mass by island',
          hypothesis: 'H2',
        }),
        tool('hypothesis_update', {
          hypothesis: 'H2',
          status: 'rejected',
          reason: 'No difference was found',
        }),
        tool('investigation_summarise', {
          headline: 'Sex matters within a species, and the island does not',
          summary: 'See within.R.',
        }),
        done,
      );
      model.on(
        'Carry out iteration 3',
        tool('finding_record', {
          title: 'Males are heavier',
          evidence: 'Among Adelies, by 674.7 g.',
          interpretation: 'Sex adds to species.',
          tests: ['T2'],
        }),
        tool('investigation_summarise', {
          headline: 'Species and sex explain body mass',
          summary: 'Nothing is left.',
          answered: true,
        }),
        done,
      );
      const narrative = {
        answer:
          'Species and sex. Gentoos are 1375.4 g heavier than Adelies (F1), and Adelie males 674.7 g heavier than females (F2).',
        interpretation: 'The island makes no difference that could be detected within a species.',
        limitations: ['Chinstrap penguins were not tested.'],
        followUps: ['Weigh the same birds in another season.'],
      };
      model.on('investigation_report', tool('investigation_report', narrative), done);
      const { api } = await sandbox.serve({ port: Number(new URL(server.url).port) });
      await button(pane, 'Continue').click();
      await button(pane, 'Open the report').waitFor();

      const [{ id }] = await api.investigations.list({ projectId });
      const view = await api.investigations.get({ projectId, investigationId: id });
      expect(view).toMatchObject({
        stopReason: 'answered',
        iterations: [{ interruptions: 0 }, { interruptions: 1 }, { interruptions: 0 }],
        hypotheses: [{ status: 'supported' }, { status: 'rejected' }],
        tests: [{ standing: 'confirmatory' }, { standing: 'exploratory' }, { standing: 'exploratory' }],
        findings: [{ evidence: 'The means differ by 1375.4 g.' }, { label: 'F2' }],
      });
      expect(view.unresolved.filter((line) => line.includes('report.md'))).toEqual([]);
      const run = (program: string, ...args: string[]) =>
        execFileSync(program, args, { cwd: sandbox.project, env: sandbox.env, encoding: 'utf8' });
      const adjusted = `cat(sprintf("%.17g", p.adjust(c(${view.tests.map(({ pValue }) => pValue).join()}), method = "BH")))`;
      const fromR = run('Rscript', '-e', adjusted).split(' ').map(Number);
      for (const [index, { qValue }] of view.tests.entries()) {
        expect(qValue / fromR[index]).toBeCloseTo(1, 14);
      }
      expect(run('pdftotext', view.pdf, '-')).toMatch(
        /Species and sex\.[^]*Gentoos are heavier[^]*Tests entered: 3[^]*Unresolved/,
      );
      expect((await sandbox.json(['trace', view.pdf])).upstream).toContain('penguins.csv');

      await pane.getByText('Rscript species.R').click();
      await pane.getByText('boxplot(mass').waitFor();
      await review(page, 'investigation-done');
      await page.setViewportSize(UPRIGHT);
      await reviewOnPhone(page, 'investigation');
    });
  },
);
