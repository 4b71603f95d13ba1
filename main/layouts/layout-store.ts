import { copyFileSync, readFileSync, rmSync } from 'node:fs';
import path from 'node:path';
import { EMPTY_LAYOUT, Layout } from '../../shared/domain/layout.ts';
import { Draft } from '../../shared/domain/message.ts';
import { checkLimits, withSoundScreens } from '../../shared/layout/soundness.ts';
import { Problem, type ProblemCode } from '../../shared/problems/problem.ts';
import { type DocumentFormat, readDocument, writeDocument } from '../store/document.ts';
import { salvage } from './salvage.ts';

const LAYOUT: DocumentFormat<Layout> = { version: 1, schema: Layout };
const DRAFT: DocumentFormat<Draft> = { version: 1, schema: Draft };
const DAMAGE: ProblemCode[] = [
  'storedDataDamaged',
  'tooManyScreens',
  'tooManyPanes',
  'paneStateTooLarge',
  'invalidInput',
];

function layoutFile(desk: string): string {
  return path.join(desk, 'layout.json');
}

function draftFile(desk: string, sessionId: string): string {
  return path.join(desk, 'drafts', `${sessionId}.json`);
}

/** A damaged file is set aside, and replaced by what can be kept of it. A newer one is refused. */
export function readLayout(desk: string): Layout {
  const file = layoutFile(desk);
  try {
    const layout = readDocument(file, LAYOUT) ?? EMPTY_LAYOUT;
    checkLimits(layout);
    return withSoundScreens(layout);
  } catch (error) {
    if (!(error instanceof Problem && DAMAGE.includes(error.code))) throw error;
    const [firstFault = ''] = String(error.report.params.detail ?? 'it exceeds a limit').split('; ');
    return replaceDamaged(file, firstFault);
  }
}

function replaceDamaged(file: string, detail: string): Layout {
  const copy = file.replace(/json$/, `damaged-${Date.now()}.json`);
  copyFileSync(file, copy);
  const layout = salvage(readFileSync(file, 'utf8'));
  const kept = layout.screens.flatMap(({ panes }) => Object.keys(panes)).length;
  const notice = new Problem('layoutDamaged', { detail, kept, path: copy }).report;
  // No window can hold this revision, whatever the lost one was.
  const replacement = { ...layout, notice, revision: Date.now() };
  writeDocument(file, LAYOUT, replacement);
  return replacement;
}

/** Refuses a layout that was made from any revision but the stored one. Returns the new revision. */
export function saveLayout(desk: string, layout: Layout): number {
  if (readLayout(desk).revision !== layout.revision) throw new Problem('layoutChanged');
  checkLimits(layout);
  const revision = layout.revision + 1;
  writeDocument(layoutFile(desk), LAYOUT, { ...withSoundScreens(layout), revision });
  return revision;
}

export function readDraft(desk: string, sessionId: string): Draft {
  return readDocument(draftFile(desk, sessionId), DRAFT) ?? { text: '' };
}

export function saveDraft(desk: string, sessionId: string, { text, attachments = [] }: Draft): void {
  const file = draftFile(desk, sessionId);
  if (attachments.length > 0) writeDocument(file, DRAFT, { text, attachments });
  else if (text === '') rmSync(file, { force: true });
  else writeDocument(file, DRAFT, { text });
}
