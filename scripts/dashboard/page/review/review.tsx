/** The review of a loop's change, with the buttons that decide it. */

import type { VNode } from 'preact';
import { useMemo, useRef, useState } from 'preact/hooks';
import type { ShowView } from '../../../../schemas/generated/types.ts';
import type { ReviewView } from '../../../../schemas/review.ts';
import { ActionBar } from '../shared/action-bar.tsx';
import { Disclosure } from '../shared/disclosure.tsx';
import { plural } from '../shared/format.ts';
import { FetchProblem, Problem, Section, Words } from '../shared/parts.tsx';
import { visible } from '../shared/visible.tsx';
import { SourceContext } from './blobs.ts';
import { Verdict } from './checks.tsx';
import { CommentList } from './comments.tsx';
import { CommitList, Commits } from './commits.tsx';
import { commentsIn, type Drafts, DraftsContext, useDrafts } from './drafts.ts';
import { layOut } from './layout.ts';
import { Markdown } from './markdown.tsx';
import { type PinnedReview, useReview } from './use-review.ts';

function Landing({ review, isDone }: { review: ReviewView; isDone: boolean }): VNode {
  const [headline = '', ...rest] = review.landing?.split('\n\n') ?? [];
  return (
    <Section title={isDone ? 'Where it landed' : 'Where it lands'}>
      {headline && (
        <>
          <p>{visible(headline)}</p>
          {rest.length > 0 && <pre class="loop-effect">{visible(rest.join('\n\n'))}</pre>}
        </>
      )}
    </Section>
  );
}

function PullRequest({ title, body }: NonNullable<ReviewView['pull_request']>): VNode {
  return (
    <Section title="The pull request">
      <div class="card">
        <h3>{visible(title)}</h3>
        <Markdown text={body} />
        <div class="review-output review-message">
          <Disclosure summary="Its exact text">
            <pre class="loop-effect">{visible(body)}</pre>
          </Disclosure>
        </div>
      </div>
    </Section>
  );
}

function Change({ loop, review }: { loop: ShowView; review: ReviewView }): VNode {
  const [isAsOne, setIsAsOne] = useState(false);
  const commits = useMemo(() => layOut(review, isAsOne), [review, isAsOne]);
  const files = useMemo(() => commits.flatMap((commit) => commit.files), [commits]);
  const source = useMemo(() => ({ loop: review.loop, attempt: review.attempt }), [review.loop, review.attempt]);
  const tip = review.commits.at(-1)?.id ?? null;
  const drawnCommits = useMemo(() => <Commits key={String(isAsOne)} commits={commits} tip={tip} />, [commits]);
  // What the effect's receipt showed is among the loop's checks, after those of the verdict.
  const ofReceipt = loop.status === 'done' ? loop.checks.slice(review.checks.length) : [];
  const choice = (label: string, value: boolean): VNode => (
    <button type="button" aria-pressed={isAsOne === value} onClick={() => setIsAsOne(value)}>
      {label}
    </button>
  );
  return (
    <>
      {review.is_superseded && <p class="warning">This is earlier work, and is not up for approval.</p>}
      <Problem error={review.unseen} />
      {review.remark && <p class="warning">{review.remark}</p>}
      <Verdict
        loop={review.loop}
        checks={[...review.checks, ...ofReceipt]}
        marks={files.flatMap(({ marks }) => marks)}
      />
      <Landing review={review} isDone={loop.status === 'done'} />
      {review.files && review.commits.length > 0 && (
        <Section title={plural(review.commits.length, 'commit')}>
          <div class="actions review-choice">
            {choice('Commit by commit', false)}
            {choice('All as one', true)}
          </div>
          {isAsOne ? <small>Comments are written commit by commit.</small> : <CommitList commits={review.commits} />}
        </Section>
      )}
      <SourceContext.Provider value={source}>{drawnCommits}</SourceContext.Provider>
      {review.pull_request && <PullRequest {...review.pull_request} />}
      <CommentList files={files} />
    </>
  );
}

