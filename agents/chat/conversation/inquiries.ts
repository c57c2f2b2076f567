/** Answers about the home itself: what is waiting, what it did, why something failed, and what it has cost. */

import type { Loop, ReportEntry } from '../../../schemas/index.ts';
import { describeReserved, dollars } from '../../../schemas/wording.ts';
import { clip, oneLine, plural } from '../../base/text.ts';
import { DAY, instant, localDay } from '../../base/time.ts';
import { mondayOf, WEEK } from '../../base/when/calendar.ts';
import { describeMoment, parseWhen } from '../../base/when/index.ts';
import { answerOf } from '../../loops/records.ts';
import type { Schedule } from '../../loops/schedules.ts';
import { placeOfSchedule } from '../../loops/schedules.ts';
import { describeSchedule, readBackSchedule } from '../../policy/schedule-drafts.ts';
import { hasFinished } from '../../policy/schedules.ts';
import { cost } from '../../views/cost.ts';
import { report } from '../../views/report/index.ts';
import { reportForChat } from '../reporting.ts';
import { forPhone, lines, paragraphs } from '../wording.ts';
import { findFocus } from './focus.ts';
import {
  describeReferent,
  isReminder,
  listClosedLoops,
  listOpenLoops,
  listSchedules,
  nameOfLoop,
  referenceTo,
  withoutPointing,
} from './referents.ts';
import { resolveTarget } from './targets.ts';
import type { Handler, Response, Turn } from './turn.ts';
import { decline, isResponse } from './turn.ts';

const MOST_LISTED = 20;
const LONGEST_REASON = 200;
const LONGEST_EXPLANATION = 1500;

/** Empty if there is nothing in it. */
function section(heading: string, entries: string[]): string {
  if (!entries.length) return '';
  const more =
    entries.length > MOST_LISTED && `And ${entries.length - MOST_LISTED} more, which \`loop dashboard\` shows.`;
  return lines(heading, ...entries.slice(0, MOST_LISTED).map((entry) => `• ${entry}`), more);
}

function describeNeed(loop: Loop): string | undefined {
  const { id, status, waiting_for, why } = loop;
  const name = nameOfLoop(loop);
  if (waiting_for === 'approval' || status === 'proposed') return `${name}\n  It needs your approval: /show ${id}`;
  if (waiting_for === 'answer') return `${name}\n  ${oneLine(why, LONGEST_REASON)} /answer ${id}`;
  const isStuck = status === 'uncertain' || waiting_for === 'setup' || waiting_for === 'budget';
  return isStuck ? `${name}\n  ${forPhone(oneLine(why, LONGEST_REASON))} /show ${id}` : undefined;
}

/** Those whose last instant has passed are left out. */
export function describeSchedules(turn: Turn): { schedule: Schedule; line: string }[] {
  const { tx, present, locale } = turn;
  return listSchedules(turn).flatMap((schedule) => {
    const place = placeOfSchedule(tx, schedule.name, schedule.config, tx.now);
    if (hasFinished(place, schedule.config, tx.now)) return [];
    const standing = place.next ? `Next: ${describeMoment(place.next, present, locale)}` : 'Paused';
    return [{ schedule, line: `${describeSchedule(schedule, present)}\n  ${standing}` }];
  });
}

export const tellSchedules: Handler = (turn) => {
  const described = describeSchedules(turn);
  const [only, second] = described;
  const none = 'Nothing repeats yet. Say for example “remind me every Monday at 9 to put the bins out”.';
  const text = lines(...described.map(({ line }) => `• ${line}`)) || none;
  return { text, about: only && !second ? { schedule: only.schedule.name } : {} };
};

export const tellWaiting: Handler = (turn) => {
  const { paused, incidents } = turn.tx.control();
  const loops = listOpenLoops(turn);
  const others = loops.filter((loop) => !describeNeed(loop));
  const describe = (loop: Loop): string => describeReferent(turn, { loop });
  const told = new Set(loops.map(({ why }) => why));
  const schedules = describeSchedules(turn);
  const text = paragraphs(
    paused && 'I am paused: nothing starts until you say “resume”.',
    section(
      'Needs you',
      loops.flatMap((loop) => describeNeed(loop) ?? []),
    ),
    section(
      'Trouble',
      incidents.filter(({ message }) => !told.has(message)).map(({ message }) => forPhone(message)),
    ),
    section('Under way', others.filter(({ waiting_for }) => waiting_for !== 'time').map(describe)),
    section('Coming up', others.filter(({ waiting_for }) => waiting_for === 'time').map(describe)),
    section(
      'Repeating',
      schedules.map(({ line }) => line),
    ),
  );
  const [only, second] = loops;
  return { text: text || 'Nothing is waiting.', about: only && !second && !schedules.length ? { loop: only.id } : {} };
};

/** A period as people name it, as the moment at which it starts. Undefined means the usual period. */
function startOfPeriod({ present: { now, zone } }: Turn, typed = ''): string | undefined {
  const words = typed
    .toLowerCase()
    .replace(/\b(?:so far|in total|lately|recently|for|while i was \w+)\b/g, '')
    .trim();
  const today = localDay(now, zone);
  const monday = mondayOf(Date.parse(today));
  const starts: Record<string, string> = {
    'this morning': today,
    'this week': instant(monday).slice(0, 10),
    'last week': instant(monday - WEEK).slice(0, 10),
    'this month': `${today.slice(0, 7)}-01`,
    'last month': `${instant(Date.parse(`${today.slice(0, 7)}-01`) - DAY).slice(0, 7)}-01`,
    'this year': `${today.slice(0, 4)}-01-01`,
    'all day': today,
    'last night': 'yesterday at 18:00',
    overnight: 'yesterday at 18:00',
  };
  const start = words.replace(/^since /, '');
  if (Object.hasOwn(starts, start)) return starts[start];
  return (
    start.replace(/^(?:in |over )?the (?:last|past) (?=\d)/, '').replace(/^(?:in |over )?the (?:last|past) /, '1 ') ||
    undefined
  );
}

