import { z } from 'zod';
import { DEFAULT_ACCOUNT } from '../../shared/domain/agent.ts';
import { Id } from '../../shared/domain/common.ts';
import { Session } from '../../shared/domain/session.ts';
import { recordsPath } from '../projects/project-folder.ts';
import type { DocumentFormat } from '../store/document.ts';

/** `session.json`. Its version covers the transcript beside it too. */
export const SessionRecord = Session.pick({
  id: true,
  title: true,
  agent: true,
  model: true,
  effort: true,
  lastError: true,
  createdAt: true,
  updatedAt: true,
})
  .extend({
    account: Session.shape.account.default(DEFAULT_ACCOUNT),
    mode: Session.shape.mode.default(null),
    specialist: Session.shape.specialist.optional(),
    archived: Session.shape.archived.optional(),
    goal: Session.shape.goal.optional(),
    forkedFrom: Session.shape.forkedFrom.optional(),
    /** The investigation whose loop holds this conversation. */
    investigation: Id.optional(),
    /** What the agent is told before the first message. */
    background: z.string().optional(),
    /** So far the agent has had only commands of its own, which leave no room for instructions or a recap. */
    isUnbriefed: z.boolean().optional(),
    /** The agent's own id for the conversation, once it has received a message. */
    agentSessionId: z
      .string()
      .regex(/^[\w.:-]+$/)
      .nullable(),
  })
  .loose();
export type SessionRecord = z.infer<typeof SessionRecord>;

export const SESSION_FORMAT: DocumentFormat<SessionRecord> = { version: 1, schema: SessionRecord };

export interface StoredSession {
  projectId: string;
  record: SessionRecord;
}

/** The id is not enough, since a copy of a project holds the same sessions. */
export interface SessionKey {
  sessionId: string;
  projectId: string;
}

export const RECORD_NAME = 'session.json';
export const TRANSCRIPT_NAME = 'transcript.jsonl';

export function sessionsFolder(root: string): string {
  return recordsPath(root, 'sessions');
}

export function sessionFolder(root: string, sessionId: string): string {
  return recordsPath(root, 'sessions', sessionId);
}

export function recordFile(root: string, sessionId: string): string {
  return recordsPath(root, 'sessions', sessionId, RECORD_NAME);
}

export function transcriptFile(root: string, sessionId: string): string {
  return recordsPath(root, 'sessions', sessionId, TRANSCRIPT_NAME);
}
