import type { Contract } from '../../shared/api/contract.ts';
import type { Access } from '../../shared/api/method.ts';
import type { AuditEntry } from '../../shared/domain/access.ts';
import { Problem, reportOf } from '../../shared/problems/problem.ts';
import type { CallContext } from '../gateway/api.ts';
import type { Services } from '../host/services.ts';
import { accountOf, type Caller, type Visit } from './caller.ts';
import { type Call, fieldsOf } from './call.ts';

type Method = {
  [Subject in keyof Contract]: `${Subject}.${keyof Contract[Subject] & string}`;
}[keyof Contract];
type Route = 'files.download' | 'files.upload';

const AUDITED: readonly (Access | undefined)[] = ['operate', 'administer'];

/** Where a method is not treated as its class is. `seldom` enters the first of a run of like calls. */
const EXCEPTIONS: Partial<Record<Method | Route, 'always' | 'seldom' | 'never'>> = {
  'access.changePassword': 'always',
  'access.signIn': 'always',
  'access.signOut': 'always',
  'files.download': 'always',
  'history.export': 'always',
  'system.link': 'always',
  'system.redeem': 'always',
  'browser.act': 'seldom',
  'browser.picture': 'seldom',
  'notebooks.edit': 'seldom',
  'terminals.output': 'seldom',
  'terminals.read': 'seldom',
  'terminals.write': 'seldom',
  'accounts.list': 'never',
  'audit.list': 'never',
  'browser.list': 'never',
  'connectors.log': 'never',
  'connectors.tools': 'never',
  'editor.keep': 'never',
  'editor.runCommand': 'never',
  'jobs.plan': 'never',
  'machines.prompts': 'never',
  'machines.suggest': 'never',
  'notebooks.complete': 'never',
  'notebooks.explain': 'never',
  'notebooks.variables': 'never',
  'projects.browse': 'never',
  'remote.get': 'never',
  'sessions.connect': 'never',
  'sessions.warm': 'never',
  'terminals.resize': 'never',
};

/** Fields that say what a call was about. No others are copied, so a new secret cannot get into the log. */
const NAMING_FIELDS = [
  'name',
  'path',
  'from',
  'to',
  'decision',
  'model',
  'agentId',
  'providerId',
  'dataset',
  'machine',
  'jobId',
  'terminalId',
  'ruleId',
  'access',
  'approval',
  'enabled',
  'lan',
  'mode',
  'trusted',
  'unattended',
  'network',
  'publicUrl',
];
const MAX_VALUE_LENGTH = 200;
const REFUSALS = ['UNAUTHORIZED', 'FORBIDDEN', 'TOO_MANY_REQUESTS'];

function whoIs(caller: Caller): Pick<AuditEntry, 'by' | 'account'> {
  const account = accountOf(caller)?.name ?? null;
  const by = { anonymous: 'nobody', owner: 'owner', remote: 'token', agent: 'agent', turn: 'agent' } as const;
  return { by: account ? 'account' : by[caller.role], account };
}

function short(value: unknown): string | null {
  const isPlain = ['string', 'number', 'boolean'].includes(typeof value);
  return isPlain ? String(value).slice(0, MAX_VALUE_LENGTH) : null;
}

type Subject = Pick<AuditEntry, 'session' | 'project' | 'detail'> & Partial<AuditEntry>;

/** Looked up before the call, since an answered request is gone afterwards. */
function subjectOf({ approvals, questions, accounts }: Services, { action, input }: Call): Subject {
  const fields = fieldsOf(input);
  if (action === 'access.signIn') {
    return {
      session: null,
      project: null,
      detail: '',
      account: accounts.spellingOf(String(fields.name)) ?? null,
    };
  }
  const approval = fields.approvalId
    ? approvals.list().find(({ id }) => id === fields.approvalId)
    : undefined;
  const question = fields.questionId
    ? questions.list().find(({ id }) => id === fields.questionId)
    : undefined;
  const named = NAMING_FIELDS.filter((name) => short(fields[name]) !== null);
  return {
    session: (approval ?? question)?.sessionId ?? short(fields.sessionId),
    project: short(fields.projectId),
    detail: [...named.map((name) => `${name}=${short(fields[name])}`), short(approval?.title)]
      .join(' ')
      .trim(),
  };
}

export async function auditCall<Result>(
  context: CallContext,
  call: Call,
  run: () => Promise<Result>,
): Promise<Result> {
  const { audit, caller, address } = context;
  const { action, access } = call;
  const when = EXCEPTIONS[action as Method] ?? (AUDITED.includes(access) ? 'always' : 'never');
  const subject = when === 'never' ? undefined : subjectOf(context, call);
  const entry = { ...whoIs(caller), address, action };
  try {
    const result = await run();
    if (!subject) return result;
    const done = { ...entry, ...subject, ...madeBy(action, result), outcome: 'done' as const };
    if (done.account) done.by = 'account';
    if (when === 'seldom') audit.addUnlessRecent(done);
    else audit.add(done);
    return result;
  } catch (error) {
    const isRefused = error instanceof Problem && REFUSALS.includes(error.kind);
    if (isRefused || when === 'always') {
      const about = subject ?? subjectOf(context, call);
      const detail = `${about.detail} (${error instanceof Problem ? error.code : 'error'})`.trim();
      audit.add({ ...entry, ...about, detail, outcome: isRefused ? 'refused' : 'failed' });
    }
    throw error;
  }
}

/** The session or project that a call made. */
function madeBy(action: string, result: unknown): Partial<AuditEntry> {
  const id = short(fieldsOf(fieldsOf(result).output).id);
  if (id && action === 'sessions.create') return { session: id };
  return id && action.startsWith('projects.') ? { project: id } : {};
}

/** Of a request that did not pass the gate. */
export function auditRefusal({ audit }: Services, { caller, address }: Visit, error: unknown): void {
  const subject = { session: null, project: null, detail: `(${reportOf(error).code})` };
  // A page whose sign-in has ended goes on trying.
  audit.addUnlessRecent({
    ...whoIs(caller),
    ...subject,
    address,
    action: 'access.connect',
    outcome: 'refused',
  });
}
