/** The list of all loops. */

import type { VNode } from 'preact';
import type { ListView } from '../../../../schemas/generated/types.ts';
import { Loaded, LoopRow } from '../shared/parts.tsx';
import { useLive } from '../shared/use-live.ts';

export function LoopsPage(): VNode {
  const live = useLive<ListView>('loops');
  return (
    <>
      <h1>All loops</h1>
      <Loaded live={live}>
        {(loops) => (
          <ul class="rows">
            {loops.map((loop) => (
              <LoopRow key={loop.id} loop={loop}>
                {loop.status !== 'done' && loop.why}
              </LoopRow>
            ))}
          </ul>
        )}
      </Loaded>
    </>
  );
}
