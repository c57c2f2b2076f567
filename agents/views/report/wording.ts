/** Puts a report in words, in any style. */

import type { ReportCounts, ReportEntry, ReportNeed, ReportView } from '../../../schemas/index.ts';
import { revealInvisible } from '../../../schemas/invisible.ts';
import { awaitsConsent, countByNeed, describeNeedCount, describeReserved, dollars } from '../../../schemas/wording.ts';
import { oneLine, plural } from '../../base/text.ts';
import { HOUR, localTime, MINUTE, roughly } from '../../base/time.ts';
import { describeWaitingFacts } from '../../learning/wording.ts';
import { roundUsd } from '../../policy/budget.ts';
import { describeStatus } from '../../policy/phase.ts';
import type { ListName } from './entries.ts';
import { flatten, LIST_NAMES } from './entries.ts';
import type { ReportStyle } from './styles.ts';

/** Whatever is not text, or is empty, is left out. */
type Part = string | false | null | undefined | 0;

const LISTS: Record<ListName, { heading: string; counted: string; mostShown: number }> = {
  needs_you: { heading: 'Needs you', counted: 'for you', mostShown: 15 },
  done: { heading: 'Done', counted: 'done', mostShown: 15 },
  failed: { heading: 'Failed', counted: 'failed', mostShown: 8 },
  cancelled: { heading: 'Cancelled', counted: 'cancelled', mostShown: 5 },
  open: { heading: 'Still open', counted: 'still open', mostShown: 6 },
};

const NEEDS: Record<ReportNeed, string> = {
  approval: 'needs approval',
  expired_approval: 'approval expired',
  answer: 'asks a question',
  uncertain: 'uncertain',
  proposed: 'proposed',
  setup: 'needs set-up',
  budget: 'over budget',
  retry: 'needs a retry',
  failed_dependency: 'cannot start',
  blocked_delivery: 'cannot be delivered',
};

const LONGEST_TITLE = 60;
const LONGEST_CAUSE = 200;
const LONGEST_HINT = 400;
const LONGEST_ANSWER = 100;
const LONGEST_SERIES = 8;

const present = (...parts: Part[]): string[] => parts.filter((part): part is string => Boolean(part));

const describeCounts = (counts: ReportCounts): string[] =>
  LIST_NAMES.filter((name) => counts[name]).map((name) => `${counts[name]} ${LISTS[name].counted}`);

function describeSize({ files, added, removed }: NonNullable<ReportEntry['size']>): string {
  return added === null ? plural(files, 'file') : `${plural(files, 'file')} +${added} -${removed}`;
}

function describeSeries(series: number[]): string {
  const hidden = series.length - LONGEST_SERIES;
  const shown = hidden > 1 ? [series[0], `(${hidden} more)`, ...series.slice(hidden + 1)] : series;
  return `Measured: ${shown.join(' → ')}`;
}

/** Empty if the list's heading says it. */
function describeStanding(entry: ReportEntry, { zone }: ReportStyle): string {
  const { need, phase, is_heading, wake_at } = entry;
  if (is_heading || phase === 'closed') return '';
  if (need) return NEEDS[need];
  if (phase === 'awaiting_approval') return 'held';
  if (phase === 'delivering' && entry.waiting_for === 'dependency') return 'verified';
  const standing = describeStatus({ ...entry, grade: null }).replace('_', ' ');
  return wake_at ? `${standing} until ${localTime(wake_at, zone)}` : standing;
}

/** A parent that is only a heading shows no more than its name and its branch. */
function headlineOf(entry: ReportEntry, parent: ReportEntry | undefined, style: ReportStyle): string {
  const { id, title, grade, branch, url, size, usd, tally, is_heading } = entry;
  const place = url ? style.link(url) : branch && branch !== parent?.branch && style.code(branch);
  const facts = is_heading
    ? present(place)
    : present(describeStanding(entry, style), grade, place, size && describeSize(size), usd && !tally && dollars(usd));
  const items = tally && !is_heading && `(${describeCounts(tally).join(', ')})`;
  const name = `${style.code(id)}  ${style.text(oneLine(title, LONGEST_TITLE))}`;
  return present(name, facts.length > 0 && `· ${facts.join(', ')}`, items).join(' ');
}

/** The rest of the line says all there is to say of a loop that is done or simply under way. */
function hasCauseToTell({ status, waiting_for, need, children, wake_at }: ReportEntry): boolean {
  if (need) return true;
  const isToldByChildren = children.length > 0;
  const isTimed = waiting_for === 'time' && wake_at !== null;
  return status !== 'done' && !isToldByChildren && !isTimed;
}

function detailsOf(entry: ReportEntry, { text, hint, command }: ReportStyle): string[] {
  if (entry.is_heading) return [];
  const { id, why, series, summary, warnings, commands, children } = entry;
  const isFailedParent = entry.status === 'failed' && children.length > 0;
  const notInHint = commands.filter((typed) => !entry.hint?.includes(typed));
  const remedy = present(
    entry.hint && hint(oneLine(entry.hint, LONGEST_HINT)),
    !isFailedParent && notInHint.map(command).join(' or '),
  );
  return present(
    hasCauseToTell(entry) && text(oneLine(why, LONGEST_CAUSE)),
    summary && `${text(oneLine(summary, LONGEST_ANSWER))} ${command(`loop show ${id}`)}`,
    series && describeSeries(series),
    ...warnings.map((warning) => text(oneLine(warning, LONGEST_CAUSE))),
    remedy.join(' '),
  );
}

