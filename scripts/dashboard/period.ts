/** What a period brought: its outcomes, notices and cost. The query's `since` and `until` are as `loop list` takes them. */

import { sumOf } from '../../agents/api/basics.ts';
import {
  type Activity,
  activityBetween,
  budgetsLeft,
  costOfCalls,
  openIncidentKeys,
  outcomesIn,
  spanOf,
  type ToldNotice,
  testOfUnderWay,
  titleOf,
} from '../../agents/api/first-screen.ts';
import type { Runtime } from '../../agents/api/home.ts';
import type { CostBreakdown, Notices, Outcomes, ShownNotice, Span, Spending } from './first-screen-shapes.ts';
import { type ApiRequest, firstOf, limitIn } from './route.ts';

const MOST_ROWS = 6;
const MOST_NEWS = 4;
const MOST_SPENDERS = 3;

/** Its `calls` leave out those under way, for which money is only set aside. */
interface SettledActivity extends Activity {
  reservedUsd: number;
}

async function readActivity({ runtime, query }: ApiRequest): Promise<{ span: Span; activity: SettledActivity }> {
  const span = spanOf(runtime, { since: query.get('since') ?? undefined, until: query.get('until') ?? undefined });
  const activity = await activityBetween(runtime, span);
  const isUnderWay = testOfUnderWay(runtime.store);
  const calls = activity.calls.filter((call) => !isUnderWay(call));
  const reservedUsd = sumOf(activity.calls.filter(isUnderWay).map(({ usd }) => usd));
  return { span, activity: { ...activity, calls, reservedUsd } };
}

function spendingOf(
  runtime: Runtime,
  { calls, hasOtherCalls, reservedUsd }: SettledActivity,
  mostLoops: number,
): Spending {
  const { rows, total } = costOfCalls(calls, 'loop', runtime.settings.zone);
  const loops = firstOf(rows, mostLoops);
  return {
    total,
    reservedUsd,
    hasOtherCalls,
    budgets: budgetsLeft(runtime),
    loops: { ...loops, shown: loops.shown.map((row) => ({ ...row, title: titleOf(runtime, row.key) })) },
  };
}

function toShown({ incident, isNews, ...notice }: ToldNotice, openIncidents: Set<string>): ShownNotice {
  return { ...notice, isCleared: incident !== null && !openIncidents.has(incident) };
}

/** An incident that is still open is under "Needs you". */
function newsAmong(notices: ToldNotice[], openIncidents: Set<string>): ShownNotice[] {
  const news = notices.filter(({ isNews, incident }) => isNews && !openIncidents.has(incident ?? ''));
  return news.map((notice) => toShown(notice, openIncidents));
}

export async function outcomes(request: ApiRequest): Promise<Outcomes> {
  const { runtime } = request;
  const { span, activity } = await readActivity(request);
  return {
    ...span,
    ...outcomesIn(runtime, span, MOST_ROWS),
    news: firstOf(newsAmong(activity.notices, openIncidentKeys(runtime)), MOST_NEWS),
    noticeCount: activity.notices.length,
    spending: spendingOf(runtime, activity, MOST_SPENDERS),
  };
}

export async function notices(request: ApiRequest): Promise<Notices> {
  const { span, activity } = await readActivity(request);
  const openIncidents = openIncidentKeys(request.runtime);
  const all = activity.notices.map((notice) => toShown(notice, openIncidents));
  return { ...span, ...firstOf(all, limitIn(request.query)) };
}

export async function costBreakdown(request: ApiRequest): Promise<CostBreakdown> {
  const { runtime, query } = request;
  const { span, activity } = await readActivity(request);
  const { zone } = runtime.settings;
  return {
    ...span,
    ...spendingOf(runtime, activity, limitIn(query)),
    days: costOfCalls(activity.calls, 'day', zone).rows,
    models: costOfCalls(activity.calls, 'model', zone).rows,
    agents: costOfCalls(activity.calls, 'agent', zone).rows,
  };
}
