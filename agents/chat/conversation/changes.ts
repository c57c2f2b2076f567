/** Cancelling, pausing and retrying what is already there. */

import type { Intent, Loop } from '../../../schemas/index.ts';
import { plural } from '../../base/text.ts';
import { DAY } from '../../base/time.ts';
import { dayAt, fieldsOf } from '../../base/when/calendar.ts';
import { weekdayOf } from '../../base/when/day-words.ts';
import { describeMoment, readLength, readTiming, type Timing } from '../../base/when/index.ts';
import type { Operation } from '../../loops/operations.ts';
import { answer, applyOperation, cancel, reject, setPaused } from '../../loops/operations.ts';
import { retry } from '../../loops/retrying.ts';
import type { Schedule } from '../../loops/schedules.ts';
import { placeOfSchedule, removeSchedule, setSchedulePaused, skipScheduleUntil } from '../../loops/schedules.ts';
import { describeSchedule, readBackSchedule } from '../../policy/schedule-drafts.ts';
import { allows, isClosed } from '../../policy/transitions.ts';
import { lines } from '../wording.ts';
import { findFocus } from './focus.ts';
import type { Referent } from './referents.ts';
import {
  describeReferent,
  findByHandle,
  handleOf,
  listClosedLoops,
  listOpenLoops,
  listOpenReferents,
  listSchedules,
  matchReferents,
  nameOfLoop,
  referenceTo,
  scheduleOfRun,
  withoutPointing,
} from './referents.ts';
import { NAMED_WEEKDAY, ONE_RUN, withoutNameOf, withoutRun } from './runs.ts';
import { allOfKind, askWhich, EXCEPT, meansAll, resolveTarget } from './targets.ts';
import type { Handler, Response, Turn } from './turn.ts';
import { ask, decline, isResponse } from './turn.ts';

const MOST_CANCELLED_AT_ONCE = 30;

export const operate = ({ home, tx, by }: Turn, operation: Operation, loop: Loop, approval?: string): Loop =>
  applyOperation(tx, operation, { loop, approval }, { by, signer: home.signer, settings: home.settings });

/** A run that has ended stands for its schedule. */
export function orItsSchedule(turn: Turn, referent: Referent): Referent {
  const schedule = referent.loop && isClosed(referent.loop.status) ? scheduleOfRun(turn, referent.loop) : undefined;
  return schedule ? { schedule } : referent;
}

function stopSchedule(turn: Turn, schedule: Schedule): string {
  const { tx, present } = turn;
  const lastRun = tx.loop(placeOfSchedule(tx, schedule.name, schedule.config, tx.now).loop ?? '');
  if (lastRun && allows(lastRun, 'cancel')) operate(turn, cancel, lastRun);
  if (!schedule.isConfigured) {
    removeSchedule(tx, schedule);
    return `Stopped. ${describeSchedule(schedule, present)}`;
  }
  setSchedulePaused(tx, schedule, true);
  return `Paused until you say to resume it, since it was set up at your computer. ${describeSchedule(schedule, present)}`;
}

/** Returns what to tell the owner. */
export function cancelReferent(turn: Turn, referent: Referent): string {
  const { loop, schedule } = referent;
  if (schedule) return stopSchedule(turn, schedule);
  const description = describeReferent(turn, referent);
  if (loop.status === 'cancelled') return `That was cancelled already: ${nameOfLoop(loop)}`;
  if (loop.status === 'failed') return `That has failed, so nothing is left to cancel: ${description}`;
  if (!allows(loop, 'cancel')) return `It is too late to cancel that: ${description}`;
  operate(turn, cancel, loop);
  return `Cancelled. ${description}`;
}

/** Several things are cancelled only once the owner has seen them listed. */
function askToCancelAll(turn: Turn, target: string, exception?: string): Response {
  const ofKind = allOfKind(target, listOpenReferents(turn));
  const spared = exception ? matchReferents(turn, exception, ofKind).full : [];
  if (exception && !spared.length)
    return decline(`I do not know which one you mean by “${exception}”, so I have cancelled nothing.`);
  const all = ofKind.filter((referent) => !spared.includes(referent));
  const listed = all.slice(0, MOST_CANCELLED_AT_ONCE);
  if (!listed.length) return decline('There is nothing to cancel.');
  const question = lines(
    `Should I cancel ${listed.length > 1 ? `these ${listed.length}` : 'this one'}?`,
    ...listed.map((referent) => `• ${describeReferent(turn, referent)}`),
    all.length > listed.length && `Ask again afterwards for the other ${plural(all.length - listed.length, 'thing')}.`,
  );
  return ask(question, { needs: 'consent', intent: { tool: 'cancel' }, options: listed.map(handleOf) });
}

export const cancelTarget: Handler = (turn, intent) => {
  const { target = '' } = intent;
  const [included = '', exception] = target.split(EXCEPT);
  if (meansAll(included)) return askToCancelAll(turn, included, exception);
  const found = resolveTarget(turn, intent, { verb: 'cancel', candidates: listOpenReferents(turn) });
  if (isResponse(found)) return found;
  const referent = orItsSchedule(turn, found);
  const words = referent.schedule ? withoutNameOf(referent.schedule, target) : '';
  if (ONE_RUN.test(words)) return skipTarget(turn, { tool: 'skip', target: handleOf(referent), when: target });
  // "Cancel Saturday's run" may mean one run, or all of them.
  if (NAMED_WEEKDAY.test(words)) return askWhich(turn, intent, 'cancel', [referent]);
  return { text: cancelReferent(turn, referent), about: referenceTo(referent) };
};

