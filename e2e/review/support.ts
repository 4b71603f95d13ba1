import { onTestFinished } from 'vitest';
import type { Review } from '../../shared/domain/review.ts';
import { scratchFolder } from '../support/scratch.ts';
import { PaperProject } from './paper-project.ts';

export function openProject(): PaperProject {
  const project = new PaperProject(scratchFolder(), scratchFolder());
  onTestFinished(() => project[Symbol.dispose]());
  return project;
}

/** Each finding's line, severity and check. */
export function brief({ findings }: Pick<Review, 'findings'>): string[] {
  return findings.map(({ line, severity, check }) => `${line} ${severity} ${check}`);
}
