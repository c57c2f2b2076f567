import type { ShowView } from '../../../schemas/generated/types.ts';
import type { Overview } from '../shapes.ts';
import { send } from './api.ts';
import { spendChart } from './charts.ts';
import { type Child, dollars, h, section, when } from './dom.ts';
import { actions, badge, checkList, linkTo, loopRows, patch } from './parts.ts';

const card = (loop: ShowView): Child =>
  h(
    'article.card',
    {},
    h('h3', {}, badge(loop), linkTo(loop)),
    h('p', {}, loop.why),
    loop.approval
      ? [patch(loop.effect ?? loop.summary ?? ''), checkList(loop.checks)]
      : ['setup', 'budget'].includes(loop.waiting_for ?? '') && h('small', {}, loop.hint),
    actions(loop),
  );

function requestForm(workspaces: string[]): Child {
  const submit = async (event: Event): Promise<void> => {
    event.preventDefault();
    const [text, workspace] = ['request', 'workspace'].map(
      (id) => document.getElementById(id) as HTMLInputElement | null,
    );
    if ((await send('enqueue', { text: text?.value, workspace: workspace?.value || undefined }, 'Queued.')) && text)
      text.value = '';
  };
  const options = [h('option', { value: '' }, 'Default workspace'), workspaces.map((name) => h('option', {}, name))];
  return h(
    'form.actions',
    { submit },
    h('input', { id: 'request', required: true, placeholder: 'What should be done?', 'aria-label': 'Request' }),
    workspaces.length > 0 && h('select', { id: 'workspace', 'aria-label': 'Workspace' }, options),
    h('button.primary', { id: 'enqueue' }, 'Enqueue'),
  );
}

const spendSection = (cost: Overview['cost']): Child =>
  section(
    'Spend',
    h(
      'div.card',
      {},
      spendChart(cost),
      h(
        'small',
        {},
        [
          `${dollars(cost.total.usd)} in 30 days`,
          ...cost.budgets.map(({ left_usd, period }) => `${dollars(left_usd)} left for the ${period}`),
          cost.total.unpriced && `${cost.total.unpriced} unpriced`,
        ]
          .filter(Boolean)
          .join(' · '),
      ),
    ),
  );

const scheduleSection = (schedules: Overview['status']['schedules']): Child =>
  section(
    'Schedules',
    schedules.length > 0 &&
      h(
        'ul.rows',
        {},
        schedules.map(({ name, next, outcome }) =>
          h(
            'li',
            {},
            h(
              'div',
              {},
              name,
              h('small', {}, `${next ? `Next ${when(next)}` : 'Paused'}${outcome ? ` · last ${outcome}` : ''}`),
            ),
          ),
        ),
      ),
  );

export function overviewPage({ status, needs, cost, workspaces }: Overview): Child {
  const { counts, paused, running, schedules } = status;
  const figure = (value: string | number, label: string): Child =>
    h('div', {}, h('b', {}, String(value)), h('small', {}, label));
  const troubles = [
    ...status.warnings,
    ...status.incidents
      .filter(({ message }) => !needs.some(({ why }) => why === message))
      .map(({ message, hint }) => `${message} ${hint}`),
  ];
  const others = status.open.filter(({ id }) => !needs.some((loop) => loop.id === id));
  const toggle = (): Promise<boolean> => send('pause', { paused: !paused }, paused ? 'Resumed.' : 'Paused.');
  return [
    h('h1.unseen', {}, 'Overview'),
    h(
      'div.figures',
      {},
      figure(needs.length, 'for you'),
      figure(counts.running, 'running'),
      figure(counts.done, 'done'),
      figure(counts.failed, 'failed'),
      figure(dollars(status.spent_today_usd), 'today'),
    ),
    [paused && 'Paused: nothing starts.', ...troubles].map((line) => line && h('p.trouble', {}, line)),
    requestForm(workspaces),
    h(
      'div.columns',
      {},
      h(
        'div',
        {},
        section('Needs you', needs.length ? needs.map(card) : h('p.quiet', {}, 'Nothing does.')),
        section(
          'Under way',
          loopRows(others, ({ id, why }) => running.find((each) => each.id === id)?.latest || why),
          status.queued > 0 && h('p.quiet', {}, `${status.queued} in the inbox`),
        ),
      ),
      h(
        'div',
        {},
        section('Recently closed', loopRows(status.recent)),
        spendSection(cost),
        scheduleSection(schedules),
        h('button', { id: 'pause', click: toggle }, paused ? 'Resume' : 'Pause everything'),
      ),
    ),
  ];
}
