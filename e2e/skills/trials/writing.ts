import { expect } from 'vitest';

import { MEASUREMENTS } from '../bundled.ts';
import type { Trials } from './trial.ts';

const BIBLIOGRAPHY = '@article{TODO, author = {Author, First}, title = {Rates}, journal = {J}, year = 2019}';

export const WRITING: Trials = {
  'research-pipeline'(trial) {
    const written = (...names: string[]) => Object.fromEntries(names.map((name) => [name, 'Written.']));
    trial.write({ 'pipeline.md': trial.template('pipeline.md') });
    expect(trial.run('stages.py', 1)).toContain('Resume at explore, with the skill research-explorer.');
    trial.write({
      ...written('research_exploration.md', 'topic_matrix.md', 'literature_pre_survey.md'),
      ...written('survey_evidence.md', 'survey.pdf', 'paper.tex', 'paper.pdf'),
      'survey.tex': 'TODO: the rest',
    });
    expect(trial.run('stages.py', 1)).toMatch(/survey.tex still has a TODO.*Resume at survey/s);
    trial.write({ 'pipeline.md': '- Skip survey: the user has one\r\n' });
    expect(trial.run('stages.py', 1)).toContain('Resume at experiment');
    trial.write(written('analysis_plan.md', 'results.json', 'experiment_report.md'));
    expect(trial.run('stages.py')).toContain('survey: skipped (the user has one)');
    trial.write({ 'pipeline.md': '- Skip writing: no time' });
    expect(trial.run('stages.py', 1)).toContain('one of explore, survey, experiment, write');
  },

  async 'literature-survey'(trial) {
    trial.write({
      'survey.tex': trial.template('survey.tex'),
      'references.bib': BIBLIOGRAPHY,
    });
    trial.writeBlankPdf('figures/taxonomy.pdf');
    expect(await trial.compile('survey.tex')).toMatch(/Figure 1.*Table 1.*First Author/s);

    const entry = (key: string, abstract = '') =>
      `@article{${key}, title = {On ${key}}, abstract = {${abstract}}}`;
    trial.write({
      'own.bib': [entry('read', 'Text.'), entry('unread', 'Text.'), entry('bare')].join('\n'),
      'notes.md': '| [@read] | abstract |\n| [@unread-2] | abstract |',
      'main.tex': '\\citep[see][p.~2]{read, bare} % \\cite{commented}\n\\input{part}',
      'part.tex': '\\citet{unread}\\cite{invented}',
    });
    await trial.benchtop('literature', 'import', 'own.bib');
    expect(trial.run('check_sources.py main.tex notes.md', 1).split('\n').slice(5, -1)).toEqual([
      expect.stringContaining('bare is known only by its title'),
      'invented is not in the library.',
      'unread has no row in the evidence table.',
    ]);
  },

  'experiment-suite'(trial) {
    trial.write({
      'analyse.py': trial.template('analyse.py'),
      'data/measurements.csv': `${MEASUREMENTS}treated,\n`,
    });
    trial.python(['analyse.py']);
    const { data, results } = trial.json('results.json');
    expect(data).toMatchObject({ rows_read: 17, rows_dropped: 1 });
    // From R's t.test.
    expect(results.difference).toMatchObject({
      df: expect.closeTo(13.99998, 3),
      p: expect.closeTo(0.0003144992, 7),
      ci_low: expect.closeTo(2.150162, 5),
    });
    expect(trial.run('check_results.py results.json')).toBe('Complete results: 3.\n');
    Object.assign(results.difference, { estimate: 99, p: 0 });
    trial.write({ 'wrong.json': JSON.stringify({ results }), 'list.json': '[]' });
    expect(trial.run('check_results.py wrong.json', 1)).toMatch(/outside its interval.*"p".*"origin"/s);
    expect(trial.run('check_results.py list.json', 1)).toContain('"results" must map');
  },

  async 'paper-writer'(trial) {
    const interval = { ci_low: -0.01834, ci_high: -0.00634, ci_level: 0.95 };
    const slope = { label: '[Na] & 5% \\input{x}', unit: 'mg', n: 12, estimate: -0.01234, ...interval };
    trial.write({
      'results.json': JSON.stringify({ results: { slope } }),
      'paper.tex': trial.template('paper.tex'),
      'references.bib': BIBLIOGRAPHY,
    });
    trial.writeBlankPdf('figures/groups.pdf');
    expect(trial.run('results_table.py results.json tables/results.tex other', 1)).toContain("no 'other'");
    trial.run('results_table.py results.json tables/results.tex');
    expect(await trial.compile('paper.tex')).toMatch(
      /\[Na\] & 5% \\input\{x\} \(mg\) +12 +−0.0123 +−0.0183 to −0.0063/,
    );
  },
};
