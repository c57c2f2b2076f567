/** Giving a reminder, a task or a schedule another time, or other words. */

import type { Intent, Loop } from '../../../schemas/index.ts';
import { DAY, instant, MINUTE } from '../../base/time.ts';
import { fieldsOf, wallTimeAt } from '../../base/when/calendar.ts';
import type { Recurrence, Timing } from '../../base/when/index.ts';
import { describeRecurrence, findTiming, readLength, readTiming } from '../../base/when/index.ts';
import { requeue } from '../../loops/lifecycle.ts';
import { cancel } from '../../loops/operations.ts';
import type { Schedule } from '../../loops/schedules.ts';
import { nextInstants, recurrenceOf } from '../../policy/timing.ts';
import { isClosed } from '../../policy/transitions.ts';
import { operate, orItsSchedule } from './changes.ts';
import { findFocus } from './focus.ts';
import type { Referent } from './referents.ts';
import {
  describeReferent,
  findReferent,
  handleOf,
  isReminder,
  listClosedLoops,
  listOpenReferents,
  matchReferents,
  nameOfLoop,
  withoutPointing,
} from './referents.ts';
import { namesOneRun, ONE_RUN, withoutRun } from './runs.ts';
import type { Settled } from './starting.ts';
import { repeatLoop, startSchedule, startTask } from './starting.ts';
import { resolveTarget } from './targets.ts';
import type { Handler, Response, Turn } from './turn.ts';
import { ask, decline, isResponse } from './turn.ts';

const INSTANTS_COMPARED = 12;
const USUAL_SNOOZE_MS = 10 * MINUTE;
/** With one of these, the words give all the times at which a schedule is to run. */
const MEANS_ALL_TIMES = /\b(?:every|each|daily|only|just)\b/i;

const ONLY_DAYS = /^(?:on )?(?:\w+(?:day|end)s(?:,| and)? ?)+$/i;

const hasNotStarted = ({ status, actions }: Loop): boolean => !isClosed(status) && actions === 0;
/** Whether it was given something at a terminal that words cannot say. */
const hasSettings = ({ priority, checks, agent, settings, after, due }: Loop): boolean =>
  priority !== 'normal' || checks.length + after.length > 0 || Boolean(agent ?? settings ?? due);
const isDeliveredReminder = ({ status, text }: Loop): boolean => status === 'done' && isReminder(text);

function timingOf({ loop, schedule }: Referent): Settled | undefined {
  if (schedule) return { kind: 'recurring', recurrence: recurrenceOf(schedule.config) };
  return loop.at && hasNotStarted(loop) ? { kind: 'once', at: loop.at } : undefined;
}

function askForTime(turn: Turn, intent: Intent, referent: Referent, timing?: Timing): Response {
  const question =
    timing?.kind === 'unclear' ? timing.question : `To when should I move it?\n${describeReferent(turn, referent)}`;
  return ask(question, { needs: 'time', intent: { ...intent, target: handleOf(referent) } });
}

/** The schedule as it would be asked for anew. */
function changeSchedule(turn: Turn, schedule: Schedule, change: { timing?: Timing; text?: string }): Response {
  const { name, config, untrusted = false, isConfigured } = schedule;
  if (isConfigured)
    return decline(`“${name}” was set up at your computer. From here I can pause it, resume it or skip a run.`);
  const { text, executor, input, workspace } = config.loop;
  const timing = change.timing?.kind === 'recurring' ? change.timing.recurrence : recurrenceOf(config);
  const work = change.text ? { text: change.text } : { text, executor, input, on_change: config.on_change };
  return { ...startSchedule(turn, { ...work, timing, replaces: name }, { workspace, untrusted }), made: false };
}

/** Its next instants, in the owner's zone. There are none for an interval, which has no days or hours of its own. */
function listWallTimes({ present }: Turn, recurrence: Recurrence): number[] {
  const instants = recurrence.every ? [] : nextInstants(recurrence, present.now, INSTANTS_COMPARED);
  return instants.map((at) => wallTimeAt(Date.parse(at), present.zone));
}

const countTimesOfDay = (turn: Turn, recurrence: Recurrence): number =>
  new Set(listWallTimes(turn, recurrence).map((time) => Math.floor((time % DAY) / MINUTE))).size;

const listWeekdays = (turn: Turn, recurrence: Recurrence): Set<number> =>
  new Set(listWallTimes(turn, recurrence).map((time) => fieldsOf(time).weekday));

