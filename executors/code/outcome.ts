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

function describeExcess({ message, withDeletions }: Excess): string {
  const sentences = [message, 'They were left out of the work that is kept.'];
  if (withDeletions) sentences.push('So were all deletions, in case a file was being moved.');
  return sentences.join(' ');
}

function summarise({ branch, commit, files }: CodeOutput, account: string | undefined): string {
  const summary = `${branch} at ${commit.slice(0, 10)} changes ${some(files) || 'nothing'}.`;
  return account ? `${summary}\n\nThe agent says: ${account}` : summary;
}

export function decideOutcome({ ref, output, patch }: KeptWork, run: RunReport, excess: Excess | null): Outcome {
  const evidence = run.log ? [patch, run.log] : [patch];
  const hasChanges = output.files.length > 0;
  const keptAt = hasChanges ? `Its work is kept as ${ref} (${output.commit.slice(0, 10)}).` : undefined;
  const leftOut = excess && describeExcess(excess);
  const kept = hasChanges ? { ...output } : undefined;
  if (run.setback?.kind === 'blocked') return { ...run.setback, kept };
  const account = accountOf(run);
  const ending = run.setback ?? outcomeIfStuck(run);
  if (ending?.kind === 'question')
    return { ...ending, question: [ending.question, leftOut].filter(Boolean).join('\n\n'), kept };
  if (ending) {
    const hint = [keptAt, leftOut].filter(Boolean).join(' ') || undefined;
    return { ...ending, hint, evidence, kept, account };
  }
  if (leftOut)
    return failed({
      code: 'too_large',
      message: leftOut,
      hint: keptAt,
      retryable: true,
      evidence,
      kept: { ...output },
      account,
    });
  const summary = summarise(output, account);
  const claims = claimsOf(run);
  return { kind: 'produced', summary, output, evidence, attachment: patch, local: true, kept_at: keptAt, ...claims };
}

/** A change in a submodule belongs to another repository, so the work is not all there, and is held for the owner. */
export function withoutSubmoduleChanges(result: CodeResult, paths: string[]): CodeResult {
  const note = `Its changes to ${some(paths)} were left out, because they are in a submodule.`;
  const account = [result.account, note].filter(Boolean).join(' ');
  return { ...result, summary: `${result.summary}\n\n${note}`, account, unfinished: true };
}
