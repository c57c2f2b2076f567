/** The messages of a conversation. */

import type { ComponentChildren, VNode } from 'preact';
import type { Exchange, ListedLoop, StoredMessage } from '../../lists/shapes.ts';
import { Badge, LoopLink, Problem, Time, Words } from '../shared/parts.tsx';

const Said = ({ at, text }: { at: string; text: string }): VNode => (
  <div class="chat-said">
    <p class="prose">
      <span class="unseen">You: </span>
      {text}
    </p>
    <Time at={at} />
  </div>
);

export const Reply = ({ text }: { text: string }): VNode => (
  <p class="prose chat-reply">
    <Words text={text} />
  </p>
);

const LoopMention = ({ loop }: { loop: ListedLoop }): VNode => (
  <>
    <LoopLink loop={loop} /> <Badge loop={loop} />
  </>
);

function subjectOf({ loop, schedule, is_about_memory }: StoredMessage): ComponentChildren {
  if (loop) return <LoopMention loop={loop} />;
  if (schedule) return <a href="#/schedules">the schedule {schedule}</a>;
  return is_about_memory && <a href="#/memory">a memory</a>;
}

export function StoredItem({ message }: { message: StoredMessage }): VNode {
  const { at, said, replied, is_notice } = message;
  const subject = subjectOf(message);
  if (said === undefined) {
    return (
      <p class="chat-note">
        <Time at={at} /> · {is_notice ? 'You were told' : 'You wrote'} {subject ? 'about' : 'something'} {subject}
      </p>
    );
  }
  return (
    <>
      <Said at={at} text={said} />
      {replied ? <Reply text={replied} /> : <p class="chat-note">The reply is not stored.</p>}
      {subject && <p class="chat-note">About {subject}</p>}
    </>
  );
}

export const ExchangeItem = ({ exchange }: { exchange: Exchange }): VNode => (
  <>
    <Said at={exchange.at} text={exchange.said} />
    {exchange.replies.map((text, index) => (
      <Reply key={index} text={text} />
    ))}
    {exchange.loops.map((loop) => (
      <p key={loop.id} class="chat-note">
        <LoopMention loop={loop} />
      </p>
    ))}
    {exchange.is_working && !exchange.replies.length && <p class="chat-note">Working on it…</p>}
    <Problem error={exchange.error} />
  </>
);
