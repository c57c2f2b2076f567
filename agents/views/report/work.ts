/** What a loop has to show for itself: its grade, and where and how large its work is. */

import type { Loop, Produced, ReportEntry, Verdict } from '../../../schemas/index.ts';
import { heldBranchOf } from '../../loops/earlier-work.ts';
import { hasDelivered, hasStandingResult } from '../../loops/items.ts';
import { answerOf, gradeOf, loopsWithIds, recordsOfKind, verifiedAttemptOf } from '../../loops/records.ts';
import { statePaths } from '../../store/layout.ts';
import type { Reader } from '../../store/reader.ts';

type Work = Pick<ReportEntry, 'grade' | 'branch' | 'url' | 'size' | 'series' | 'summary' | 'warnings'>;

const asText = (value: unknown): string | null => (typeof value === 'string' && value ? value : null);

/** The first thing that `pick` finds in the loop's verdicts, from the newest back. */
function findInVerdicts<Value>(state: Reader, loop: Loop, pick: (verdict: Verdict) => Value | undefined): Value | null {
  for (let action = loop.actions; action > 0; action--) {
    const verdict = state.read(statePaths.record(loop.id, action, 'verdict'));
    const found = verdict && pick(verdict);
    if (found) return found;
  }
  return null;
}

/** Any executor's output may have a field named `files`, so only an output with a commit is taken for a change. */
const isChange = ({ output }: Produced): boolean => asText(output.commit) !== null;

function sizeOf(result: Produced): Work['size'] {
  if (result.size) return result.size;
  const { files } = result.output;
  return isChange(result) && Array.isArray(files) ? { files: files.length, added: null, removed: null } : null;
}

/** The receipts say where a change went, which for a merge is not the branch that its output names. */
function landingOf(state: Reader, loop: Loop, result: Produced): Pick<Work, 'branch' | 'url'> {
  if (!isChange(result)) return { branch: null, url: null };
  const receipts = recordsOfKind(state, loop.id, 'receipt').filter(({ attempt }) => attempt === loop.actions);
  const detailOf = (field: string): string | null =>
    receipts.map(({ detail }) => asText(detail[field])).findLast(Boolean) ?? null;
  const branch = /^refs\/heads\/(.+)/.exec(detailOf('ref') ?? '')?.[1] ?? asText(result.output.branch);
  return { branch, url: detailOf('url') };
}

/** A stack's branch is the one that its items have landed on. */
function branchOfStack(state: Reader, { stack }: Loop): string | null {
  const item = loopsWithIds(state, stack?.items ?? []).findLast(({ status }) => status === 'done');
  return item ? workOf(state, item).branch : null;
}

/** As a heading over its delivered or failed items, a stack names their branch, and not the one on which it is held. */
export function workOf(state: Reader, loop: Loop, isHeading = false): Work {
  const isDelivered = hasDelivered(loop);
  const verified = hasStandingResult(loop) ? verifiedAttemptOf(state, loop) : undefined;
  const heldBranch = isHeading ? undefined : heldBranchOf(state, loop);
  const { branch, url } =
    isDelivered && verified ? landingOf(state, loop, verified.result) : { branch: heldBranch, url: null };
  const isAnswer = verified && !isChange(verified.result) && !loop.stack;
  const ruleWarnings = verified?.verdict.checks.filter(({ name, outcome }) => name === 'rule' && outcome === 'pass');
  return {
    grade: verified ? gradeOf(state, loop) : null,
    branch: branch ?? branchOfStack(state, loop),
    url,
    size: verified ? sizeOf(verified.result) : null,
    series: findInVerdicts(state, loop, ({ checks }) => checks.find(({ series }) => series?.length)?.series),
    summary: isAnswer ? (answerOf(state, loop)?.summary ?? null) : null,
    warnings: ruleWarnings?.map(({ detail }) => detail) ?? [],
  };
}
