// What a model that follows `research-pipeline` does, on a small synthetic study. Only its words are scripted.
import path from 'node:path';
import { PAPERS } from '../literature/services.ts';
import { bash, type Step, write } from '../support/scripted-model.ts';
import { readBundled, SKILLS_FOLDER } from './bundled.ts';

const KEY = 'author2019puromycin';
export const DIFFERENCE = '3.93';

const tool = (name: string, input: object = {}): Step => ({ call: [`benchtop_${name}`, input] });
const load = (name: string): Step => ({ call: ['skill', { name }] });
const fileOf = (name: string) => `'${path.join(SKILLS_FOLDER, name)}'`;
const STAGES = bash(`python3 ${fileOf('research-pipeline/scripts/stages.py')}`);

/** A template with its gaps filled in order, and the rest with `rest`. */
function filled(skill: string, name: string, texts: string[], rest = 'As planned.'): Step {
  const remaining = [...texts];
  const template = readBundled(skill, `templates/${name}`).replace('~\\citep{TODO}', '');
  const gap = name.endsWith('.tex') ? /(?<=\{)TODO[^}]*|^TODO.*|TODO/gm : /TODO[^|\n]*/g;
  return write(
    name,
    template.replaceAll(gap, () => remaining.shift() ?? rest),
  );
}

export const UP_TO_THE_SURVEY: Step[] = [
  filled('research-pipeline', 'pipeline.md', ['Does the treatment change body mass?']),
  STAGES,
  load('research-explorer'),
  tool('literature_search', { query: 'puromycin', sources: ['europepmc'] }),
  tool('literature_import', { ids: [PAPERS.open.doi] }),
  tool('literature_read', { key: KEY }),
  filled('research-explorer', 'research_exploration.md', ['treatment and mass']),
  filled('research-explorer', 'topic_matrix.md', ['Does the treatment change body mass?']),
  filled('research-explorer', 'literature_pre_survey.md', ['Today', `[@${KEY}]`]),
  load('literature-survey'),
  filled('literature-survey', 'survey_evidence.md', ['Effects of puromycin.', 'Today', `[@${KEY}]`]),
  write('outline.md', '# Effects\n- On enzymes\n- On growth\n'),
  bash(`mkdir code && cp ${fileOf('mindmap-render/scripts/mindmap.py')} code/`),
  bash('python3 code/mindmap.py outline.md figures/taxonomy.pdf --layout tree'),
  filled('literature-survey', 'survey.tex', ['Effects', '', 'One study.', `See \\citet{${KEY}}.`]),
  bash(`python3 ${fileOf('literature-survey/scripts/check_sources.py')} survey.tex survey_evidence.md`),
  tool('file_compile', { path: 'survey.tex' }),
  { say: (result) => result },
];

const COPIED = [
  'experiment-suite/templates/analyse.py',
  'publication-figures/templates/plot.py',
  'publication-figures/templates/publication.mplstyle',
  'paper-writer/scripts/results_table.py',
];

export const FROM_THE_EXPERIMENT: Step[] = [
  STAGES,
  tool('run_stale'),
  load('experiment-suite'),
  filled('experiment-suite', 'analysis_plan.md', ['the value by group']),
  bash(`cp ${COPIED.map(fileOf).join(' ')} code/`),
  bash('python3 code/analyse.py'),
  bash(`python3 ${fileOf('experiment-suite/scripts/check_results.py')} results.json`),
  bash('python3 code/plot.py'),
  filled('experiment-suite', 'experiment_report.md', ['Treated units are heavier', `By ${DIFFERENCE} g.`]),
  load('paper-writer'),
  bash('python3 code/results_table.py results.json tables/results.tex'),
  filled('paper-writer', 'paper.tex', [
    'Treated units are heavier',
    '',
    'In synthetic data, treated units were heavier than controls.',
    `In cells, the rate reached 212 counts per minute~\\citep{${KEY}}.`,
    "We compared 16 units with Welch's test.",
    String.raw`The difference was ${DIFFERENCE}~g (95\% CI 2.15 to 5.70), $t(14.0) = 4.74$, $p = 3.1\times10^{-4}$
(Figure~\ref{fig:main}, Table~\ref{tab:main}).`,
    'Mass by group, with means and 95\\% confidence intervals.',
    'Means, and their difference.',
    'The data are synthetic, so nothing follows for real animals.',
    'Both are in the project.',
  ]),
  tool('file_compile', { path: 'paper.tex' }),
  STAGES,
  tool('file_review', { path: 'paper.tex' }),
  { say: (result) => result },
];
