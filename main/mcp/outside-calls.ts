import type { ToolListing, ToolStep } from '../../shared/api/editors.ts';
import { newId } from '../../shared/domain/common.ts';
import { Problem } from '../../shared/problems/problem.ts';
import { Pulse } from '../host/pulse.ts';
import type { Services } from '../host/services.ts';
import { callTool, listingOf, parseInput } from './server.ts';
import { TOOLS } from './tools/all.ts';
import { type Caller, groupOf, offeredAmong } from './tool.ts';

const OFFERED = TOOLS.filter(({ needsTurn }) => !needsTurn);

interface Call {
  projectId: string;
  name: string;
  input: Record<string, unknown>;
}

export function listTools(services: Services): ToolListing[] {
  return offeredAmong(OFFERED, services).map((tool) => ({
    name: tool.name,
    group: groupOf(tool),
    description: tool.description,
    readOnly: tool.readOnly,
    inputSchema: listingOf(tool).inputSchema,
  }));
}

/** Those that are switched off too. */
export function toolGroups(): Set<string> {
  return new Set(OFFERED.map(groupOf));
}

/** Runs a tool with no turn behind it. No rule or setting approves for it: each request goes to the client's user. */
export function callFromOutside(
  services: Services,
  { projectId, name, input }: Call,
  gone: AbortSignal | undefined,
): AsyncGenerator<ToolStep> {
  const tool = OFFERED.find((known) => known.name === name);
  if (!tool) throw new Problem('toolUnknown', { name });
  const parsed = parseInput(tool, input);
  const root = services.projects.rootOf(projectId);

  const ended = new AbortController();
  const signal = AbortSignal.any(gone ? [gone, ended.signal] : [ended.signal]);
  const steps: ToolStep[] = [];
  const pulse = new Pulse();
  const tell = (step: ToolStep): void => {
    steps.push(step);
    pulse.fire();
  };
  const question: Caller['question'] = (asked) => {
    tell({ type: 'question', question: asked });
    return services.toolQuestions.wait({ ...asked, sessionId: '' }, signal);
  };
  const allows = async (message: string): Promise<boolean> =>
    Boolean(await question({ id: newId('ask'), message, fields: [] }));
  const caller: Caller = {
    actor: null,
    withheld: [],
    enclosure: undefined,
    signal,
    question,
    approves: ({ command }) => allows(`Allow Benchtop to run this in ${root}?\n\n${command}`),
    approvesEdit: ({ file, description }) => allows(`Allow Benchtop to change ${file}?\n\n${description}`),
    allows,
    showRun: () => undefined,
  };
  const context = { ...services, projectId, root, findCaller: () => Promise.resolve(caller) };
  void callTool(tool, context, parsed).then((result) => tell({ type: 'result', result }));

  return (async function* () {
    try {
      while (!signal.aborted) {
        const step = steps.shift();
        if (step) yield step;
        else await pulse.next(signal);
        if (step?.type === 'result') return;
      }
    } finally {
      ended.abort();
    }
  })();
}
