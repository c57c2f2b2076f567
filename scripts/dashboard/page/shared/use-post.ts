/** Asking the server to change something. */

import { useRef, useState } from 'preact/hooks';
import { ApiError, asApiError, callApi } from './api.ts';
import { refreshAll } from './use-live.ts';

export interface Poster {
  /** Resolves to the answer, or to undefined if it failed or another is under way. By then the page's data is fresh. */
  post<Answer = object>(path: string, body: object): Promise<Answer | undefined>;
  isPending: boolean;
  /** Why the latest post failed. It stays until the next. */
  error?: ApiError;
}

/** The advice on a lost server changes when it comes back, so it is left to the frame, which keeps it up to date. */
function errorOfPost(thrown: unknown): ApiError {
  const error = asApiError(thrown);
  if (!error.isDisconnected) return error;
  const message =
    error.code === 'server_gone' ? 'No answer came, so this may not have been done.' : 'This was not done.';
  return new ApiError(error.code, message, 'The top of the page says why.');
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
      error = errorOfPost(thrown);
    }
    await refreshAll();
    isUnderWay.current = false;
    setState({ isPending: false, error });
    return answer;
  }

  return { ...state, post };
}
