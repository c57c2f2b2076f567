import type { ShowView } from '../../../schemas/index.ts';
import { revealInvisible } from '../../../schemas/invisible.ts';
import { command } from '../command.ts';
import { lines, paragraphs } from '../layout.ts';
import { renderChecks } from '../render.ts';
import { REPEATABLE_FLAGS, REQUEST_OPTIONS, type RequestOptions, readRequest } from '../request.ts';

/** The other options of a request are about queueing, which a try skips. */
const OPTIONS = Object.fromEntries(
  Object.entries(REQUEST_OPTIONS).filter(([flag]) => /input|workspace|check|agent/.test(flag)),
);

export const tryCommand = command<ShowView, RequestOptions>({
  usage: 'try <executor> [text...]',
  summary: 'run an executor and its verifier once, with no state and no effect',
  group: 'Work',
  view: 'show',
  options: OPTIONS,
  repeatable: REPEATABLE_FLAGS,
  examples: [`loop try count --input '{"text":"one two"}'`, 'loop try research "How are logs rotated?"'],
  async run({ home, args: [executor, ...words], options }) {
    const defaultInput = words.length ? undefined : '{}';
    const input = options.input ?? defaultInput;
    const { request, arrival } = await readRequest(words, { ...options, executor, input });
    const { tryOnce } = await import('../../../agents/api/trying.ts');
    return tryOnce(home(), request, arrival);
  },
  render: (loop) =>
    paragraphs(
      loop.summary ?? loop.failure?.message ?? lines(loop.why, loop.hint),
      renderChecks(loop.checks),
      loop.effect && `Its effect, which was not performed:\n${revealInvisible(loop.effect)}`,
    ),
  exitCode: ({ output }) => (output === null ? 1 : 0),
});
