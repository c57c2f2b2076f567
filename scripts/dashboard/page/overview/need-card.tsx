/** One loop that waits for the owner. It offers Approve only if it shows all that would be approved. */

import type { VNode } from 'preact';
import { useLayoutEffect, useRef } from 'preact/hooks';
import type { ReportNeed } from '../../../../schemas/generated/types.ts';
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
    size && `${plural(size.files, 'file')}${size.added === null ? '' : `\u00a0+${size.added}\u00a0−${size.removed}`}`
  );
}

/** A need that has no hint is settled by its buttons, unless it is another loop that has to be retried. */
function remedyOf({ need, hint, commands }: Need): string | null {
  if (need === 'failed_dependency') return `Run ${commands.map((command) => `\`${command}\``).join(' or ')}.`;
  return hint;
}

function Substance({ need }: { need: Need }): VNode {
  const remedy = remedyOf(need);
  // A loop's own reason is cut to a line, and these are whole.
  const why = (need.wholeEffect && need.approval?.reasons.join('\n')) || need.why;
  return (
    <>
      <p class="prose">{need.need === 'answer' ? why : <Words text={why} />}</p>
      {need.wholeEffect ? (
        <pre>{visible(need.wholeEffect)}</pre>
      ) : (
        remedy && (
          <p class="quiet prose">
            <Words text={remedy} />
          </p>
        )
      )}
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
  const isApprovable = need.need === 'approval' && need.wholeEffect !== null;
  const review = (
    <a class="button primary" href={`#/loop/${need.id}`}>
      Review
    </a>
  );
  const facts = dottedList(need.grade, describeSize(need));
  return (
    <article
      ref={card}
      class={isOver ? 'card need over' : 'card need'}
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
        {facts && ` · ${facts}`}
        {need.within && [' · in ', <LoopLink key="parent" loop={need.within} />]}
      </small>
      <h3>
        <LoopLink loop={need} />
      </h3>
      <Substance need={need} />
      <ActionBar loop={need} isOutdated={isOver} withholdApproval={!isApprovable && review} />
    </article>
  );
}
