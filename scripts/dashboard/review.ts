/** The routes by which a change is reviewed. */

import { act, localUser } from '../../agents/api/acting.ts';
import { usageError } from '../../agents/api/basics.ts';
import { readComments, readDrafts, rejectWithComments, review, saveDrafts } from '../../agents/api/review.ts';
import type { ShowView } from '../../schemas/index.ts';
import type { ReviewView } from '../../schemas/review.ts';
import { type ApiRequest, textIn } from './route.ts';

export const reviewOfLoop = ({ runtime, params: { id = '' } }: ApiRequest): Promise<ReviewView> => review(runtime, id);

export function rejectLoop({ runtime, params: { id = '' }, body }: ApiRequest): Promise<ShowView> {
  const reason = textIn(body) || undefined;
  const rejection = rejectWithComments(runtime.settings, reason, readComments(body.comments ?? []));
  return act(runtime, id, rejection, localUser('dashboard'));
}

export const draftsOfLoop = ({ runtime, params: { id = '' } }: ApiRequest): unknown[] => readDrafts(runtime, id);

const isDraft = (draft: unknown): boolean =>
  ['key', 'path', 'quote', 'text'].every((field) => typeof Object(draft)[field] === 'string');

export function keepDrafts({ runtime, params: { id = '' }, body: { drafts } }: ApiRequest): void {
  if (!Array.isArray(drafts) || !drafts.every(isDraft))
    throw usageError(
      'bad_request',
      'The drafts are not a list of comments.',
      'Give each a key, a path, a quote and a text.',
    );
  saveDrafts(runtime, id, drafts);
}
