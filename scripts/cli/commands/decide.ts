import { act, pause } from '../../../agents/api/acting.ts';
import { usageError } from '../../../agents/base/errors.ts';
import {
  accept,
  answer,
  approve,
  cancel,
  type Operation,
  reject,
  resolve,
  retry,
} from '../../../agents/loops/operations.ts';
import type { PauseView, ShowView } from '../../../schemas/index.ts';
import { type CommandSpec, command } from '../command.ts';
import { renderGlimpse } from '../render.ts';

type Help = Pick<CommandSpec, 'usage' | 'summary' | 'options' | 'examples'>;

const decision = <Options>(help: Help, operation: (words: string, options: Options) => Operation): CommandSpec =>
  command<ShowView, Options>({
    ...help,
    group: 'Decide',
    view: 'show',
    async run({ open, args: [id = '', ...words], options }) {
      const chosen = operation(words.join(' '), options);
      return act(await open(), id, chosen);
    },
    render: renderGlimpse,
  });

const pausing = (usage: string, summary: string, paused: boolean): CommandSpec =>
  command<PauseView>({
    usage,
    summary,
    group: 'Decide',
    view: 'pause',
    examples: [`loop ${usage}`],
    run: async ({ open }) => pause(await open(), paused),
    render: () => (paused ? 'Paused. Running attempts finish, and nothing starts until `loop resume`.' : 'Resumed.'),
  });

export const DECIDE = [
  decision(
    {
      usage: 'approve <id>',
      summary: 'allow what a loop asks, by the approval’s id or its own',
      examples: ['loop approve 4kd7qm'],
    },
    () => approve,
  ),
  decision(
    {
      usage: 'reject <id> [reason...]',
      summary: 'refuse it: with a reason it tries again, without one it is cancelled',
      options: { '--reason <text>': 'the same as giving it after the id' },
      examples: ['loop reject 4kd7qm', 'loop reject 4kd7qm "keep the old API"'],
    },
    (words, { reason }: { reason?: string }) => reject([words, reason].filter(Boolean).join(' ').trim() || undefined),
  ),
  decision(
    { usage: 'answer <id> <text...>', summary: 'answer a loop’s question', examples: ['loop answer kd7 "the team"'] },
    answer,
  ),
  decision(
    {
      usage: 'resolve <id>',
      summary: 'settle an effect whose outcome is not known',
      options: { '--happened': 'it did happen', '--again': 'it did not: do it again' },
      examples: ['loop resolve kd7 --happened'],
    },
    (_, { happened = false, again = false }: { happened?: boolean; again?: boolean }) => {
      if (happened === again)
        throw usageError('usage', 'Say which: --happened or --again.', 'Give exactly one of the two.');
      return resolve(happened);
    },
  ),
  decision(
    { usage: 'accept <id>', summary: 'take on what a probe has proposed', examples: ['loop accept kd7'] },
    () => accept,
  ),
  decision(
    { usage: 'cancel <id>', summary: 'stop a loop, running or not', examples: ['loop cancel kd7'] },
    () => cancel,
  ),
  decision(
    {
      usage: 'retry <id>',
      summary: 'reopen a failed or cancelled loop, or end a wait',
      options: { '--note <text>': 'add this to its next brief' },
      examples: ['loop retry kd7', 'loop retry kd7 --note "the cause is in parser.js"'],
    },
    (_, { note }: { note?: string }) => retry(note),
  ),
  pausing('pause', 'start no new actions or effects', true),
  pausing('resume', 'allow them again', false),
];
