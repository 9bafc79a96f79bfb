import { Server } from '@modelcontextprotocol/sdk/server/index.js';
import { WebStandardStreamableHTTPServerTransport } from '@modelcontextprotocol/sdk/server/webStandardStreamableHttp.js';
import {
  CallToolRequestSchema,
  ListToolsRequestSchema,
  type CallToolResult,
} from '@modelcontextprotocol/sdk/types.js';
import * as z from 'zod';
import type { Reply } from '../../shared/commands';
import { Refusal } from '../../shared/refusal';
import { VERSION } from '../../shared/version';
import { mistake } from './mistake';
import { TOOLS, type Tool } from './tools';

const SERVER_NAME = 'belfry';

const tools = new Map(Object.entries(TOOLS));

interface Client {
  /** Runs one of the agents' commands. Nothing else of the engine is within this front's reach. */
  execute: (name: string, input: object) => Promise<Reply<unknown>>;
  isUsers: boolean;
}

/** Each request has a server of its own. With no state to lose, DSH never notices a restart. */
export async function answerMcp(
  client: Client,
  request: Request,
  parsedBody: unknown,
): Promise<Response> {
  const server = new Server(
    { name: SERVER_NAME, version: VERSION },
    { capabilities: { tools: {} } },
  );
  server.setRequestHandler(ListToolsRequestSchema, () => ({ tools: [...tools].map(describeTool) }));
  server.setRequestHandler(CallToolRequestSchema, ({ params }) =>
    callTool(client, params.name, params.arguments ?? {}),
  );
  const transport = new WebStandardStreamableHTTPServerTransport({ enableJsonResponse: true });
  await server.connect(transport);
  try {
    return await transport.handleRequest(request, { parsedBody });
  } finally {
    await server.close();
  }
}

function describeTool([name, { description, input, readOnly }]: [string, Tool]): object {
  const { $schema, ...inputSchema } = z.toJSONSchema(input, { io: 'input' });
  return { name, description, inputSchema, annotations: { readOnlyHint: readOnly } };
}

async function callTool(
  { execute, isUsers }: Client,
  name: string,
  args: Record<string, unknown>,
): Promise<CallToolResult> {
  try {
    const tool = tools.get(name);
    if (!tool) throw mistake('name', 'There is no such tool.');
    // Models often write null for an argument that they mean to leave out.
    const given = Object.fromEntries(Object.entries(args).filter(([, value]) => value !== null));
    const [command, input] = tool.translate(given);
    const toolCall = { name: `mcp__${SERVER_NAME}__${name}`, arguments: args, isUsers };
    const reply = await execute(command, { ...input, toolCall });
    if (reply.ok) return result({ ok: true, ...(reply.value as object) });
    throw new Refusal(reply.problem.code, reply.problem.message, reply.problem.field);
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    const { message } = error;
    return { ...result({ ok: false, code: 'automation_error', message }), isError: true };
  }
}

const result = (value: object): CallToolResult => ({
  content: [{ type: 'text', text: JSON.stringify(value) }],
});
