import { Server } from '@modelcontextprotocol/sdk/server/index.js';
import { WebStandardStreamableHTTPServerTransport } from '@modelcontextprotocol/sdk/server/webStandardStreamableHttp.js';
import {
  CallToolRequestSchema,
  type CallToolResult,
  ListToolsRequestSchema,
  type Tool as ListedTool,
} from '@modelcontextprotocol/sdk/types.js';
import { z } from 'zod';
import { Problem, reportOf } from '../../shared/problems/problem.ts';
import { describeIssues } from '../../shared/validation.ts';
import { VERSION } from '../../shared/version.ts';
import { callConnectorTool, listConnectorTools } from '../connectors/agent-tools.ts';
import type { AgentCaller } from '../access/caller.ts';
import type { Services } from '../host/services.ts';
import type { ToolCaller } from '../turns/tool-caller.ts';
import { heartbeat } from './heartbeat.ts';
import { offeredAmong, type Tool, type ToolContext, WithPicture } from './tool.ts';
import { TOOLS } from './tools/all.ts';
import { toolsOfInvestigators } from './tools/investigations.ts';

/** Answers one MCP request about a project. Nothing is kept between requests. */
export async function answerMcp(
  request: Request,
  services: Services,
  caller: AgentCaller,
): Promise<Response> {
  const { projectId } = caller;
  const root = services.projects.rootOf(projectId);
  const tools = caller.investigates ? toolsOfInvestigators(TOOLS) : TOOLS;
  const server = new Server({ name: 'benchtop', version: VERSION }, { capabilities: { tools: {} } });
  server.setRequestHandler(ListToolsRequestSchema, async () => ({
    tools: [...offeredAmong(tools, services).map(listingOf), ...(await listConnectorTools(services, caller))],
  }));
  server.setRequestHandler(
    CallToolRequestSchema,
    async ({ params: { name, arguments: input = {} } }, call) => {
      using serving = new DisposableStack();
      serving.use(
        heartbeat(call, (error) => services.logger.debug({ err: error }, 'the caller of a tool has gone')),
      );
      let found: Promise<ToolCaller> | undefined;
      const findCaller = (): Promise<ToolCaller> =>
        (found ??= services.running.callerOf(caller, { tool: name, input }, serving));
      return await resultOf(async () => {
        if (caller.investigates && (await findCaller()).turn.limits.restraints?.hasNoTools) {
          throw new Problem('planUsesNoTools');
        }
        const tool = tools.find((known) => known.name === name);
        if (!tool) {
          return callConnectorTool(services, caller, { name, input, findCaller, gone: request.signal });
        }
        const result = await callTool(
          tool,
          { ...services, projectId, root, findCaller },
          parseInput(tool, input),
        );
        return { ...result, content: [...result.content, ...remarksOn(tool, input)] };
      });
    },
  );
  const transport = new WebStandardStreamableHTTPServerTransport();
  await server.connect(transport);
  return await transport.handleRequest(request);
}

export function listingOf({ name, description, input, readOnly }: Tool): ListedTool {
  const inputSchema = z.toJSONSchema(input, { io: 'input', target: 'draft-7' }) as ListedTool['inputSchema'];
  return { name, description, inputSchema, annotations: { readOnlyHint: readOnly } };
}

export function parseInput(tool: Tool, input: unknown): Record<string, unknown> {
  const parsed = tool.input.safeParse(input);
  if (!parsed.success) throw new Problem('invalidInput', { detail: describeIssues(parsed.error.issues) });
  return parsed.data;
}

/** A model that guessed an argument's name would otherwise take the result for the answer to its question. */
function remarksOn({ name, input }: Tool, given: object): CallToolResult['content'] {
  const known = Object.keys(input.shape);
  const ignored = Object.keys(given).filter((key) => !known.includes(key));
  if (ignored.length === 0) return [];
  const text = `Ignored, as ${name} has no such argument: ${ignored.join(', ')}. It takes: ${known.join(', ') || 'none'}.`;
  return [{ type: 'text', text }];
}

export function callTool(
  tool: Tool,
  context: ToolContext,
  input: Record<string, unknown>,
): Promise<CallToolResult> {
  return resultOf(async () => {
    const result = await tool.run(context, input);
    const [facts, pictures] = result instanceof WithPicture ? [result.facts, [result.picture]] : [result, []];
    return { content: [{ type: 'text', text: JSON.stringify(facts) }, ...pictures] };
  });
}

/** A failure is a result too, so that the model can act on it. */
async function resultOf(work: () => Promise<CallToolResult>): Promise<CallToolResult> {
  try {
    return await work();
  } catch (error) {
    return { isError: true, content: [{ type: 'text', text: reportOf(error).message }] };
  }
}
