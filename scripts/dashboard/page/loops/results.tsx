/** One page of results. While the owner points at it, its rows keep their places and only their words change. */

import type { VNode } from 'preact';
import { useReducer, useRef } from 'preact/hooks';
import { dollars } from '../../../../schemas/wording.ts';
import type { PageOfLoops } from '../../lists/shapes.ts';
import { dottedList, plural } from '../shared/format.ts';
import { Badge, LoopLink, Time } from '../shared/parts.tsx';
import { setQuery } from '../shared/router.ts';
import { Pager } from './pager.tsx';

type Listed = PageOfLoops['loops'][number];

interface ResultsProps {
  /** The query that they were found by. */
  address: string;
  found: PageOfLoops;
  /** Another query is on its way. */
  isOutdated: boolean;
}

/** The first number is the one that a report and the first screen give. */
function describeTotal({ total, parents }: PageOfLoops): string {
  if (!total) return 'No loop matches';
  const counts = [total > parents && plural(total - parents, 'loop'), parents > 0 && plural(parents, 'parent')];
  return counts.filter(Boolean).join(' and ');
}

function describeLoop({ id, status, executor, workspace, cost_usd, parent, is_parent, why }: Listed): string {
  const role = is_parent ? 'parent' : parent && 'step';
  const place = workspace?.split('/').at(-1);
  return dottedList(id, role, executor, place, cost_usd && dollars(cost_usd), status !== 'done' && why);
}

const Row = ({ loop }: { loop: Listed }): VNode => (
  <li>
    <LoopLink loop={loop} />
    <Badge loop={loop} />
    <Time at={loop.moved_at} />
    <small title={describeLoop(loop)}>{describeLoop(loop)}</small>
  </li>
);

function Period({ found: { since, until } }: { found: PageOfLoops }): VNode | null {
  if (!since && !until) return null;
  return (
    <p class="quiet loops-period">
      Closed or last moved{since && [' from ', <Time key="since" at={since} />]}
      {until && [' until ', <Time key="until" at={until} />]}
    </p>
  );
}

const idsOf = ({ loops }: PageOfLoops): string => loops.map(({ id }) => id).join();

export function Results({ address, found, isOutdated }: ResultsProps): VNode {
  const section = useRef<HTMLElement>(null);
  const placed = useRef({ address, found });
  const [, redraw] = useReducer((count: number, _event: unknown) => count + 1, 0);
  const isInUse = section.current?.matches(':hover, :has(:focus-visible)');
  if (!isInUse || placed.current.address !== address) placed.current = { address, found };
  const shown = placed.current.found;
  const latestOf = (loop: Listed): Listed => found.loops.find(({ id }) => id === loop.id) ?? loop;
  const hasChanges = idsOf(shown) !== idsOf(found) || shown.pages !== found.pages;

  function showChanges(event: Event): void {
    placed.current = { address, found };
    section.current?.focus({ preventScroll: true });
    redraw(event);
  }

  function turnTo(page: number): void {
    setQuery({ page: page > 1 ? page : undefined });
    if ((section.current?.getBoundingClientRect().top ?? 0) < 0) section.current?.scrollIntoView();
  }

  return (
    <section
      ref={section}
      class="loops-results"
      aria-label="Results"
      aria-busy={isOutdated}
      tabIndex={-1}
      onPointerLeave={redraw}
      onFocusOut={redraw}
    >
      <div class="loops-total">
        <b role="status">{describeTotal(found)}</b>
        {hasChanges && (
          <button type="button" onClick={showChanges}>
            Show changes
          </button>
        )}
      </div>
      <Period found={found} />
      <Pager label="Pages, above" page={shown.page} pages={shown.pages} onTurn={turnTo} />
      {shown.loops.length > 0 && (
        <ul class="rows">
          {shown.loops.map((loop) => (
            <Row key={loop.id} loop={latestOf(loop)} />
          ))}
        </ul>
      )}
      <Pager label="Pages, below" page={shown.page} pages={shown.pages} onTurn={turnTo} />
      {found.parents > 0 && <small>A parent is counted apart, because the overview and reports count its steps.</small>}
    </section>
  );
}
