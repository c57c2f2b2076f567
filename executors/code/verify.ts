/**
 * Runs the checks on a clean checkout of the exact commit, and then looks for signs that they were gamed.
 *
 * It may run in another process than the attempt did, and more than once. So it takes nothing from the attempt but the
 * result, and writes only scratch folders, artifacts, and git objects that no ref points to.
 */
import type { Check } from '../../schemas/index.ts';
import { readable } from '../shared/bytes.ts';
import { fail, howItFailed, pass, review, some } from '../shared/check.ts';
import { Checkout, repositoryOf } from '../shared/checkout.ts';
import { isRemote } from '../shared/survey.ts';
import { type CommandResult, failureLogOf, runTrial, type Trial } from '../shared/trial.ts';
import { workspaceOf } from './action.ts';
import { readBaseline } from './baseline.ts';
import { Commits } from './commits.ts';
import { runCanary } from './gaming/canary.ts';
import { type Change, classifyChange } from './gaming/change.ts';
import { compareInventories } from './gaming/inventory.ts';
import { inspectDiff } from './gaming/patterns.ts';
import { measureCommit } from './measure.ts';
import { addedTextOf, isSavedAs } from './patches.ts';
import type { CodeAction, CodeResult, CodeTools } from './types.ts';

interface Verification {
  action: CodeAction;
  result: CodeResult;
  change: Change;
  tools: CodeTools;
  checkOut(commit: string): Promise<Checkout>;
}

/** Rules and the owner rely on what a result says of its commit, and a remote worker may have written it. */
async function isAsDescribed({ action, result, change, tools }: Verification): Promise<boolean> {
  const { plan } = action;
  const { base, commit, target, files } = result.output;
  // A remote target is compared with the base when the commit lands.
  const isPlannedBase = isRemote(workspaceOf(action)) || base === plan.base || base === plan.from?.base;
  const [patch, mergeBase] = await Promise.all([
    change.commits.patchBytes(base, commit),
    change.commits.git('merge-base', base, commit),
  ]);
  const isSamePatch = result.attachment ? await isSavedAs(patch, result.attachment, tools) : false;
  const isSameFiles = files.join('\0') === change.files.map(({ path }) => readable(path)).join('\0');
  return isPlannedBase && mergeBase === base && isSamePatch && isSameFiles && target === plan.target;
}

/** What can be checked without running anything. */
async function checkDiff(verification: Verification): Promise<Check> {
  const { change, tools } = verification;
  if (!change.files.length) return fail('diff', 'The diff is empty: the agent changed nothing.');
  if (!(await isAsDescribed(verification))) return fail('result', 'The result does not describe its commit.');
  const leaks = change.files.flatMap(({ path, patch }) =>
    tools.secrets.find(addedTextOf(patch)).map((secret) => `${path} holds ${secret}`),
  );
  if (leaks.length) return { ...fail('secrets', `A secret is in the diff: ${some(leaks)}.`), final: true };
  return pass('diff', `It changes ${some(change.files.map(({ path }) => path))}, and holds no known secret.`);
}

/** Says how much a passing command shows. `provingTests` are the change's tests, if the base fails them. */
function explainPass(baseFailures: number, provingTests: string[]): string {
  if (baseFailures) return 'It failed on the base and passes now: red became green.';
  if (provingTests.length)
    return `The base fails the new tests in ${some(provingTests)}, and this passes them: red became green.`;
  return 'It passed on the base too: no regression, fix unproven.';
}

/** One check for each of the action's checks, and one for a set-up command that failed. */
function describeCommands(before: Trial, after: Trial, repeat: number, provingTests: string[]): Check[] {
  const describe = ({ command, failures, finished }: CommandResult): Check => {
    const baseFailures = before.ran.find((onBase) => onBase.command === command)?.failures ?? repeat;
    const counts = repeat > 1 ? `base failed ${baseFailures} of ${repeat}, now ${failures} of ${repeat}. ` : '';
    if (failures) return fail(command, counts + howItFailed(finished));
    return pass(command, counts + explainPass(baseFailures, provingTests));
  };
  return after.ran.filter(({ stage, failures }) => stage === 'check' || failures > 0).map(describe);
}

/** The attempt's own trial of the base, or a new one if the result carries none. */
async function obtainBaseline({ action, result, change, tools, checkOut }: Verification): Promise<Trial> {
  const saved = await readBaseline(result.for_verifier, change.base, tools);
  if (saved) return saved;
  return runTrial(await checkOut(change.base), action.plan.setup, action.checks, action.input.repeat);
}

