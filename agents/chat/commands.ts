/** The bot's commands. Each runs inside the transaction that takes its update in, and returns the reply. */
import { applyTo, findTarget } from '../api/acting.ts';
import { runScheduleNow } from '../api/schedules.ts';
import { usageError } from '../base/errors.ts';
import { localTime } from '../base/time.ts';
import { describeCheck } from '../loops/approving.ts';
import {
  accept,
  answer,
  approve,
  cancel,
  type Operation,
  reject,
  resolve,
  retry,
  setPaused,
} from '../loops/operations.ts';
import type { Runtime } from '../runtime/runtime.ts';
import type { Transaction } from '../store/transaction.ts';
import { list, show } from '../views/loops.ts';
import { status } from '../views/status.ts';
import { describeLoop, forChat } from './wording.ts';

export interface Reply {
  text: string;
  /** The loop that a reply to this would be about. */
  loop?: string;
}

export interface Sent {
  runtime: Runtime;
  tx: Transaction;
  by: string;
  /** The first word after the command, and the rest. */
  first: string;
  rest: string;
}

interface BotCommand {
  usage: string;
  run(sent: Sent): Reply;
}

const acting = (usage: string, operation: (rest: string) => Operation): BotCommand => ({
  usage,
  run({ runtime, tx, by, first, rest }) {
    const target = findTarget(runtime, first);
    // A loop's id would approve whatever the loop asks by the time that the message is read, perhaps hours later.
    if (usage.startsWith('/approve') && !target.approval) {
      throw usageError(
        'usage',
        'That is a loop’s id, and /approve takes the approval’s.',
        `/show ${target.loop.id} gives it.`,
      );
    }
    const loop = applyTo(runtime, tx, target, operation(rest), by);
    return { text: describeLoop(loop), loop: loop.id };
  },
});

function resolution(rest: string): Operation {
  // Phones turn "--" into a dash.
  const word = /^[-–—]*(happened|again)$/i.exec(rest)?.[1]?.toLowerCase();
  if (!word) throw usageError('usage', 'Say which.', '/resolve ID happened, or /resolve ID again');
  return resolve(word === 'happened');
}

const pausing = (usage: string, paused: boolean): BotCommand => ({
  usage,
  run({ tx, by }) {
    setPaused(tx, paused, by);
    return { text: paused ? 'Paused. Nothing starts until /resume.' : 'Resumed.' };
  },
});

function statusReply({ runtime }: Sent): Reply {
  const { paused, counts, incidents, open, schedules } = status(runtime);
  const totals = Object.entries(counts)
    .flatMap(([name, amount]) => (amount ? `${amount} ${name}` : []))
    .join(', ');
  const parts = [
    `${paused ? 'Paused. ' : ''}${totals || 'Nothing yet.'}`,
    ...incidents.map(({ message, hint }) => `${message}\n${forChat(hint)}`),
    ...open.map(describeLoop),
    schedules.map(({ name, next }) => `${name}: ${next ? `next at ${localTime(next)}` : 'paused'}`).join('\n'),
  ];
  return { text: parts.filter(Boolean).join('\n\n') };
}

function listReply({ runtime }: Sent): Reply {
  const loops = list(runtime, false);
  const lines = loops
    .slice(0, 30)
    .map(({ id, title, status, waiting_for }) => describeLoop({ id, title, status, waiting_for }));
  return {
    text: [...lines, ...(loops.length > 30 ? [`And ${loops.length - 30} more.`] : [])].join('\n') || 'No open loops.',
  };
}

function showReply({ runtime, first }: Sent): Reply {
  const loop = show(runtime, findTarget(runtime, first).loop.id);
  const parts = [
    describeLoop(loop),
    loop.status === 'done' ? loop.summary : (loop.effect ?? loop.summary),
    loop.checks.map(describeCheck).join('\n'),
  ];
  return { text: parts.filter(Boolean).join('\n\n'), loop: loop.id };
}

const COMMANDS: BotCommand[] = [
  acting('/approve APPROVAL', () => approve),
  acting('/reject ID [reason]', (reason) => reject(reason || undefined)),
  acting('/answer ID text', answer),
  acting('/resolve ID happened|again', resolution),
  acting('/accept ID', () => accept),
  acting('/cancel ID', () => cancel),
  acting('/retry ID [note]', (note) => retry(note || undefined)),
  { usage: '/status', run: statusReply },
  { usage: '/list', run: listReply },
  { usage: '/show ID', run: showReply },
  {
    usage: '/run SCHEDULE',
    run({ runtime, tx, first }) {
      const loop = runScheduleNow(runtime, tx, first);
      return { text: describeLoop(loop), loop: loop.id };
    },
  },
  pausing('/pause', true),
  pausing('/resume', false),
];

const HELP = [
  'Send a task as plain text. Start it with @name to choose a workspace. Reply to one of my messages to answer or follow it up.',
  [...COMMANDS.map(({ usage }) => usage), '/help'].join('\n'),
].join('\n\n');

export function runCommand(name: string, sent: Sent): Reply {
  const command = COMMANDS.find(({ usage }) => usage.split(' ')[0] === `/${name}`);
  if (!command) return { text: name === 'help' || name === 'start' ? HELP : `There is no /${name}.\n\n${HELP}` };
  return command.usage.includes(' ') && !sent.first ? { text: `Write it as ${command.usage}` } : command.run(sent);
}
