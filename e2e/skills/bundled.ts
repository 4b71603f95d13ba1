import { globSync, readFileSync, statSync } from 'node:fs';
import path from 'node:path';
import { REPOSITORY } from '../support/sandbox.ts';

export interface Bundled {
  name: string;
  folder: string;
  text: string;
  /** Its scripts, templates and whatever else lies beside SKILL.md. */
  files: string[];
}

export const SKILLS_FOLDER = path.join(REPOSITORY, 'skills');

export const BUNDLED: Bundled[] = globSync('*/SKILL.md', { cwd: SKILLS_FOLDER }).map((file) => {
  const name = path.dirname(file);
  const folder = path.join(SKILLS_FOLDER, name);
  const files = globSync('**', { cwd: folder, exclude: ['SKILL.md', '**/__pycache__'] })
    .filter((each) => statSync(path.join(folder, each)).isFile())
    .map((each) => each.replaceAll(path.sep, '/'));
  return { name, folder, text: readFileSync(path.join(folder, 'SKILL.md'), 'utf8'), files };
});

export function readBundled(skill: string, file: string): string {
  return readFileSync(path.join(SKILLS_FOLDER, skill, file), 'utf8');
}

export const MEASUREMENTS = [
  'group,value',
  ...[20.4, 22.1, 19.3, 21.8, 23.6, 20.9, 18.7, 22.5].map((value) => `control,${value}`),
  ...[24.2, 26.8, 23.1, 27.4, 25.5, 22.9, 26.1, 24.7].map((value) => `treated,${value}`),
  '',
].join('\n');
