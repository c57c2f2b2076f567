/** What a period cost, by day, loop, model and agent. Each table adds up to the same total. */

import type { ComponentChildren, VNode } from 'preact';
import type { CostRow } from '../../../../schemas/generated/types.ts';
import { describeReserved, dollars, withCommas } from '../../../../schemas/wording.ts';
import type { CostBreakdown, Spending } from '../../first-screen-shapes.ts';
import { plural } from '../shared/format.ts';
import { LoopLink, More, Section, Words } from '../shared/parts.tsx';
import { type PageProps, withQuery } from '../shared/router.ts';
import { useLive } from '../shared/use-live.ts';
import { type Period, PeriodPicker, periodIn, REFRESH_PERIOD_MS } from './period.tsx';

const LOOPS_ON_A_PAGE = 20;

export const priceOf = ({ usd, unpriced }: CostRow): string => (unpriced && !usd ? 'unpriced' : dollars(usd));

/** The total, how sure it is, and what the budgets have left. */
export function SpendingRemarks({ spending }: { spending: Spending }): VNode {
  const { total, reservedUsd, hasOtherCalls, budgets } = spending;
  const nothing = reservedUsd ? 'Nothing is spent yet.' : 'No calls to models or agents.';
  const sentences = [
    total.calls ? `${dollars(total.usd)} for ${plural(total.calls, 'call')}.` : nothing,
    total.estimated_usd > 0 && `${dollars(total.estimated_usd)} of it is estimated.`,
    total.unpriced > 0 && `No price is known for ${plural(total.unpriced, 'call')}.`,
    reservedUsd > 0 && describeReserved(reservedUsd),
    hasOtherCalls && 'That leaves out calls by commands, which `loop cost` counts.',
    ...budgets.map(
      ({ period, left_usd, limit_usd }) =>
        `The ${period}’s budget has ${dollars(left_usd)} of ${dollars(limit_usd)} left.`,
    ),
  ];
  return (
    <p class="quiet">
      <Words text={sentences.filter(Boolean).join(' ')} />
    </p>
  );
}

interface CostTableProps<Row> {
  heading: string;
  rows: Row[];
  nameOf?(row: Row): ComponentChildren;
}

function CostTable<Row extends CostRow>({ heading, rows, nameOf = ({ key }) => key }: CostTableProps<Row>): VNode {
  const most = rows.reduce((highest, { usd }) => Math.max(highest, usd), 0);
  return (
    <table class="costs">
      <thead>
        <tr>
          <th>{heading}</th>
          <th>Calls</th>
          <th>Cost</th>
        </tr>
      </thead>
      <tbody>
        {rows.map((row) => (
          <tr key={row.key}>
            <td>
              {nameOf(row)}
              <span class="share" style={{ width: `${most && (100 * row.usd) / most}%` }} />
            </td>
            <td>{withCommas(row.calls)}</td>
            <td>{priceOf(row)}</td>
          </tr>
        ))}
      </tbody>
    </table>
  );
}

const Breakdown = ({
  cost: { days, loops, models, agents },
  period,
}: {
  cost: CostBreakdown;
  period: Period;
}): VNode => (
  <div class="columns">
    <div>
      <Section title="By day">
        <CostTable
          heading="Day"
          rows={days}
          nameOf={({ key: day }) => <a href={withQuery('#/cost', { since: day, until: day })}>{day}</a>}
        />
      </Section>
      <Section title="By loop">
        <CostTable
          heading="Loop"
          rows={loops.shown}
          nameOf={({ key: id, title }) => <LoopLink loop={{ id, title }} />}
        />
        <More of={loops} href={withQuery('#/cost', { ...period, limit: loops.total })} />
      </Section>
    </div>
    <div>
      <Section title="By model">
        <CostTable heading="Model" rows={models} />
      </Section>
      <Section title="By agent">
        <CostTable heading="Agent" rows={agents} />
      </Section>
    </div>
  </div>
);

export function CostPage({ query }: PageProps): VNode {
  const period = periodIn(query);
  const limit = query.get('limit') ?? LOOPS_ON_A_PAGE;
  const live = useLive<CostBreakdown>(withQuery('cost', { ...period, limit }), REFRESH_PERIOD_MS);
  const cost = live.data;
  return (
    <>
      <h1>Cost</h1>
      <PeriodPicker period={period} live={live} />
      {cost && <SpendingRemarks spending={cost} />}
      {cost && cost.total.calls > 0 && <Breakdown cost={cost} period={period} />}
    </>
  );
}
