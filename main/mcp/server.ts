import { McpServer } from '@modelcontextprotocol/sdk/server/mcp.js';
import { WebStandardStreamableHTTPServerTransport } from '@modelcontextprotocol/sdk/server/webStandardStreamableHttp.js';
import type { CallToolResult } from '@modelcontextprotocol/sdk/types.js';
import { reportOf } from '../../shared/problems/problem.ts';
import { VERSION } from '../../shared/version.ts';
import type { Services } from '../host/services.ts';
import type { Tool, ToolContext } from './tool.ts';
import { runTrace } from './tools/run-trace.ts';

const TOOLS: readonly Tool[] = [runTrace];

/** Answers one MCP request about a project. Nothing is kept between requests. */
export async function answerMcp(request: Request, services: Services, projectId: string): Promise<Response> {
  const context = { ...services, projectId, root: services.projects.rootOf(projectId) };
  const server = new McpServer({ name: 'benchtop', version: VERSION });
  for (const tool of TOOLS) {
    server.registerTool(
      tool.name,
      {
        description: tool.description,
        inputSchema: tool.input,
        annotations: { readOnlyHint: tool.readOnly },
      },
      (input) => callTool(tool, context, input),
    );
  }
  const transport = new WebStandardStreamableHTTPServerTransport({ enableJsonResponse: true });
  await server.connect(transport);
  try {
    return await transport.handleRequest(request);
  } finally {
    await server.close();
  }
}

async function callTool(
  tool: Tool,
  context: ToolContext,
  input: Record<string, unknown>,
): Promise<CallToolResult> {
  try {
    return { content: [{ type: 'text', text: JSON.stringify(await tool.run(context, input)) }] };
  } catch (error) {
    return { isError: true, content: [{ type: 'text', text: reportOf(error).message }] };
  }
}