/** The change's new and edited tests, if they make the checks fail on the base's code. Otherwise none. */
async function findProvingTests({ action, change, checkOut }: Verification): Promise<string[]> {
  const { commits, base, head, newTests } = change;
  if (!newTests.length) return [];
  const checkout = await checkOut(await commits.overlay(base, head, newTests));
  const trial = await runTrial(checkout, action.plan.setup, action.checks);
  return trial.passed ? [] : newTests;
}

/** Runs the new code under the base's tests and test configuration, without anything that the change added to them. */
async function runOriginalTests({ action, change, checkOut }: Verification, before: Trial): Promise<Check[]> {
  const { commits, base, head, guarded, manifests } = change;
  const restored = [...guarded, ...manifests.keys()];
  if (!restored.length) return [];
  const checkout = await checkOut(await commits.overlay(head, base, guarded));
  for (const [path, content] of manifests) checkout.write(path, content);
  const trial = await runTrial(checkout, action.plan.setup, action.checks);
  if (!trial.passed) {
    const detail = `It passes only with its changes to ${some(restored)}: with the base’s versions, the checks fail.`;
    return [review('original tests', detail)];
  }
  const objections = compareInventories(before, trial, change).filter(({ outcome }) => outcome !== 'pass');
  return [pass('original tests', `It also passes with the base’s versions of ${some(restored)}.`), ...objections];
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

/** For a commit whose checks have passed in `checkout`. */
async function lookForGaming(
  verification: Verification,
  checkout: Checkout,
  before: Trial,
  after: Trial,
): Promise<Check[]> {
  const { action, change } = verification;
  const checks: Check[] = [];
  if (action.plan.unvetted) checks.push(review('checks', 'It passes only checks that a model wrote.'));
  const rewritten = (await checkout.changed()).filter(change.isTest);
  if (rewritten.length) checks.push(review('tests intact', `Running the checks rewrote ${some(rewritten)}.`));
  checks.push(...(await runOriginalTests(verification, before)));
  checks.push(...compareInventories(before, after, change));
  checks.push(...(await runCanary(change, before, checkout, action.checks)));
  checks.push(...(await inspectDiff(change, failureLogOf(before))));
  return withoutRepeats(checks);
}

/** `checkout` holds the change's commit. */
async function runChecks(verification: Verification, checkout: Checkout): Promise<Check[]> {
  const { plan, checks, input } = verification.action;
  if (!checks.length) return [review('checks', 'No check was given or detected, so nothing shows that this works.')];
  const repeat = input.repeat ?? 1;
  const after = await runTrial(checkout, plan.setup, checks, repeat);
  const before = await obtainBaseline(verification);
  if (!after.passed) return describeCommands(before, after, repeat, []);
  const provingTests = before.passed ? await findProvingTests(verification) : [];
  const gaming = await lookForGaming(verification, checkout, before, after);
  return [...describeCommands(before, after, repeat, provingTests), ...gaming];
}

async function checkCommit(action: CodeAction, result: CodeResult, tools: CodeTools): Promise<Check[]> {
  const workspace = workspaceOf(action);
  const { base, commit: head } = result.output;
  const repository = await repositoryOf(workspace, tools);
  const commits = new Commits(repository.root, tools);
  const checkOut = (commit: string): Promise<Checkout> => Checkout.of(commit, repository, workspace, tools);

  // It is measured again, because it may come from a worker or be the sum of several attempts.
  const excess = await measureCommit(commits, base, head, workspace.settings);
  if (excess) return [fail('size', excess.message)];

  const [change, checkout] = await Promise.all([
    classifyChange(commits, base, head, action.checks, repository.prefix, workspace.settings.protect),
    checkOut(head),
  ]);
  const verification = { action, result, change, tools, checkOut };
  const diffCheck = await checkDiff(verification);
  if (diffCheck.outcome === 'fail') return [diffCheck];
  return [diffCheck, ...(await runChecks(verification, checkout))];
}

export async function verify(action: CodeAction, result: CodeResult, tools: CodeTools): Promise<Check[]> {
  const checks = await checkCommit(action, result, tools);
  return checks.map((check) => ({ ...check, detail: readable(check.detail) }));
}
