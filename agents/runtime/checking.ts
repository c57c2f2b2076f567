/** Everything that a result is held to, whether a loop made it or not. */

import { Setback } from '../../executors/contract.ts';
import { withoutProof } from '../../executors/shared/check.ts';
import type { Blocked, Check, Failed, Proposal } from '../../schemas/index.ts';
import { cutMiddle } from '../base/text.ts';
import { firstFailure } from '../policy/checks.ts';
import { takes } from '../policy/demands.ts';
import { asExecutorsCheck, checkFloor } from '../policy/grades.ts';
import { checkLimit } from '../policy/limits.ts';
import { applyRules } from '../policy/rules.ts';
import { isMeasured } from '../policy/task-settings.ts';
import type { Hearing } from './challenging.ts';
import { challengeResult, runOnce } from './challenging.ts';

/** A result to be checked, and the means to do it. */
export interface Submission extends Omit<Hearing, 'checks'> {
  /** Whether a result with these checks could be delivered. Nobody is paid for an opinion of any other. */
  isCandidate?(checks: Check[]): boolean;
  /** Its schedule's last run gave this very result, so a model's review has nothing new to read. */
  isRepeat?: boolean;
}

export interface Findings {
  kind: 'checked';
  checks: Check[];
  proposal: Proposal | null;
}

const UNCHECKED: Check = { name: 'checks', outcome: 'review', detail: 'Nothing checked this result.' };
const UNFINISHED: Check = {
  name: 'unfinished',
  outcome: 'review',
  detail: 'The agent says that it has not done all that was asked.',
  send_back: 1,
};
const LONGEST_GOAL = 8000;
const LONGEST_RESULT = 24_000;

function runExecutorsChecks(submission: Submission): Promise<Findings | Failed | Blocked> {
  const { settings, callExecutor, call, executor, action, result } = submission;
  const limit = checkLimit(settings.config.policies);
  return callExecutor({ ...call, executor, limit }, async (tools): Promise<Findings> => {
    const own = await executor.verify(action, result, tools);
    const proposal = firstFailure(own) ? null : await executor.effect?.describe(action, result, tools);
    const checks = own.length ? own.map(asExecutorsCheck) : [UNCHECKED];
    return { kind: 'checked', checks, proposal: proposal ?? null };
  });
}

/** A model can only object. Its agreement is no check, and work is not thrown away because it could not be asked. */
async function reviewByModel(submission: Submission, resultText: string): Promise<Check[]> {
  const { settings, callExecutor, call, request } = submission;
  const limit = checkLimit(settings.config.policies, 'The model’s review');
  const executor = { needs: ['model', 'prompts'] } as const;
  const asked = await callExecutor({ ...call, executor, limit }, async ({ model, prompts }) => {
    const values = { goal: cutMiddle(request, LONGEST_GOAL), result: cutMiddle(resultText, LONGEST_RESULT) };
    const prompt = prompts.render('verifier', values);
    const reply = await model.ask({ role: 'verifier', prompt, schema: 'replies-verifier' });
    return { kind: 'reviewed' as const, reply };
  });
  const name = 'model review';
  if (asked.kind !== 'reviewed') return [{ name, outcome: 'review', detail: `It could not be had: ${asked.message}` }];
  if (!asked.reply || asked.reply.verdict === 'pass') return [];
  return [{ name, outcome: asked.reply.verdict, detail: asked.reply.reason }];
}

/** Work that is not all there shows nothing. A measured task is the exception, since it is never all there. */
function withAdmissions({ action, result: { unfinished, stopped } }: Submission, checks: Check[]): Check[] {
  if (isMeasured(action.settings) || !(unfinished || stopped)) return checks;
  const detail = stopped ? `The agent did not get to the end. ${stopped.message}` : UNFINISHED.detail;
  return [...withoutProof(checks), { ...UNFINISHED, detail }];
}

/** For a result that has passed its executor's checks and the rules: what others say of it, and then its grade. */
async function seekOpinions(submission: Submission, { checks: own, proposal }: Findings): Promise<Check[]> {
  const { roles, executor, action, result, isRepeat } = submission;
  let checks = withAdmissions(submission, own);
  // A message is not reviewed: its words are the owner's, or will be shown to them.
  if (roles.verifier && !proposal?.recipient && !isRepeat && !result.nothing_new) {
    const resultText = `${result.summary}\n\n${proposal?.says ?? ''}`;
    checks = [...checks, ...(await runOnce(submission, 'review', () => reviewByModel(submission, resultText)))];
  }
  if (firstFailure(checks)) return checks;
  if (!result.nothing_new) checks = await challengeResult({ ...submission, checks });
  // The floor is for work on the workspace, and not for a question or a message that only has it by default.
  const floor = takes(executor, 'checks') ? action.workspace?.settings.require : undefined;
  return [...checks, ...checkFloor(checks, floor)];
}

export async function checkResult(submission: Submission): Promise<Findings | Failed | Blocked> {
  const { settings, executor } = submission;
  const found = await runOnce(submission, 'checks', () => runExecutorsChecks(submission));
  if (found.kind !== 'checked') return found;
  const ruled = applyRules(settings.config.policies.rules, executor.name, found.proposal);
  let checks = [...found.checks, ...ruled];
  try {
    if (!firstFailure(checks)) {
      const isCandidate = submission.isCandidate?.(checks) ?? true;
      const judged = isCandidate ? await seekOpinions(submission, found) : withAdmissions(submission, found.checks);
      checks = [...judged, ...ruled];
    }
  } catch (error) {
    if (error instanceof Setback) return error.outcome;
    throw error;
  }
  return { ...found, checks: firstFailure(checks) ? withoutProof(checks) : checks };
}
