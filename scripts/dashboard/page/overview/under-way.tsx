/** The loops that are running, all of them, and the first of those that wait for something other than the owner. */

import type { VNode } from 'preact';
import type { Now, OpenLoop } from '../../first-screen-shapes.ts';
import { plural } from '../shared/format.ts';
import { LoopRow, More, Problem, Section, Words } from '../shared/parts.tsx';
import { SteadyButton } from '../shared/steady-button.tsx';
import { usePost } from '../shared/use-post.ts';

export function PauseButton({ isPaused }: { isPaused: boolean }): VNode {
  const { post, isPending, error } = usePost();
  return (
    <div>
      <SteadyButton onPress={() => post('pause', { paused: !isPaused })} isBlocked={isPending}>
        {isPaused ? 'Resume' : 'Pause everything'}
      </SteadyButton>
      <Problem error={error} />
    </div>
  );
}

/** Each is cut to two lines, which end in an ellipsis. The loop's page has them whole. */
export const Reason = ({ loop: { why, hint } }: { loop: Pick<OpenLoop, 'why' | 'hint'> }): VNode => (
  <>
    <span class="two-lines">
      <Words text={why} />
    </span>
    {hint && (
      <span class="two-lines">
        <Words text={hint} />
      </span>
    )}
  </>
);

export function UnderWay({ now: { running, waiting, queued, paused } }: { now: Now }): VNode {
  const hasLoops = running.length + waiting.total > 0;
  return (
    <Section title="Under way">
      {hasLoops && (
        <ul class="rows">
          {running.map((loop) => (
            <LoopRow key={loop.id} loop={loop} at={loop.at}>
              {loop.interrupted ? <Reason loop={loop} /> : <span class="progress">{loop.latest || loop.why}</span>}
            </LoopRow>
          ))}
          {waiting.shown.map((loop) => (
            <LoopRow key={loop.id} loop={loop} at={loop.at}>
              <Reason loop={loop} />
            </LoopRow>
          ))}
        </ul>
      )}
      <More of={waiting} href="#/loops?status=open,waiting" />
      {queued > 0 && (
        <p>
          <a class="more" href="#/loops?status=queued">
            {plural(queued, 'request')} in the inbox
          </a>
        </p>
      )}
      {!hasLoops && !queued && <p class="quiet">Nothing is under way.</p>}
      {!paused && (
        <div class="actions">
          <PauseButton isPaused={false} />
        </div>
      )}
    </Section>
  );
}
