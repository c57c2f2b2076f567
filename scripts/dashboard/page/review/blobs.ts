/** The whole of a changed file, from the repository. */

import { createContext } from 'preact';
import type { ReviewView } from '../../../../schemas/review.ts';
import { callApi } from '../shared/api.ts';

/** The change that is on screen. */
export type Source = Pick<ReviewView, 'loop' | 'attempt'>;

export const SourceContext = createContext<Source>({ loop: '', attempt: 0 });

/** It keeps the server's type, plain bytes, so even its address opens no page. */
export const fetchBlob = async ({ loop, attempt }: Source, blob: string): Promise<Blob> =>
  (await callApi(`loops/${loop}/review/${attempt}/blobs/${blob}`)).blob();
