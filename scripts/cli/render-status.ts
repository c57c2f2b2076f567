/** How the whole home looks on a terminal. */

import { oneLine, plural, sumOf } from '../../agents/api/basics.ts';
import { countsToTell, describeWaitingFacts, dollars } from '../../agents/api/views.ts';
import type { ScheduleSummary, ScheduleView, StatusView } from '../../schemas/index.ts';
import { commaList, indent, lines, paragraphs, section, table } from './layout.ts';
import { renderBriefly, renderLoopTable } from './render.ts';
import { paint } from './terminal.ts';
import { shownTime } from './times.ts';

function renderNextRun({ finished, next }: ScheduleSummary): string {
  if (finished) return 'finished';
  return next ? `next ${shownTime(next)}` : paint('yellow', 'paused');
}

const renderLastRun = ({ last, outcome }: ScheduleSummary): string =>
  last ? `last ${shownTime(last)}: ${outcome}` : paint('dim', 'not run yet');

export const renderSchedules = (schedules: ScheduleView): string =>
  table(schedules.map((each) => [each.name, each.timing_in_words, renderNextRun(each), renderLastRun(each)]));

const renderWatches = ({ watching = [] }: StatusView): string =>
  table(watching.map(({ url, loop, rounds }) => [url, `opened by ${loop}`, plural(rounds, 'round')]));

/** Such as "2 queued, 5 done". Empty if there are no loops. */
export function renderCounts(view: StatusView): string {
  const present = Object.entries({ queued: view.queued, ...countsToTell(view) }).filter(([, count]) => count > 0);
  return present.map(([status, count]) => `${count} ${status}`).join(', ');
}

export const renderMoney = ({ settled_today_usd, reserved_today_usd, estimated_today_usd }: StatusView): string =>
  commaList(
    `${dollars(settled_today_usd)} spent today`,
    reserved_today_usd && `${dollars(reserved_today_usd)} reserved for work under way`,
    estimated_today_usd && `${dollars(estimated_today_usd)} counted for calls whose cost is not known`,
  );

function renderHeader(view: StatusView): string {
  return lines(
    `${paint('bold', 'Home')} ${view.home}`,
    view.paused && paint('yellow', 'Paused: nothing starts until `loop resume`.'),
    renderCounts(view) || 'Nothing yet. Try `loop run "a question about this folder"`.',
    view.spent_today_usd > 0 && renderMoney(view),
    view.queued > 0 && paint('dim', '`loop cycle --until-idle` works through the queue.'),
    view.proposed_facts && describeWaitingFacts(view.proposed_facts),
    ...view.warnings.map((warning) => paint('yellow', warning)),
  );
}

function renderOpenLoops({ counts, open }: StatusView): string {
  const { done, failed, cancelled, ...openCounts } = counts;
  const unshown = sumOf(Object.values(openCounts)) - open.length;
  return lines(...open.map(renderBriefly), unshown > 0 && `And ${unshown} more: see \`loop list\`.`);
}

const renderIncident = ({ message, hint }: StatusView['incidents'][number]): string =>
  `${paint('red', message)}\n${indent(hint)}`;

function renderNotice({ created_at, kind, text, undelivered }: StatusView['notices'][number]): string {
  const width = kind === 'alert' ? 400 : 100;
  return lines(
    `${paint('dim', shownTime(created_at))}  ${oneLine(text, width)}`,
    undelivered && `  Not delivered: ${undelivered}`,
  );
}

export function renderStatus(view: StatusView): string {
  // Incidents have a section of their own.
  const notices = view.notices.filter(({ incident }) => !incident);
  return paragraphs(
    renderHeader(view),
    section('Incidents', lines(...view.incidents.map(renderIncident))),
    section('Open', renderOpenLoops(view)),
    section('Schedules', renderSchedules(view.schedules)),
    section('Watching', renderWatches(view)),
    section('Recent', renderLoopTable(view.recent)),
    section('Notices', lines(...notices.map(renderNotice))),
  );
}
