/** What an agent said and did in one run, as it happens. */

import type { RefObject, VNode } from 'preact';
import { useLayoutEffect, useMemo, useRef, useState } from 'preact/hooks';
import type { TimedEntry, TranscriptEntry } from '../../../../schemas/generated/types.ts';
import { describeTokens } from '../../../../schemas/run-wording.ts';
import { withCommas } from '../../../../schemas/wording.ts';
import { localTime, plural } from '../shared/format.ts';
import { FetchProblem } from '../shared/parts.tsx';
import { useSettings } from '../shared/settings.ts';
import { useTranscript } from './use-transcript.ts';

const LINES_SHOWN = 8;
const CHARACTERS_SHOWN = 1000;
/** In pixels. A reader this close to the end is at the end. */
const END_MARGIN = 8;

/** The start of a long text, with a button for the rest. */
function Folded({ text }: { text: string }): VNode {
  const [isWhole, setWhole] = useState(false);
  const start = text.slice(0, CHARACTERS_SHOWN).split('\n', LINES_SHOWN).join('\n');
  if (start === text) return <>{text}</>;
  const size = `${plural(text.split('\n').length, 'line')}, ${plural(text.length, 'character')}`;
  return (
    <>
      {start}
      {isWhole && text.slice(start.length)}
      <button type="button" class="plain more" aria-expanded={isWhole} onClick={() => setWhole(!isWhole)}>
        {isWhole ? 'Show less' : `Show all ${size}`}
      </button>
    </>
  );
}

function contentOf(entry: TranscriptEntry): VNode | string {
  switch (entry.kind) {
    case 'tokens':
      return `tokens: ${describeTokens(entry.tokens)}`;
    case 'said':
    case 'note':
      return entry.text;
    case 'tool_call':
      return (
        <>
          <b>{entry.name}</b> <Folded text={entry.input.trimEnd()} />
        </>
      );
    case 'tool_result':
      return (
        <>
          {entry.failed && <b>failed: </b>}
          <Folded text={entry.text.trimEnd() || '(nothing)'} />
        </>
      );
    default:
      return <Folded text={entry.text.trimEnd()} />;
  }
}

/** Formatting a time is slow, so the hour and minute are worked out once for each minute. */
function createClock(zone: string): (at: string) => string {
  const minutes = new Map<string, string>();
  return (at) => {
    const minute = at.slice(0, 16);
    if (!minutes.has(minute)) minutes.set(minute, localTime(at, zone).slice(-5));
    return `${minutes.get(minute)}${at.slice(16, 19)}`;
  };
}

/** It is drawn again only when its entries change, and the browser lays it out only while it is in view. */
function Block({ entries }: { entries: TimedEntry[] }): VNode {
  const { zone } = useSettings();
  return useMemo(() => {
    const timeOf = createClock(zone);
    return (
      <div class="transcript-block">
        {entries.map(({ at, entry }, index) => (
          <div key={index} class={`transcript-entry is-${entry.kind}`}>
            <time dateTime={at}>{timeOf(at)}</time>
            <div>{contentOf(entry)}</div>
          </div>
        ))}
      </div>
    );
  }, [entries, zone]);
}

/** Whether scrolling would move the text from under a reader who is selecting it. */
function hasSelectionIn(pane: HTMLElement): boolean {
  const selection = getSelection();
  return selection !== null && !selection.isCollapsed && pane.contains(selection.anchorNode);
}

/** Keeps the pane at its end as it grows, until the reader scrolls up, and again once they are back at the end. */
function useFollowing(pane: RefObject<HTMLElement | null>): { isFollowing: boolean; goToEnd(): void } {
  const [isFollowing, setFollowing] = useState(true);
  useLayoutEffect(() => {
    const element = pane.current;
    if (!element?.firstElementChild) return undefined;
    let follows = true;
    let lastTop = 0;
    function setFollows(value: boolean): void {
      follows = value;
      setFollowing(value);
    }
    const notePosition = (): void => {
      const isAtEnd = element.scrollHeight - element.scrollTop - element.clientHeight <= END_MARGIN;
      // Growth also takes the pane from its end. Only the reader moves it upwards.
      if (isAtEnd || element.scrollTop < lastTop) setFollows(isAtEnd);
      lastTop = element.scrollTop;
    };
    const growth = new ResizeObserver(() => {
      if (element.scrollTop < lastTop) notePosition();
      if (hasSelectionIn(element)) setFollows(false);
      if (follows) element.scrollTop = element.scrollHeight;
      lastTop = element.scrollTop;
    });
    growth.observe(element.firstElementChild);
    element.addEventListener('scroll', notePosition, { passive: true });
    // An entry that is unfolded must not be scrolled away from.
    element.addEventListener('click', ({ target }) => target instanceof HTMLButtonElement && setFollows(false));
    return () => growth.disconnect();
  }, []);
  function goToEnd(): void {
    getSelection()?.removeAllRanges();
    pane.current?.scrollTo(0, pane.current.scrollHeight);
    pane.current?.dispatchEvent(new Event('scroll'));
    pane.current?.focus({ preventScroll: true });
  }
  return { isFollowing, goToEnd };
}

const STATES = { ready: 'Loading…', awaited: 'Live', none: '' };

export function Transcript({ id, run }: { id: string; run: number }): VNode {
  const { blocks, rest = 'ready', error } = useTranscript(id, run);
  const pane = useRef<HTMLDivElement>(null);
  const { isFollowing, goToEnd } = useFollowing(pane);
  const count = blocks.reduce((sum, { length }) => sum + length, 0);
  return (
    <>
      <div
        class={rest === 'awaited' ? 'transcript is-live' : 'transcript'}
        ref={pane}
        role="log"
        aria-live="off"
        aria-label={`Transcript of run ${run}`}
        // biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls, and so must be reachable by keyboard
        tabIndex={0}
      >
        <div>
          {blocks.map((entries, index) => (
            <Block key={index} entries={entries} />
          ))}
        </div>
      </div>
      <p class="transcript-foot quiet">
        <span>
          {count === 1 ? '1 entry' : `${withCommas(count)} entries`}
          {STATES[rest] && ` · ${STATES[rest]}`}
        </span>
        {!isFollowing && (
          <button type="button" class="plain more" onClick={goToEnd}>
            Go to the end
          </button>
        )}
      </p>
      <FetchProblem error={error} />
    </>
  );
}
