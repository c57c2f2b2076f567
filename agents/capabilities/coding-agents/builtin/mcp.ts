/** Tools from the configured MCP servers. An attempt must be safe to repeat, so only those in `read_only` are offered. */
import { Client } from '@modelcontextprotocol/sdk/client/index.js';
import { StdioServerTransport } from '@modelcontextprotocol/sdk/server/stdio.js';
import type { Transport } from '@modelcontextprotocol/sdk/shared/transport.js';
import type { AgentTask } from '../../../../executors/capabilities/coding-agents.ts';
import type { Sandbox } from '../../../../executors/capabilities/sandbox.ts';
import { needsSetup, Setback } from '../../../../executors/contract.ts';
import type { Data, McpConfig } from '../../../../schemas/index.ts';
import { messageOf } from '../../../base/errors.ts';
import { absolutePath } from '../../../base/paths.ts';
import type { CallContext } from '../../context.ts';
import { passedEnv } from '../login.ts';
import type { AgentTool } from './tools.ts';

async function openTransport(
  { home, env, onEnd }: CallContext,
  sandbox: Sandbox,
  config: McpConfig,
  { cwd, workspace }: AgentTask,
): Promise<Transport> {
  const { command, url = '', token_env, allow_hosts: hosts } = config;
  if (!command) {
    const { StreamableHTTPClientTransport } = await import('@modelcontextprotocol/sdk/client/streamableHttp.js');
    const headers = token_env ? { authorization: `Bearer ${env[token_env]}` } : undefined;
    return new StreamableHTTPClientTransport(new URL(url), { requestInit: { headers } });
  }
  const read = config.allow_read.map((path) => absolutePath(path, home));
  const server = sandbox.start({ command, cwd, workspace, hosts, read, env: passedEnv(config, env) });
  server.stderr.resume();
  onEnd(server.stop);
  // The SDK's client transport would start the process itself, outside the sandbox. Its server transport has the same
  // framing, and takes any two streams.
  const transport = new StdioServerTransport(server.stdout, server.stdin);
  const close = (): Promise<void> => transport.close();
  void server.exited.then(close, close);
  return transport;
}

/** Providers accept only these characters in a tool's name, and at most 64 of them. */
const toolNameFor = (server: string, name: string): string => `${server}_${name}`.replace(/[^\w-]/g, '_').slice(0, 64);

async function connectToServer(
  context: CallContext,
  sandbox: Sandbox,
  task: AgentTask,
  server: string,
  config: McpConfig,
): Promise<Record<string, AgentTool>> {
  const { signal } = context;
  const client = new Client({ name: 'fileloop', version: '1' });
  context.onEnd(() => client.close());
  const transport = await openTransport(context, sandbox, config, task);
  await client.connect(transport, { signal });

  async function callTool(name: string, input: Data): Promise<string> {
    await context.trust.markUntrusted(`the MCP server ${server}`);
    const { content } = await client.callTool({ name, arguments: input }, undefined, { signal });
    const parts = content as { type: string; text?: string }[];
    return parts.map(({ type, text }) => text ?? `[${type}]`).join('\n');
  }

  const listing = await client.listTools({}, { signal });
  const tools: Record<string, AgentTool> = {};
  for (const { name, description = '', inputSchema } of listing.tools) {
    if (!config.read_only.includes(name)) continue;
    tools[toolNameFor(server, name)] = { description, schema: inputSchema, run: (input) => callTool(name, input) };
  }
  return tools;
}

/** It throws a `Setback` that waits for set-up if a server cannot be used. */
export async function mcpTools(
  context: CallContext,
  sandbox: Sandbox,
  task: AgentTask,
): Promise<Record<string, AgentTool>> {
  const tools: Record<string, AgentTool> = {};
  for (const [server, config] of Object.entries(context.config.agents.mcp)) {
    if (!config.read_only.length) continue;
    try {
      const serverTools = await connectToServer(context, sandbox, task, server, config);
      Object.assign(tools, serverTools);
    } catch (error) {
      context.signal.throwIfAborted();
      const message = `The MCP server ${server} cannot be used: ${messageOf(error)}`;
      throw new Setback(needsSetup(message, 'Check its settings in config/agents.yaml.'));
    }
  }
  return tools;
}
