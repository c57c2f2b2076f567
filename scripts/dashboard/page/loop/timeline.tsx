import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import type { LogView } from '../../../../schemas/generated/types.ts';
import { plural } from '../shared/format.ts';
import { Time, Words } from '../shared/parts.tsx';

const LINES_AT_FIRST = 40;

/** It starts with the latest lines. New ones are added below, and none is taken away. */
export function Timeline({ timeline }: { timeline: LogView }): VNode {
  const [hidden, setHidden] = useState(Math.max(0, timeline.length - LINES_AT_FIRST));
  return (
    <>
      {hidden > 0 && (
        <button type="button" class="plain more" onClick={() => setHidden(0)}>
          Show {plural(hidden, 'earlier line')}
        </button>
      )}
      <ol class="timeline">
        {timeline.slice(hidden).map(({ at, says }, index) => (
          <li key={hidden + index}>
            <Time at={at} />
            <span>
              <Words text={says} />
            </span>
          </li>
        ))}
      </ol>
    </>
  );
}
