import { showPane } from '../layouts/showing.ts';
import { allowsPermit, type Caller, type ToolContext } from '../mcp/tool.ts';
import { readSettings } from '../settings/settings-store.ts';
import { refuseWhilePlanning } from '../turns/tool-caller.ts';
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
  const { browsers, stateDir } = context;
  const caller = await context.findCaller();
  if (!readOnly) refuseWhilePlanning(caller.turn);
  const { browserWaitSeconds: seconds } = readSettings(stateDir);
  const reference = referenceOf(context, caller);
  const isFirst = !browsers.find(reference)?.tabs.front;
  const browsing = opens ? await browsers.begin(reference) : browsers.require(reference);
  const allowsSite = ({ host, origin }: URL): Promise<boolean> => {
    const where = browsing.state.mode === 'chrome' ? 'your own Chrome' : 'the browser';
    return allowsPermit(context, `Use ${origin} in ${where}`, { kind: 'browse', subject: host });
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
