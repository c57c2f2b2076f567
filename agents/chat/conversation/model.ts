/** Has the chat role read a message that the rules are not sure of. It is shown no text from outside. */

import { urlsIn } from '../../../executors/shared/urls.ts';
import type { Intent, Loop, PastMessage, RepliesChat } from '../../../schemas/index.ts';
import { clip, oneLine } from '../../base/text.ts';
import { localTime } from '../../base/time.ts';
import { readLength, readTiming } from '../../base/when/index.ts';
import { recipientNames } from '../../channels/messenger.ts';
import { answerOf } from '../../loops/records.ts';
import type { Schedule } from '../../loops/schedules.ts';
import { placeOfSchedule } from '../../loops/schedules.ts';
import { latestLearned } from '../../store/memory.ts';
import { lines } from '../wording.ts';
import { findFocused } from './focus.ts';
import { KEPT_WITH_WORDS } from './history.ts';
import type { Referent } from './referents.ts';
import {
  describeReferent,
  findByHandle,
  findReferent,
  handleOf,
  listClosedLoops,
  listOpenReferents,
  scheduleOfRun,
} from './referents.ts';
import { materialInPlay } from './respond.ts';
import type { Turn } from './turn.ts';

const MOST_OPEN = 40;
const MOST_CLOSED = 6;
const MOST_MEMORIES = 60;
const LONGEST_LINE = 300;
const LONGEST_ANSWER = 1500;

const NEEDS_TEXT: Intent['tool'][] = ['reword', 'answer', 'remember', 'ask', 'refuse', 'reply'];
const NEEDS_TARGET: Intent['tool'][] = ['cancel', 'move', 'repeat', 'snooze', 'reword', 'skip', 'retry', 'answer'];
const TAKES_TIME: Intent['tool'][] = ['task', 'move', 'repeat', 'snooze', 'pause'];

function standingOfSchedule({ tx, present }: Turn, { name, config }: Schedule): string {
  const { next, paused } = placeOfSchedule(tx, name, config, tx.now);
  if (paused) return 'schedule, paused';
  return next ? `schedule, next at ${localTime(next, present.zone)}` : 'schedule';
}

/** The name of anything that is marked may be a stranger's words. */
function describeForModel(turn: Turn, referent: Referent): string {
  const { loop, schedule } = referent;
  const isMarked = loop ? loop.untrusted : schedule.untrusted;
  const name = isMarked
    ? '(not shown, since it has text from outside)'
    : oneLine(describeReferent(turn, referent), LONGEST_LINE);
  const maker = loop && scheduleOfRun(turn, loop);
  const standing = loop
    ? [loop.status, loop.waiting_for].filter(Boolean).join(' for ')
    : standingOfSchedule(turn, schedule);
  return `${handleOf(referent)} [${standing}${maker ? `, a run of ${maker.name}` : ''}] ${name}`;
}

function outcomeForModel({ tx }: Turn, loop: Loop): string {
  if (loop.untrusted) return '(It holds text from outside, which is not shown. A task with this target can read it.)';
  return clip(answerOf(tx, loop)?.summary ?? loop.why, LONGEST_ANSWER);
}

function describeMessage(turn: Turn, { said, replied, about = {}, id }: PastMessage): string {
  const referent = findReferent(turn, about);
  const handle = referent ? ` [${handleOf(referent)}]` : '';
  if (said !== undefined)
    return lines(
      `Owner: ${said || '(a file or a forward, with no words)'}`,
      `You${handle}: ${replied ?? (referent ? '(confirmed, or said how it stands)' : '(answered)')}`,
    );
  const isNotice = id === undefined && referent?.loop;
  return isNotice ? `You told them of${handle}, which now stands so: ${outcomeForModel(turn, isNotice)}` : '';
}

function describeFocus(turn: Turn): string {
  const referent = findFocused(turn);
  if (!referent) return '';
  return `${turn.replied ? 'It replies to a message about' : 'The last thing that the owner spoke of, or was sent, is'}: ${describeForModel(turn, referent)}`;
}

