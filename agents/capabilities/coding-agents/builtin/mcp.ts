/** Tools from the configured MCP servers. An attempt must be safe to repeat, so only those in `read_only` are offered. */

import {
  type CallToolResult,
  Client,
  StreamableHTTPClientTransport,
  type Transport,
} from '@modelcontextprotocol/client';
import { StdioServerTransport } from '@modelcontextprotocol/server/stdio';
import type { AgentTask } from '../../../../executors/capabilities/coding-agents.ts';
import type { Running, Sandbox } from '../../../../executors/capabilities/sandbox.ts';
import { needsSetup, Setback } from '../../../../executors/contract.ts';
import type { Data, McpConfig } from '../../../../schemas/index.ts';
import { messageOf } from '../../../base/errors.ts';
import { createFetch } from '../../../base/fetch.ts';
import { absolutePath } from '../../../base/paths.ts';
import type { CallContext, Transcript } from '../../context.ts';
import { passedEnv } from '../profile.ts';
import type { ToolResult } from './host/protocol.ts';
import type { AgentTools } from './tools.ts';

/** Providers accept only these characters in a tool's name, and at most 64 of them. */
const toolNameFor = (server: string, name: string): string => `${server}_${name}`.replace(/[^\w-]/g, '_').slice(0, 64);

function textOfPart(part: CallToolResult['content'][number]): string {
  switch (part.type) {
    case 'text':
      return part.text;
    case 'resource_link':
      return `[A link to ${part.name}: ${part.uri}]`;
    case 'resource': {
      const { resource } = part;
      return 'text' in resource
        ? `[${resource.uri}]\n${resource.text}`
        : `[${resource.uri} is not text, and is left out]`;
    }
    default:
      return `[Content of the type ${part.mimeType} is left out]`;
  }
}

/** A server should repeat its structured content as text, and it is then not given twice. */
function resultOf({ content = [], structuredContent, isError = false }: CallToolResult): ToolResult {
  const parts = content.map(textOfPart);
  const structured = JSON.stringify(structuredContent);
  const withoutSpace = (text: string): string => text.replace(/\s/g, '');
  const isRepeated = (part: string): boolean =>
    withoutSpace(part) === withoutSpace(structured) || isOnlyValue(structuredContent, part);
  if (structured !== undefined && !parts.some(isRepeated)) parts.push(structured);
  const text = parts.join('\n');
  return { text: isError ? `Error: ${text}` : text, failed: isError };
}

function isOnlyValue(structured: unknown, text: string): boolean {
  const values = Object.values(structured ?? {});
  return values.length === 1 && values[0] === text;
}

function describeError(error: unknown): string {
  const cause = error instanceof Error && error.cause instanceof Error ? ` (${error.cause.message})` : '';
  return messageOf(error) + cause;
}

/** The servers of one run. The caller must `close` them. */
export class McpServers {
  private readonly clients: Client[] = [];
  private readonly processes: Running[] = [];

  constructor(
    private readonly context: CallContext,
    private readonly sandbox: Sandbox,
    private readonly task: AgentTask,
  ) {}

  /** It throws a `Setback` that waits for set-up if a server cannot be used. */
  async connect(transcript: Transcript): Promise<AgentTools> {
    const tools: AgentTools = {};
    for (const [server, config] of Object.entries(this.context.config.agents.mcp)) {
      if (!config.read_only.length) continue;
      try {
        Object.assign(tools, await this.toolsOf(server, config, transcript));
      } catch (error) {
        this.context.signal.throwIfAborted();
        const message = `The MCP server ${server} cannot be used: ${describeError(error)}`;
        throw new Setback(needsSetup(message, 'Check its settings in config/agents.yaml.'));
      }
    }
    return tools;
  }

  /** Resolves once their processes have ended. */
  async close(): Promise<void> {
    await Promise.allSettled(this.clients.splice(0).map((client) => client.close()));
    const processes = this.processes.splice(0);
    for (const { stop } of processes) stop();
    await Promise.allSettled(processes.map(({ exited }) => exited));
  }

  private async toolsOf(server: string, config: McpConfig, transcript: Transcript): Promise<AgentTools> {
    const { signal, trust } = this.context;
    const client = await this.connectInEitherVersion(config);

    async function callTool(name: string, input: Data): Promise<ToolResult> {
      await trust.markUntrusted(`the MCP server ${server}`);
      return resultOf(await client.callTool({ name, arguments: input }, { signal }));
    }

    // Given no cursor, the client fetches every page.
    const listing = await client.listTools(undefined, { signal });
    const tools: AgentTools = {};
    for (const { name, description = '', inputSchema } of listing.tools) {
      if (!config.read_only.includes(name)) continue;
      tools[toolNameFor(server, name)] = { description, schema: inputSchema, run: (input) => callTool(name, input) };
    }
    const missing = config.read_only.filter((name) => !listing.tools.some((tool) => tool.name === name));
    if (missing.length) transcript.add({ kind: 'note', text: `The MCP server ${server} lacks ${missing.join(', ')}.` });
    return tools;
  }

  /**
   * The handshake of the versions up to 2025-11-25 goes first, since some of their servers exit or fall silent at the
   * probe that later versions start with. A server that speaks only a later one refuses the handshake at once.
   */
  private async connectInEitherVersion(config: McpConfig): Promise<Client> {
    try {
      return await this.connectClient(config, 'legacy');
    } catch {
      this.context.signal.throwIfAborted();
      return this.connectClient(config, 'auto');
    }
  }

  private async connectClient(config: McpConfig, mode: 'legacy' | 'auto'): Promise<Client> {
    const client = new Client({ name: 'fileloop', version: '1' }, { versionNegotiation: { mode } });
    this.clients.push(client);
    await client.connect(this.openTransport(config), { signal: this.context.signal });
    return client;
  }

  private openTransport(config: McpConfig): Transport {
    const { home, env } = this.context;
    const { command, url = '', token_env, allow_hosts: hosts } = config;
    if (!command) {
      const headers = token_env ? { authorization: `Bearer ${env[token_env]}` } : undefined;
      return new StreamableHTTPClientTransport(new URL(url), { requestInit: { headers }, fetch: createFetch(env) });
    }
    const { cwd, workspace } = this.task;
    const read = config.allow_read.map((path) => absolutePath(path, home));
    const server = this.sandbox.start({ command, cwd, workspace, hosts, read, env: passedEnv(config, env) });
    this.processes.push(server);
    server.stderr.resume();
    // The SDK's client transport would start the process itself, outside the sandbox. Its server transport has the same
    // framing, and takes any two streams.
    const transport = new StdioServerTransport(server.stdout, server.stdin);
    const close = (): Promise<void> => transport.close();
    void server.exited.then(close, close);
    return transport;
  }
}
