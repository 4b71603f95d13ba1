import { eventIterator } from '@orpc/contract';
import { z } from 'zod';
import { Level } from '../domain/access.ts';
import { Id } from '../domain/common.ts';
import { method } from './method.ts';

/** Says what to fetch again. Every subscription begins with `everything`, so a reconnect misses nothing. */
export const Change = z.object({
  seq: z.int(),
  topic: z.enum([
    'everything',
    'access',
    'settings',
    'models',
    'agents',
    'projects',
    'sessions',
    'approvals',
    'files',
    'unsaved',
    'provenance',
    'replays',
    'comparisons',
    'investigations',
    'machines',
    'jobs',
    'terminals',
    'kernels',
    'layout',
    'memory',
    'environments',
    'installations',
    'skills',
    'connectors',
    'specialists',
    'sources',
    'library',
    'browser',
    'computer',
  ]),
  projectId: Id.optional(),
});
export type Change = z.infer<typeof Change>;

export const system = {
  health: method('public', 'GET /health', 'Check that the host is up').output(
    z.object({ ok: z.literal(true), version: z.string() }),
  ),

  redeem: method('public', 'POST /access/redeem', "Exchange a link's one-time code for a token")
    .input(z.object({ code: z.string().max(200) }))
    .output(z.object({ token: z.string() })),

  link: method('view', 'POST /access/link', 'Make a link that signs in once, as the caller').output(
    z.object({ url: z.url() }),
  ),

  about: method('view', 'GET /about', 'Describe the host').output(
    z.object({
      version: z.string(),
      platform: z.string(),
      pid: z.int(),
      stateDir: z.string(),
      workspace: z.string(),
      /** Started by a command that needed one. It stops by itself when no client or turn is left. */
      onDemand: z.boolean(),
      access: z.enum(['owner', ...Level.options]).describe("The caller's"),
      account: z.string().nullable(),
    }),
  ),

  pulse: method('view', 'POST /pulses/{id}', 'Test a socket: send a pulse over it, then the same over HTTP')
    .input(z.object({ id: Id }))
    .output(z.object({ heard: z.boolean().describe('This pulse had come before') })),

  changes: method('view', 'GET /changes', 'Follow what changes on the host').output(eventIterator(Change)),
};