function describeMaterial(turn: Turn): string {
  const { forwarded, documents, pictures } = materialInPlay(turn);
  const kinds = [
    forwarded !== undefined ? 'forwarded words' : documents && 'a document',
    pictures && 'a picture',
  ].filter(Boolean);
  return kinds.length ? `It comes with ${kinds.join(' and ')}, which you are not shown. A task gets all of it.` : '';
}

/** The values for prompts/chat.md. */
export function valuesForPrompt(turn: Turn, text: string): Record<string, string> {
  const { config, executors } = turn.home.settings;
  const closed = listClosedLoops(turn)
    .filter(({ origin }) => origin.source !== 'schedule')
    .slice(0, MOST_CLOSED)
    .map((loop) => ({ loop }));
  const things = [...listOpenReferents(turn).slice(0, MOST_OPEN), ...closed];
  // What the owner asked to have remembered comes first, so that learned facts cannot crowd it out.
  const memories = [...turn.memories.filter(({ source }) => !source), ...latestLearned(turn.memories)]
    .slice(0, MOST_MEMORIES)
    .map(({ id, text: fact }) => `${id} ${oneLine(fact, LONGEST_LINE)}`);
  const history = turn.conversation.messages.slice(-KEPT_WITH_WORDS).map((message) => describeMessage(turn, message));
  const workspaces = Object.keys(config.loops.workspaces);
  const own = executors.all().filter(({ examples }) => examples?.length);
  return {
    message: text,
    about: lines(describeFocus(turn), describeMaterial(turn)),
    history: lines(...history) || 'Nothing yet.',
    things: lines(...things.map((thing) => describeForModel(turn, thing))) || 'None.',
    memories: lines(...memories) || 'None.',
    recipients: recipientNames(config.policies.recipients).slice(1).join(', ') || 'none',
    workspaces:
      workspaces.length > 1 ? `Start a task with @NAME if the owner names one of these: ${workspaces.join(', ')}.` : '',
    others: lines(...own.map(({ description, examples }) => `  - ${description} Such as: ${examples?.join('; ')}`)),
  };
}

function objectToTime({ present }: Turn, { tool, when }: Intent): string | undefined {
  if (!when || !TAKES_TIME.includes(tool))
    return tool === 'move' || tool === 'repeat' ? `${tool} needs a when.` : undefined;
  const timing = readTiming(when, present);
  if (timing.kind === 'once' || timing.kind === 'recurring' || (tool !== 'task' && readLength(when))) return undefined;
  const problem = timing.kind === 'unclear' ? timing.question : 'It is no time.';
  return `"${when}" cannot be used. ${problem} Give an exact one, or ask the owner.`;
}

/** `known` is all that the model was shown. */
function objectToCall(turn: Turn, call: Intent, known: string): (string | false | undefined)[] {
  const { tool, text, target } = call;
  const isMemory = turn.memories.some(({ id }) => id === target);
  const isKnownTarget = !target || (tool === 'forget' ? isMemory : findByHandle(turn, target) !== undefined);
  const invented =
    tool === 'task' && urlsIn(text ?? '').find((url) => !known.includes(url.replace(/^https?:\/\/|\/$/g, '')));
  return [
    NEEDS_TEXT.includes(tool) && !text?.trim() && `${tool} needs a text.`,
    (NEEDS_TARGET.includes(tool) || tool === 'forget') && !target && `${tool} needs a target.`,
    !isKnownTarget && `"${target}" is not among those listed.`,
    tool === 'ask' && !/[?？؟]/.test(text ?? '') && 'ask needs a question.',
    tool === 'retry' &&
      findByHandle(turn, target ?? '')?.loop?.waiting_for === 'approval' &&
      'Only the owner can decide on that one.',
    invented && `The owner gave no link ${invented}. Ask for one.`,
    objectToTime(turn, call),
  ];
}

/** What is wrong with a model's calls, in words for the model. */
export function objectToCalls(turn: Turn, { calls }: RepliesChat, known: string): string[] {
  const objections = calls.flatMap((call) => objectToCall(turn, call, known));
  return objections.filter((objection): objection is string => typeof objection === 'string');
}
