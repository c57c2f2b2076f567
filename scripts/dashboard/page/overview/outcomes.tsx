/** What the period brought: the latest of what failed, what was done and what was told, and what it cost. */

import type { VNode } from 'preact';
import type { LoopSummary } from '../../../../schemas/generated/types.ts';
import type { Outcomes, Some } from '../../first-screen-shapes.ts';
import { plural } from '../shared/format.ts';
import { LoopLink, LoopRow, More, Section } from '../shared/parts.tsx';
import { withQuery } from '../shared/router.ts';
import { priceOf, SpendingRemarks } from './cost.tsx';
import { NoticeRows } from './notices.tsx';
import type { Period } from './period.tsx';
import { Reason } from './under-way.tsx';

function ClosedRows({ loops, href }: { loops: Some<LoopSummary>; href: string }): VNode {
  if (!loops.total) return <p class="quiet">Nothing in this period.</p>;
  return (
    <>
      <ul class="rows">
        {loops.shown.map((loop) => (
          <LoopRow key={loop.id} loop={loop} at={loop.moved_at}>
            {loop.status === 'failed' && <Reason loop={loop} />}
          </LoopRow>
        ))}
      </ul>
      <More of={loops} href={href} />
    </>
  );
}

export function OutcomeSections({ outcomes, period }: { outcomes: Outcomes; period: Period }): VNode {
  const { done, failed, news, noticeCount, spending } = outcomes;
  const costHref = withQuery('#/cost', period);
  return (
    <>
      <Section title="Failed">
        {failed.total > 0 && <ClosedRows loops={failed} href={withQuery('#/loops', { status: 'failed', ...period })} />}
      </Section>
      <Section title="Done">
        <ClosedRows loops={done} href={withQuery('#/loops', { status: 'done', ...period })} />
      </Section>
      <Section title="Notices">
        {news.total > 0 && <NoticeRows notices={news.shown} />}
        {noticeCount > news.shown.length && (
          <a class="more" href={withQuery('#/notices', period)}>
            {plural(noticeCount, 'notice')} in all
          </a>
        )}
      </Section>
      <Section title="Cost">
        {spending.loops.total > 0 && (
          <ul class="rows">
            {spending.loops.shown.map((row) => (
              <li key={row.key}>
                <div>
                  <LoopLink loop={{ id: row.key, title: row.title }} />
                </div>
                <a href={costHref}>{priceOf(row)}</a>
              </li>
            ))}
          </ul>
        )}
        <More of={spending.loops} href={costHref} />
        <a href={costHref}>
          <SpendingRemarks spending={spending} />
        </a>
      </Section>
    </>
  );
}
