/** The things that can be talked about, and which of them a name such as "the dentist one" means. */

import { parseReminder } from '../../../executors/shared/reminders.ts';
import { Matcher, queryTerms, wordsIn } from '../../../executors/shared/terms.ts';
import type { Loop, Reference } from '../../../schemas/index.ts';
import { DAY, localDay, localTime } from '../../base/time.ts';
import { describeMoment } from '../../base/when/index.ts';
import { answerOf, loopsWithIds } from '../../loops/records.ts';
import type { Schedule } from '../../loops/schedules.ts';
import { listAllSchedules } from '../../loops/schedules.ts';
import { describeSchedule, nameOfRequest } from '../../policy/schedule-drafts.ts';
import { isClosed } from '../../policy/transitions.ts';
import { withoutCourtesy } from '../../policy/wording.ts';
import { statePaths } from '../../store/layout.ts';
import type { Turn } from './turn.ts';

export type Referent = { loop: Loop; schedule?: undefined } | { schedule: Schedule; loop?: undefined };

const RECENTLY_CLOSED = 30;

export const referenceTo = ({ loop, schedule }: Referent): Reference =>
  loop ? { loop: loop.id } : { schedule: schedule.name };

/** A loop's id or a schedule's name. As a target it means that thing alone. */
export const handleOf = ({ loop, schedule }: Referent): string => (loop ? loop.id : schedule.name);

export const isReminder = (text = ''): boolean => parseReminder(withoutCourtesy(text)) !== undefined;

/** What the owner would call it. A reminder's text may still hold its first time, so its message is used. */
export function nameOfLoop({ text, title, input }: Loop): string {
  const subject = input.to === 'owner' && isReminder(text) && /^Reminder: ([\s\S]+)/.exec(String(input.text))?.[1];
  return subject ? nameOfRequest(subject) : title;
}

/** "Thursday 7 January at 09:00: call the bank", or the like for a schedule. */
export function describeReferent({ present, locale }: Turn, { loop, schedule }: Referent): string {
  if (schedule) return describeSchedule(schedule, present);
  const isToCome = loop.at && !loop.actions;
  return isToCome ? `${describeMoment(loop.at ?? '', present, locale)}: ${nameOfLoop(loop)}` : nameOfLoop(loop);
}

export const listSchedules = ({ tx, home }: Turn): Schedule[] => listAllSchedules(tx, home.settings.config);

export function listOpenLoops({ tx }: Turn): Loop[] {
  const ids = tx.summaries().flatMap(({ id, parent }) => (parent ? [] : [id]));
  return loopsWithIds(tx, ids).sort((a, b) => (a.at ?? a.created_at).localeCompare(b.at ?? b.created_at));
}

/** The latest first. */
export function listClosedLoops({ tx, home }: Turn): Loop[] {
  const loops = loopsWithIds(tx, [...home.store.catalog.loose].slice(-RECENTLY_CLOSED).reverse());
  return loops.filter(({ parent, status }) => !parent && isClosed(status));
}

/** A schedule stands for its own runs. */
export function listOpenReferents(turn: Turn): Referent[] {
  const loops = listOpenLoops(turn).filter(({ origin }) => origin.source !== 'schedule');
  return [...loops.map((loop) => ({ loop })), ...listSchedules(turn).map((schedule) => ({ schedule }))];
}

export function scheduleOfRun(turn: Turn, { origin }: Loop): Schedule | undefined {
  return origin.source === 'schedule' ? listSchedules(turn).find(({ name }) => name === origin.name) : undefined;
}

export function findReferent(turn: Turn, { loop: id, schedule: name }: Reference): Referent | undefined {
  const loop = id ? turn.tx.loop(id) : undefined;
  if (loop) return { loop };
  const schedule = listSchedules(turn).find((each) => each.name === name);
  return schedule && { schedule };
}

export const findByHandle = (turn: Turn, handle: string): Referent | undefined =>
  findReferent(turn, { loop: /^[a-z]{2}[a-z0-9]{10}$/.test(handle) ? handle : undefined, schedule: handle });

/** Words that say what kind of thing is meant, or only point, and are not looked for in its name. */
const POINTING =
  /\b(?:the|my|your|a|that|this|it|these|those|them|one|ones|thing|last|latest|previous|next|about|abt|for|to|of|me|on|at|from|re|all|everything|both|reminders?|schedules?|watch(?:es)?|alerts?|alarm|timer|tasks?|jobs?|requests?|recurring|repeating|scheduled|daily|weekly|monthly|page|i (?:just )?(?:set|made|asked for)|o['’]?clock|just|now|then|sorry|please)\b|['’]s\b/gi;

export const withoutPointing = (target: string): string => target.replace(POINTING, ' ').trim();

/** The other words that it may be called by: "the 5pm one", "tomorrow's reminder", "the morning news". */
function aliasesOf(turn: Turn, { loop, schedule }: Referent): string {
  const { now, zone } = turn.present;
  const place = schedule && turn.tx.read(statePaths.schedule(schedule.name));
  const at = loop?.at ?? place?.next;
  // A watch's alerts call the thing by the page's own name for it.
  const seen = schedule?.config.on_change && answerOf(turn.tx, turn.tx.loop(place?.loop ?? ''))?.output.item;
  const input = JSON.stringify([loop?.input ?? schedule?.config.loop.input, seen]).replace(/\W+/g, ' ');
  if (!at) return input;
  const [day, time = ''] = localTime(at, zone).split(' ');
  const hour = Number(time.slice(0, 2));
  const days = {
    [localDay(now, zone)]: 'today todays tonight',
    [localDay(now + DAY, zone)]: 'tomorrow tmrw',
  };
  const part = hour < 12 ? 'morning' : 'afternoon evening night nightly';
  return `${input} ${days[day ?? ''] ?? ''} ${hour % 12 || 12} ${hour % 12 || 12}${hour < 12 ? 'am' : 'pm'} ${part}`;
}

/** Those that have every word of the target, and those that have only some. */
export function matchReferents(
  turn: Turn,
  target: string,
  candidates: Referent[],
): { full: Referent[]; partial: Referent[] } {
  const matcher = new Matcher(queryTerms(wordsIn(withoutPointing(target)).join(' ')));
  const full: Referent[] = [];
  const partial: Referent[] = [];
  for (const candidate of candidates) {
    const hits = new Set(matcher.hits(`${describeReferent(turn, candidate)} ${aliasesOf(turn, candidate)}`));
    if (hits.size) (hits.size === matcher.terms.length ? full : partial).push(candidate);
  }
  return { full, partial };
}
