/** Asking the server to change something. */

import { useRef, useState } from 'preact/hooks';
import { type ApiError, asApiError, callApi } from './api.ts';
import { refreshAll } from './use-live.ts';

export interface Poster {
  /** Resolves to the answer, or to undefined if it failed or another is under way. By then the page's data is fresh. */
  post<Answer = object>(path: string, body: object): Promise<Answer | undefined>;
  isPending: boolean;
  /** Why the latest post failed. It stays until the next. */
  error?: ApiError;
}

export function usePost(): Poster {
  const [state, setState] = useState<Omit<Poster, 'post'>>({ isPending: false });
  // State changes only at the next render, which a double click can beat.
  const isUnderWay = useRef(false);

  async function post<Answer>(path: string, body: object): Promise<Answer | undefined> {
    if (isUnderWay.current) return undefined;
    isUnderWay.current = true;
    setState({ isPending: true });
    let answer: Answer | undefined;
    let error: ApiError | undefined;
    try {
      answer = await (await callApi(path, body)).json();
    } catch (thrown) {
      error = asApiError(thrown);
    }
    await refreshAll();
    isUnderWay.current = false;
    setState({ isPending: false, error });
    return answer;
  }

  return { ...state, post };
}
