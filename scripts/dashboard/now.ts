/** The part of the first screen that is about the present: what needs the owner, and what is under way. */

import { usageError } from '../../agents/api/basics.ts';
import { briefApproval, progressOf, reportOfNow } from '../../agents/api/first-screen.ts';
import type { ReportEntry, ReportNeed, ReportView } from '../../schemas/index.ts';
import { countByNeed, NEEDS_IN_ORDER } from '../../schemas/wording.ts';
import type { Now, OpenLoop } from './first-screen-shapes.ts';
import { type ApiRequest, firstOf, limitIn } from './route.ts';

const MOST_WAITING = 5;

/** The loops of one of a report's lists, without the parents that are only its headings. */
function loopsIn(entries: ReportEntry[], within?: OpenLoop['within']): OpenLoop[] {
  return entries.flatMap(({ children, ...entry }) => [
    ...(entry.is_heading ? [] : [{ ...entry, within }]),
    ...loopsIn(children, { id: entry.id, title: entry.title }),
  ]);
}

/** An item that its parent's approval settles is left out. */
export const needsIn = ({ needs_you }: Pick<ReportView, 'needs_you'>): OpenLoop[] =>
  loopsIn(needs_you).filter(({ need }) => need);

function kindsAskedFor(query: URLSearchParams): ReportNeed[] {
  const asked = query.get('need');
  const kinds = NEEDS_IN_ORDER.filter((need) => !asked || need === asked);
  if (kinds.length) return kinds;
  throw usageError('usage', `"${asked}" is not a kind of need.`, `Give one of ${NEEDS_IN_ORDER.join(', ')}.`);
}

export function now({ runtime, query }: ApiRequest): Now {
  runtime.settings.requireValid();
  const { paused, incidents, warnings, proposed_facts, queued, needs_you, open } = reportOfNow(runtime);
  const allNeeds = needsIn({ needs_you });
  const needs = firstOf(
    kindsAskedFor(query).flatMap((kind) => allNeeds.filter(({ need }) => need === kind)),
    limitIn(query),
  );
  const others = loopsIn(open);
  const running = others.filter(({ status }) => status === 'running');
  return {
    paused,
    incidents,
    warnings,
    proposed_facts,
    queued,
    needs: { ...needs, shown: needs.shown.map((loop) => ({ ...loop, ...briefApproval(runtime, loop.id) })) },
    needCounts: countByNeed(allNeeds),
    running: running.map((loop) => (loop.interrupted ? loop : { ...loop, latest: progressOf(runtime, loop.id) })),
    waiting: firstOf(
      others.filter(({ status }) => status !== 'running'),
      MOST_WAITING,
    ),
  };
}
