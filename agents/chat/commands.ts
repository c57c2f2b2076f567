/** The commands that the owner can send on any channel. */

import type { Intent, Loop } from '../../schemas/index.ts';
import { revealInvisible } from '../../schemas/invisible.ts';
import { awaitsConsent } from '../../schemas/wording.ts';
import { usageError } from '../base/errors.ts';
import type { TypedCommand } from '../channels/command.ts';
import { describeLearned, describeWaitingFacts } from '../learning/wording.ts';
import type { Operation, Target } from '../loops/operations.ts';
import { accept, answer, approve, cancel, reject, resolve, setPaused } from '../loops/operations.ts';
import { gradeOf } from '../loops/records.ts';
import { retry } from '../loops/retrying.ts';
import { describeAccount, describeCheck, describeReviews } from '../policy/check-wording.ts';
import { phaseOf } from '../policy/phase.ts';
import { findTarget } from '../requests/lookup.ts';
import { requestScheduleNow } from '../sources/schedules/index.ts';
import { list } from '../views/search/index.ts';
import { show } from '../views/show.ts';
import { countsToTell, status } from '../views/status.ts';
import { operate } from './conversation/changes.ts';
import { describeSchedules, tellFullReport } from './conversation/inquiries.ts';
import { EXAMPLES, perform } from './conversation/intents.ts';
import { forgetById, keepById, listWithProposals } from './conversation/proposed-facts.ts';
import { describeDecision } from './conversation/replies.ts';
import type { Response, Turn } from './conversation/turn.ts';
import { describeInOneLine, describeLoop, describeWithoutId, forPhone, lines, paragraphs } from './wording.ts';

interface ChatCommand {
  name: string;
  /** How its arguments are written. It is not run without any, unless they are in brackets. */
  takes?: string;
  run(turn: Turn, typed: TypedCommand): Response;
}

const MOST_LISTED = 30;

const argumentsOf = ({ first, rest }: TypedCommand): string => `${first} ${rest}`.trim();

const operateOn = (turn: Turn, operation: Operation, { loop, approval }: Target): Loop =>
  operate(turn, operation, loop, approval);

/** A command whose first word names a loop. The rest of the message is for the operation. */
function onLoop(operationFor: (rest: string) => Operation): ChatCommand['run'] {
  return (turn, { first, rest }) => {
    const loop = operateOn(turn, operationFor(rest), findTarget(turn.home, first));
    const text = describeWithoutId({ ...loop, phase: phaseOf(loop).name, grade: gradeOf(turn.tx, loop) });
    return { text, about: { loop: loop.id }, isProvisional: loop.status === 'open' };
  };
}

/** A command that does what the same thing said in words would. */
function asIntent(intentFor: (words: string) => Intent): ChatCommand['run'] {
  return (turn, typed) => perform(turn, intentFor(argumentsOf(typed)));
}

function runApprove(turn: Turn, { first }: TypedCommand): Response {
  const target = findTarget(turn.home, first);
  if (target.approval) return describeDecision(operateOn(turn, approve, target), true);
  // A loop's id would approve whatever the loop asks by the time that the message is read, perhaps hours later.
  const message = 'That is a loop’s id, and /approve takes the approval’s.';
  throw usageError('usage', message, `/show ${target.loop.id} gives it.`);
}

function runReject(turn: Turn, { first, rest }: TypedCommand): Response {
  return describeDecision(operateOn(turn, reject(rest || undefined), findTarget(turn.home, first)), false);
}

function resolveByWord(rest: string): Operation {
  // Phones turn "--" into a dash.
  const word = /^[-–—]*(happened|again)$/i.exec(rest)?.[1]?.toLowerCase();
  if (!word) throw usageError('usage', 'Say which.', '/resolve ID happened, or /resolve ID again');
  return resolve(word === 'happened');
}

function runPause(turn: Turn, typed: TypedCommand, paused: boolean): Response {
  if (typed.first) return perform(turn, { tool: paused ? 'pause' : 'resume', target: argumentsOf(typed) });
  setPaused(turn.tx, paused, turn.by);
  return { text: paused ? 'Paused. Nothing starts until /resume.' : 'Resumed.', about: {} };
}

function runStatus(turn: Turn): Response {
  const view = status(turn.home);
  const { paused, incidents, open, proposed_facts } = view;
  const nonZero = Object.entries(countsToTell(view)).filter(([, count]) => count > 0);
  const totals = nonZero.map(([name, count]) => `${count} ${name}`).join(', ') || 'Nothing yet.';
  const text = paragraphs(
    paused ? `Paused. ${totals}` : totals,
    ...incidents.map(({ message, hint }) => lines(message, forPhone(hint))),
    ...open.map(describeLoop),
    lines(...describeSchedules(turn).map(({ line }) => line)),
    proposed_facts && forPhone(describeWaitingFacts(proposed_facts)),
  );
  return { text, about: {}, isListing: true };
}

