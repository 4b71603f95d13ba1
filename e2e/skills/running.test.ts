import { afterAll, describe, expect, test } from 'vitest';
import { lacks } from '../support/requirements.ts';
import { Sandbox } from '../support/sandbox.ts';
import { BUNDLED, readBundled } from './bundled.ts';
import { ANALYSIS } from './trials/analysis.ts';
import { DOCUMENTS } from './trials/documents.ts';
import { DOMAINS } from './trials/domains.ts';
import { PICTURES } from './trials/pictures.ts';
import { PNG, Trial, type Trials } from './trials/trial.ts';
import { WRITING } from './trials/writing.ts';

const TRIALS: Trials = { ...WRITING, ...PICTURES, ...ANALYSIS, ...DOMAINS, ...DOCUMENTS };

/** Prose to be filled in. These are compiled together, and need no trial of their own. */
const isForm = (skill: string, file: string) =>
  file.endsWith('.md') && !readBundled(skill, file).startsWith('---');

describe.skipIf(lacks('pandas', 'skillLibraries', 'latex', 'poppler'))("the bundled skills' files", () => {
  // One home, and so one font cache for matplotlib.
  const sandbox = new Sandbox(afterAll);

  test.for(BUNDLED)('$name: every script and template is tried', async ({ name, files }) => {
    const trial = new Trial(sandbox, name);
    await TRIALS[name]?.(trial);
    expect(files.filter((file) => !trial.tried.has(file) && !isForm(name, file))).toEqual([]);
  });

  test('the Markdown forms compile', async () => {
    const forms = BUNDLED.flatMap(({ name, files }) =>
      files.filter((file) => isForm(name, file)).map((file) => readBundled(name, file)),
    );
    const trial = new Trial(sandbox, 'forms');
    trial.write({ 'forms.md': forms.join('\n'), 'figures/groups.png': PNG });
    expect(await trial.compile('forms.md')).toMatch(/Topic matrix/);
  });
});