/** The whole report, with ids. */
export const tellFullReport: Handler = (turn, { when }) => {
  const { home } = turn;
  return { text: reportForChat(home.settings, report(home, startOfPeriod(turn, when))), about: {} };
};

/** One line for each name, so that a schedule's many runs take one. */
function tally({ tx }: Turn, entries: ReportEntry[]): string[] {
  const counts = new Map<string, number>();
  for (const { id, title } of entries) {
    const loop = tx.loop(id);
    const name = loop ? oneLine(nameOfLoop(loop), LONGEST_REASON) : title;
    const line = isReminder(loop?.text) ? `Reminder: ${name}` : name;
    counts.set(line, (counts.get(line) ?? 0) + 1);
  }
  return [...counts].map(([line, count]) => (count > 1 ? `${line} (${count} times)` : line));
}

export const tellReport: Handler = (turn, { when }) => {
  const { home, present, locale } = turn;
  const { since, done, failed, counts } = report(home, startOfPeriod(turn, when));
  const start = `Since ${describeMoment(since, present, locale)}`;
  const text = paragraphs(
    done.length + failed.length ? `${start}:` : `${start}, nothing has been done.`,
    section('Done', tally(turn, done)),
    section('Failed', tally(turn, failed)),
    counts.needs_you > 0 && `${plural(counts.needs_you, 'thing needs', 'things need')} you: ask what is waiting.`,
    done.length + failed.length > 0 && '/report has the details.',
  );
  return { text, about: {} };
};

/** The ledger counts by the days of UTC. */
export const tellCost: Handler = (turn, { when }) => {
  const { home, tx } = turn;
  const start = startOfPeriod(turn, when);
  const firstDay = start && localDay(parseWhen(start, turn.present, -1), turn.present.zone);
  const { since, total, rows, budgets, reserved_usd = 0 } = cost(home, 'day', firstDay && `${firstDay}T00:00Z`);
  const today = rows.find(({ key }) => tx.at.startsWith(key))?.usd ?? 0;
  const from = new Date(since).toLocaleDateString('en-GB', { day: 'numeric', month: 'long', timeZone: 'UTC' });
  const text = lines(
    `${dollars(total.usd)} since ${from}, for ${plural(total.calls, 'call')} to models and agents. ${dollars(today)} of it was today.`,
    reserved_usd > 0 && `Of that, ${describeReserved(reserved_usd)}`,
    total.estimated_usd > reserved_usd && `${dollars(total.estimated_usd - reserved_usd)} of that is estimated.`,
    total.unpriced > 0 && `${plural(total.unpriced, 'call has', 'calls have')} no known price.`,
    ...budgets.map(
      ({ period, left_usd, limit_usd }) => `${dollars(left_usd)} of the ${period}’s ${dollars(limit_usd)} is left.`,
    ),
  );
  return { text, about: {} };
};

/** How a loop stands, why, and what would move it. */
function explainLoop(turn: Turn, loop: Loop): Response {
  const { id, status, why, hint, last_failure, moved_at } = loop;
  const name = nameOfLoop(loop);
  const when = describeMoment(moved_at, turn.present, turn.locale);
  const about = { loop: id };
  if (status === 'done')
    return { text: paragraphs(`That was done on ${when}: ${name}`, answerOf(turn.tx, loop)?.summary), about };
  if (loop.waiting_for === 'time') return { text: describeReferent(turn, { loop }), about };
  const headline = status === 'failed' ? `That failed on ${when}: ${name}` : name;
  const cause = status === 'failed' ? clip(last_failure?.message ?? why, LONGEST_EXPLANATION) : why;
  return { text: paragraphs(headline, forPhone(lines(cause, hint), id)), about };
}

export const explain: Handler = (turn, intent) => {
  const closed = listClosedLoops(turn);
  const failed = closed.filter(({ status }) => status === 'failed');
  const focus = findFocus(turn);
  const [latestFailure] = failed;
  const isAboutFocus =
    withoutPointing(intent.target ?? '') !== '' || (focus?.about.loop !== undefined && !focus.isDoubtful);
  if (!isAboutFocus) return latestFailure ? explainLoop(turn, latestFailure) : decline('Nothing has failed lately.');

  const loops = [...failed, ...listOpenLoops(turn)].map((loop) => ({ loop }));
  const candidates = [...loops, ...listSchedules(turn).map((schedule) => ({ schedule }))];
  const found = resolveTarget(turn, intent, { verb: 'explain', candidates });
  if (isResponse(found)) return found;
  if (found.loop) return explainLoop(turn, found.loop);
  const { next, loop: lastId } = placeOfSchedule(turn.tx, found.schedule.name, found.schedule.config, turn.tx.now);
  const last = lastId ? turn.tx.loop(lastId) : undefined;
  if (last?.status === 'failed') return explainLoop(turn, last);
  return { text: readBackSchedule(found.schedule, turn.present, { next }), about: referenceTo(found) };
};
