/** What the dashboard's first screen is made of. None of it changes the state. */

import { usageError } from '../base/errors.ts';
import { instant, localTime } from '../base/time.ts';
import { incidentKey } from '../policy/incidents.ts';
import type { LoopFinder } from '../requests/lookup.ts';
import { readProgress } from '../store/progress.ts';
import { USUAL_PERIOD_MS } from '../views/report/index.ts';
import { type Period, readPeriod } from '../views/search/filters.ts';

export { type Activity, activityBetween, type ToldNotice } from '../views/activity.ts';
export { briefApproval } from '../views/brief-approval.ts';
export { budgetsLeft, costOfCalls } from '../views/cost.ts';
export { reportOfNow } from '../views/report/index.ts';
export { outcomesIn } from '../views/search/outcomes.ts';
export { testOfUnderWay } from '../views/under-way.ts';

/** The instants of a period that is given in words. By default it ends now, and is as long as a report's. */
export function spanOf({ store }: LoopFinder, typed: Period): Required<Period> {
  const { present } = store;
  const { since, until = instant(present.now) } = readPeriod(typed, present);
  const start = since ?? instant(Date.parse(until) - USUAL_PERIOD_MS);
  if (start <= until) return { since: start, until };
  const message = `The period cannot start at ${localTime(start, present.zone)}, which is still to come.`;
  throw usageError('bad_time', message, 'Give a time that has passed, such as 12h or yesterday.');
}

export const progressOf = ({ store }: LoopFinder, id: string): string => readProgress(store, id);

export const titleOf = ({ store }: LoopFinder, id: string): string => store.loop(id)?.title ?? id;

export const openIncidentKeys = ({ store }: LoopFinder): Set<string> =>
  new Set(store.control().incidents.map(incidentKey));
