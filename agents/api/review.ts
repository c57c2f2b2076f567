/** Reviewing a change: what is shown of it, and sending it back with comments. */

export { readComments, rejectWithComments } from '../requests/line-comments.ts';
export { readChangedBlob } from '../views/review/blobs.ts';
export { readDrafts, saveDrafts } from '../views/review/drafts.ts';
export { outlineReview, review } from '../views/review/index.ts';
