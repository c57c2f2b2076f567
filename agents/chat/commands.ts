/** The commands that the owner can send on any channel. */

import { usageError } from '../base/errors.ts';
import { localTime } from '../base/time.ts';
import type { TypedCommand } from '../channels/command.ts';
import type { Operation } from '../loops/operations.ts';
import { accept, answer, approve, cancel, reject, resolve, setPaused } from '../loops/operations.ts';
import { retry } from '../loops/retrying.ts';
import { describeAccount, describeCheck, describeReviews } from '../policy/check-wording.ts';
import { findTarget } from '../requests/lookup.ts';
import { requestScheduleNow } from '../sources/schedules/index.ts';
import { list } from '../views/list.ts';
import { report } from '../views/report/index.ts';
import { show } from '../views/show.ts';
import { status } from '../views/status.ts';
import type { DeferredReply, Exchange, Reply } from './exchange.ts';
import { operate, replyAbout } from './exchange.ts';
import { reportForChat } from './reporting.ts';
import { describeInOneLine, describeLoop, forChat, paragraphs } from './wording.ts';

interface ChatCommand {
  name: string;
  /** How its arguments are written. A command that has this is not run without any. */
  takes?: string;
  run(exchange: Exchange, typed: TypedCommand): Reply | DeferredReply;
}

const MOST_LISTED = 30;

/** A command whose first word names a loop. The rest of the message is for the operation. */
function onLoop(operationFor: (rest: string) => Operation): ChatCommand['run'] {
  return (exchange, { first, rest }) => {
    const target = findTarget(exchange.home, first);
    return operate(exchange, operationFor(rest), target);
  };
}

function runApprove(exchange: Exchange, { first }: TypedCommand): Reply {
  const target = findTarget(exchange.home, first);
  if (target.approval) return operate(exchange, approve, target);
  // A loop's id would approve whatever the loop asks by the time that the message is read, perhaps hours later.
  const message = 'That is a loop’s id, and /approve takes the approval’s.';
  throw usageError('usage', message, `/show ${target.loop.id} gives it.`);
}

function resolveByWord(rest: string): Operation {
  // Phones turn "--" into a dash.
  const word = /^[-–—]*(happened|again)$/i.exec(rest)?.[1]?.toLowerCase();
  if (!word) throw usageError('usage', 'Say which.', '/resolve ID happened, or /resolve ID again');
  return resolve(word === 'happened');
}

function runPause({ tx, by }: Exchange, paused: boolean): Reply {
  setPaused(tx, paused, by);
  return { text: paused ? 'Paused. Nothing starts until /resume.' : 'Resumed.' };
}

function runStatus({ home }: Exchange): Reply {
  const { paused, counts, incidents, open, schedules } = status(home);
  const nonZero = Object.entries(counts).filter(([, count]) => count > 0);
  const totals = nonZero.map(([name, count]) => `${count} ${name}`).join(', ') || 'Nothing yet.';
  const nextRuns = schedules.map(({ name, next }) =>
    next ? `${name}: next at ${localTime(next, home.settings.zone)}` : `${name}: paused`,
  );
  const text = paragraphs(
    paused ? `Paused. ${totals}` : totals,
    ...incidents.map(({ message, hint }) => `${message}\n${forChat(hint)}`),
    ...open.map(describeLoop),
    nextRuns.join('\n'),
  );
  return { text };
}

function runReport({ home }: Exchange, { first, rest }: TypedCommand): Reply {
  const since = `${first} ${rest}`.trim() || undefined;
  return { text: reportForChat(home.settings, report(home, since)) };
}

function runList({ home }: Exchange): Reply {
  const loops = list(home, false);
  const lines = loops.slice(0, MOST_LISTED).map(describeInOneLine);
  if (loops.length > MOST_LISTED) lines.push(`And ${loops.length - MOST_LISTED} more.`);
  return { text: lines.join('\n') || 'No open loops.' };
}

function runShow({ home }: Exchange, { first }: TypedCommand): Reply {
  const loop = show(home, findTarget(home, first).loop.id);
  const substance = loop.status === 'done' ? loop.summary : (loop.effect ?? loop.summary);
  const isHeld = loop.waiting_for === 'approval';
  const listed = isHeld ? loop.checks.filter(({ outcome }) => outcome !== 'review') : loop.checks;
  const text = paragraphs(
    describeLoop(loop),
    isHeld ? describeReviews(loop.checks) : null,
    loop.status === 'done' ? null : describeAccount({ account: loop.account ?? undefined }),
    substance,
    listed.map(describeCheck).join('\n'),
  );
  return { text, loop: loop.id };
}

function runSchedule({ home, tx }: Exchange, { first }: TypedCommand): DeferredReply {
  return { requests: requestScheduleNow(home, tx, first).requests, about: replyAbout };
}

const COMMANDS: ChatCommand[] = [
  { name: 'approve', takes: 'APPROVAL', run: runApprove },
  { name: 'reject', takes: 'ID [reason]', run: onLoop((reason) => reject(reason || undefined)) },
  { name: 'answer', takes: 'ID text', run: onLoop(answer) },
  { name: 'resolve', takes: 'ID happened|again', run: onLoop(resolveByWord) },
  { name: 'accept', takes: 'ID', run: onLoop(() => accept) },
  { name: 'cancel', takes: 'ID', run: onLoop(() => cancel) },
  { name: 'retry', takes: 'ID [note]', run: onLoop((note) => retry(note || undefined)) },
  { name: 'status', run: runStatus },
  { name: 'report', run: runReport },
  { name: 'list', run: runList },
  { name: 'show', takes: 'ID', run: runShow },
  { name: 'run', takes: 'SCHEDULE', run: runSchedule },
  { name: 'pause', run: (exchange) => runPause(exchange, true) },
  { name: 'resume', run: (exchange) => runPause(exchange, false) },
];

const usageOf = ({ name, takes }: ChatCommand): string => (takes ? `/${name} ${takes}` : `/${name}`);

const HELP = paragraphs(
  'Send a task as plain text. Start it with @name to choose a workspace. Reply to one of my messages to answer or follow it up.',
  [...COMMANDS.map(usageOf), '/help'].join('\n'),
);

export function runCommand(exchange: Exchange, typed: TypedCommand): Reply | DeferredReply {
  if (typed.name === 'help' || typed.name === 'start') return { text: HELP };
  const command = COMMANDS.find(({ name }) => name === typed.name);
  if (!command) return { text: paragraphs(`There is no /${typed.name}.`, HELP) };
  if (command.takes && !typed.first) return { text: `Write it as ${usageOf(command)}` };
  return command.run(exchange, typed);
}
