/** The four answers at the top of the first screen. Each figure is a link to what it counts. */

import type { ComponentChildren, VNode } from 'preact';
import type { Grade } from '../../../../schemas/generated/types.ts';
import { dollars, GRADES, withCommas } from '../../../../schemas/wording.ts';
import type { Now, Outcomes } from '../../first-screen-shapes.ts';
import { plural } from '../shared/format.ts';
import { withQuery } from '../shared/router.ts';
import { countNeeds } from './needs.tsx';
import type { Period } from './period.tsx';

interface FigureProps {
  /** Undefined until it is known. */
  value?: number | string;
  label: string;
  href: string;
  /** The class that colours it unless it is 0. */
  tone?: string;
  /** Smaller figures. */
  children?: ComponentChildren;
}

const Figure = ({ value, label, href, tone, children }: FigureProps): VNode => (
  <li class={value ? tone : undefined}>
    <a class="figure" href={href}>
      <b>{typeof value === 'number' ? withCommas(value) : (value ?? '…')}</b> {label}
    </a>
    <small>{children}</small>
  </li>
);

/** Left out if there are none. */
const Count = ({ count, label, href }: { count?: number; label: string; href: string }): VNode | null =>
  count ? <a href={href}>{`${withCommas(count)} ${label}`}</a> : null;

export function Figures({ now, outcomes, period }: { now?: Now; outcomes?: Outcomes; period: Period }): VNode {
  const closed = (status: string, grade?: Grade): string => withQuery('#/loops', { status, grade, ...period });
  const interrupted = now?.running.filter((loop) => loop.interrupted).length ?? 0;
  const cost = outcomes?.spending.total;
  const reservedUsd = outcomes?.spending.reservedUsd ?? 0;
  const costHref = withQuery('#/cost', period);
  return (
    <ul class="figures" aria-label="Summary">
      <Figure value={now && countNeeds(now)} label="for you" href="#/needs" tone="waiting">
        <Count count={now && now.running.length - interrupted} label="running" href="#/loops?status=running" />
        <Count count={interrupted} label="interrupted" href="#/loops?status=running" />
      </Figure>
      <Figure value={outcomes?.done.total} label="done" href={closed('done')} tone="done">
        {GRADES.map((grade) => (
          <Count key={grade} count={outcomes?.done.grades[grade]} label={grade} href={closed('done', grade)} />
        ))}
      </Figure>
      <Figure value={outcomes?.failed.total} label="failed" href={closed('failed')} tone="failed">
        <Count count={outcomes?.cancelled.total} label="cancelled" href={closed('cancelled')} />
      </Figure>
      <Figure value={cost && dollars(cost.usd)} label="spent" href={costHref}>
        {cost && cost.calls > 0 && <a href={costHref}>{plural(cost.calls, 'call')}</a>}
        {reservedUsd > 0 && <a href={costHref}>{dollars(reservedUsd)} set aside</a>}
        <Count count={cost?.unpriced} label="unpriced" href={costHref} />
      </Figure>
    </ul>
  );
}
