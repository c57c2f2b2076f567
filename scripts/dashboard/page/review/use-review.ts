/** Keeps the change that is on screen until the owner asks for a newer one. */

import { useEffect, useState } from 'preact/hooks';
import type { ShowView } from '../../../../schemas/generated/types.ts';
import type { ReviewView } from '../../../../schemas/review.ts';
import { type ApiError, asApiError, callApi } from '../shared/api.ts';

const RETRY_MS = 2000;

interface Fetched {
  shown?: ReviewView;
  /** Another change, or another request for approval, that has taken the place of the one shown. */
  newer?: ReviewView;
  error?: ApiError;
}

export interface PinnedReview extends Fetched {
  showNewer(): void;
}

function replaces(latest: ReviewView, shown: ReviewView): boolean {
  const isAskedAnew = shown.approval !== null && latest.approval !== null && latest.approval !== shown.approval;
  return latest.attempt !== shown.attempt || isAskedAnew;
}

/** A commit's files never change. Keeping the same objects saves drawing all of their lines again. */
function withKnownFiles(latest: ReviewView, shown: ReviewView): ReviewView {
  const idsOf = ({ commits }: ReviewView): string => JSON.stringify(commits.map(({ id }) => id));
  const hasIds = latest.commits.every(({ id }) => id !== null);
  if (!hasIds || idsOf(latest) !== idsOf(shown)) return latest;
  const commits = latest.commits.map((commit, index) => ({ ...commit, files: shown.commits[index]?.files ?? [] }));
  return { ...latest, commits, files: shown.files };
}

function withLatest({ shown }: Fetched, latest: ReviewView): Fetched {
  if (!shown) return { shown: latest };
  return replaces(latest, shown) ? { shown, newer: latest } : { shown: withKnownFiles(latest, shown) };
}

/** A change may be many megabytes, so it is not polled. It is fetched again when this differs. */
function versionOf({ status, phase, attempts, approval, checks, evidence }: ShowView): string {
  return JSON.stringify([status, phase, attempts, approval?.id, approval?.state, checks.length, evidence]);
}

export function useReview(loop: ShowView): PinnedReview {
  const [fetched, setFetched] = useState<Fetched>({});
  const version = versionOf(loop);
  useEffect(() => {
    let isWanted = true;
    let timer = 0;
    const fetchReview = async (): Promise<void> => {
      try {
        const latest: ReviewView = await (await callApi(`loops/${loop.id}/review`)).json();
        if (isWanted) setFetched((current) => withLatest(current, latest));
      } catch (thrown) {
        if (!isWanted) return;
        setFetched((current) => ({ ...current, error: asApiError(thrown) }));
        timer = setTimeout(fetchReview, RETRY_MS);
      }
    };
    void fetchReview();
    return () => {
      isWanted = false;
      clearTimeout(timer);
    };
  }, [loop.id, version]);
  return { ...fetched, showNewer: () => setFetched(({ shown, newer }) => ({ shown: newer ?? shown })) };
}
