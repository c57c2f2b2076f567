/** The page of one loop. */

import type { VNode } from 'preact';
import type { Detail } from '../../shapes.ts';
import { Checks, hasChange, Review } from '../review/index.ts';
import { ActionBar } from '../shared/action-bar.tsx';
import { Badge, Loaded, Section } from '../shared/parts.tsx';
import type { PageProps } from '../shared/router.ts';
import { useLive } from '../shared/use-live.ts';

export function LoopPage({ params }: PageProps): VNode {
  const live = useLive<Detail>(`loops/${params.id}`);
  return (
    <Loaded live={live}>
      {({ loop }) => (
        <>
          <h1>
            <Badge loop={loop} />
            {loop.title}
          </h1>
          <div class="card">
            <p>{loop.why}</p>
            {!hasChange(loop) && loop.effect && <pre>{loop.effect}</pre>}
            {!hasChange(loop) && <ActionBar loop={loop} />}
          </div>
          <Section title="Result">{loop.summary && <p class="prose">{loop.summary}</p>}</Section>
          {hasChange(loop) ? <Review loop={loop} /> : <Checks loop={loop} />}
        </>
      )}
    </Loaded>
  );
}
