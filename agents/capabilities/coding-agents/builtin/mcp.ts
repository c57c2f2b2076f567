/** Tools from the configured MCP servers. An attempt must be safe to repeat, so only those listed as read-only. */
import { Client } from '@modelcontextprotocol/sdk/client/index.js';
import { StdioServerTransport } from '@modelcontextprotocol/sdk/server/stdio.js';
import type { Transport } from '@modelcontextprotocol/sdk/shared/transport.js';
import type { AgentTask } from '../../../../executors/capabilities/coding-agents.ts';
import type { Sandbox } from '../../../../executors/capabilities/sandbox.ts';
import { needsSetup, Setback } from '../../../../executors/contract.ts';
import type { McpConfig } from '../../../../schemas/index.ts';
import { messageOf } from '../../../base/errors.ts';
import { absolutePath } from '../../../base/paths.ts';
import { markUntrusted } from '../../../loops/marks.ts';
import type { CallContext } from '../../context.ts';
import { passedEnv } from '../login.ts';
import type { AgentTool } from './tools.ts';

async function transportTo(
  { runtime, onEnd }: CallContext,
  sandbox: Sandbox,
  config: McpConfig,
  { cwd, workspace }: AgentTask,
): Promise<Transport> {
  const { command, url = '', token_env, allow_hosts: hosts } = config;
  if (!command) {
    const { StreamableHTTPClientTransport } = await import('@modelcontextprotocol/sdk/client/streamableHttp.js');
    const headers = token_env ? { authorization: `Bearer ${runtime.env[token_env]}` } : undefined;
    return new StreamableHTTPClientTransport(new URL(url), { requestInit: { headers } });
  }
  const read = config.allow_read.map((path) => absolutePath(path, runtime.home));
  const server = sandbox.start({ command, cwd, workspace, hosts, read, env: passedEnv(config, runtime.env) });
  server.stderr.resume();
  onEnd(server.stop);
  // The SDK's client transport insists on starting the process. This one speaks the same framing over any two streams.
  const transport = new StdioServerTransport(server.stdout, server.stdin);
  void server.exited.catch(() => {}).then(() => transport.close());
  return transport;
}

async function toolsOf(
  setting: CallContext,
  sandbox: Sandbox,
  task: AgentTask,
  server: string,
  config: McpConfig,
): Promise<[string, AgentTool][]> {
  const { signal } = setting;
  const client = new Client({ name: 'fileloop', version: '1' });
  setting.onEnd(() => client.close());
  await client.connect(await transportTo(setting, sandbox, config, task), { signal });
  const offered = (await client.listTools({}, { signal })).tools.filter(({ name }) => config.read_only.includes(name));
  return offered.map(({ name, description = '', inputSchema }) => [
    `${server}_${name}`.replace(/[^\w-]/g, '_').slice(0, 64),
    {
      description,
      schema: inputSchema,
      async run(input) {
        await markUntrusted(setting, `the MCP server ${server}`);
        const { content } = await client.callTool({ name, arguments: input }, undefined, { signal });
        return (content as { type: string; text?: string }[]).map(({ type, text }) => text ?? `[${type}]`).join('\n');
      },
    },
  ]);
}

export async function mcpTools(
  setting: CallContext,
  sandbox: Sandbox,
  task: AgentTask,
): Promise<Record<string, AgentTool>> {
  const tools: [string, AgentTool][] = [];
  for (const [server, config] of Object.entries(setting.runtime.config.agents.mcp).filter(
    ([, { read_only }]) => read_only.length,
  )) {
    try {
      tools.push(...(await toolsOf(setting, sandbox, task, server, config)));
    } catch (error) {
      setting.signal.throwIfAborted();
      throw new Setback(
        needsSetup(
          `The MCP server ${server} cannot be used: ${messageOf(error)}`,
          'Check its settings in config/agents.yaml.',
        ),
      );
    }
  }
  return Object.fromEntries(tools);
}