const withInvisibleRevealed = (entry: ReportEntry): ReportEntry => ({
  ...entry,
  title: revealInvisible(entry.title),
  hint: entry.hint && revealInvisible(entry.hint),
  summary: entry.summary && revealInvisible(entry.summary),
});

/** The lines of each entry, in the order of `flatten`. */
function writeEntries(entries: ReportEntry[], style: ReportStyle, ancestors: ReportEntry[] = []): string[][] {
  const depth = ancestors.length;
  return entries.flatMap((entry) => {
    const shown = awaitsConsent(entry) ? withInvisibleRevealed(entry) : entry;
    const headline = style.entry(headlineOf(shown, ancestors.at(-1), style), depth);
    const details = detailsOf(shown, style).map((line) => style.detail(line, depth));
    return [[headline, ...details], ...writeEntries(entry.children, style, [...ancestors, entry])];
  });
}

function writeList(entries: ReportEntry[], mostShown: number, style: ReportStyle): string[] {
  const all = flatten(entries);
  let shown = Math.min(all.length, mostShown);
  // A heading is not left with nothing under it.
  while (all[shown - 1]?.is_heading) shown--;
  const hidden = all.slice(shown).filter(({ is_heading }) => !is_heading);
  const kinds = countByNeed(hidden).map(describeNeedCount).join(', ');
  const rest = present(`And ${hidden.length} more`, kinds && `(${kinds})`).join(' ');
  const lines = writeEntries(entries, style).slice(0, shown).flat();
  return present(...lines, hidden.length && style.entry(`${rest}, which ${style.command('--all')} lists.`, 0));
}

/** What needs the owner and is not about one loop. */
function writeTroubles({ paused, incidents, warnings }: ReportView, style: ReportStyle): string[] {
  const { entry, detail, text, hint, command } = style;
  return present(
    paused && entry(`The home is paused: nothing starts until ${command('loop resume')}.`, 0),
    ...incidents.flatMap((incident) => [
      entry(text(oneLine(incident.message, LONGEST_HINT)), 0),
      detail(hint(oneLine(incident.hint, LONGEST_HINT)), 0),
    ]),
    ...warnings.map((warning) => entry(hint(oneLine(warning, LONGEST_HINT)), 0)),
  );
}

function writeSection(view: ReportView, name: ListName, style: ReportStyle, isWhole: boolean): string {
  const { heading, mostShown } = LISTS[name];
  const before = name === 'needs_you' ? writeTroubles(view, style) : [];
  const after =
    name === 'open' && view.queued ? [style.entry(`${plural(view.queued, 'request')} in the inbox.`, 0)] : [];
  const lines = [...before, ...writeList(view[name], isWhole ? Number.POSITIVE_INFINITY : mostShown, style), ...after];
  return lines.length ? [style.heading(heading), ...lines].join('\n') : '';
}

function describeLength(ms: number): string {
  if (ms < HOUR) return roughly(ms);
  const minutes = Math.round(ms / MINUTE);
  return `${Math.floor(minutes / 60)}h ${minutes % 60}m`;
}

function describeSpending({ cost, worked_ms }: ReportView, { text, command }: ReportStyle): string {
  const { calls, reserved_usd = 0, unpriced, has_other_calls } = cost;
  const usd = roundUsd(cost.usd - reserved_usd);
  const estimated_usd = roundUsd(cost.estimated_usd - reserved_usd);
  const caveats = present(
    estimated_usd && `${dollars(estimated_usd)} of it is estimated`,
    unpriced && `${plural(unpriced, 'call has', 'calls have')} no price`,
  );
  const spent = present(`${dollars(usd)} for ${plural(calls, 'call')}`, caveats.join(', and ')).join('; ');
  return present(
    text(calls ? `Cost ${spent}.` : 'No calls to models or agents.'),
    reserved_usd && text(describeReserved(reserved_usd)),
    has_other_calls && `That leaves out calls by commands, which ${command('loop cost')} counts.`,
    `Worked for ${describeLength(worked_ms)}.`,
  ).join(' ');
}

/** Unless `isWhole`, each long list is cut, and says by how much. */
export function writeReport(view: ReportView, style: ReportStyle, isWhole: boolean): string {
  const { paused, incidents, warnings, counts } = view;
  const troubles = (paused ? 1 : 0) + incidents.length + warnings.length;
  const totals = describeCounts({ ...counts, needs_you: counts.needs_you + troubles }).join(', ');
  return present(
    style.title(`Since ${localTime(view.since, style.zone)}: ${totals || 'nothing has closed, and nothing needs you'}`),
    ...LIST_NAMES.map((name) => writeSection(view, name, style, isWhole)),
    view.proposed_facts && style.hint(describeWaitingFacts(view.proposed_facts)),
    describeSpending(view, style),
  ).join('\n\n');
}
