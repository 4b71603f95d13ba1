import { z } from 'zod';
import { Id, Timestamp } from './common.ts';

/** What "always" allows. */
export const Permit = z.object({
  /**
   * `program` is any plain command that starts with these words, and `command` is exactly this one. `edits` covers
   * the project's files, `site` a host name, `browse` one in the browser, `app` a desktop program,
   * `folder` one outside the project, `connector` one tool of a connector, and `tool` any other request by its title.
   */
  kind: z.enum(['program', 'command', 'edits', 'site', 'browse', 'app', 'folder', 'connector', 'tool']),
  subject: z.string(),
});
export type Permit = z.infer<typeof Permit>;

/** It holds in one project, for every agent, until it is revoked. */
export const ApprovalRule = Permit.extend({ id: Id, projectId: Id, createdAt: Timestamp });
export type ApprovalRule = z.infer<typeof ApprovalRule>;
