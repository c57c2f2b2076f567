/** The top of a loop's page: what it is, where it stands, and what the owner can do about it. */

import type { VNode } from 'preact';
import type { EvidenceFile } from '../../../../schemas/evidence.ts';
import type { Check, ShowView } from '../../../../schemas/generated/types.ts';
import { accountParagraph, dollars } from '../../../../schemas/wording.ts';
import type { LoopPageData } from '../../loop-shapes.ts';
import { Markdown } from '../review/index.ts';
import { ActionBar } from '../shared/action-bar.tsx';
import { dottedList, plural, shortTime } from '../shared/format.ts';
import { Badge, LoopLink, Time, Words } from '../shared/parts.tsx';
import { useSettings } from '../shared/settings.ts';
import { visible } from '../shared/visible.tsx';
import { FileList } from './evidence.tsx';

export function Heading({ loop, parent }: Pick<LoopPageData, 'loop' | 'parent'>): VNode {
  const { origin, at, due } = loop;
  const hasReserved = loop.calls.some(({ cost }) => cost === 'reserved');
  const facts = dottedList(
    loop.id,
    loop.executor,
    loop.workspace,
    loop.priority !== 'normal' && `${loop.priority} priority`,
    plural(loop.attempts, 'attempt'),
    loop.cost_usd && `${dollars(loop.cost_usd)}${hasReserved ? ' spent or set aside' : ''}`,
    loop.challenger_usd && `challenger: ${dollars(loop.challenger_usd)}`,
    loop.worker && `on the worker ${loop.worker}`,
    loop.untrusted && 'has read text from outside',
  );
  const source = origin.name ? `${origin.source} (${origin.name})` : origin.source;
  return (
    <>
      <h1 class="loop-title">
        <Badge loop={loop} />
        {visible(loop.title)}
      </h1>
      <p class="quiet loop-facts">
        {facts}
        <br />
        {parent ? (
          <>
            Step {loop.step} of <LoopLink loop={parent} />
          </>
        ) : (
          `From ${source}`
        )}
        , <Time at={loop.created_at} />
        {at && (
          <>
            {' '}
            · starts <Time at={at} />
          </>
        )}
        {due && (
          <>
            {' '}
            · due <Time at={due} />
          </>
        )}
        {loop.after.map((id) => (
          <span key={id}>
            {' '}
            · after <LoopLink loop={{ id, title: id }} />
          </span>
        ))}
      </p>
    </>
  );
}

/** Null if the checks, or the reason for the status, already say the same. */
function describeFailure({ failure, why, checks, status }: ShowView): string | null {
  if (!failure || status === 'done') return null;
  const isInChecks = failure.code === 'checks_failed' && checks.length > 0;
  return isInChecks || why.includes(failure.message) ? null : failure.message;
}

function sideNotesOf({ held_branch, remarks, learned = [] }: ShowView): string[] {
  const lessons = learned.map(({ id, text, proposed }) =>
    proposed ? `Proposed, until \`loop remember --keep ${id}\`: ${text}` : `Learned: ${text}`,
  );
  const branch = held_branch ? [`It is on the branch \`${held_branch}\`, for you to look at.`] : [];
  return [...branch, ...remarks, ...lessons];
}

/** An effect is shown whole, and in no box that scrolls, since an approval covers all of it. */
function PendingEffect({ loop, files }: { loop: ShowView; files: EvidenceFile[] }): VNode | null {
  if (!loop.effect || loop.receipt) return null;
  return (
    <>
      <pre class="loop-effect">{visible(loop.effect)}</pre>
      <FileList id={loop.id} files={files} />
    </>
  );
}

function Why({ loop }: { loop: ShowView }): VNode {
  // A question is an agent's own words, in which a backtick is only a backtick.
  const why = loop.waiting_for === 'answer' ? loop.why : <Words text={loop.why} />;
  return (
    <>
      <p class="prose">{why}</p>
      {loop.hint && (
        <p class="quiet">
          <Words text={loop.hint} />
        </p>
      )}
    </>
  );
}

/** The checks that hold it are listed below, and the buttons take the place of the commands in its hint. */
function WhyAsked({ approval, checks }: { approval: NonNullable<ShowView['approval']>; checks: Check[] }): VNode {
  const { zone } = useSettings();
  const reasons = approval.reasons.filter((reason) => !checks.some(({ detail }) => detail === reason));
  const sentences = reasons.map((reason) => (/[.?!]$/.test(reason) ? reason : `${reason}.`));
  return (
    <p class="prose">
      <Words text={sentences.join(' ') || 'It is held for your review.'} />{' '}
      <span class="quiet">Decide by {shortTime(approval.expires_at, zone)}.</span>
    </p>
  );
}

/** The account of an agent that was asked a question is the loop's result, and is shown as that. */
const isAnswer = (account: string, { summary, status }: ShowView): boolean =>
  status === 'done' && !summary?.includes(accountParagraph(account));

interface StandingProps {
  loop: ShowView;
  /** The files that go with its effect, less the one that the review shows. */
  files: EvidenceFile[];
  /** The review of a change shows the effect and the buttons itself. */
  hasReview: boolean;
}

export function Standing({ loop, files, hasReview }: StandingProps): VNode {
  const failure = describeFailure(loop);
  return (
    <section class="card" aria-label="Where it stands">
      {loop.waiting_for === 'approval' && loop.approval?.state === 'requested' ? (
        <WhyAsked approval={loop.approval} checks={loop.checks} />
      ) : (
        <Why loop={loop} />
      )}
      {loop.news && <p class="warning">{loop.news}</p>}
      {failure && (
        <>
          <b>{loop.failure?.advanced ? 'Where the work stands' : 'Last failure'}</b>
          <pre>{failure}</pre>
        </>
      )}
      {loop.account && !isAnswer(loop.account, loop) && (
        <figure>
          <figcaption class="quiet">The agent says:</figcaption>
          <Markdown text={loop.account} />
        </figure>
      )}
      {sideNotesOf(loop).map((note, index) => (
        <small key={index} class="prose">
          <Words text={note} />
        </small>
      ))}
      {hasReview && <FileList id={loop.id} files={files} />}
      {!hasReview && <PendingEffect loop={loop} files={files} />}
      {!hasReview && <ActionBar loop={loop} />}
    </section>
  );
}
