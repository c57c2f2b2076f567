/** The JSON that a loop's page reads. The page is built without Node's types, so this imports none. */

import type { EvidenceGroup } from '../../schemas/evidence.ts';
import type { Artifact, LogView, LoopSummary, ShowView } from '../../schemas/generated/types.ts';

export interface LoopPageData {
  loop: ShowView;
  timeline: LogView;
  parent: Pick<LoopSummary, 'id' | 'title'> | null;
  evidence: EvidenceGroup[];
  /** It has a change of its own, which the page then asks for. */
  hasChange: boolean;
  /** The file that the review shows. Every other file of the effect has to be listed. */
  reviewedFile: Artifact | null;
}
