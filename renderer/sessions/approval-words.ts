import { t } from 'i18next';
import type { ApprovalRequest } from '../../shared/domain/session-event.ts';

/** The host words its own requests in English, and transcripts keep them so. */
const OWN_TITLES = [
  ['browse', /^Use (?<site>\S+) in the browser$/],
  ['chrome', /^Use (?<site>\S+) in your own Chrome$/],
  ['read', /^Read (?<site>https?:\S+)$/],
  ['operate', /^See and operate the program (?<program>.+)$/],
  ['cancelJob', /^Cancel the job (?<job>\S+) on (?<machine>\S+): (?<command>.+)$/s],
] as const;

export function titleOfRequest({ kind, title }: ApprovalRequest): string {
  for (const [name, pattern] of kind === 'other' ? OWN_TITLES : []) {
    const parts = pattern.exec(title)?.groups;
    if (parts) return t(`approval.own.${name}`, { replace: parts });
  }
  return title;
}

export function connectorToolOf({ permits }: ApprovalRequest): string | undefined {
  return permits?.find(({ kind }) => kind === 'connector')?.subject;
}

export function questionOf(request: ApprovalRequest): string {
  const { kind, outside } = request;
  if (connectorToolOf(request)) return t('connectors.ask');
  if (outside) return t('approval.ask.outside');
  const hasOwn = kind === 'execute' || kind === 'edit' || kind === 'read' || kind === 'fetch';
  return t(`approval.ask.${hasOwn ? kind : 'other'}`);
}

/** In one line, without its diff. */
export function subjectOfRequest(request: ApprovalRequest): string {
  const paths = request.outside ?? request.changes?.map(({ path }) => path) ?? [];
  return paths.join(', ') || (request.command ?? titleOfRequest(request));
}
