/** What an attempt comes to, given how its agent ended and what was kept of its work. */

import type { Artifact, Blocked, CodeOutput, Failed, Failure, Question } from '../../schemas/index.ts';
import { accountParagraph } from '../../schemas/wording.ts';
import type { AgentRun } from '../capabilities/coding-agents.ts';
import { failed } from '../contract.ts';
import { accountOf, claimsOf, outcomeIfStuck } from '../shared/account.ts';
import { some } from '../shared/check.ts';
import type { Excess } from './limits.ts';
import type { CodeResult, Plan } from './types.ts';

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
interface LeftOut {
  excess: Excess | null;
  inSubmodules: string[];
}

export const NOTHING_LEFT_OUT: LeftOut = { excess: null, inSubmodules: [] };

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

/** It is stored before the work lands, and must be as true then as afterwards. */
export function summarise({ branch, commit, files }: CodeOutput, account: string | undefined): string {
  const summary = `Commit ${commit.slice(0, 10)}, for ${branch}, changes ${some(files) || 'nothing'}.`;
  return account ? summary + accountParagraph(account) : summary;
}

export const describeKept = ({ ref, output }: KeptWork): string =>
  `Its work is kept as ${ref} (${output.commit.slice(0, 10)}).`;

/** A change in a submodule belongs to another repository, so the work is not all there, and is held for the owner. */
function asUnfinished(result: CodeResult, note: string): CodeResult {
  return {
    ...result,
    summary: `${result.summary}\n\n${note}`,
    account: sentences(result.account, note),
    unfinished: true,
  };
}

/** A run that was cut short may still have made progress, which only verifying can show. A kill leaves no time for that. */
function whyStopped({ setback }: RunReport): Failure | undefined {
  if (setback?.kind !== 'failed' || !setback.retryable || setback.code === 'interrupted') return undefined;
  const { code, message, hint } = setback;
  return { code, message, hint };
}

/**
 * However the attempt ends, the owner is told what was left out, and so is an agent that goes on from its work.
 * `hasNewWork` is whether the commit differs from the one that the run started on.
 */
export function decideOutcome(work: KeptWork, run: RunReport, leftOut = NOTHING_LEFT_OUT, hasNewWork = false): Outcome {
  const { patch } = work;
  const { agent } = run;
  const note = describeLeftOut(leftOut);
  const output = note ? { ...work.output, left_out: note } : work.output;
  const evidence = run.log ? [patch, run.log] : [patch];
  const hasChanges = output.files.length > 0;
  const keptAt = hasChanges ? describeKept(work) : undefined;
  const kept = hasChanges ? { ...output } : undefined;
  const account = accountOf(run);
  if (run.setback?.kind === 'blocked')
    return { ...run.setback, message: [run.setback.message, note].filter(Boolean).join(' '), kept, account };
  const stopped = hasNewWork && !note ? whyStopped(run) : undefined;
  const ending = stopped ? undefined : (run.setback ?? outcomeIfStuck(run));
  if (ending?.kind === 'question')
    return {
      ...ending,
      question: [ending.question, note].filter(Boolean).join('\n\n'),
      kept,
      account: run.report?.notes,
    };
  if (ending) return { ...ending, hint: sentences(keptAt, note), evidence, kept, account, agent };
  if (leftOut.excess && note) {
    const failure = { code: 'too_large', message: note, hint: keptAt, retryable: true };
    return failed({ ...failure, evidence, kept: { ...output }, account, agent });
  }
  const result: CodeResult = {
    kind: 'produced',
    summary: summarise(output, account),
    output,
    evidence,
    attachment: patch,
    local: true,
    kept_at: keptAt,
    agent,
    stopped,
    ...claimsOf(run),
  };
  return note ? asUnfinished(result, note) : result;
}

/** Work that was only rebased is as unfinished as it was, and lacks what it lacked. */
export function asReplayed(work: KeptWork, from: Plan['from']): Outcome {
  const outcome = decideOutcome(work, {});
  if (outcome.kind !== 'produced') return outcome;
  const output = { ...outcome.output, left_out: from?.leftOut };
  return { ...outcome, ...from?.claims, output, summary: summarise(output, from?.claims?.account) };
}

/** The result, with a commit of the same tree in place of its own. */
export function withCommit(result: CodeResult, commit: string): CodeResult {
  const rename = (text: string): string => text.replace(result.output.commit.slice(0, 10), commit.slice(0, 10));
  return { ...result, summary: rename(result.summary), output: { ...result.output, commit } };
}
