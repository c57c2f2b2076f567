/** What waits for the owner: a card for each loop, under what is wrong with the home as a whole. */

import type { VNode } from 'preact';
import { useRef, useState } from 'preact/hooks';
import type { Need, Now } from '../../first-screen-shapes.ts';
import { plural } from '../shared/format.ts';
import { Loaded, More, Section, Time, Words } from '../shared/parts.tsx';
import { type PageProps, withQuery } from '../shared/router.ts';
import { useLive } from '../shared/use-live.ts';
import { NeedCard } from './need-card.tsx';
import { PauseButton } from './under-way.tsx';

const NEEDS_ON_A_PAGE = 100;

/** As a report counts them. */
export const countNeeds = ({ needs, paused, incidents, warnings }: Now): number =>
  needs.total + incidents.length + warnings.length + (paused ? 1 : 0);

const Troubles = ({ now: { paused, incidents, warnings, proposed_facts } }: { now: Now }): VNode => (
  <>
    {paused && (
      <div class="warning actions">
        <span>The home is paused, so nothing starts.</span>
        <PauseButton isPaused />
      </div>
    )}
    {incidents.map(({ code, subject, message, hint, since }) => (
      <p class="problem" key={`${code}:${subject}`}>
        <b>{message}</b> <Words text={hint} />
        <small>
          Since <Time at={since} />
        </small>
      </p>
    ))}
    {warnings.map((warning) => (
      <p class="warning" key={warning}>
        <Words text={warning} />
      </p>
    ))}
    {proposed_facts && (
      <p class="warning">
        <a class="more" href="#/memory">
          {plural(proposed_facts, 'proposed fact')}
        </a>{' '}
        to keep or forget.
      </p>
    )}
  </>
);

/**
 * Cards keep the order in which they first appeared. One that the owner has touched stays when it no longer needs them,
 * so that the next does not take its place under the pointer.
 */
function Cards({ needs }: { needs: Need[] }): VNode {
  const onScreen = useRef(new Map<string, Need>()).current;
  const [touched, setTouched] = useState(new Set<string>());
  const current = new Set(needs.map(({ id }) => id));
  for (const id of onScreen.keys()) {
    if (!current.has(id) && !touched.has(id)) onScreen.delete(id);
  }
  for (const need of needs) onScreen.set(need.id, need);
  const touch = (id: string): void => setTouched((ids) => (ids.has(id) ? ids : new Set(ids).add(id)));
  return (
    <>
      {[...onScreen.values()].map((need) => (
        <NeedCard key={need.id} need={need} isOver={!current.has(need.id)} onTouch={() => touch(need.id)} />
      ))}
      {onScreen.size > current.size && (
        <button type="button" class="plain more" onClick={() => setTouched(new Set())}>
          Clear those that are settled
        </button>
      )}
    </>
  );
}

export const NeedsYou = ({ now, moreHref }: { now: Now; moreHref: string }): VNode => (
  <Section title="Needs you">
    <Troubles now={now} />
    <Cards needs={now.needs.shown} />
    <More of={now.needs} href={moreHref} />
    {!countNeeds(now) && !now.proposed_facts && <p class="quiet">Nothing needs you.</p>}
  </Section>
);

export function NeedsPage({ query }: PageProps): VNode {
  const limit = query.get('limit') ?? NEEDS_ON_A_PAGE;
  const live = useLive<Now>(withQuery('now', { limit }));
  return (
    <div class="narrow-page">
      <h1 class="unseen">Needs you</h1>
      <Loaded live={live}>
        {(now) => <NeedsYou now={now} moreHref={withQuery('#/needs', { limit: now.needs.total })} />}
      </Loaded>
    </div>
  );
}
