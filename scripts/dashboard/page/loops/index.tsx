/** All loops, searched and filtered by the address, a page at a time. */

import './style.css';
import type { VNode } from 'preact';
import { useRef } from 'preact/hooks';
import type { PageOfLoops } from '../../lists/shapes.ts';
import { FetchProblem } from '../shared/parts.tsx';
import type { PageProps } from '../shared/router.ts';
import { useLive } from '../shared/use-live.ts';
import { FilterBar } from './filters.tsx';
import { Results } from './results.tsx';

export function LoopsPage({ query }: PageProps): VNode {
  const address = query.toString();
  const { data, error } = useLive<PageOfLoops>(`search?${address}`);
  // The last results stay while the next are fetched, so that typing and paging make nothing jump or lose the focus.
  const latest = useRef<{ address: string; found: PageOfLoops }>(undefined);
  if (data) latest.current = { address, found: data };
  const isRefused = error !== undefined && !error.isDisconnected && !data;
  return (
    <>
      <h1>All loops</h1>
      <FilterBar query={query} choices={latest.current?.found.choices} />
      <FetchProblem error={error} />
      {latest.current && !isRefused && <Results {...latest.current} isOutdated={!data} />}
      {!latest.current && !error && <p class="quiet">Loading…</p>}
    </>
  );
}
