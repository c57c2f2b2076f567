/** What can be asked for under /api/. */

import { actOnLoop, enqueue, setPaused } from './actions.ts';
import { conversation, sendMessage } from './lists/conversation.ts';
import { searchLoops } from './lists/loops.ts';
import { changeMemory, createMemory, memoriesWithSources } from './lists/memories.ts';
import { changeSchedule, createSchedule, schedulesWithRuns } from './lists/schedules.ts';
import { changedFile, evidenceFile, loopPage, runTranscript } from './loop-routes.ts';
import { now } from './now.ts';
import { costBreakdown, notices, outcomes } from './period.ts';
import { detail, latestLoops, overview, picture } from './released-routes.ts';
import { draftsOfLoop, keepDrafts, rejectLoop, reviewOfLoop } from './review.ts';
import type { Handler } from './route.ts';
import { homeSettings } from './views.ts';

/** The first that matches answers. A segment such as `:id` matches any text, and is passed in `params`. */
export const ROUTES: Record<string, Handler> = {
  'GET settings': homeSettings,
  'GET now': now,
  'GET outcomes': outcomes,
  'GET notices': notices,
  'GET cost': costBreakdown,

  'GET search': searchLoops,
  'GET conversation': conversation,
  'POST conversation': sendMessage,
  'GET schedules': schedulesWithRuns,
  'POST schedules': createSchedule,
  'POST schedules/:name/:change': changeSchedule,
  'GET memories': memoriesWithSources,
  'POST memories': createMemory,
  'POST memories/:id/:change': changeMemory,

  'GET loops/:id/page': loopPage,
  'GET loops/:id/runs/:run/transcript': runTranscript,
  'GET loops/:id/evidence/:sha256': evidenceFile,

  'GET loops/:id/review': reviewOfLoop,
  'GET loops/:id/review/:attempt/blobs/:blob': changedFile,
  'GET loops/:id/drafts': draftsOfLoop,
  'POST loops/:id/drafts': keepDrafts,
  'POST reject/:id': rejectLoop,

  'GET overview': overview,
  'GET loops': latestLoops,
  'GET loops/:id': detail,
  'GET pictures/:id/:which': picture,

  'POST enqueue': enqueue,
  'POST pause': setPaused,
  'POST :operation/:id': actOnLoop,
};
