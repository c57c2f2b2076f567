/** How loops look on a terminal. */

import { oneLine, plural } from '../../agents/base/text.ts';
import { localTime } from '../../agents/base/time.ts';
import { describeCheck } from '../../agents/loops/approving.ts';
import { dollars } from '../../agents/policy/budget.ts';
import type { Check, Glimpse, ScheduleView, ShowView, Status, StatusView } from '../../schemas/index.ts';
import { indent, lines, paint, paragraphs, type Style, section, table } from './terminal.ts';

const STYLES: Record<Status, Style> = {
  queued: 'dim',
  proposed: 'cyan',
  open: 'cyan',
  running: 'cyan',
  waiting: 'yellow',
  uncertain: 'red',
  done: 'green',
  failed: 'red',
  cancelled: 'dim',
};

export const statusWord = ({ status, waiting_for }: Pick<Glimpse, 'status' | 'waiting_for'>): string =>
  paint(STYLES[status], waiting_for ? `waiting: ${waiting_for}` : status);

export function renderGlimpse(loop: Glimpse): string {
  const reason = loop.status === 'done' ? '' : lines(oneLine(loop.why, 400), loop.hint && paint('dim', loop.hint));
  return lines(`${loop.id}  ${statusWord(loop)}  ${loop.title}`, indent(reason));
}

export const renderChecks = (checks: Check[]): string =>
  section(
    'Checks',
    lines(
      ...checks.map((check) => (check.outcome === 'fail' ? `✗ ${check.name}: ${check.detail}` : describeCheck(check))),
    ),
  );

export function renderLoop(loop: ShowView): string {
  const facts = [
    ['executor', `${loop.executor}, ${loop.priority} priority, ${plural(loop.attempts, 'attempt')}`],
    ['workspace', loop.workspace],
    ['after', loop.after.join(', ')],
    ['starts', loop.at && localTime(loop.at)],
    ['due', loop.due && localTime(loop.due)],
    ['parent', loop.parent],
    ['worker', loop.worker],
    ['trust', loop.untrusted ? 'it has read text from outside' : null],
    ['cost', loop.cost_usd ? `$${loop.cost_usd.toFixed(4)}` : null],
    ['receipt', loop.receipt && `${plural(loop.receipt.parts, 'part')}, at ${localTime(loop.receipt.at)}`],
    ...loop.evidence.map(({ name, path }) => ['evidence', `${path} (${name})`]),
    ['record', loop.record],
  ];
  const { failure } = loop;
  const failureSaysMore = failure && failure.code !== 'checks_failed' && !loop.why.includes(failure.message);
  return paragraphs(
    renderGlimpse(loop),
    loop.text !== loop.title && section('Request', loop.text),
    loop.effect && loop.status !== 'done' ? section('It will', loop.effect) : loop.summary,
    failureSaysMore && section('Last failure', failure.message),
    renderChecks(loop.checks),
    lines(...loop.remarks.map((remark) => paint('yellow', remark))),
    section('Steps', table(loop.children.map((child) => [child.id, statusWord(child), child.title]))),
    table(facts.flatMap(([name, value]) => (value ? [[paint('dim', name ?? ''), value]] : []))),
  );
}

export const renderSchedules = (schedules: ScheduleView): string =>
  table(
    schedules.map(({ name, timing, paused, next, last, outcome }) => [
      name,
      timing,
      paused ? paint('yellow', 'paused') : next ? `next ${localTime(next)}` : 'never again',
      last ? `last ${localTime(last)}: ${outcome}` : paint('dim', 'not run yet'),
    ]),
  );

export const tally = ({ queued, counts }: StatusView): string =>
  Object.entries({ queued, ...counts })
    .flatMap(([status, amount]) => (amount ? `${amount} ${status}` : []))
    .join(', ');

export function renderStatus(view: StatusView): string {
  const { done, failed, cancelled, ...open } = view.counts;
  const unshown = Object.values(open).reduce((sum, amount) => sum + amount, -view.open.length);
  const notices = view.notices.filter(({ incident }) => !incident);
  return paragraphs(
    lines(
      `${paint('bold', 'Home')} ${view.home}`,
      view.paused && paint('yellow', 'Paused: nothing starts until `loop resume`.'),
      tally(view) || 'Nothing yet. Try `loop run "a question about this folder"`.',
      view.spent_today_usd > 0 && `${dollars(view.spent_today_usd)} spent today`,
      view.queued > 0 && paint('dim', '`loop cycle --until-idle` works through the queue.'),
      ...view.warnings.map((warning) => paint('yellow', warning)),
    ),
    section(
      'Incidents',
      lines(...view.incidents.map(({ message, hint }) => `${paint('red', message)}\n${indent(hint)}`)),
    ),
    section('Open', lines(...view.open.map(renderGlimpse), unshown > 0 && `And ${unshown} more: see \`loop list\`.`)),
    section('Schedules', renderSchedules(view.schedules)),
    section('Recent', table(view.recent.map((loop) => [loop.id, statusWord(loop), loop.title]))),
    section(
      'Notices',
      lines(
        ...notices.map(({ created_at, kind, text, undelivered }) =>
          lines(
            `${paint('dim', localTime(created_at))}  ${oneLine(text, kind === 'alert' ? 400 : 100)}`,
            undelivered && `  Not delivered: ${undelivered}`,
          ),
        ),
      ),
    ),
  );
}
