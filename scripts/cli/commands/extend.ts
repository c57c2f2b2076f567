import type { ShowView } from '../../../schemas/index.ts';
import { command } from '../command.ts';
import { renderChecks } from '../render.ts';
import { REQUEST_OPTIONS, type RequestOptions, requestFrom } from '../request.ts';
import { lines, paragraphs } from '../terminal.ts';

export const EXTEND = [
  command<ShowView, RequestOptions>({
    usage: 'try <executor> [text...]',
    summary: 'run an executor and its verifier once, with no state and no effect',
    group: 'Work',
    view: 'show',
    options: Object.fromEntries(
      Object.entries(REQUEST_OPTIONS).filter(([flag]) => /input|workspace|check|agent/.test(flag)),
    ),
    examples: [`loop try count --input '{"text":"one two"}'`, 'loop try research "How are logs rotated?"'],
    async run({ args: [executor, ...args], options, ...call }) {
      const { request, arrival } = await requestFrom({
        ...call,
        args,
        options: { input: args.length ? undefined : '{}', ...options, executor },
      });
      return (await import('../../../agents/api/trying.ts')).tryOnce(call.home(), request, arrival);
    },
    render: (loop) =>
      paragraphs(
        loop.summary ?? loop.failure?.message ?? lines(loop.why, loop.hint),
        renderChecks(loop.checks),
        loop.effect && `Its effect, which was not performed:\n${loop.effect}`,
      ),
    exitCode: ({ output }) => (output === null ? 1 : 0),
  }),
  command<undefined>({
    usage: 'mcp',
    summary: 'serve enqueue, list, show and cancel to a coding assistant, over stdio',
    group: 'Set up',
    view: 'show',
    examples: ['claude mcp add fileloop -- loop mcp'],
    run: async ({ open }) => void (await (await import('../../mcp/server.ts')).serveMcp(await open())),
    render: () => '',
  }),
];
