/** One loop that waits for the owner. It offers Approve only if it shows all that would be approved. */

import type { VNode } from 'preact';
import { useLayoutEffect, useRef } from 'preact/hooks';
import type { ReportNeed } from '../../../../schemas/generated/types.ts';
import { ROUTINE_APPROVAL } from '../../../../schemas/wording.ts';
import type { Need } from '../../first-screen-shapes.ts';
import { ActionBar } from '../shared/action-bar.tsx';
import { dottedList, plural } from '../shared/format.ts';
import { LoopLink, Time, Words } from '../shared/parts.tsx';
import { visible } from '../shared/visible.tsx';

const NEEDS: Record<ReportNeed, string> = {
  approval: 'approval',
  expired_approval: 'expired',
  answer: 'question',
  uncertain: 'uncertain',
  proposed: 'proposed',
  setup: 'set-up',
  budget: 'over budget',
  retry: 'needs a retry',
  failed_dependency: 'cannot start',
  blocked_delivery: 'blocked',
};

function describeSize({ size }: Need): string | null {
  return (
    size &&
    `${plural(size.files, 'file').replace(' ', '\u00a0')}${size.added === null ? '' : `\u00a0+${size.added}\u00a0−${size.removed}`}`
  );
}

/** A need that has no hint is settled by its buttons, unless it is another loop that has to be retried. */
function remedyOf({ need, hint, commands }: Need): string | null {
  if (need === 'failed_dependency') return `Run ${commands.map((command) => `\`${command}\``).join(' or ')}.`;
  return hint;
}

/** Whole, where the loop's own reason is cut to a line. Empty if there is no particular one. */
const reasonsForApproval = ({ approval }: Need): string =>
  (approval?.reasons ?? []).filter((reason) => reason !== ROUTINE_APPROVAL).join('\n');

/** Its approval has run out, but reads as requested until a cycle records that. Only then can it be asked for again. */
const awaitsRecordOfExpiry = ({ need, approval }: Need): boolean =>
  need === 'expired_approval' && approval?.state === 'requested';

function Substance({ need }: { need: Need }): VNode {
  const remedy = remedyOf(need);
  const why = need.need === 'approval' ? reasonsForApproval(need) : need.why;
  return (
    <>
      {why && <p class="prose">{need.need === 'answer' ? why : <Words text={why} />}</p>}
      {need.wholeEffect === null || awaitsRecordOfExpiry(need) ? (
        remedy && (
          <p class="quiet prose">
            <Words text={remedy} />
          </p>
        )
      ) : (
        <pre>{visible(need.wholeEffect)}</pre>
      )}
    </>
  );
}

/** It is decided on its page, which has the whole of it and the owner's comments on its lines. */
function ToReview({ need }: { need: Need }): VNode {
  const gist = reasonsForApproval(need) || (!need.size && !need.tally && need.hint);
  return (
    <>
      {gist && (
        <p class="quiet two-lines">
          <Words text={gist} />
        </p>
      )}
      <a class="button primary" href={`#/loop/${need.id}`}>
        Review
      </a>
    </>
  );
}

/** A backlog's grade is that of the items that are ready, so the others are counted beside it. */
function Facts({ need }: { need: Need }): VNode {
  const { grade, tally, within } = need;
  const items =
    tally && need.need === 'approval' && `${plural(tally.done + tally.needs_you, 'item')} ${grade ?? 'ready'}`;
  const facts = dottedList(items || grade, describeSize(need), tally?.cancelled && `${tally.cancelled} cancelled`);
  return (
    <>
      {facts && ` · ${facts}`}
      {tally?.failed ? [' · ', <b key="failed">{tally.failed}&nbsp;failed</b>] : null}
      {within && [' · in ', <LoopLink key="parent" loop={within} />]}
    </>
  );
}

interface NeedCardProps {
  need: Need;
  /** It no longer needs the owner, and `need` is how it last stood. */
  isOver: boolean;
  onTouch(): void;
}

export function NeedCard({ need, isOver, onTouch }: NeedCardProps): VNode {
  const card = useRef<HTMLElement>(null);
  const heightWithButtons = useRef(0);
  useLayoutEffect(() => {
    if (!isOver) heightWithButtons.current = card.current?.getBoundingClientRect().height ?? 0;
  });
  const needsReview = need.need === 'approval' && need.wholeEffect === null;
  return (
    <article
      ref={card}
      class={`card need ${needsReview ? 'to-review' : ''} ${isOver ? 'over' : ''}`}
      style={{ minHeight: isOver ? `${heightWithButtons.current}px` : undefined }}
      aria-label={need.title}
      onFocusIn={onTouch}
      onPointerDown={onTouch}
    >
      <small>
        <span class={`badge ${isOver ? 'cancelled' : need.status}`}>
          {isOver ? 'settled' : need.need && NEEDS[need.need]}
        </span>
        <Time at={need.at} />
        <Facts need={need} />
      </small>
      <h3>
        <a href={`#/loop/${need.id}`}>{visible(need.title)}</a>
      </h3>
      {needsReview ? <ToReview need={need} /> : <Substance need={need} />}
      {!needsReview && <ActionBar loop={need} isOutdated={isOver || awaitsRecordOfExpiry(need)} />}
    </article>
  );
}
