import { MAIN, recordFigure, RESULTS } from '../../manuscripts/support.ts';
import { codeCell, notebook } from '../../support/document-fixtures.ts';
import { PENGUINS } from '../../support/penguins.ts';
import { typeAtEnd } from '../../ui/editor-support.ts';
import { frontPane } from '../../ui/provenance-support.ts';
import { chapter } from '../chapter.ts';
import type { Stage } from '../stage.ts';

const SCRIPT = '# Fits the rates\nimport csv\n\n\ndef rate(s, vmax=212.7):\n    return f"{vmax * s} µM"\n';
const NOTEBOOK = notebook(
  { cell_type: 'markdown', source: '# Body mass by species' },
  codeCell(
    "import pandas as pd\n\nbirds = pd.read_json('penguins.json')\nbirds.groupby('Species')['Body Mass (g)'].describe().round()",
  ),
  codeCell("birds.plot.scatter('Flipper Length (mm)', 'Body Mass (g)', figsize=(6, 2.4));"),
);
const PAPER = MAIN.replace('\\include{chapters/results}', () => RESULTS.trimEnd());

async function compile(stage: Stage, path: string, text: string): Promise<void> {
  stage.sandbox.write({ [path]: text });
  await stage.edit(path);
  await stage.press(`Compile ${path}`);
}

export const editors = chapter({
  name: 'editors and terminals',
  needs: ['pandas', 'ipykernel', 'latex'],
  async prepare(stage) {
    stage.sandbox.write({ ...PENGUINS.files, 'fit.py': SCRIPT, 'mass.ipynb': NOTEBOOK });
    await recordFigure(stage.sandbox);
    await stage.openProject('Thesis');
  },
  scenes: {
    'file-editor': (stage) => stage.edit('fit.py').then(() => stage.draws('.view-line')),
    async 'editor-conflict'(stage) {
      stage.sandbox.write({ 'both.py': SCRIPT });
      await stage.edit('both.py');
      await typeAtEnd(frontPane(stage.page), 'km = 0.064');
      stage.sandbox.write({ 'both.py': SCRIPT.replace('212.7', '160.3') });
      await stage.sees('160.3');
    },
    async 'file-notebookEditor'(stage) {
      await stage.edit('mass.ipynb', { showsVariables: true });
      await stage.press('Run all cells');
      await stage.draws('article img');
      await stage.sees('DataFrame');
    },
    async 'notebook-restart'(stage) {
      await stage.edit('mass.ipynb');
      await stage.press('Run all cells');
      await stage.draws('article img');
      await stage.page.keyboard.press('F1');
      await stage.page.getByRole('option', { name: 'Restart and run all' }).click();
      await stage.draws('[role=dialog]');
    },
    async 'notebook-cell'(stage) {
      await stage.edit('mass.ipynb');
      await stage.page.getByText('read_json').click();
      await stage.draws('.view-line');
    },
    async 'file-manuscript'(stage) {
      await compile(stage, 'paper/main.tex', PAPER);
      await stage.sees('Peak 200');
    },
    async 'manuscript-error'(stage) {
      await compile(stage, 'paper/draft.tex', PAPER.replace('saturates', '\\misspelt'));
      await stage.sees('Undefined control sequence');
    },
    async search(stage) {
      await stage.view('search', { terms: { query: 'rate' } });
      await stage.sees(/matches in/);
    },
    async terminal(stage) {
      const run =
        "PS1='$ '; clear; ls --color; printf '\\e[31mfailed \\e[32mpassed \\e[33mskipped\\e[0m %s\\n' $((6 * 7))";
      const { id } = await stage.api.terminals.create({ projectId: stage.projectId, run });
      await stage.show({ kind: 'terminal', state: { terminalId: id } });
      await stage.draws('.xterm-rows >> text=/ 42/');
    },
  },
});
