/** The pieces that more than one page shows. */

import { type ComponentChildren, toChildArray, type VNode } from 'preact';
import type { Glimpse, WaitingFor } from '../../../../schemas/generated/types.ts';
import { type Standing, statusWord, withCommas } from '../../../../schemas/wording.ts';
import type { ApiError } from './api.ts';
import { localTime, shortTime } from './format.ts';
import { useSettings } from './settings.ts';
import type { Live } from './use-live.ts';
import { visible } from './visible.tsx';

type Named = Pick<Glimpse, 'id' | 'title'>;

/** The class that gives a loop its colour. Work that nothing shows to be right is not coloured as a success. */
function toneOf({ status, grade, interrupted }: Standing): string {
  if (interrupted) return 'interrupted';
  return status === 'done' && grade === 'unproven' ? grade : status;
}

const WAITS: Record<WaitingFor, string> = {
  approval: 'needs approval',
  answer: 'needs an answer',
  dependency: 'waits for others',
  time: 'scheduled',
  retry: 'awaits a retry',
  budget: 'over budget',
  usage_limit: 'at usage limit',
  setup: 'needs set-up',
  worker: 'awaits a worker',
};

export const Badge = ({ loop }: { loop: Standing }): VNode => (
  <span class={`badge ${toneOf(loop)}`}>{statusWord(loop, (wait) => WAITS[wait])}</span>
);

export const LoopLink = ({ loop }: { loop: Named }): VNode => <a href={`#/loop/${loop.id}`}>{loop.title}</a>;

/** In the owner's time zone. */
export function Time({ at }: { at: string }): VNode {
  const { zone } = useSettings();
  return (
    <time dateTime={at} title={`${localTime(at, zone)} ${zone}`}>
      {shortTime(at, zone)}
    </time>
  );
}

/** Text of the core's, such as a hint, in which backticks mark a command. */
export function Words({ text }: { text: string }): VNode {
  const pieces = text.split(/`([^`\n]+)`/).map(visible);
  return <>{pieces.map((piece, index) => (index % 2 ? <code key={index}>{piece}</code> : piece))}</>;
}

interface LoopRowProps {
  loop: Named & Standing;
  at?: string;
  /** The small text under the title. */
  children?: ComponentChildren;
}

/** An item for a `<ul class="rows">`. */
export const LoopRow = ({ loop, at, children }: LoopRowProps): VNode => (
  <li class="loop-row">
    <Badge loop={loop} />
    <div>
      <LoopLink loop={loop} />
      {children && <small>{children}</small>}
    </div>
    {at && <Time at={at} />}
  </li>
);

/** Left out if it has no children. */
export function Section({ title, children }: { title: string; children?: ComponentChildren }): VNode | null {
  if (!toChildArray(children).some(Boolean)) return null;
  return (
    <section aria-label={title}>
      <h2>{title}</h2>
      {children}
    </section>
  );
}

/** Says how many of a list were left out, as a link to them. */
export function More({
  of: { shown, total },
  href,
}: {
  of: { shown: unknown[]; total: number };
  href: string;
}): VNode | null {
  if (total <= shown.length) return null;
  return (
    <a class="more" href={href}>
      And {withCommas(total - shown.length)} more
    </a>
  );
}

/** A failure's cause and remedy. Nothing, if there is no error. */
export function Problem({ error }: { error?: Pick<ApiError, 'message' | 'hint'> }): VNode | null {
  if (!error) return null;
  return (
    <p class="problem" role="alert">
      <b>{error.message}</b> <Words text={error.hint} />
    </p>
  );
}

/** Why something could not be fetched. A lost connection is left out, since the top of the page says so once. */
export const FetchProblem = ({ error }: { error?: ApiError }): VNode | null =>
  error?.isDisconnected ? null : <Problem error={error} />;

interface LoadedProps<Data> {
  live: Live<Data>;
  children: (data: Data) => ComponentChildren;
}

/** Shows live data once it has come, under the reason if it could not be fetched. */
export function Loaded<Data>({ live: { data, error }, children }: LoadedProps<Data>): VNode {
  return (
    <>
      <FetchProblem error={error} />
      {data === undefined ? !error && <p class="quiet">Loading…</p> : children(data)}
    </>
  );
}
