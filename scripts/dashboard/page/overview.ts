/** The first page: what needs the owner, what is under way, and what was spent. */

import type { CostView, Glimpse, ScheduleSummary, ShowView } from '../../../schemas/generated/types.ts';
import type { Overview } from '../shapes.ts';
import { actionBar } from './actions.ts';
import { post } from './api.ts';
import { type Child, findField, h, section } from './dom.ts';
import { dollars, dottedList, shortTime } from './format.ts';
import { badge, checkList, linkTo, loopRows, patchBlock } from './parts.ts';
import { spendChart } from './spend-chart.ts';

const figure = (value: string | number, label: string): Child =>
  h('div', {}, h('b', {}, String(value)), h('small', {}, label));

function figures({ status, needs }: Overview): Child {
  return h(
    'div.figures',
    {},
    figure(needs.length, 'for you'),
    figure(status.counts.running, 'running'),
    figure(status.counts.done, 'done'),
    figure(status.counts.failed, 'failed'),
    figure(dollars(status.settled_today_usd + status.estimated_today_usd), 'today'),
    status.reserved_today_usd > 0 && figure(dollars(status.reserved_today_usd), 'reserved'),
  );
}

function troubleLines({ status, needs }: Overview): Child {
  const troubles = [...status.warnings];
  if (status.paused) troubles.unshift('Paused: nothing starts.');
  for (const { message, hint } of status.incidents) {
    const isOnACard = needs.some(({ why }) => why === message);
    if (!isOnACard) troubles.push(`${message} ${hint}`);
  }
  return troubles.map((trouble) => h('p.trouble', {}, trouble));
}

async function submitRequest(event: Event): Promise<void> {
  event.preventDefault();
  const textField = findField('request');
  const workspace = findField('workspace')?.value || undefined;
  const succeeded = await post('enqueue', { text: textField?.value, workspace }, 'Queued.');
  if (succeeded && textField) textField.value = '';
}

function requestForm(workspaces: string[]): Child {
  const options = [h('option', { value: '' }, 'Default workspace'), workspaces.map((name) => h('option', {}, name))];
  return h(
    'form.actions',
    { submit: submitRequest },
    h('input', { id: 'request', required: true, placeholder: 'What should be done?', 'aria-label': 'Request' }),
    workspaces.length > 0 && h('select', { id: 'workspace', 'aria-label': 'Workspace' }, options),
    h('button.primary', { id: 'enqueue' }, 'Enqueue'),
  );
}

/** What the owner needs to see in order to decide. */
function cardDetails(loop: ShowView): Child {
  if (loop.approval) return [patchBlock(loop.effect ?? loop.summary ?? ''), checkList(loop.checks)];
  if (loop.waiting_for === 'setup' || loop.waiting_for === 'budget') return h('small', {}, loop.hint);
  return null;
}

function loopCard(loop: ShowView): Child {
  const heading = h('h3', {}, badge(loop), linkTo(loop));
  return h('article.card', {}, heading, h('p', {}, loop.why), cardDetails(loop), actionBar(loop));
}

const needsSection = (needs: ShowView[]): Child =>
  section('Needs you', needs.length ? needs.map(loopCard) : h('p.quiet', {}, 'Nothing does.'));

function underWaySection({ status, needs }: Overview): Child {
  const others = status.open.filter(({ id }) => !needs.some((loop) => loop.id === id));
  const progressOf = ({ id, why }: Glimpse): string => status.running.find((each) => each.id === id)?.latest || why;
  const queued = status.queued > 0 && h('p.quiet', {}, `${status.queued} in the inbox`);
  return section('Under way', loopRows(others, progressOf), queued);
}

function spendSection(cost: CostView): Child {
  const caption = dottedList(
    `${dollars(cost.total.usd)} in 30 days`,
    ...cost.budgets.map(({ left_usd, period }) => `${dollars(left_usd)} left for the ${period}`),
    cost.total.unpriced && `${cost.total.unpriced} unpriced`,
  );
  return section('Spend', h('div.card', {}, spendChart(cost), h('small', {}, caption)));
}

function scheduleRow({ name, next, outcome }: ScheduleSummary): Child {
  const note = dottedList(next ? `Next ${shortTime(next)}` : 'Paused', outcome && `last ${outcome}`);
  return h('li', {}, h('div', {}, name, h('small', {}, note)));
}

const scheduleSection = (schedules: ScheduleSummary[]): Child =>
  section('Schedules', schedules.length > 0 && h('ul.rows', {}, schedules.map(scheduleRow)));

function pauseButton(isPaused: boolean): Child {
  const click = (): Promise<boolean> => post('pause', { paused: !isPaused }, isPaused ? 'Resumed.' : 'Paused.');
  return h('button', { id: 'pause', click }, isPaused ? 'Resume' : 'Pause everything');
}

export function overviewPage(overview: Overview): Child {
  const { status, needs, cost, workspaces } = overview;
  const leftColumn = h('div', {}, needsSection(needs), underWaySection(overview));
  const rightColumn = h(
    'div',
    {},
    section('Recently closed', loopRows(status.recent)),
    spendSection(cost),
    scheduleSection(status.schedules),
    pauseButton(status.paused),
  );
  return [
    h('h1.unseen', {}, 'Overview'),
    figures(overview),
    troubleLines(overview),
    requestForm(workspaces),
    h('div.columns', {}, leftColumn, rightColumn),
  ];
}
