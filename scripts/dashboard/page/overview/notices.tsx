/** What the owner was told in a period, whether or not a channel has delivered it. */

import type { VNode } from 'preact';
import type { Notices, ShownNotice } from '../../first-screen-shapes.ts';
import { More, Time, Words } from '../shared/parts.tsx';
import { type PageProps, withQuery } from '../shared/router.ts';
import { useLive } from '../shared/use-live.ts';
import { PeriodPicker, periodIn, REFRESH_PERIOD_MS } from './period.tsx';

const NOTICES_ON_A_PAGE = 100;
/** The rest of a longer notice is folded. */
const LONGEST_UNFOLDED = 400;

function NoticeRow({ notice: { text, loop, at, undelivered, isCleared } }: { notice: ShownNotice }): VNode {
  const [headline = '', ...lines] = text.split('\n');
  const rest = lines.join('\n').trim();
  const body = (
    <small class="prose">
      <Words text={rest} />
    </small>
  );
  return (
    <li class="loop-row">
      {isCleared && <span class="badge done">cleared</span>}
      <div>
        {loop ? <a href={`#/loop/${loop}`}>{headline}</a> : <Words text={headline} />}
        {rest.length > LONGEST_UNFOLDED ? (
          <details>
            <summary>The rest of it</summary>
            {body}
          </details>
        ) : (
          body
        )}
        {undelivered && <small class="undelivered">Not delivered: {undelivered}</small>}
      </div>
      <Time at={at} />
    </li>
  );
}

export const NoticeRows = ({ notices }: { notices: ShownNotice[] }): VNode => (
  <ul class="rows">
    {notices.map((notice) => (
      <NoticeRow key={notice.id} notice={notice} />
    ))}
  </ul>
);

export function NoticesPage({ query }: PageProps): VNode {
  const period = periodIn(query);
  const limit = query.get('limit') ?? NOTICES_ON_A_PAGE;
  const live = useLive<Notices>(withQuery('notices', { ...period, limit }), REFRESH_PERIOD_MS);
  return (
    <>
      <h1>Notices</h1>
      <PeriodPicker period={period} live={live} />
      {live.data?.total === 0 && <p class="quiet">None in this period.</p>}
      {live.data && live.data.total > 0 && (
        <>
          <NoticeRows notices={live.data.shown} />
          <More of={live.data} href={withQuery('#/notices', { ...period, limit: live.data.total })} />
        </>
      )}
    </>
  );
}
