/** Whether an approval can be asked for in a few lines, away from its loop's page. */

import type { Loop } from '../../schemas/index.ts';
import { requireLoop, verifiedAttemptOf } from '../loops/records.ts';
import type { LoopFinder } from '../requests/lookup.ts';
import { artifactsIn } from '../store/artifacts.ts';

const LONGEST_TEXT = 2000;

export interface BriefApproval {
  approval: Loop['approval'];
  hasSteps: boolean;
  /**
   * All that would be approved, as it is, so whoever shows it must reveal its invisible characters. Null if there is more
   * to it than a short text, such as a patch, a picture or a file.
   */
  wholeEffect: string | null;
}

export function briefApproval({ store }: LoopFinder, id: string): BriefApproval {
  const loop = requireLoop(store, id);
  const { approval, stack } = loop;
  const hasSteps = loop.children.length > 0;
  const verified = approval?.state === 'requested' ? verifiedAttemptOf(store, loop) : undefined;
  if (!verified?.proposal) return { approval, hasSteps, wholeEffect: null };
  const { proposal, result, verdict } = verified;
  const isChange = Boolean(stack || proposal.changed || result.output.commit);
  // Approving would also pass the checks that ask for a review, and their evidence is on the loop's page.
  const hasMoreToSee = isChange || artifactsIn(proposal).length > 0 || verdict.outcome === 'review';
  const isWhole = !hasMoreToSee && proposal.says.length <= LONGEST_TEXT;
  return { approval, hasSteps, wholeEffect: isWhole ? proposal.says : null };
}
