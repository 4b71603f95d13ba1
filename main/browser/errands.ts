import { Problem } from '../../shared/problems/problem.ts';
import { showPane } from '../layouts/showing.ts';
import type { Caller, ToolContext } from '../mcp/tool.ts';
import { readSettings } from '../settings/settings-store.ts';
import type { BrowsingReference } from './browsers.ts';
import type { Step } from './step.ts';

interface Purpose {
  what: string;
  readOnly: boolean;
  /** It may start the browser. */
  opens?: boolean;
}

function referenceOf({ projectId }: ToolContext, { actor }: Caller): BrowsingReference {
  return { projectId, owner: actor?.session ?? projectId };
}

function showBrowser(context: ToolContext, caller: Caller): void {
  const desk = context.desks.facing(caller.actor?.session);
  showPane(context, desk, { kind: 'viewer', state: { view: 'browser', ...referenceOf(context, caller) } });
}

/** Takes a step in the tabs of whoever called a tool. */
export async function inBrowser(
  context: ToolContext,
  { what, readOnly, opens }: Purpose,
  work: (step: Step) => Promise<object>,
): Promise<object> {
  const { browsers, stateDir, rules, projectId } = context;
  const caller = await context.findCaller();
  if (!readOnly && caller.turn?.request.planning) throw new Problem('planChangesNothing');
  const { browserWaitSeconds: seconds, approval } = readSettings(stateDir);
  const reference = referenceOf(context, caller);
  const isFirst = !browsers.find(reference)?.tabs.front;
  const browsing = opens ? await browsers.begin(reference) : browsers.require(reference);
  const allowsSite = async ({ host, origin }: URL): Promise<boolean> => {
    const permit = { kind: 'browse', subject: host } as const;
    // A turn applies these itself. Many outside clients cannot ask, and could otherwise open nothing.
    if (!caller.turn && (approval === 'full' || rules.allows(projectId, [permit]))) return true;
    const where = browsing.state.mode === 'chrome' ? 'your own Chrome' : 'the browser';
    return await caller.allows(`Use ${origin} in ${where}`, { permit });
  };
  const outcome = await browsing.perform({ what, seconds, signal: caller.signal, allowsSite }, work);
  if (isFirst && browsing.tabs.front && caller.turn) showBrowser(context, caller);
  return outcome;
}

export async function handOver(context: ToolContext, request: string): Promise<object> {
  const caller = await context.findCaller();
  const browsing = context.browsers.require(referenceOf(context, caller));
  showBrowser(context, caller);
  await browsing.awaitPerson(request, caller.signal);
  return await inBrowser(context, { what: 'Reading the page', readOnly: true }, async (step) => {
    await step.tab();
    return { handedBack: true };
  });
}
