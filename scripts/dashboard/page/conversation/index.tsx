/** The conversation, as `loop chat` has it, and what is stored of those on other channels. */

import './style.css';
import type { VNode } from 'preact';
import { useLayoutEffect, useRef } from 'preact/hooks';
import type { ConversationPage as Shown } from '../../lists/shapes.ts';
import { Loaded, Problem } from '../shared/parts.tsx';
import { type PageProps, withQuery } from '../shared/router.ts';
import { TextForm } from '../shared/text-form.tsx';
import { useLive } from '../shared/use-live.ts';
import { usePost } from '../shared/use-post.ts';
import { ExchangeItem, Reply, StoredItem } from './messages.tsx';

/** How near its end the log must be to count as there, in pixels. */
const NEAR_END = 40;

/** `terminal-owner` is "Terminal". A channel with several chats has each one's number too. */
function labelOf(name: string, names: string[]): string {
  const [channel = '', ...chat] = name.split('-');
  const hasSeveral = names.filter((each) => each.startsWith(`${channel}-`)).length > 1;
  return `${channel.charAt(0).toUpperCase()}${channel.slice(1)} ${hasSeveral ? chat.join('-') : ''}`.trim();
}

function Channels({ shown: { name, names } }: { shown: Shown }): VNode | null {
  if (names.length === 1) return null;
  return (
    <nav class="chat-channels" aria-label="Conversations">
      {names.map((each) => (
        <a
          key={each}
          href={withQuery('#/conversation', { name: each })}
          aria-current={each === name ? 'page' : undefined}
        >
          {labelOf(each, names)}
        </a>
      ))}
    </nav>
  );
}

function describeKeeping({ kept, name, names }: Shown): string {
  const words = kept.with_words
    ? `Words are stored for the latest ${kept.with_words}, cut if they are long, and without answers that came from work.`
    : 'Their words are not stored, since there is no chat model to show them to.';
  const own =
    name === names[0]
      ? ` The latest ${kept.exchanges} sent from here are shown in full until the dashboard stops.`
      : '';
  return `The time and subject of the latest ${kept.messages} messages are stored. ${words}${own}`;
}

/** It follows new messages, unless the owner has scrolled back. */
function Log({ shown }: { shown: Shown }): VNode {
  const log = useRef<HTMLDivElement>(null);
  const isAtEnd = useRef(true);
  const lastSent = shown.exchanges.at(-1)?.number;
  useLayoutEffect(() => {
    isAtEnd.current = true;
  }, [lastSent]);
  useLayoutEffect(() => {
    if (isAtEnd.current) log.current?.scrollTo(0, log.current.scrollHeight);
  }, [shown]);

  function notePlace(): void {
    const { scrollHeight = 0, scrollTop = 0, clientHeight = 0 } = log.current ?? {};
    isAtEnd.current = scrollHeight - scrollTop - clientHeight < NEAR_END;
  }

  return (
    <div ref={log} class="card chat-log" role="log" aria-label="Messages" onScroll={notePlace}>
      <small>{describeKeeping(shown)}</small>
      {shown.stored.map((message, index) => (
        <StoredItem key={`${message.at} ${index}`} message={message} />
      ))}
      {shown.question && shown.question !== shown.stored.at(-1)?.replied && <Reply text={shown.question} />}
      {shown.exchanges.map((exchange) => (
        <ExchangeItem key={exchange.number} exchange={exchange} />
      ))}
    </div>
  );
}

function Composer({ workspace }: { workspace: string }): VNode {
  const { post, isPending, error } = usePost();
  return (
    <>
      <TextForm
        label="Your message"
        example="remind me on Friday at 5 to call the bank"
        button="Send"
        isPending={isPending}
        onSend={async (text) => Boolean(await post('conversation', { text }))}
      />
      <Problem error={error} />
      <small>
        Enter sends, and Shift+Enter starts a new line. Work that names no workspace is done in {workspace}.
      </small>
    </>
  );
}

export function ConversationPage({ query }: PageProps): VNode {
  const live = useLive<Shown>(withQuery('conversation', { name: query.get('name') }));
  return (
    <>
      <h1>Conversation</h1>
      <Loaded live={live}>
        {(shown) => (
          <>
            <Channels shown={shown} />
            <Log key={shown.name} shown={shown} />
            {shown.name === shown.names[0] ? (
              <Composer workspace={shown.workspace} />
            ) : (
              <p class="quiet">This conversation can only be read here. It goes on where it was begun.</p>
            )}
          </>
        )}
      </Loaded>
    </>
  );
}