/** Whether the loop asks about a later change than the one on screen, even if that has not been fetched yet. */
const isBehind = ({ approval }: ShowView, { shown, newer }: PinnedReview): boolean =>
  approval?.state === 'requested' && shown !== undefined && (newer !== undefined || shown.approval !== approval.id);

/** Undefined if what is on screen is all that the loop's approval covers. */
function whyNotApprovable({ id, approval }: ShowView, { shown, newer, error }: PinnedReview): string | undefined {
  if (newer) return 'Approve and Reject are withheld until you have the new change on screen.';
  if (shown && shown.approval === approval?.id)
    return shown.unseen && `Approve is withheld, because the change cannot be shown. ${shown.unseen.message}`;
  if (error) return `Approve is withheld, because the change did not load. \`loop show ${id} --diff\` prints it.`;
  return 'The change is loading. Approve is offered when it is on screen.';
}

interface DecisionProps {
  loop: ShowView;
  pinned: PinnedReview;
  drafts: Drafts;
  onShowNewer(): void;
}

function describeComments(count: number, { shown, newer }: PinnedReview): string {
  if (newer) return '';
  if (count)
    return `Reject sends your ${plural(count, 'comment')} to the agent. Approve drops ${count > 1 ? 'them' : 'it'}.`;
  if (!shown?.commits.some(({ takes_comments }) => takes_comments)) return '';
  return shown.is_stack
    ? 'To send an item back, press the number of one of its lines, and comment.'
    : 'Press a line’s number to comment on it.';
}

function Decision({ loop, pinned, drafts, onShowNewer }: DecisionProps): VNode {
  const isAsked = loop.approval?.state === 'requested';
  const comments = commentsIn(drafts.all);
  const withheld = whyNotApprovable(loop, pinned);
  const { shown, newer } = pinned;
  return (
    <div class="review-decision">
      {newer && (
        <p class="warning" role="alert">
          {newer.attempt === shown?.attempt
            ? 'Approval of this change is asked anew.'
            : 'A new attempt has replaced the change on screen.'}{' '}
          <button type="button" onClick={onShowNewer}>
            Show the new change
          </button>
        </p>
      )}
      {isAsked && <small>{describeComments(comments.length, pinned)}</small>}
      <ActionBar
        loop={loop}
        rejectWith={comments.length ? { comments } : undefined}
        withholdApproval={withheld && <Words text={withheld} />}
        withholdRejection={isBehind(loop, pinned)}
        onDone={(operation) => (operation === 'reject' || operation === 'approve') && drafts.clear()}
      />
    </div>
  );
}

function LoopReview({ loop }: { loop: ShowView }): VNode {
  const pinned = useReview(loop);
  const drafts = useDrafts(loop.id);
  const top = useRef<HTMLDivElement>(null);
  const { shown, error } = pinned;
  const showNewer = (): void => {
    pinned.showNewer();
    top.current?.focus({ preventScroll: true });
    top.current?.scrollIntoView();
  };
  const isOpenToComments = loop.approval?.state === 'requested' || drafts.all.length > 0;
  // The buttons come first for the keyboard, which would otherwise pass every file. The style sheet puts them last.
  return (
    <div class="review-page">
      <Decision loop={loop} pinned={pinned} drafts={drafts} onShowNewer={showNewer} />
      <div ref={top} tabIndex={-1}>
        <FetchProblem error={error} />
        {!shown && !error && <p class="quiet">Loading the change…</p>}
        <DraftsContext.Provider value={isOpenToComments ? drafts : null}>
          {shown && <Change key={shown.attempt} loop={loop} review={shown} />}
        </DraftsContext.Provider>
      </div>
    </div>
  );
}

export const Review = ({ loop }: { loop: ShowView }): VNode => <LoopReview key={loop.id} loop={loop} />;
