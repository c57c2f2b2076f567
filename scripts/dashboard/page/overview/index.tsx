/** The first screen: what needs the owner now, and what a period brought, lost and cost. */

import './style.css';
import type { VNode } from 'preact';
import type { Now, Outcomes } from '../../first-screen-shapes.ts';
import { Loaded } from '../shared/parts.tsx';
import { type PageProps, withQuery } from '../shared/router.ts';
import { useLive } from '../shared/use-live.ts';
import { Figures } from './figures.tsx';
import { NeedsYou } from './needs.tsx';
import { OutcomeSections } from './outcomes.tsx';
import { PeriodPicker, periodIn, REFRESH_PERIOD_MS } from './period.tsx';
import { RequestForm } from './request-form.tsx';
import { UnderWay } from './under-way.tsx';

/** In a single column, what has failed comes below them. */
const NEEDS_SHOWN = matchMedia('(max-width: 46rem)').matches ? 3 : 5;

export function OverviewPage({ query }: PageProps): VNode {
  const period = periodIn(query);
  const now = useLive<Now>(withQuery('now', { limit: NEEDS_SHOWN }));
  const outcomes = useLive<Outcomes>(withQuery('outcomes', period), REFRESH_PERIOD_MS);
  // A fault of the whole home fails both requests, and is told once.
  const periodError = now.error ? undefined : outcomes.error;
  return (
    <>
      <h1 class="unseen">Overview</h1>
      <PeriodPicker period={period} live={{ ...outcomes, error: periodError }} />
      <Figures now={now.data} outcomes={outcomes.data} period={period} />
      <RequestForm />
      <div class="columns">
        <div>
          <Loaded live={now}>
            {(data) => (
              <>
                <NeedsYou now={data} moreHref="#/needs" />
                <UnderWay now={data} />
              </>
            )}
          </Loaded>
        </div>
        <div>{outcomes.data && <OutcomeSections outcomes={outcomes.data} period={period} />}</div>
      </div>
    </>
  );
}
