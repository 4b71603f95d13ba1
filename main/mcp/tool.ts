import { z } from 'zod';
import type { Permit } from '../../shared/domain/approval-rule.ts';
import { Problem } from '../../shared/problems/problem.ts';
import type { Services } from '../host/services.ts';
import { readSettings } from '../settings/settings-store.ts';
import type { ToolCaller } from '../turns/tool-caller.ts';

const MAX_LISTED = 50;

/** By subject. Any other subject is a group by itself. */
const GROUPS: Record<string, string> = {
  file: 'files',
  project: 'files',
  run: 'runs',
  investigation: 'research',
  study: 'research',
  loop: 'research',
  machine: 'compute',
  job: 'compute',
};

export const PathInput = z.string().describe('Relative to the project');

/** A client of `benchtop mcp` has no turn, and so no actor. */
export type Caller = ToolCaller | (Omit<ToolCaller, 'actor' | 'turn'> & { actor: null; turn?: undefined });

export interface ToolContext extends Services {
  projectId: string;
  root: string;
  findCaller: () => Promise<Caller>;
}

/** One of the tools that every agent gets. It is built on the same services as the API. */
export interface Tool<Input extends z.ZodObject = z.ZodObject> {
  /** `subject_verb`. */
  name: string;
  description: string;
  input: Input;
  readOnly: boolean;
  /** It is for agents in Benchtop, and `benchtop mcp` does not offer it. */
  needsTurn?: boolean;
  /** A tool whose sources are all switched off is not listed, and costs the model no context. */
  isOffered?: (services: Services) => boolean;
  run(context: ToolContext, input: z.infer<Input>): Promise<object>;
}

/** A result that the model also sees. */
export class WithPicture {
  readonly facts: object;
  readonly picture: { type: 'image'; data: string; mimeType: string };

  constructor(facts: object, bytes: Buffer, mimeType: string) {
    this.facts = facts;
    this.picture = { type: 'image', data: bytes.toString('base64'), mimeType };
  }
}

export function defineTool<Input extends z.ZodObject>(tool: Tool<Input>): Tool {
  return tool;
}

export async function callingTurn({ findCaller }: ToolContext): Promise<ToolCaller> {
  const caller = await findCaller();
  if (!caller.turn) throw new Problem('peerNeedsTurn');
  return caller;
}

/** For what is asked again and again. Many outside clients cannot ask, so the setting and the rules answer for them too. */
export async function allowsPermit(context: ToolContext, action: string, permit: Permit): Promise<boolean> {
  const { stateDir, rules, projectId } = context;
  const caller = await context.findCaller();
  const isStanding =
    !caller.turn && (readSettings(stateDir).approval === 'full' || rules.allows(projectId, [permit]));
  return isStanding || (await caller.allows(action, { permit }));
}

export function offeredAmong(tools: readonly Tool[], services: Services): Tool[] {
  return tools.filter(({ isOffered }) => isOffered?.(services) ?? true);
}

export function groupOf({ name }: Tool): string {
  const [subject = name] = name.split('_');
  return GROUPS[subject] ?? subject;
}

/** Keeps a result within a model's context, and says what was left out. */
export function bounded<Item>(items: readonly Item[]): (Item | string)[] {
  const leftOut = items.length - MAX_LISTED;
  return leftOut > 0 ? [...items.slice(0, MAX_LISTED), `… and ${leftOut} more`] : [...items];
}
