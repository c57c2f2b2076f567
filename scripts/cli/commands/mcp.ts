import { command } from '../command.ts';

export const mcpCommand = command<void>({
  usage: 'mcp',
  summary: 'let a coding assistant hand work over and look at it, over stdio',
  group: 'Set up',
  view: 'show',
  examples: ['claude mcp add fileloop -- loop mcp'],
  async run({ open }) {
    const { serveMcp } = await import('../../mcp/server.ts');
    await serveMcp(await open());
  },
  render: () => '',
});
