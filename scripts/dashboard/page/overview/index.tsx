/** The first screen. */

import type { VNode } from 'preact';
import type { Overview } from '../../shapes.ts';
import { Loaded, LoopRow } from '../shared/parts.tsx';
import { useLive } from '../shared/use-live.ts';

export function OverviewPage(): VNode {
  const live = useLive<Overview>('overview');
  return (
    <Loaded live={live}>
      {({ status }) => (
        <ul class="rows">
          {[...status.open, ...status.recent].map((loop) => (
            <LoopRow key={loop.id} loop={loop} />
          ))}
        </ul>
      )}
    </Loaded>
  );
}