function resolveSchedule(turn: Turn, intent: Intent, verb: string): Schedule | Response {
  const candidates = listSchedules(turn).map((schedule) => ({ schedule }));
  const found = resolveTarget(turn, intent, { verb, candidates });
  if (isResponse(found)) return found;
  const schedule = found.schedule ?? scheduleOfRun(turn, found.loop);
  return (
    schedule ?? decline(`That does not repeat, so I can only move it or cancel it: ${describeReferent(turn, found)}`)
  );
}

function readBack({ tx, present, locale }: Turn, schedule: Schedule, opening: string): Response {
  const { next } = placeOfSchedule(tx, schedule.name, schedule.config, tx.now);
  return {
    text: `${opening} ${readBackSchedule(schedule, present, { next, locale })}`,
    about: { schedule: schedule.name },
  };
}

/** `given` is the time that the owner has settled on by answering a question. */
export function pauseTarget(turn: Turn, intent: Intent, given?: Timing): Response {
  const { tx, present, by } = turn;
  const { target = '', when } = intent;
  if (meansAll(target) && (when || !/^(?:everything|all)$/i.test(target)))
    return decline(
      'I can pause one schedule at a time, until when you like. “Pause everything” stops it all, until you say “resume”.',
    );
  if (meansAll(target)) {
    setPaused(tx, true, by);
    return { text: 'Paused. Nothing starts, and no reminder comes, until you say “resume”.', about: {} };
  }
  const schedule = resolveSchedule(turn, intent, 'pause');
  if (isResponse(schedule)) return schedule;
  if (!when) {
    setSchedulePaused(tx, schedule, true);
    return {
      text: `Paused until you say to resume it. ${describeSchedule(schedule, present)}`,
      about: { schedule: schedule.name },
    };
  }
  const timing = given ?? readTiming(readLength(when) ? `in ${when}` : when, present);
  const retried = { ...intent, target: schedule.name };
  if (timing.kind !== 'once') return ask('Until when should I pause it?', { needs: 'time', intent: retried });
  skipScheduleUntil(tx, schedule, Date.parse(timing.at) - 1);
  return readBack(turn, schedule, `Paused until ${describeMoment(timing.at, present, turn.locale)}.`);
}

/** Whether the run is the one that words such as "tonight" name. Words that name no day mean the next. */
function isRunNamed({ present }: Turn, at: string, words: string): boolean {
  const day = dayAt(Date.parse(at), present.zone);
  if (/\b(?:tomorrow|tmrw)/i.test(words)) return day === dayAt(present.now + DAY, present.zone);
  if (/\b(?:today|tonight|this (?:morning|evening))/i.test(words)) return day === dayAt(present.now, present.zone);
  const weekday = NAMED_WEEKDAY.exec(words)?.[1];
  if (weekday) return fieldsOf(day).weekday === weekdayOf(weekday.toLowerCase());
  return !/\b(?:week(?:end)?|month)s?\b/i.test(words);
}

/** The words for the run are in `when`, or else in the target. */
export function skipTarget(turn: Turn, intent: Intent): Response {
  const { tx, present, locale } = turn;
  const { target = '', when: words = target } = intent;
  const schedule = resolveSchedule(turn, { ...intent, target: withoutRun(target), when: words }, 'skip');
  if (isResponse(schedule)) return schedule;
  const { next } = placeOfSchedule(tx, schedule.name, schedule.config, tx.now);
  if (!next) return decline(`That has no next run. ${describeSchedule(schedule, present)}`);
  if (!isRunNamed(turn, next, withoutNameOf(schedule, words))) {
    const question = `I can skip only its next run, on ${describeMoment(next, present, locale)}. Should I?\n${describeSchedule(schedule, present)}`;
    return ask(question, { needs: 'consent', intent: { tool: 'skip', target: schedule.name, when: 'next' } });
  }
  skipScheduleUntil(tx, schedule, Date.parse(next));
  return readBack(turn, schedule, `Skipping ${describeMoment(next, present, locale)}.`);
}

export const resumeTarget: Handler = (turn, intent) => {
  const { tx, by } = turn;
  if (tx.control().paused && !withoutPointing(intent.target ?? '')) {
    setPaused(tx, false, by);
    return { text: 'Resumed.', about: {} };
  }
  const schedule = resolveSchedule(turn, intent, 'resume');
  if (isResponse(schedule)) return schedule;
  skipScheduleUntil(tx, schedule, tx.now);
  return readBack(turn, schedule, 'Resumed.');
};

export const retryTarget: Handler = (turn, intent) => {
  const failed = listClosedLoops(turn).filter(({ status }) => status === 'failed');
  const waiting = listOpenLoops(turn).filter(({ waiting_for }) => waiting_for && waiting_for !== 'time');
  const found = resolveTarget(turn, intent, {
    verb: 'try again',
    candidates: [...failed, ...waiting].map((loop) => ({ loop })),
  });
  if (isResponse(found)) return found;
  if (!found.loop || found.loop.status === 'done')
    return decline(`That has not failed: ${describeReferent(turn, found)}`);
  const isSentBack = intent.text && found.loop.waiting_for === 'approval';
  const loop = operate(turn, isSentBack ? reject(intent.text) : retry(intent.text), found.loop);
  return { text: `Trying again: ${describeReferent(turn, { loop })}`, about: { loop: loop.id }, isProvisional: true };
};

/** Gives the owner's words to a loop that has asked a question. */
export const answerLoop: Handler = (turn, { target, text = '' }) => {
  const loop = findByHandle(turn, target ?? findFocus(turn)?.about.loop ?? '')?.loop;
  if (loop?.waiting_for !== 'answer') return decline('Nothing is waiting for that answer.');
  operate(turn, answer(text), loop);
  return {
    text: `I have your answer, and am going on with: ${nameOfLoop(loop)}`,
    about: { loop: loop.id },
    isProvisional: true,
  };
};
