/** What waits for the owner: a card for each loop, under what is wrong with the home as a whole. */

import type { VNode } from 'preact';
import { useRef, useState } from 'preact/hooks';
import { describeNeedCount } from '../../../../schemas/wording.ts';
import type { Need, Now } from '../../first-screen-shapes.ts';
import { plural } from '../shared/format.ts';
import { Loaded, More, Section, Time, Words } from '../shared/parts.tsx';
import { type PageProps, withQuery } from '../shared/router.ts';
import { useLive } from '../shared/use-live.ts';
import { NeedCard } from './need-card.tsx';
import { PauseButton } from './under-way.tsx';

const NEEDS_ON_A_PAGE = 100;

/** As a report counts them. */
export const countNeeds = ({ needCounts, paused, incidents, warnings }: Now): number =>
  needCounts.reduce((sum, { count }) => sum + count, 0) + incidents.length + warnings.length + (paused ? 1 : 0);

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
 * The most pressing card is first until the owner touches one. From then on the cards keep their order, and one that was
 * touched stays when it no longer needs them, so that the next does not take its place under the pointer.
 */
function Cards({ needs }: { needs: Need[] }): VNode {
  const onScreen = useRef(new Map<string, Need>()).current;
  const [touched, setTouched] = useState(new Set<string>());
  const current = new Set(needs.map(({ id }) => id));
  if (!touched.size) onScreen.clear();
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

/** A counted link to each kind, so that none is out of sight behind a long list of another. */
const Kinds = ({ now: { needCounts }, chosen }: { now: Now; chosen?: string }): VNode => (
  <nav class="need-kinds" aria-label="Kinds of need">
    {chosen && <a href="#/needs">All</a>}
    {needCounts.map((kind) => (
      <a key={kind.need} href={withQuery('#/needs', { need: kind.need })} aria-current={kind.need === chosen}>
        {describeNeedCount(kind)}
      </a>
    ))}
  </nav>
);

interface NeedsYouProps {
  now: Now;
  moreHref: string;
  /** The only kind that is listed. */
  kind?: string;
}

export const NeedsYou = ({ now, moreHref, kind }: NeedsYouProps): VNode => (
  <Section title="Needs you">
    <Troubles now={now} />
    <Kinds now={now} chosen={kind} />
    <Cards needs={now.needs.shown} />
    <More of={now.needs} href={moreHref} />
    {kind && !now.needs.total && <p class="quiet">Nothing of this kind needs you.</p>}
    {!kind && !countNeeds(now) && !now.proposed_facts && <p class="quiet">Nothing needs you.</p>}
  </Section>
);

function NeedsOfKind({ need, limit }: { need?: string; limit: string | number }): VNode {
  const live = useLive<Now>(withQuery('now', { need, limit }));
  return (
    <Loaded live={live}>
      {(now) => <NeedsYou now={now} kind={need} moreHref={withQuery('#/needs', { need, limit: now.needs.total })} />}
    </Loaded>
  );
}

export function NeedsPage({ query }: PageProps): VNode {
  const need = query.get('need') || undefined;
  // With the key, a touched card of one kind is not taken for settled when another kind is chosen.
  return (
    <div class="narrow-page">
      <h1 class="unseen">Needs you</h1>
      <NeedsOfKind key={need} need={need} limit={query.get('limit') ?? NEEDS_ON_A_PAGE} />
    </div>
  );
}
