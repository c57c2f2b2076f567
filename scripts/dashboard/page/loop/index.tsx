/** The page of one loop. */

import type { VNode } from 'preact';
import type { Detail } from '../../shapes.ts';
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
            {loop.effect && <pre>{loop.effect}</pre>}
            <ActionBar loop={loop} />
          </div>
          <Section title="Result">{loop.summary && <p class="prose">{loop.summary}</p>}</Section>
          <Section title="Diff">{loop.diff && <pre>{loop.diff}</pre>}</Section>
        </>
      )}
    </Loaded>
  );
}
