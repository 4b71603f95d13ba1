import path from 'node:path';
import { createInterface } from 'node:readline/promises';
import type { Api } from '../../../shared/api/contract.ts';
import { awaitsConfirmation, type InvestigationView, isOver } from '../../../shared/domain/investigation.ts';
import { Problem } from '../../../shared/problems/problem.ts';
import { onlyAPerson } from '../agent-shell.ts';
import type { PlaceFlags } from '../flags.ts';
import { namedGateway, sharesDisk } from '../gateway-choice.ts';
import { connectToHost } from '../host-connection.ts';
import { requiredProject } from '../host-projects.ts';
import {
  describeInvestigation,
  describeIteration,
  describeList,
  describeWait,
} from '../investigation-text.ts';
import { existingOrNewProject } from '../locate-project.ts';
import { printResult, warn } from '../output.ts';
import { pathWithin } from '../../platform/paths.ts';
import { realPath } from '../../provenance/recorded-path.ts';
import { typedFile } from './project-records.ts';

interface Flags extends PlaceFlags {
  data?: string[];
  iterations?: number;
  budget?: number;
  hours?: number;
  coinvestigate?: boolean;
  agent?: string;
  account?: string;
  model?: string;
  effort?: string;
  network?: boolean;
  yes?: boolean;
  wait?: boolean;
  quiet?: boolean;
}

interface Reference {
  projectId: string;
  investigationId: string;
}

export async function start(question: string, flags: Flags): Promise<void> {
  onlyAPerson(flags);
  const { agent, account, model, effort, budget, hours, network } = flags;
  // A folder that cannot be a project is refused before a host is started for it.
  if (!namedGateway(flags) && flags.project === undefined) existingOrNewProject(flags);
  using connection = await connectToHost(flags);
  const { api } = connection;
  const projectId = await requiredProject(api, flags, 'existing or new');
  const { id } = await api.investigations.start({
    projectId,
    question,
    agent: agent?.toLowerCase(),
    account,
    model,
    effort,
    budget,
    hours,
    network,
    data: await bringData(api, projectId, flags),
    maxIterations: flags.iterations,
    mode: flags.coinvestigate ? 'coinvestigate' : 'autonomous',
    confirmed: flags.yes,
  });
  if (!flags.quiet) {
    warn(`Started ${id}. It goes on if you leave; \`benchtop investigate cancel ${id}\` stops it.`);
  }
  const reference = { projectId, investigationId: id };
  await report(api, reference, flags, { waitsForPlan: !flags.yes, isVerdict: true });
}

/** A file from outside is copied in, once. On another machine, the paths are the project's. */
async function bringData(api: Api, projectId: string, flags: Flags): Promise<string[]> {
  const { data = [] } = flags;
  if (!(await sharesDisk(api, flags))) return data;
  const root = (await api.projects.list()).find(({ id }) => id === projectId)?.path ?? '';
  const paths: string[] = [];
  for (const typed of data) {
    const source = typedFile(root, flags, typed);
    const wanted = { projectId, source, path: `data/${path.basename(source)}`, once: true };
    paths.push(pathWithin(root, realPath(source)) ?? (await api.files.copyIn(wanted)).path);
  }
  return paths.map((file) => file || '.');
}

export async function list(flags: Flags): Promise<void> {
  using connection = await connectToHost(flags);
  const projectId = await requiredProject(connection.api, flags, 'existing');
  printResult(flags, await connection.api.investigations.list({ projectId }), describeList);
}

async function about(
  id: string,
  flags: Flags,
  work: (api: Api, reference: Reference) => Promise<void>,
): Promise<void> {
  using connection = await connectToHost(flags);
  const { api } = connection;
  await work(api, { projectId: await requiredProject(api, flags, 'existing'), investigationId: id });
}

export function act(
  method: 'get' | 'proceed' | 'finish' | 'cancel' | 'retry',
  id: string,
  flags: Flags,
): Promise<void> {
  if (method !== 'get') onlyAPerson(flags);
  return about(id, flags, async (api, reference) => {
    if (method !== 'get') await api.investigations[method](reference);
    await report(api, reference, flags, { isVerdict: flags.wait });
  });
}

export function steer(id: string, text: string, flags: Flags): Promise<void> {
  onlyAPerson(flags);
  return about(id, flags, async (api, reference) => {
    const { confirmed } = await api.investigations.steer({ ...reference, text });
    await report(api, reference, flags, { waitsForPlan: !confirmed, isVerdict: flags.wait });
  });
}

export function followUp(id: string, flags: Flags): Promise<void> {
  onlyAPerson(flags);
  return about(id, flags, async (api, reference) =>
    printResult(flags, await api.investigations.followUp(reference), (session) => session.id),
  );
}

async function report(
  api: Api,
  reference: Reference,
  flags: Flags,
  { waitsForPlan, isVerdict }: { waitsForPlan?: boolean; isVerdict?: boolean },
): Promise<void> {
  const told = new Set<string>();
  const tell = (line: string | undefined): void => {
    if (line && !told.has(line)) warn(line);
    told.add(line ?? '');
  };
  const view =
    flags.wait || waitsForPlan
      ? await follow(api, reference, flags, tell)
      : await api.investigations.get(reference);
  printResult(flags, view, describeInvestigation);
  for (const { message } of view.notes) tell(message);
  tell(describeWait(view));
  tell(
    view.problem
      ? `${view.problem.message} \`benchtop investigate retry ${view.id}\` goes on from there.`
      : undefined,
  );
  if (isVerdict && (view.state === 'failed' || view.state === 'cancelled')) process.exitCode = 1;
}

/** To its end with `--wait`, and otherwise until its plan has been shown or confirmed. */
async function follow(
  api: Api,
  reference: Reference,
  flags: Flags,
  tell: (line: string | undefined) => void,
): Promise<InvestigationView> {
  try {
    for await (const { topic } of await api.system.changes()) {
      if (topic !== 'everything' && topic !== 'investigations') continue;
      const view = await api.investigations.get(reference);
      for (const { message } of view.notes) tell(message);
      for (const done of view.iterations.filter(({ state }) => state === 'done' && !flags.quiet)) {
        tell(describeIteration(done));
      }
      if (!flags.quiet) tell(view.status);
      if (isOver(view) || (!flags.wait && view.confirmed)) return view;
      const canAsk = process.stdin.isTTY && process.stderr.isTTY;
      if (awaitsConfirmation(view) && !canAsk && !flags.wait) return view;
      if (awaitsConfirmation(view)) tell(`The plan:\n\n${view.plan}\n`);
      if (awaitsConfirmation(view) && canAsk) await askAboutPlan(api, reference);
      else tell(describeWait(view));
    }
  } catch (error) {
    if (error instanceof Error && error.name !== 'AbortError') throw error;
  }
  throw new Problem('investigationDisconnected', { id: reference.investigationId });
}

async function askAboutPlan(api: Api, reference: Reference): Promise<void> {
  using terminal = createInterface({ input: process.stdin, output: process.stderr });
  terminal.on('SIGINT', () => process.kill(process.pid, 'SIGINT'));
  let text = '';
  while (text === '') text = (await terminal.question('Go ahead? [y]es, [n]o, or what to change: ')).trim();
  if (/^y(es)?$/i.test(text)) await api.investigations.proceed(reference);
  else if (/^no?$/i.test(text)) await api.investigations.cancel(reference);
  else await api.investigations.steer({ ...reference, text });
}
