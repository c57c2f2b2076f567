/** How the loops that closed in a period ended. As in a report, a parent is not counted as well as its steps. */

import type { Grade, LoopSummary } from '../../../schemas/index.ts';
import type { ClosedStatus } from '../../policy/transitions.ts';
import type { LoopFinder } from '../../requests/lookup.ts';
import { type Period, testOfPeriod } from './filters.ts';
import { entriesOf, latestFirst, parentsAmong, readRows } from './index.ts';

interface Ended {
  total: number;
  grades: Partial<Record<Grade, number>>;
  /** The latest. */
  shown: LoopSummary[];
}

export function outcomesIn(finder: LoopFinder, period: Period, mostShown: number): Record<ClosedStatus, Ended> {
  const isInPeriod = testOfPeriod(period);
  const all = readRows(finder, true);
  const inPeriod = all.filter(({ facts }) => isInPeriod(facts));
  const parents = parentsAmong(inPeriod, all, isInPeriod);

  function endedAs(status: ClosedStatus): Ended {
    const rows = inPeriod.filter(({ facts }) => facts.status === status && !parents.has(facts.id));
    const grades: Ended['grades'] = {};
    for (const { facts } of rows) {
      if (facts.grade) grades[facts.grade] = (grades[facts.grade] ?? 0) + 1;
    }
    return { total: rows.length, grades, shown: entriesOf(latestFirst(rows).slice(0, mostShown)) };
  }

  return { done: endedAs('done'), failed: endedAs('failed'), cancelled: endedAs('cancelled') };
}
