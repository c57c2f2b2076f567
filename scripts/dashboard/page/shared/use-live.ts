/** Data from the server that keeps itself up to date. */

import { useLayoutEffect, useState } from 'preact/hooks';
import { type ApiError, asApiError, callApi } from './api.ts';

export interface Live<Data> {
  /** The latest that came from this path. It stays while later requests fail. */
  data?: Data;
  /** Why the latest request failed. */
  error?: ApiError;
}

const USUAL_INTERVAL_MS = 1000;
/** After a slow answer the wait is this many times as long as it took, so that one tab never keeps the server busy. */
const REST_FACTOR = 4;

const refreshers = new Set<() => Promise<void>>();

/** Fetches everything that is on screen again, and resolves when it has arrived. */
export async function refreshAll(): Promise<void> {
  await Promise.all([...refreshers].map((refresh) => refresh()));
}

/** Reports each change of the path's data or error, until the function that it returns is called. */
function watch<Data>(path: string, everyMs: number, report: (live: Live<Data>) => void): () => void {
  let data: Data | undefined;
  let reportedJson: string | undefined;
  let latestRequest = 0;
  let timer = 0;

  async function refresh(): Promise<void> {
    clearTimeout(timer);
    const request = ++latestRequest;
    const startedAt = performance.now();
    try {
      const json = await (await callApi(path)).text();
      if (request !== latestRequest) return;
      if (json !== reportedJson) {
        data = JSON.parse(json);
        reportedJson = json;
        report({ data });
      }
    } catch (thrown) {
      if (request !== latestRequest) return;
      reportedJson = undefined;
      report({ data, error: asApiError(thrown) });
    }
    timer = setTimeout(refreshIfSeen, Math.max(everyMs, REST_FACTOR * (performance.now() - startedAt)));
  }

  function refreshIfSeen(): void {
    if (!document.hidden) void refresh();
  }

  refreshers.add(refresh);
  document.addEventListener('visibilitychange', refreshIfSeen);
  void refresh();
  return () => {
    // An answer that is still on its way is then out of date.
    latestRequest++;
    clearTimeout(timer);
    refreshers.delete(refresh);
    document.removeEventListener('visibilitychange', refreshIfSeen);
  };
}

/** Polls `path`, which is under /api/. It never gives one path's data for another. */
export function useLive<Data>(path: string, everyMs = USUAL_INTERVAL_MS): Live<Data> {
  const [latest, setLatest] = useState<{ path: string; live: Live<Data> }>();
  useLayoutEffect(() => watch<Data>(path, everyMs, (live) => setLatest({ path, live })), [path, everyMs]);
  return latest?.path === path ? latest.live : {};
}