function runReport(turn: Turn, typed: TypedCommand): Response {
  return { ...tellFullReport(turn, { tool: 'report', when: argumentsOf(typed) }), isListing: true };
}

function runList({ home }: Turn): Response {
  const loops = list(home, false);
  const more =
    loops.length > MOST_LISTED && `And ${loops.length - MOST_LISTED} more, which \`loop list\` and the dashboard show.`;
  const text = lines(...loops.slice(0, MOST_LISTED).map(describeInOneLine), more) || 'No open loops.';
  return { text, about: {}, isListing: true };
}

function runShow({ home }: Turn, { first }: TypedCommand): Response {
  const loop = show(home, findTarget(home, first).loop.id);
  const substance = loop.status === 'done' ? loop.summary : (loop.effect ?? loop.summary);
  const isHeld = loop.waiting_for === 'approval';
  const listed = isHeld ? loop.checks.filter(({ outcome }) => outcome !== 'review') : loop.checks;
  const text = paragraphs(
    describeWithoutId(loop),
    isHeld && describeReviews(loop.checks),
    loop.status !== 'done' && describeAccount({ account: loop.account ?? undefined }),
    substance,
    lines(...listed.map(describeCheck)),
    lines(...(loop.learned ?? []).map(describeLearned)),
  );
  return { text: awaitsConsent(loop) ? revealInvisible(text) : text, about: { loop: loop.id } };
}

function runSchedule({ home, tx }: Turn, { first }: TypedCommand): Response {
  const { requests } = requestScheduleNow(home, tx, first);
  const event = requests[0]?.event;
  return { text: `On it: ${event?.request.text}`, about: { loop: event?.id }, requests, isProvisional: true };
}

function runRemember(turn: Turn, typed: TypedCommand): Response {
  const text = argumentsOf(typed);
  return text ? perform(turn, { tool: 'remember', text }) : listWithProposals(turn);
}

const COMMANDS: ChatCommand[] = [
  { name: 'approve', takes: 'APPROVAL', run: runApprove },
  { name: 'reject', takes: 'ID [reason]', run: runReject },
  { name: 'answer', takes: 'ID text', run: onLoop(answer) },
  { name: 'resolve', takes: 'ID happened|again', run: onLoop(resolveByWord) },
  { name: 'accept', takes: 'ID', run: onLoop(() => accept) },
  { name: 'cancel', takes: 'ID', run: onLoop(() => cancel) },
  { name: 'retry', takes: 'ID [note]', run: onLoop((note) => retry(note || undefined)) },
  { name: 'status', run: runStatus },
  { name: 'report', takes: '[since]', run: runReport },
  { name: 'cost', takes: '[since]', run: asIntent((when) => ({ tool: 'cost', when })) },
  { name: 'list', run: runList },
  { name: 'show', takes: 'ID', run: runShow },
  { name: 'remember', takes: '[text]', run: runRemember },
  { name: 'keep', takes: 'FACT', run: (turn, { first }) => keepById(turn, first) },
  { name: 'forget', takes: 'FACT', run: (turn, typed) => forgetById(turn, argumentsOf(typed)) },
  { name: 'schedules', run: asIntent(() => ({ tool: 'schedules' })) },
  { name: 'run', takes: 'SCHEDULE', run: runSchedule },
  { name: 'pause', run: (turn, typed) => runPause(turn, typed, true) },
  { name: 'resume', run: (turn, typed) => runPause(turn, typed, false) },
];

const usageOf = ({ name, takes }: ChatCommand): string => (takes ? `/${name} ${takes}` : `/${name}`);

const HELP = paragraphs(EXAMPLES, lines(...COMMANDS.map(usageOf), '/help'));

export function runCommand(turn: Turn, typed: TypedCommand): Response {
  if (typed.name === 'help' || typed.name === 'start') return { text: HELP, isListing: true };
  const command = COMMANDS.find(({ name }) => name === typed.name);
  if (!command) return { text: `There is no /${typed.name}. /help lists the commands.`, about: {} };
  const needsArguments = command.takes !== undefined && !command.takes.startsWith('[');
  if (needsArguments && !typed.first) return { text: `Write it as ${usageOf(command)}`, about: {} };
  return command.run(turn, typed);
}
