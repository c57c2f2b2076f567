/**
 * Runs the checks on a clean checkout of the exact commit, finds what they show, and looks for signs that they were
 * gamed.
 *
 * It may run in another process than the attempt did, and more than once. So it takes nothing from the attempt but the
 * result, and writes only scratch folders, the cache, artifacts, and git objects that no ref points to.
 */

import type { Check } from '../../schemas/index.ts';
import { readable } from '../shared/bytes.ts';
import { fail, review, some, withoutProof } from '../shared/check.ts';
import { withLogOfTrial, withLogs } from '../shared/check-logs.ts';
import { recallOrTryBase } from '../shared/set-up/base-trial.ts';
import type { ProjectCheckout } from '../shared/set-up/index.ts';
import { runTrial, type Trial } from '../shared/trial.ts';
import { workspaceOf } from './action.ts';
import { readBaseline } from './baseline.ts';
import { measureCommit } from './change-size.ts';
import { Commits } from './commits.ts';
import { runCanary } from './gaming/canary.ts';
import { findSensitiveChanges } from './gaming/patterns.ts';
import { reachOf, readSources, type SourceFile } from './gaming/sources.ts';
import { checkMeasure, dropStep } from './measuring/check.ts';
import { type Measure, measureOf } from './measuring/samples.ts';
import { startOfOwnChange } from './rounds/merging.ts';
import { describeUnproven, roundNeedsProof } from './rounds/proof.ts';
import { verifyMerge } from './rounds/verify-merge.ts';
import type { CodeAction, CodeResult, CodeTools } from './types.ts';
import { describeRun, judgeRuns } from './verification/commands.ts';
import { checksOf, wasAlreadyFailing } from './verification/comparing.ts';
import { openVerification, type Verification, waitOutOutage } from './verification/context.ts';
import { checkDiff } from './verification/diff.ts';
import { checkEarlierWork } from './verification/earlier-work.ts';
import { compareInventories } from './verification/inventory.ts';
import {
  editedTests,
  judgeOriginalTests,
  ORIGINAL_TESTS,
  runOriginalTests,
  type Trials,
} from './verification/original-tests.ts';
import { checkOtherProjects } from './verification/other-projects.ts';
import { checkProgress, mayStillBeAtWork } from './verification/progress.ts';
import { findProvingTests, findRecoveredChecks } from './verification/proof.ts';
import { readForGaming } from './verification/reading.ts';
import { findFollowedRenames } from './verification/renames.ts';

const NO_CHECKS = review('checks', 'No check was given or detected, so nothing shows that this works.');
const UNVETTED = review('checks', 'It passes only checks that a model wrote.');
const NO_PROOF: Check = {
  ...review(
    'proof',
    'The request is for a fix or a feature, and no test fails without this change and passes with it.',
  ),
  send_back: 1,
  liftable: true,
};

interface Probes {
  /** The tests that running the checks has changed. */
  rewritten: string[];
  canary: Check[];
}

/** The attempt's own trial of the base, or a new one if the result carries none. */
async function obtainBaseline({ action, result, change, tools, checkOut }: Verification): Promise<Trial> {
  const saved = await readBaseline(result.for_verifier, await change.commits.treeOf(change.base), tools);
  if (saved) return saved;
  const checkout = await checkOut(change.base);
  return waitOutOutage(await recallOrTryBase(checkout, action.checks, action.input.repeat), checkout);
}

/** Keeps the first check of each name and outcome. */
function withoutRepeats(checks: Check[]): Check[] {
  const distinct: Check[] = [];
  for (const check of checks) {
    const isRepeat = distinct.some(({ name, outcome }) => name === check.name && outcome === check.outcome);
    if (!isRepeat) distinct.push(check);
  }
  return distinct;
}

/** What only the checkout in which the checks have just run can show. */
async function probeCheckout(
  { change }: Verification,
  checkout: ProjectCheckout,
  before: Trial,
  after: Trial,
): Promise<Probes> {
  const rewritten = (await checkout.changed()).filter(change.isTest);
  const green = checksOf(after).filter(({ failures }) => !failures);
  const canary = await runCanary(
    change,
    before,
    checkout,
    green.map(({ command }) => command),
  );
  return { rewritten, canary };
}

/** Whether the checks passed for the right reason. */
async function lookForGaming(
  verification: Verification,
  sources: SourceFile[],
  { rewritten, canary }: Probes,
  trials: Trials,
): Promise<Check[]> {
  const { action, change, tools } = verification;
  const { before, after, original } = trials;
  const checks: Check[] = [];
  if (rewritten.length) checks.push(review('tests intact', `Running the checks rewrote ${some(rewritten)}.`));
  const renames = findFollowedRenames(change, editedTests(change), sources, action.text);
  checks.push(...(await withLogOfTrial(judgeOriginalTests(change, trials, renames), original, tools.artifacts)));
  const mayRemoveTests = editedTests(change).length > 0 && !change.runnerFiles.length;
  checks.push(...compareInventories(before, after, change, mayRemoveTests));
  checks.push(...canary);
  checks.push(...(await readForGaming(verification, sources, before)));
  return withoutRepeats(checks);
}

/** A change of mind about what a test should expect is for someone to agree to, and casts no doubt on the run. */
const castsDoubt = ({ outcome, liftable }: Check): boolean => outcome === 'review' && !liftable;

