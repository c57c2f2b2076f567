/** `loop mcp`: lets a coding assistant hand work over and look at it. Nothing here can approve. */
import { Server } from '@modelcontextprotocol/sdk/server/index.js';
import { StdioServerTransport } from '@modelcontextprotocol/sdk/server/stdio.js';
import { CallToolRequestSchema, ListToolsRequestSchema } from '@modelcontextprotocol/sdk/types.js';
import { act } from '../../agents/api/acting.ts';
import { submit } from '../../agents/api/submitting.ts';
import { asLoopError, usageError } from '../../agents/base/errors.ts';
import { schemaOf } from '../../agents/base/validation.ts';
import { cancel } from '../../agents/loops/operations.ts';
import { structureOfView } from '../../agents/policy/free-text.ts';
import type { Runtime } from '../../agents/runtime/runtime.ts';
import { list, show } from '../../agents/views/loops.ts';
import manifest from '../../package.json' with { type: 'json' };
import type { Data } from '../../schemas/index.ts';
import { reportLostOutput } from '../cli/terminal.ts';

interface Tool {
  description: string;
  schema: Data;
  run(input: Data): unknown;
}

const BY_ID = { properties: { id: { type: 'string' } }, required: ['id'] };

const toolsFor = (runtime: Runtime): Record<string, Tool> => ({
  enqueue: {
    description: 'Adds a request, to be worked on and verified unattended.',
    schema: schemaOf('request'),
    run: (request) => submit(runtime, request, 'mcp', process.cwd()),
  },
  list: {
    description: 'The open loops, or with `all` the closed ones too.',
    schema: { properties: { all: { type: 'boolean' } } },
    run: ({ all }) => list(runtime, all === true),
  },
  show: {
    description: 'One loop, with its output and checks. If it is untrusted, so is its text.',
    schema: BY_ID,
    run: ({ id }) => show(runtime, String(id)),
  },
  cancel: { description: 'Stops a loop.', schema: BY_ID, run: ({ id }) => act(runtime, String(id), cancel, 'mcp') },
});

export async function serveMcp(runtime: Runtime): Promise<void> {
  const tools = toolsFor(runtime);
  const server = new Server({ name: 'fileloop', version: manifest.version }, { capabilities: { tools: {} } });
  server.setRequestHandler(ListToolsRequestSchema, () => ({
    tools: Object.entries(tools).map(([name, { description, schema }]) => ({
      name,
      description,
      inputSchema: { ...schema, type: 'object' as const },
    })),
  }));
  server.setRequestHandler(CallToolRequestSchema, async ({ params: { name, arguments: input = {} } }) => {
    const content = (value: unknown): { type: string; text: string }[] => [
      { type: 'text', text: JSON.stringify(runtime.secrets.scrub(value, structureOfView), null, 2) },
    ];
    try {
      if (!Object.hasOwn(tools, name))
        throw usageError('usage', `There is no tool named ${name}.`, `Use ${Object.keys(tools).join(', ')}.`);
      return { content: content(await tools[name]?.run(input)) };
    } catch (thrown) {
      const { code, message, hint } = asLoopError(thrown);
      return { isError: true, content: content({ error: { code, message, hint } }) };
    }
  });
  process.stdout.on('error', reportLostOutput);
  await server.connect(new StdioServerTransport());
  await new Promise((resolve) => process.stdin.once('end', resolve));
}
