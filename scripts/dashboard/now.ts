/** The part of the first screen that is about the present: what needs the owner, and what is under way. */

import { briefApproval, progressOf, reportOfNow } from '../../agents/api/first-screen.ts';
import type { ReportEntry, ReportView } from '../../schemas/index.ts';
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

export function now({ runtime, query }: ApiRequest): Now {
  runtime.settings.requireValid();
  const { paused, incidents, warnings, proposed_facts, queued, needs_you, open } = reportOfNow(runtime);
  const needs = firstOf(needsIn({ needs_you }), limitIn(query));
  const others = loopsIn(open);
  const running = others.filter(({ status }) => status === 'running');
  return {
    paused,
    incidents,
    warnings,
    proposed_facts,
    queued,
    needs: { ...needs, shown: needs.shown.map((loop) => ({ ...loop, ...briefApproval(runtime, loop.id) })) },
    running: running.map((loop) => (loop.interrupted ? loop : { ...loop, latest: progressOf(runtime, loop.id) })),
    waiting: firstOf(
      others.filter(({ status }) => status !== 'running'),
      MOST_WAITING,
    ),
  };
}
