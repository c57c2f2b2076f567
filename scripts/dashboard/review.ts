/** The routes by which a change is reviewed. */

import { act, localUser } from '../../agents/api/acting.ts';
import { readComments, rejectWithComments, review } from '../../agents/api/review.ts';
import type { ShowView } from '../../schemas/index.ts';
import type { ReviewView } from '../../schemas/review.ts';
import { type ApiRequest, textIn } from './route.ts';

export const reviewOfLoop = ({ runtime, params: { id = '' } }: ApiRequest): Promise<ReviewView> => review(runtime, id);

export function rejectLoop({ runtime, params: { id = '' }, body }: ApiRequest): Promise<ShowView> {
  const reason = textIn(body) || undefined;
  const rejection = rejectWithComments(runtime.settings, reason, readComments(body.comments ?? []));
  return act(runtime, id, rejection, localUser('dashboard'));
}
