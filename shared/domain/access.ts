import { z } from 'zod';
import { Id, ProblemReportSchema, Timestamp } from './common.ts';

export const MIN_PASSWORD_LENGTH = 8;

/** What somebody other than the owner may do. */
export const Level = z.enum(['full', 'read-only']);
export type Level = z.infer<typeof Level>;

const PublicUrl = z
  .url({
    protocol: /^https?$/,
    error: 'an address starts with http:// or https://, such as https://lab.example.org/benchtop',
  })
  .max(500)
  .regex(/^[^?#@]*$/, 'the address has no password, query or fragment')
  .refine((url) => !/^\w+:\/\/[^/]+\/(v1|assets|shown)(\/|$)/.test(url), 'Benchtop uses that path itself');

export const RemoteSettings = z.object({
  enabled: z.boolean(),
  lan: z.boolean().describe('Listen on every network address. Otherwise only a tunnel or a proxy gets in'),
  mode: Level.describe('The most that the remote token and any account may do'),
  publicUrl: PublicUrl.nullable().describe("A proxy's address, or another name of this machine"),
  tls: z
    .object({ cert: z.string().min(1).max(4096), key: z.string().min(1).max(4096) })
    .nullable()
    .describe('PEM files on the host'),
});
export type RemoteSettings = z.infer<typeof RemoteSettings>;

export const RemoteStatus = RemoteSettings.extend({
  /** Where others find the workbench, the likeliest first. None while it is off. */
  urls: z.array(z.string()),
  token: z.string().nullable(),
  /** Why it is not reachable as the settings say. */
  problem: ProblemReportSchema.nullable(),
});
export type RemoteStatus = z.infer<typeof RemoteStatus>;

export const AccountName = z
  .string()
  .trim()
  .normalize('NFKC')
  .regex(
    /^[\p{L}\p{N}][\p{L}\p{M}\p{N} ._@'-]{0,63}$/u,
    "a name has up to 64 letters, digits, spaces and . _ @ ' -",
  );

export const Password = z
  .string()
  .min(MIN_PASSWORD_LENGTH, `a password has at least ${MIN_PASSWORD_LENGTH} characters`)
  .max(1024);

/** One browser or command line that has given an account's password. */
export const SignIn = z.object({
  id: Id,
  createdAt: Timestamp,
  expiresAt: Timestamp,
  address: z.string(),
  client: z.string(),
});
export type SignIn = z.infer<typeof SignIn>;

export const UserAccount = z.object({
  id: Id,
  name: z.string(),
  access: Level,
  createdAt: Timestamp,
  lockedUntil: Timestamp.nullable(),
  signIns: z.array(SignIn),
});
export type UserAccount = z.infer<typeof UserAccount>;

export const AuditEntry = z.object({
  time: Timestamp,
  /** The owner, whoever holds the remote token, an account, an agent, or a caller with no valid token. */
  by: z.enum(['owner', 'token', 'account', 'agent', 'nobody']),
  account: z.string().nullable(),
  address: z.string(),
  action: z.string().describe("The API method's name, such as `sessions.send`"),
  outcome: z.enum(['done', 'failed', 'refused']),
  session: z.string().nullable(),
  project: z.string().nullable(),
  /** What it was done to. Never a message, a file's content, typed keys or a secret. */
  detail: z.string(),
});
export type AuditEntry = z.infer<typeof AuditEntry>;

export const AuditFilter = z.object({
  account: z.string().max(100).optional().describe('A name, or `owner`, `token`, `agent` or `nobody`'),
  sessionId: Id.optional(),
  action: z.string().max(100).optional().describe('A whole action, or its part before or after the dot'),
  since: Timestamp.optional(),
  until: Timestamp.optional(),
  limit: z.int().min(1).max(100_000).default(100),
});
export type AuditFilter = z.infer<typeof AuditFilter>;
