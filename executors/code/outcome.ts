/** What an attempt comes to, given how its agent ended and what was kept of its work. */

import type { Artifact, Blocked, CodeOutput, Failed, Question } from '../../schemas/index.ts';
import type { AgentRun } from '../capabilities/coding-agents.ts';
import { failed } from '../contract.ts';
import { accountOf, claimsOf, outcomeIfStuck } from '../shared/account.ts';
import { some } from '../shared/check.ts';
import type { Excess } from './limits.ts';
import type { CodeResult } from './types.ts';

export type Outcome = CodeResult | Failed | Blocked | Question;

/** Every field is absent if no agent ran. */
export type RunReport = Partial<AgentRun>;

/** A commit that is safe under a ref in the owner's repository. */
export interface KeptWork {
  ref: string;
  output: CodeOutput;
  patch: Artifact;
}

/** The agent's changes that are not in the commit. */
export interface LeftOut {
  excess: Excess | null;
  inSubmodules: string[];
}

const NOTHING: LeftOut = { excess: null, inSubmodules: [] };

/** Joins those that are there. Undefined if none is. */
const sentences = (...parts: (string | false | null | undefined)[]): string | undefined =>
  parts.filter(Boolean).join(' ') || undefined;

function describeExcess({ message, withDeletions }: Excess): string | undefined {
  const deletions = withDeletions && 'So were all deletions, in case a file was being moved.';
  return sentences(message, 'They were left out of the work that is kept.', deletions);
}

const describeSubmoduleChanges = (paths: string[]): string =>
  `The changes to ${some(paths)} were left out, because they are in a submodule.`;

function describeLeftOut({ excess, inSubmodules }: LeftOut): string | undefined {
  return sentences(excess && describeExcess(excess), inSubmodules.length > 0 && describeSubmoduleChanges(inSubmodules));
}

function summarise({ branch, commit, files }: CodeOutput, account: string | undefined): string {
  const summary = `${branch} at ${commit.slice(0, 10)} changes ${some(files) || 'nothing'}.`;
  return account ? `${summary}\n\nThe agent says: ${account}` : summary;
}

/** A change in a submodule belongs to another repository, so the work is not all there, and is held for the owner. */
function asUnfinished(result: CodeResult, note: string): CodeResult {
  return {
    ...result,
    summary: `${result.summary}\n\n${note}`,
    account: sentences(result.account, note),
    unfinished: true,
  };
}

/** However the attempt ends, the owner is told what was left out, and so is an agent that goes on from its work. */
export function decideOutcome(work: KeptWork, run: RunReport, leftOut: LeftOut = NOTHING): Outcome {
  const { ref, patch } = work;
  const note = describeLeftOut(leftOut);
  const output = note ? { ...work.output, left_out: note } : work.output;
  const evidence = run.log ? [patch, run.log] : [patch];
  const hasChanges = output.files.length > 0;
  const keptAt = hasChanges ? `Its work is kept as ${ref} (${output.commit.slice(0, 10)}).` : undefined;
  const kept = hasChanges ? { ...output } : undefined;
  if (run.setback?.kind === 'blocked')
    return { ...run.setback, message: [run.setback.message, note].filter(Boolean).join(' '), kept };
  const account = accountOf(run);
  const ending = run.setback ?? outcomeIfStuck(run);
  if (ending?.kind === 'question')
    return { ...ending, question: [ending.question, note].filter(Boolean).join('\n\n'), kept };
  if (ending) return { ...ending, hint: sentences(keptAt, note), evidence, kept, account };
  if (leftOut.excess && note)
    return failed({
      code: 'too_large',
      message: note,
      hint: keptAt,
      retryable: true,
      evidence,
      kept: { ...output },
      account,
    });
  const summary = summarise(output, account);
  const claims = claimsOf(run);
  const result: CodeResult = {
    kind: 'produced',
    summary,
    output,
    evidence,
    attachment: patch,
    local: true,
    kept_at: keptAt,
    ...claims,
  };
  return note ? asUnfinished(result, note) : result;
}