/** For a schedule at 08:00 and 20:00, "make it 9" does not say what becomes of the other time. */
function askAboutLostTimes(turn: Turn, schedule: Schedule, timing: Settled, words = ''): Response | undefined {
  if (timing.kind !== 'recurring' || MEANS_ALL_TIMES.test(words)) return undefined;
  const after = countTimesOfDay(turn, timing.recurrence);
  if (!after || after >= countTimesOfDay(turn, schedule.config)) return undefined;
  const question =
    'That comes at several times of day. Give all the times that you want, as in “every day at 8am and 9pm”.';
  return ask(`${question}\n${describeReferent(turn, { schedule })}`, {
    needs: 'time',
    intent: { tool: 'move', target: schedule.name },
  });
}

/** For a daily schedule, "9pm on weekends" may or may not be meant to end the other days. */
function askAboutLostDays(turn: Turn, schedule: Schedule, timing: Settled, intent: Intent): Response | undefined {
  const { when = '' } = intent;
  if (timing.kind !== 'recurring' || turn.hasConsent || ONLY_DAYS.test(when) || MEANS_ALL_TIMES.test(when))
    return undefined;
  const before = listWeekdays(turn, schedule.config);
  const after = [...listWeekdays(turn, timing.recurrence)];
  if (!after.length || after.length >= before.size || !after.every((day) => before.has(day))) return undefined;
  const question = `Should it come ${describeRecurrence(timing.recurrence, turn.present)}, and on no other day?`;
  return ask(`${question}\n${describeReferent(turn, { schedule })}`, {
    needs: 'consent',
    intent: { ...intent, target: schedule.name },
  });
}

function moveSchedule(turn: Turn, schedule: Schedule, timing: Settled, intent: Intent): Response {
  const description = describeReferent(turn, { schedule });
  if (timing.kind === 'once')
    return ask(`That one repeats. How often should it come from now on?\n${description}`, {
      needs: 'time',
      intent: { tool: 'move', target: schedule.name },
    });
  return (
    askAboutLostTimes(turn, schedule, timing, intent.when) ??
    askAboutLostDays(turn, schedule, timing, intent) ??
    changeSchedule(turn, schedule, { timing })
  );
}

/** The schedule of which the target picks out one run, as "tomorrow's pills" does, if it picks one out. */
function findScheduleOfOneRun(turn: Turn, target: string): Schedule | undefined {
  const open = listOpenReferents(turn);
  const name = withoutRun(target);
  if (name === target || matchReferents(turn, target, open).full.some(({ loop }) => loop)) return undefined;
  const focused = findReferent(turn, findFocus(turn)?.about ?? {});
  const [named] = withoutPointing(name) ? matchReferents(turn, name, open).full : [focused];
  const schedule = named && orItsSchedule(turn, named).schedule;
  if (!schedule || !namesOneRun(schedule, target)) return undefined;
  // "The bins on Monday" is all of a schedule that runs only on Mondays.
  return ONE_RUN.test(target) || listWeekdays(turn, schedule.config).size > 1 ? schedule : undefined;
}

function moveLoop(turn: Turn, loop: Loop, timing: Settled): Response {
  if (!hasNotStarted(loop) && !isDeliveredReminder(loop))
    return decline(
      `That has ${isClosed(loop.status) ? 'ended' : 'been prepared already'}, so I cannot move it: ${nameOfLoop(loop)}`,
    );
  if (timing.kind === 'once' && hasNotStarted(loop)) {
    turn.tx.log('edited', loop.id, `moved by ${turn.by} to ${timing.at}`);
    const moved = requeue(turn.tx, { ...loop, at: timing.at });
    return { text: `Moved. ${describeReferent(turn, { loop: moved })}`, about: { loop: loop.id } };
  }
  if (hasNotStarted(loop) && hasSettings(loop))
    return decline(`That has settings which a schedule would lose: ${nameOfLoop(loop)}`);
  const response = repeatLoop(turn, loop, timing);
  if (!response.made || !hasNotStarted(loop)) return response;
  operate(turn, cancel, loop);
  return { ...response, made: false };
}

/** `given` is the time that the owner has settled on by answering a question. */
export function moveTarget(turn: Turn, intent: Intent, given?: Timing): Response {
  const schedule = findScheduleOfOneRun(turn, intent.target ?? '');
  if (schedule) {
    const refusal = 'I cannot move one run by itself. I can skip the next one, and remind you at another time.';
    return decline(`${refusal}\n${describeReferent(turn, { schedule })}`);
  }
  const found = resolveTarget(turn, intent, { verb: 'move', candidates: listOpenReferents(turn) });
  if (isResponse(found)) return found;
  const referent = orItsSchedule(turn, found);
  const timing = given ?? readTiming(intent.when ?? '', turn.present, { timing: timingOf(referent) });
  if (timing.kind === 'none' || timing.kind === 'unclear') return askForTime(turn, intent, referent, timing);
  return referent.loop ? moveLoop(turn, referent.loop, timing) : moveSchedule(turn, referent.schedule, timing, intent);
}

