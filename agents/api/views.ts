/** What the commands, the dashboard and the library show, and helpers for wording it. None of it changes the state. */

import { isAbsolute, relative } from 'node:path';
import type { Runtime } from '../runtime/runtime.ts';

export { GRADE_MEANINGS } from '../../executors/shared/check.ts';
export { dollars, GRADES } from '../../schemas/wording.ts';
export { describeWaitingFacts } from '../learning/wording.ts';
export { describeAccount, describeCheck, describeReviews } from '../policy/check-wording.ts';
export { structureOfView } from '../policy/free-text.ts';
export { shortenTranscript } from '../policy/transcript.ts';
export { isClosed } from '../policy/transitions.ts';
export { conversationNamed, listConversations } from '../views/conversations.ts';
export { cost } from '../views/cost.ts';
export { evidenceOfLoop, readEvidence } from '../views/evidence.ts';
export { diff, log } from '../views/history.ts';
export { entryOfLoop, rankedQueue } from '../views/list.ts';
export { report } from '../views/report/index.ts';
export { MARKDOWN, PLAIN } from '../views/report/styles.ts';
export { writeReport } from '../views/report/wording.ts';
export { diffOf } from '../views/review/stored.ts';
export { transcriptExcerpt } from '../views/runs/excerpt.ts';
export { listSchedules } from '../views/schedules.ts';
export { FILTER_NAMES, type Filters, STATUSES } from '../views/search/filters.ts';
export { hasFilter, type ListOptions, list, listLoops, runsBySchedule, search } from '../views/search/index.ts';
export { show } from '../views/show.ts';
export { showInFull } from '../views/show-in-full.ts';
export { countsToTell, status } from '../views/status.ts';
export { TranscriptFeed, transcript } from '../views/transcript.ts';

/** The number of the newest journal entry that this process has read. Give it to `log` as `afterSeq` to go on from there. */
export const lastReadSeq = ({ store }: Runtime): number => store.catalog.seq;

/** Whether the path names a PNG among this home's artifacts. An executor's output may name any path, so check it first. */
export function isStoredPicture({ store }: Runtime, path: string): boolean {
  return isAbsolute(path) && /^artifacts\/\w\w\/\w{64}\.png$/.test(relative(store.folder, path));
}
