/** The things that can be talked about, and which of them "that" or "the dentist one" means. */

import { parseReminder } from '../../../executors/shared/reminders.ts';
import { Matcher, queryTerms, wordsIn } from '../../../executors/shared/terms.ts';
import type { Loop, OpenQuestion, PastMessage, Reference } from '../../../schemas/index.ts';
import { isPresent } from '../../base/lists.ts';
import { DAY, instant, localDay, localTime, SECOND } from '../../base/time.ts';
import { describeMoment } from '../../base/when/index.ts';
import { answerOf, loopsWithIds, verifiedAttemptOf } from '../../loops/records.ts';
import type { Schedule } from '../../loops/schedules.ts';
import { listAllSchedules } from '../../loops/schedules.ts';
import { describeSchedule, nameOfRequest } from '../../policy/schedule-drafts.ts';
import { isClosed } from '../../policy/transitions.ts';
import { withoutCourtesy } from '../../policy/wording.ts';
import { statePaths } from '../../store/layout.ts';
import type { Turn } from './turn.ts';

export type Referent = { loop: Loop; schedule?: undefined } | { schedule: Schedule; loop?: undefined };

const RECENTLY_CLOSED = 30;
/** Things that happen this close together come from one cycle, in no order that the owner would notice. */
const MOMENTS_MS = 2 * SECOND;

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

/** What "that" means. */
export interface Focus {
  about: Reference;
  /** When it was last mentioned. */
  at: number;
  /** Other things have been said since, or it was long ago. */
  isDoubtful: boolean;
}

/** Of two things that arrived so close together, "that" could mean either. */
const cameTogether = (earlier: string | undefined, later: string): boolean =>
  earlier !== undefined && Date.parse(later) - Date.parse(earlier) < MOMENTS_MS;

/** A reminder reaches the owner as an effect, and so is not in the conversation's own record. */
function latestDelivery(turn: Turn, until: string): Focus | undefined {
  const wasSentToOwner = (loop: Loop): boolean =>
    loop.status === 'done' && verifiedAttemptOf(turn.tx, loop)?.proposal?.recipient === 'owner';
  const [loop, before] = listClosedLoops(turn).filter((each) => each.moved_at <= until && wasSentToOwner(each));
  if (!loop) return undefined;
  return {
    about: { loop: loop.id },
    at: Date.parse(loop.moved_at),
    isDoubtful: cameTogether(before?.moved_at, loop.moved_at),
  };
}

/** What had been said when the message was written. A message's time is known only to the second. */
function seenBy({ conversation, present }: Turn): { messages: PastMessage[]; until: string } {
  const until = instant(present.now + SECOND);
  return { messages: conversation.messages.filter(({ at }) => at <= until), until };
}

/** Whether the question is what the message replies to, or else the last thing that the owner had when they wrote. */
export function hasJustAsked(turn: Turn, { text, sent_at, intent }: OpenQuestion): boolean {
  const { replied } = turn;
  const isAboutAnother = replied?.about.loop !== undefined && replied.about.loop !== intent.target;
  if (replied?.isOurs && !isAboutAnother && replied.text.includes(text)) return true;
  // A reply to any other message about a loop is for that loop.
  if (replied?.about.loop) return false;
  const { messages, until } = seenBy(turn);
  const askedAt = messages.at(-1)?.asked_at;
  if (!askedAt || sent_at > until) return false;
  const delivery = latestDelivery(turn, until);
  return !delivery || delivery.at <= Date.parse(askedAt) + MOMENTS_MS;
}

const namesSomething = ({ loop, schedule, memory }: Reference = {}): boolean => Boolean(loop ?? schedule ?? memory);

/** Whether the last message was one of the owner's that made several things, and so is about no single one. */
export function hasJustMadeSeveral(turn: Turn): boolean {
  const last = seenBy(turn).messages.findLast(({ about }) => about);
  return !turn.replied && last?.made === true && !namesSomething(last.about);
}

/** What the owner's last message made, if nothing but courtesies has been said since. */
export function findJustMade(turn: Turn): Reference | undefined {
  const last = seenBy(turn).messages.findLast(({ about, digest }) => about && digest);
  const { loop, schedule, memory } = findFocus(turn)?.about ?? {};
  const isInFocus = last?.about?.loop === loop && last?.about?.schedule === schedule && last?.about?.memory === memory;
  return last?.made && isInFocus ? last.about : undefined;
}

/** What the message replies to, or else the latest thing that the owner had seen or said when they wrote it. */
export function findFocus(turn: Turn): Focus | undefined {
  const { replied, present } = turn;
  if (replied)
    return namesSomething(replied.about) ? { about: replied.about, at: present.now, isDoubtful: false } : undefined;

  const { messages, until } = seenBy(turn);
  const seen = messages.filter(({ about }) => about);
  const last = seen.findLast(({ about }) => namesSomething(about));
  const otherNotice = seen.findLast(({ digest, about }) => !digest && about?.loop !== last?.about?.loop);
  const isOneOfSeveral = last !== undefined && !last.digest && cameTogether(otherNotice?.at, last.at);
  const mentioned = last?.about && { about: last.about, at: Date.parse(last.at), isDoubtful: isOneOfSeveral };
  const [latest] = [mentioned, latestDelivery(turn, until)].filter(isPresent).sort((a, b) => b.at - a.at);
  if (!latest) return undefined;
  const lastOfAll = seen.at(-1);
  const hasMovedOn = lastOfAll !== last && Date.parse(lastOfAll?.at ?? '') >= latest.at;
  return { ...latest, isDoubtful: latest.isDoubtful || hasMovedOn || present.now - latest.at > DAY };
}

/** The loop or schedule that "that" means, if there is no doubt of it. */
export function findFocused(turn: Turn): Referent | undefined {
  const focus = findFocus(turn);
  return focus && !focus.isDoubtful ? findReferent(turn, focus.about) : undefined;
}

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
