/** One check for each command, which says what its runs on the base and on the change show. */
import type { Check } from '../../../schemas/index.ts';
import { fail, howItFailed, pass, proof, review, some } from '../../shared/check.ts';
import { couldNotStart } from '../../shared/test-results/known-failures.ts';
import { type CommandResult, runOf, type Trial } from '../../shared/trial.ts';
import { workspaceOf } from '../action.ts';
import type { CodeAction } from '../types.ts';
import { type Standing, standingOf, wasAlreadyFailing } from './comparing.ts';
import type { Proofs } from './proof.ts';

const IF_UNRELATED =
  'If the request is not about them, the change needs a test of its own, or they belong in the workspace’s known_failures.';

const MAY_HIDE_MORE =
  'But the command may stop at them, or hide other failures behind them. Give each of its parts as a check of its own, ' +
  'and have the runner go on after a failure.';

/** No loop has more attempts than this. */
const AS_OFTEN_AS_ATTEMPTS = 100;

interface JudgedRun extends CommandResult {
  onBase: CommandResult | undefined;
  standing: Standing;
}

/** The trial's checks, and a set-up command that failed. */
export function judgeRuns(action: CodeAction, before: Trial, after: Trial): JudgedRun[] {
  // Only one of several runs is read test by test, so a known failure could hide a flaky test.
  const known = (action.input.repeat ?? 1) > 1 ? [] : (workspaceOf(action).settings.known_failures ?? []);
  const runs = after.ran.filter(({ stage, failures }) => stage === 'check' || failures > 0);
  return runs.map((run) => {
    const onBase = runOf(before, run.command);
    return { ...run, onBase, standing: standingOf(run, onBase, known) };
  });
}

const ranNoTest = (run: CommandResult | undefined): boolean =>
  Boolean(run?.failures && run.tests && couldNotStart(run.tests));

function describeFailure(run: JudgedRun): string {
  const { standing, finished, onBase } = run;
  const failure = howItFailed(finished);
  if (ranNoTest(run) && ranNoTest(onBase))
    return `No test ran, nor did any on the base, so the set-up or the check itself may be at fault. ${failure}`;
  if (standing.kind === 'red' && standing.newFailures.length)
    return `These fail, and did not on the base: ${some(standing.newFailures)}. ${failure}`;
  if (standing.kind === 'already red' && standing.names.length)
    return `These failed on the base, and still do: ${some(standing.names)}. ${IF_UNRELATED} ${failure}`;
  return failure;
}

function describeAlreadyRed({ names, count }: { names: string[]; count: number }): string {
  if (!names.length)
    return `No more tests fail than on the base, but ${count} still do, and the runner does not name them.`;
  const remedy = 'If they may stay red, list them under the workspace’s known_failures in config/loops.yaml.';
  return `Nothing new fails, but these were already red and still are: ${some(names)}. ${remedy}`;
}

function describePass({ standing, onBase }: JudgedRun, shown: string | undefined): string {
  if (standing.kind === 'known failures')
    return `${shown ?? 'Nothing new fails.'} Only known failures are red: ${some(standing.names)}.`;
  if (shown) return shown;
  return onBase?.failures === 0
    ? 'It passed on the base too: no regression.'
    : 'It passes, but no test that failed on the base does.';
}

interface Evidence {
  proofs: Proofs;
  /** A test that was already red holds the change, and does not fail it. */
  excusesOldFailures: boolean;
  repeat: number;
  /** Tests that are still red go back to the author for as long as it has attempts. */
  isWorthAnotherRun?: boolean;
}

export function describeRun(run: JudgedRun, evidence: Evidence): Check {
  const { proofs, excusesOldFailures, repeat, isWorthAnotherRun } = evidence;
  const { command, failures, onBase, standing } = run;
  const shown = proofs.get(command);
  const counts =
    repeat > 1 ? `base failed ${onBase?.failures ?? repeat} of ${repeat}, now ${failures} of ${repeat}. ` : '';
  if (standing.kind === 'still broken' && excusesOldFailures) return review(command, counts + describeFailure(run));
  if (standing.kind === 'already red' && excusesOldFailures) {
    const stillRed = review(command, counts + [describeAlreadyRed(standing), shown].filter(Boolean).join(' '));
    return isWorthAnotherRun ? { ...stillRed, send_back: AS_OFTEN_AS_ATTEMPTS } : stillRed;
  }
  if (standing.kind === 'red' || wasAlreadyFailing(standing)) return fail(command, counts + describeFailure(run));
  const detail = counts + describePass(run, shown);
  if (standing.kind === 'known failures' && standing.mayHideMore) return review(command, `${detail} ${MAY_HIDE_MORE}`);
  return shown ? proof(command, detail) : pass(command, detail);
}

/** For work that needs no proof of its own, such as a merge. A test that was already red holds it, and does not fail it. */
export function describeRegressions(action: CodeAction, before: Trial, after: Trial): Check[] {
  const evidence = { proofs: new Map(), excusesOldFailures: true, repeat: action.input.repeat ?? 1 };
  return judgeRuns(action, before, after).map((run) => describeRun(run, evidence));
}
