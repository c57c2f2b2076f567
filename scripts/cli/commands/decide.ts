/** The commands with which the owner decides about a loop, or pauses them all. */

import type { NewLimits, Operation } from '../../../agents/api/acting.ts';
import {
  accept,
  act,
  answer,
  approve,
  approveAsSeen,
  cancel,
  pause,
  reject,
  resolve,
  retry,
} from '../../../agents/api/acting.ts';
import { usageError } from '../../../agents/api/basics.ts';
import type { PauseView, ShowView } from '../../../schemas/index.ts';
import { type CommandSpec, command } from '../command.ts';
import { renderBriefly } from '../render.ts';
import { LIMIT_OPTIONS } from '../request.ts';

type Help = Pick<CommandSpec, 'usage' | 'summary' | 'options' | 'examples'>;

/** A command that applies one operation to one loop. `chooseOperation` is given the text that follows the id. */
const loopCommand = <Options>(
  help: Help,
  chooseOperation: (text: string, options: Options) => Operation,
): CommandSpec =>
  command<ShowView, Options>({
    ...help,
    group: 'Decide',
    view: 'show',
    async run({ open, args: [id = '', ...words], options }) {
      const operation = chooseOperation(words.join(' '), options);
      return act(await open(), id, operation);
    },
    render: renderBriefly,
  });

const pauseCommand = (usage: string, summary: string, paused: boolean): CommandSpec =>
  command<PauseView>({
    usage,
    summary,
    group: 'Decide',
    view: 'pause',
    examples: [`loop ${usage}`],
    run: async ({ open }) => pause(await open(), paused),
    render: () => (paused ? 'Paused. Running attempts finish, and nothing starts until `loop resume`.' : 'Resumed.'),
  });

function chooseRejection(text: string, { reason }: { reason?: string }): Operation {
  const wholeReason = [text, reason].filter(Boolean).join(' ').trim();
  return reject(wholeReason || undefined);
}

function chooseResolution(_text: string, options: { happened?: boolean; again?: boolean }): Operation {
  const { happened = false, again = false } = options;
  if (happened === again)
    throw usageError('usage', 'Say which: --happened or --again.', 'Give exactly one of the two.');
  return resolve(happened);
}

export const DECISION_COMMANDS = [
  loopCommand(
    {
      usage: 'approve <id>',
      summary: 'allow what a loop asks, by the approval’s id or its own',
      options: { '--seen': 'its stored patch is lost, and you have seen the change in its repository' },
      examples: ['loop approve 4kd7qm'],
    },
    (_, { seen }: { seen?: boolean }) => (seen ? approveAsSeen : approve),
  ),
  loopCommand(
    {
      usage: 'reject <id> [reason...]',
      summary: 'refuse it: with a reason it tries again, without one it is cancelled',
      options: { '--reason <text>': 'the same as giving it after the id' },
      examples: ['loop reject 4kd7qm', 'loop reject 4kd7qm "keep the old API"'],
    },
    chooseRejection,
  ),
  loopCommand(
    { usage: 'answer <id> <text...>', summary: 'answer a loop’s question', examples: ['loop answer kd7 "the team"'] },
    answer,
  ),
  loopCommand(
    {
      usage: 'resolve <id>',
      summary: 'settle an effect whose outcome is not known',
      options: { '--happened': 'it did happen', '--again': 'it did not: do it again' },
      examples: ['loop resolve kd7 --happened'],
    },
    chooseResolution,
  ),
  loopCommand(
    { usage: 'accept <id>', summary: 'take on what a probe has proposed', examples: ['loop accept kd7'] },
    () => accept,
  ),
  loopCommand(
    { usage: 'cancel <id>', summary: 'stop a loop, running or not', examples: ['loop cancel kd7'] },
    () => cancel,
  ),
  loopCommand(
    {
      usage: 'retry <id>',
      summary: 'reopen a failed or cancelled loop, or end a wait',
      options: { '--note <text>': 'add this to its next brief', ...LIMIT_OPTIONS },
      examples: ['loop retry kd7', 'loop retry kd7 --note "the cause is in parser.js"', 'loop retry kd7 --budget 20'],
    },
    (_, options: NewLimits & { note?: string }) => retry(options.note, options),
  ),
  pauseCommand('pause', 'start no new actions or effects', true),
  pauseCommand('resume', 'allow them again', false),
];
