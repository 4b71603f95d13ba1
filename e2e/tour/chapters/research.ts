import { readlinkSync, writeFileSync } from 'node:fs';
import { onTestFinished } from 'vitest';
import { ProjectRecords } from '../../../main/provenance/store/project-records.ts';
import { LoopEngine } from '../../../main/research/loops/engine.ts';
import { PAPERS, ScriptedServices } from '../../literature/services.ts';
import { enterRun } from '../../support/made-up-runs.ts';
import { AGENT, MadeUpStudy } from '../../support/made-up-study.ts';
import { type Cue, Puppet } from '../../support/puppet.ts';
import { chapter } from '../chapter.ts';
import type { Stage } from '../stage.ts';

const NARRATIVE = {
  answer: 'Mostly its species. Gentoos are 1375.4 g heavier than Adelies (F1).',
  interpretation: 'Species is the largest source of variation that was tested.',
  limitations: ['Chinstrap penguins were not tested.'],
  followUps: ['Weigh the same birds in another season.'],
};

async function study(stage: Stage): Promise<void> {
  using made = new MadeUpStudy(stage.sandbox.project, stage.sandbox.stateDir);
  if (!(await stage.api.study.records({ projectId: stage.projectId, kind: 'claim' })).length) {
    await made.completeWithDeviation();
    const loop = new LoopEngine(made.records, AGENT);
    const gates = [{ name: 'clear', check: 'reported', target: 'Legible in grey' }];
    await loop.start({ objective: 'A clear figure', gates }, () => undefined);
  }
  await stage.view('study');
  await stage.sees('A clear figure');
}

async function search(stage: Stage): Promise<void> {
  await stage.view('literature');
  await stage.page.getByRole('searchbox').fill('puromycin');
  await stage.page.keyboard.press('Enter');
  await stage.sees(PAPERS.retracted.title);
  await stage.draws('[aria-busy=false]');
}

async function iterate({ api, projectId, sandbox }: Stage, { call }: Cue): Promise<void> {
  const [{ id }] = await api.investigations.list({ projectId });
  const { currentTurn } = await api.investigations.get({ projectId, investigationId: id });
  await call('hypothesis_add', { statement: 'Gentoo penguins are heavier than Adelie penguins' });
  await call('test_plan', { hypothesis: 'H1', test: 'Welch test of mass', threshold: 'p < 0.05' });
  using records = new ProjectRecords({ root: sandbox.project, stateDir: sandbox.stateDir });
  await enterRun(records, {
    command: 'Rscript species.R',
    reads: { 'birds.csv': 'species,mass\n' },
    log: 'difference 1375.4 p 0.0004',
    actor: { session: currentTurn.sessionId, turn: currentTurn.turnId, agent: 'puppet', model: null },
  });
  await call('test_record', { name: 'Welch test of mass by species', plan: 'P1', pValue: 0.0004 });
  await call('finding_record', {
    title: 'Gentoos are heavier',
    evidence: 'The means differ by 1375.4 g.',
    interpretation: NARRATIVE.interpretation,
    tests: ['T1'],
  });
  await call('hypothesis_update', { hypothesis: 'H1', status: 'supported' });
  await call('investigation_summarise', {
    headline: 'Gentoos are much heavier than Adelies',
    summary: 'Compared the two species in species.R.',
    answered: true,
  });
}

async function investigate(stage: Stage, puppet: Puppet, confirmed: boolean): Promise<void> {
  puppet.play = async (cue) => {
    if (cue.prompt.includes('Plan an investigation')) {
      return { say: '1. Compare the species.\n2. Check sex.' };
    }
    if (cue.prompt.includes('investigation_report')) await cue.call('investigation_report', NARRATIVE);
    else await iterate(stage, cue);
    return { cost: 0.12 };
  };
  const { id } = await stage.api.investigations.start({
    projectId: stage.projectId,
    question: 'What determines a penguin’s body mass?',
    data: ['birds.csv'],
    agent: 'puppet',
    confirmed,
  });
  await stage.view('investigations', { investigationId: id });
}

async function compare(stage: Stage, puppet: Puppet): Promise<void> {
  const slopes = [49.7, 52.1];
  puppet.play = ({ pid }) => {
    const slope = slopes.pop();
    writeFileSync(`${readlinkSync(`/proc/${pid}/cwd`)}/fit.json`, JSON.stringify({ birds: 342, slope }));
    return { say: `Mass rises with flipper length. The slope is **${slope}** g/mm.`, cost: 0.04 };
  };
  const agents = [{ agent: 'puppet' }, { agent: 'puppet' }];
  const text = 'Fit mass against flipper length';
  const { id } = await stage.api.comparisons.start({ projectId: stage.projectId, text, agents });
  await stage.view('comparisons', { comparisonId: id });
  await stage.sees('Differs');
}

export const research = chapter({
  name: 'research',
  needs: ['bubblewrap'],
  async prepare(stage) {
    const services = await ScriptedServices.start();
    const puppet = await Puppet.join(stage.api);
    onTestFinished(() => services[Symbol.dispose]());
    onTestFinished(() => puppet[Symbol.asyncDispose]());
    await services.standInFor(stage.api);
    stage.sandbox.write({ 'birds.csv': 'species,mass\n' });
    await stage.openProject('Penguins');
    return puppet;
  },
  scenes: {
    'study-new': (stage) => stage.view('study').then(() => stage.sees('Start the study')),
    study,
    'study-record': (stage) => study(stage).then(() => stage.press('Add…')),
    'study-fork': (stage) => study(stage).then(() => stage.press('Fork…')),
    'study-approve': (stage) => study(stage).then(() => stage.press('Approve…')),
    literature: search,
    'literature-snapshot': (stage) => search(stage).then(() => stage.press(/^Snapshot/)),
    async 'literature-library'(stage) {
      await search(stage);
      await stage.page.getByLabel('All', { exact: true }).check();
      await stage.press(/^Import \d/);
      await stage.sees(/Added \d/);
      await stage.press('Library');
      await stage.page.getByRole('option', { name: PAPERS.retracted.title }).click();
      await stage.sees('Citation key');
    },
    async 'literature-add'(stage) {
      await stage.view('literature', { tab: 'library' });
      await stage.press('Add');
      await stage.choose('By identifier');
      await stage.draws('[role=dialog]');
    },
    'investigations-new': (stage) => stage.view('investigations').then(() => stage.sees('Make a plan')),
    async investigations(stage, puppet) {
      await investigate(stage, puppet, true);
      await stage.sees('Open the report');
      await stage.press(/Gentoos are much heavier/);
      await stage.sees('Rscript species.R');
    },
    'investigations-plan': (stage, puppet) =>
      investigate(stage, puppet, false).then(() => stage.sees('Go ahead')),
    'comparisons-new': (stage) => stage.view('comparisons').then(() => stage.sees('Ask 2 agents')),
    comparisons: compare,
    'comparisons-earlier': (stage, puppet) =>
      compare(stage, puppet).then(() => stage.press('All comparisons')),
    'comparisons-keep': (stage, puppet) => compare(stage, puppet).then(() => stage.press('Keep this one')),
  },
});