/** A finding that goes back to the author, such as a TODO, is a shortcoming and no reason to drop the work. */
const showsGaming = (check: Check): boolean => castsDoubt(check) && !check.send_back;

/** What the runs of the checks show. */
interface Judged {
  checks: Check[];
  /** Those among them, or found beside them, that show gaming. */
  doubts: Check[];
  /** A check is red, by more than the workspace's known failures. */
  isRed: boolean;
}

async function judgeTrials(
  verification: Verification,
  checkout: ProjectCheckout,
  before: Trial,
  after: Trial,
): Promise<Judged> {
  const { action, change } = verification;
  const { repeat = 1 } = action.input;
  const runs = judgeRuns(action, before, after);
  const sources = await readSources(change);
  const asFailed = async (): Promise<Judged> => ({
    checks: runs.map((run) => describeRun(run, { proofs: new Map(), excusesOldFailures: false, repeat })),
    doubts: (await readForGaming(verification, sources, before)).filter(showsGaming),
    isRed: true,
  });
  if (runs.some(({ standing }) => standing.kind === 'red')) return asFailed();

  const probes = await probeCheckout(verification, checkout, before, after);
  const original = await runOriginalTests(verification);
  let proofs = findRecoveredChecks(change, before, original ?? after);
  if (!proofs.size) proofs = await findProvingTests(verification, before, after);
  const isRed = runs.some(({ standing }) => wasAlreadyFailing(standing));
  const isProofDue = roundNeedsProof(action.plan.round, action.text, reachOf(change, sources), isRed);
  // The proof of a measured task is its number.
  const lacksProof = !proofs.size && !measureOf(action.settings) && isProofDue;
  // With nothing turned green, the tests that are still red are most likely the ones that the request is about.
  if (lacksProof && isRed) return asFailed();

  const isWorthAnotherRun = mayStillBeAtWork(verification);
  const commands = runs.map((run) => describeRun(run, { proofs, excusesOldFailures: true, repeat, isWorthAnotherRun }));
  const gaming = await lookForGaming(verification, sources, probes, { before, after, original });
  const concerns = action.plan.unvetted ? [UNVETTED, ...gaming] : gaming;
  const checks = [...(concerns.some(castsDoubt) ? withoutProof(commands) : commands), ...concerns];
  // Where the base's tests still fail, a new test is not what is missing.
  const dependsOnEdits = gaming.some(({ name, outcome }) => name === ORIGINAL_TESTS && outcome === 'review');
  const mayBeUnproven = workspaceOf(action).settings.require === 'unproven';
  if (lacksProof && !dependsOnEdits && !mayBeUnproven) checks.push(NO_PROOF);
  if (action.plan.round && !proofs.size) checks.push(...describeUnproven(action.plan.round));
  return { checks, doubts: gaming.filter(showsGaming), isRed };
}

/** A step is kept only if it passes the checks, fairly, and improves the number. */
async function judgeStep(verification: Verification, measure: Measure, { checks, doubts }: Judged): Promise<Check[]> {
  const hasFailed = checks.some(({ outcome }) => outcome === 'fail');
  if (hasFailed) return [...checks, dropStep('It was not measured, because the checks fail.')];
  if (doubts.length) return [...checks, dropStep(doubts.map(({ detail }) => detail).join(' '))];
  return [...checks, await checkMeasure(verification, measure)];
}

async function runChecks(verification: Verification): Promise<Check[]> {
  const { action, result, change, checkOut } = verification;
  const measure = measureOf(action.settings);
  if (!action.checks.length) return measure ? [NO_CHECKS, await checkMeasure(verification, measure)] : [NO_CHECKS];
  const before = await obtainBaseline(verification);
  const checkout = await checkOut(change.head);
  const after = waitOutOutage(await runTrial(checkout, action.checks, { repeat: action.input.repeat }), checkout);
  const found = await judgeTrials(verification, checkout, before, after);
  const judged = { ...found, checks: await withLogs(found.checks, after, verification.tools.artifacts) };
  if (measure) return judgeStep(verification, measure, judged);
  const isFinished = !judged.isRed && !result.unfinished && !result.stopped;
  if (isFinished) return judged.checks;
  return [...judged.checks, ...(await checkProgress(verification, { before, after }, judged.doubts))];
}

async function checkCommit(action: CodeAction, result: CodeResult, tools: CodeTools): Promise<Check[]> {
  const workspace = workspaceOf(action);
  const { commit, pull } = result.output;
  const commits = await Commits.open(workspace, tools);
  // It is measured again, because it may come from a worker or be the sum of several attempts.
  const excess = await measureCommit(
    commits,
    await startOfOwnChange(commits, result.output),
    commit,
    workspace.settings,
  );
  if (excess) return [fail('size', excess.message)];

  const verification = await openVerification(action, result, tools);
  if (pull?.merged) return verifyMerge(verification, pull.merged);
  const diffCheck = await checkDiff(verification);
  if (diffCheck.outcome === 'fail') return [diffCheck];
  return [
    diffCheck,
    ...(await runChecks(verification)),
    ...(await checkOtherProjects(verification)),
    ...checkEarlierWork(verification),
    ...findSensitiveChanges(verification.change),
  ];
}

export async function verify(action: CodeAction, result: CodeResult, tools: CodeTools): Promise<Check[]> {
  const checks = await checkCommit(action, result, tools);
  return checks.map((check) => ({ ...check, detail: readable(check.detail) }));
}
