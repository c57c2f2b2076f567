/** One run's transcript, fetched a stretch at a time for as long as it grows. */

import { useEffect, useState } from 'preact/hooks';
import type { TranscriptExcerpt } from '../../../../schemas/evidence.ts';
import type { TimedEntry } from '../../../../schemas/generated/types.ts';
import { type ApiError, asApiError, callApi } from '../shared/api.ts';

export interface LiveTranscript {
  /** The entries, in blocks. A block that is full is never replaced, so it need not be drawn again. */
  blocks: TimedEntry[][];
  /** Undefined until the first answer. */
  rest?: TranscriptExcerpt['rest'];
  error?: ApiError;
}

const ENTRIES_IN_BLOCK = 100;
const POLL_MS = 500;
const AFTER_ERROR_MS = 3000;

function withEntries(blocks: TimedEntry[][], entries: TimedEntry[]): TimedEntry[][] {
  const full = blocks.filter(({ length }) => length === ENTRIES_IN_BLOCK);
  const loose = [...(blocks[full.length] ?? []), ...entries];
  for (let start = 0; start < loose.length; start += ENTRIES_IN_BLOCK) {
    full.push(loose.slice(start, start + ENTRIES_IN_BLOCK));
  }
  return full;
}

/** Reports each change, until the transcript ends or the function that it returns is called. */
function follow(path: string, report: (transcript: LiveTranscript) => void): () => void {
  let latest: LiveTranscript = { blocks: [] };
  let from = 0;
  let timer = 0;
  let isStopped = false;

  /** Returns how long to wait for the next stretch. Undefined if there is none. */
  async function fetchStretch(): Promise<number | undefined> {
    try {
      const { entries, next, rest }: TranscriptExcerpt = await (await callApi(`${path}?from=${from}`)).json();
      from = next;
      const hasChanged = entries.length > 0 || rest !== latest.rest || latest.error;
      if (hasChanged) latest = { blocks: withEntries(latest.blocks, entries), rest };
      return { ready: 0, awaited: POLL_MS, none: undefined }[rest];
    } catch (thrown) {
      latest = { ...latest, error: asApiError(thrown) };
      return AFTER_ERROR_MS;
    }
  }

  async function poll(): Promise<void> {
    const waitMs = document.hidden ? POLL_MS : await fetchStretch();
    if (isStopped) return;
    report(latest);
    if (waitMs !== undefined) timer = setTimeout(poll, waitMs);
  }

  void poll();
  return () => {
    isStopped = true;
    clearTimeout(timer);
  };
}

export function useTranscript(id: string, run: number): LiveTranscript {
  const [transcript, setTranscript] = useState<LiveTranscript>({ blocks: [] });
  useEffect(() => follow(`loops/${id}/runs/${run}/transcript`, setTranscript), [id, run]);
  return transcript;
}
