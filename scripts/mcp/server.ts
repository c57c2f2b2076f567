/** `loop mcp`: serves the tools in tools.ts over stdio. */

import { Server } from '@modelcontextprotocol/server';
import { serveStdio } from '@modelcontextprotocol/server/stdio';
import { asLoopError, usageError } from '../../agents/api/basics.ts';
import type { Runtime, Settings } from '../../agents/api/home.ts';
import { structureOfView } from '../../agents/api/views.ts';
import manifest from '../../package.json' with { type: 'json' };
import { reportLostOutput } from '../cli/terminal.ts';
import { createTools, type Tool } from './tools.ts';

function requireTool(tools: Tool[], name: string): Tool {
  const tool = tools.find((each) => each.name === name);
  if (tool) return tool;
  const names = tools.map((each) => each.name);
  throw usageError('usage', `There is no tool named ${name}.`, `Use ${names.join(', ')}.`);
}

/** The value as JSON text, with secrets redacted. */
function toContent({ secrets }: Settings, value: unknown): { type: 'text'; text: string }[] {
  return [{ type: 'text', text: JSON.stringify(secrets.scrub(value, structureOfView), null, 2) }];
}

function createServer(runtime: Runtime): Server {
  const { settings } = runtime;
  const tools = createTools(runtime);
  const server = new Server({ name: 'fileloop', version: manifest.version }, { capabilities: { tools: {} } });
  server.setRequestHandler('tools/list', () => ({
    tools: tools.map(({ name, description, schema }) => ({
      name,
      description,
      inputSchema: { ...schema, type: 'object' as const },
    })),
  }));
  server.setRequestHandler('tools/call', async ({ params }) => {
    try {
      const tool = requireTool(tools, params.name);
      const view = await tool.run(params.arguments ?? {});
      const notes = runtime.warnings
        .take()
        .map((note) => ({ type: 'text' as const, text: settings.secrets.redact(note) }));
      return { content: [...toContent(settings, view), ...notes] };
    } catch (thrown) {
      const { code, message, hint } = asLoopError(thrown);
      return { isError: true, content: toContent(settings, { error: { code, message, hint } }) };
    }
  });
  return server;
}

/** Speaks whichever version of the protocol the client opens with. Returns when the client closes standard input. */
export async function serveMcp(runtime: Runtime): Promise<void> {
  process.stdout.on('error', reportLostOutput);
  serveStdio(() => createServer(runtime));
  await new Promise((resolve) => process.stdin.once('end', resolve));
}