/** A name means the reminder that has just come, sooner than the schedule that sent it. */
function findSnoozed(turn: Turn, intent: Intent): Referent | Response {
  const delivered = listClosedLoops(turn)
    .filter(isDeliveredReminder)
    .map((loop) => ({ loop }));
  const open = listOpenReferents(turn).filter(({ loop }) => loop && hasNotStarted(loop));
  const recent = delivered.filter(({ loop }) => turn.present.now - Date.parse(loop.moved_at) < DAY / 2);
  const [latest] = matchReferents(turn, intent.target ?? '', delivered).full;
  const isStillToCome = matchReferents(turn, intent.target ?? '', open).full.length > 0;
  return latest && !isStillToCome
    ? latest
    : resolveTarget(turn, intent, { verb: 'snooze', candidates: [...recent, ...open] });
}

/** A length counts from the reminder's own time, or from now if that has passed. */
export function snoozeTarget(turn: Turn, intent: Intent, given?: Timing): Response {
  const { present } = turn;
  const found = findSnoozed(turn, intent);
  if (isResponse(found)) return found;
  const { loop } = found;
  if (!loop)
    return decline(`That repeats. I can skip its next run, or change its time.\n${describeReferent(turn, found)}`);
  const length = intent.when ? readLength(intent.when.replace(/^by /i, '')) : USUAL_SNOOZE_MS;
  const isFromNow = /^in /i.test(intent.when ?? '');
  const start = loop.at && !isFromNow ? Math.max(present.now, Date.parse(loop.at)) : present.now;
  const byLength: Timing | undefined = length ? { kind: 'once', at: instant(start + length) } : undefined;
  const timing = given ?? byLength ?? readTiming(intent.when ?? '', present, { timing: timingOf(found) });
  return timing.kind === 'none' || timing.kind === 'unclear'
    ? askForTime(turn, intent, found, timing)
    : moveLoop(turn, loop, timing);
}

function rewordSchedule(turn: Turn, schedule: Schedule, text: string, timing: Timing | undefined): Response {
  if (timing?.kind !== 'recurring') return askForTime(turn, { tool: 'move' }, { schedule });
  const url = schedule.config.on_change && schedule.config.loop.input?.url;
  return changeSchedule(turn, schedule, { timing, text: url ? `watch ${url} for ${text}` : text });
}

/** The loop gives way to a new one, since other words may call for another executor. */
function rewordLoop(turn: Turn, loop: Loop, text: string, timing: Settled | undefined): Response {
  if (!hasNotStarted(loop)) return decline('That has started, so I cannot change it. Ask for the new one by itself.');
  if (hasSettings(loop) || loop.untrusted || loop.attachments)
    return decline('That has more to it than its words. Cancel it, and ask for the new one by itself.');
  const response = startTask(turn, { text, workspace: loop.workspace ?? undefined }, timing ?? { kind: 'none' });
  if (!response.made) return response;
  operate(turn, cancel, loop);
  return { ...response, text: `Changed. ${response.text}`, made: false };
}

export const rewordTarget: Handler = (turn, intent) => {
  const found = resolveTarget(turn, intent, { verb: 'change', candidates: listOpenReferents(turn) });
  if (isResponse(found)) return found;
  const referent = orItsSchedule(turn, found);
  const { loop, schedule } = referent;
  const { text: typed = '' } = intent;
  const { timing: newTiming, words, rest } = findTiming(typed, turn.present);
  // In "change it to 9pm I am never up at 8", what follows the time is a remark, and no new subject.
  const opensWithTime = words !== '' && typed.startsWith(words);
  if (newTiming.kind === 'unclear' || !rest || opensWithTime)
    return askForTime(turn, { tool: 'move' }, referent, newTiming);
  const wasReminder = isReminder(loop ? loop.text : schedule.config.loop.text);
  const text = wasReminder && !isReminder(rest) ? `remind me to ${rest}` : rest;
  const timing = newTiming.kind === 'none' ? timingOf(referent) : newTiming;
  return schedule ? rewordSchedule(turn, schedule, text, timing) : rewordLoop(turn, loop, text, timing);
};
