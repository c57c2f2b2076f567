/** The period that a page is about. It is kept in the address as it was typed, so that "24h" moves on with the clock. */

import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import type { Span } from '../../first-screen-shapes.ts';
import { FetchProblem, Time } from '../shared/parts.tsx';
import { currentAddress, setQuery, withQuery } from '../shared/router.ts';
import type { Live } from '../shared/use-live.ts';

export type Period = { since: string; until?: string };

export const REFRESH_PERIOD_MS = 2000;

const USUAL_SINCE = '24h';

const PRESETS: Record<string, Period> = {
  '24 hours': { since: USUAL_SINCE },
  Today: { since: 'today' },
  Yesterday: { since: 'yesterday', until: 'yesterday' },
  '7 days': { since: '7d' },
  '30 days': { since: '30d' },
};

export const periodIn = (query: URLSearchParams): Period => ({
  since: query.get('since') || USUAL_SINCE,
  until: query.get('until') || undefined,
});

const isSame = (a: Period, b: Period): boolean => a.since === b.since && a.until === b.until;

function PeriodForm({ period }: { period: Period }): VNode {
  const [since, setSince] = useState(period.since);
  const [until, setUntil] = useState(period.until ?? '');
  function submit(event: Event): void {
    event.preventDefault();
    setQuery({ since: since.trim(), until: until.trim() });
  }
  return (
    <form class="actions" onSubmit={submit}>
      <label>
        From{' '}
        <input
          value={since}
          placeholder="monday, 3d, March 1"
          onInput={(event) => setSince(event.currentTarget.value)}
        />
      </label>
      <label>
        To <input value={until} placeholder="now" onInput={(event) => setUntil(event.currentTarget.value)} />
      </label>
      <button type="submit">Show</button>
    </form>
  );
}

/** `live` is the period's data, which says how the words were read, or why they could not be. */
export function PeriodPicker({ period, live: { data, error } }: { period: Period; live: Live<Span> }): VNode {
  const isPreset = Object.values(PRESETS).some((preset) => isSame(preset, period));
  const [isAskedFor, setAskedFor] = useState(false);
  const hasForm = isAskedFor || !isPreset;
  return (
    <div class="period">
      <nav aria-label="Period">
        {Object.entries(PRESETS).map(([name, preset]) => (
          <a key={name} href={withQuery(`#${currentAddress().path}`, preset)} aria-current={isSame(preset, period)}>
            {name}
          </a>
        ))}
        <button type="button" aria-expanded={hasForm} aria-current={!isPreset} onClick={() => setAskedFor(!isAskedFor)}>
          Other…
        </button>
        <small>
          {data && (
            <>
              <Time at={data.since} /> to {period.until ? <Time at={data.until} /> : 'now'}
            </>
          )}
        </small>
      </nav>
      {hasForm && <PeriodForm key={withQuery('', period)} period={period} />}
      <FetchProblem error={error} />
    </div>
  );
}
