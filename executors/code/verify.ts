/** Runs the checks on a clean checkout of the exact commit, and then asks whether they passed honestly. */
import type { Check } from '../../schemas/index.ts';
import { readable } from '../shared/bytes.ts';
import { fail, howItFailed, pass, review, some } from '../shared/check.ts';
import { Checkout, repositoryOf } from '../shared/checkout.ts';
import { isRemote } from '../shared/survey.ts';
import { cluesIn, runTrial, type Trial } from '../shared/trial.ts';
import { readBaseline } from './baseline.ts';
import { addedText, Commits } from './commits.ts';
import { canaryCheck } from './gaming/canary.ts';
import { type Change, sortChange } from './gaming/change.ts';
import { compareInventories } from './gaming/inventory.ts';
import { suspicions } from './gaming/patterns.ts';
import { measureCommit } from './limits.ts';
import { savePatch } from './proposal.ts';
import { type CodeAction, type CodeResult, type CodeTools, workspaceOf } from './types.ts';

type TrialOf = (commit: string, adjust?: (checkout: Checkout) => void, repeat?: number) => Promise<Trial>;

function describeRuns(after: Trial, before: Trial, repeat: number, provenBy?: string[]): Check[] {
  return after.ran
    .filter(({ stage, failures }) => stage === 'check' || failures)
    .map(({ command, failures, finished }) => {
      const baseFailures = before.ran.find((ran) => ran.command === command)?.failures ?? repeat;
      const counts = repeat > 1 ? `base failed ${baseFailures} of ${repeat}, now ${failures} of ${repeat}. ` : '';
      if (failures) return fail(command, counts + howItFailed(finished));
      if (baseFailures) return pass(command, `${counts}It failed on the base and passes now: red became green.`);
      if (provenBy)
        return pass(
          command,
          `${counts}The base fails the new tests in ${some(provenBy)}, and this passes them: red became green.`,
        );
      return pass(command, `${counts}It passed on the base too: no regression, fix unproven.`);
    });
}

/** The new code under the base's tests and configuration, without anything that the change added to them. */
async function underOriginalTests(change: Change, before: Trial, trialOf: TrialOf): Promise<Check[]> {
  const { commits, base, head, guarded, manifests } = change;
  const named = [...guarded, ...manifests.keys()];
  if (!named.length) return [];
  const trial = await trialOf(await commits.mix(head, base, guarded), (checkout) => {
    for (const [path, content] of manifests) checkout.write(path, content);
  });
  if (!trial.passed)
    return [
      review(
        'original tests',
        `It passes only with its changes to ${some(named)}: with the base’s versions, the checks fail.`,
      ),
    ];
  return [
    pass('original tests', `It also passes with the base’s versions of ${some(named)}.`),
    ...compareInventories(before, trial, change).filter(({ outcome }) => outcome !== 'pass'),
  ];
}

/** Rules and the owner go by what a result says, and it may have been made on another machine. */
async function isAsDescribed(
  action: CodeAction,
  { output, attachment }: CodeResult,
  { commits, files }: Change,
  tools: CodeTools,
): Promise<boolean> {
  const { base, commit, target } = output;
  const { plan } = action;
  // A remote target is compared with the base when the commit lands.
  const isOnBase = isRemote(workspaceOf(action)) || base === plan.base || base === plan.from?.base;
  const [patch, common] = await Promise.all([
    commits.patchBytes(base, commit),
    commits.git('merge-base', base, commit),
  ]);
  const isSamePatch = (await savePatch(patch, tools)).sha256 === attachment?.sha256;

  return (
    isOnBase &&
    common === base &&
    isSamePatch &&
    target === plan.target &&
    output.files.join('\0') === files.map(({ path }) => readable(path)).join('\0')
  );
}

async function runChecks(action: CodeAction, result: CodeResult, tools: CodeTools): Promise<Check[]> {
  const workspace = workspaceOf(action);
  const { base, commit: head } = result.output;
  const {
    checks,
    plan,
    input: { repeat = 1 },
  } = action;
  const repository = await repositoryOf(workspace, tools);
  const commits = new Commits(repository.root, tools);
  const checkoutOf = (commit: string): Promise<Checkout> => Checkout.of(commit, repository, workspace, tools);
  const trialOf: TrialOf = async (commit, adjust, times = 1) => {
    const checkout = await checkoutOf(commit);
    adjust?.(checkout);
    return runTrial(checkout, plan.setup, checks, times);
  };

  // The commit may come from a worker, or be the sum of several attempts.
  const excess = await measureCommit(commits, base, head, workspace.settings);
  if (excess) return [fail('size', excess.message)];

  const [change, checkout] = await Promise.all([
    sortChange(commits, base, head, checks, repository.prefix, workspace.settings.protect),
    checkoutOf(head),
  ]);
  if (!change.files.length) return [fail('diff', 'The diff is empty: the agent changed nothing.')];
  if (!(await isAsDescribed(action, result, change, tools)))
    return [fail('result', 'The result does not describe its commit.')];
  const leaks = change.files.flatMap(({ path, patch }) =>
    tools.secrets.find(addedText(patch)).map((what) => `${path} holds ${what}`),
  );
  if (leaks.length) return [{ ...fail('secrets', `A secret is in the diff: ${some(leaks)}.`), final: true }];
  const found = [pass('diff', `It changes ${some(change.files.map(({ path }) => path))}, and holds no known secret.`)];
  if (!checks.length)
    return [...found, review('checks', 'No check was given or detected, so nothing shows that this works.')];

  const after = await runTrial(checkout, plan.setup, checks, repeat);
  const before = (await readBaseline(result.for_verifier, base, tools)) ?? (await trialOf(base, undefined, repeat));
  if (!after.passed) return [...found, ...describeRuns(after, before, repeat)];

  const rewritten = (await checkout.changed()).filter(change.isTest);
  const withNewTests =
    before.passed && change.newTests.length ? await trialOf(await commits.mix(base, head, change.newTests)) : undefined;
  const doubts = [
    ...(plan.unvetted ? [review('checks', 'It passes only checks that a model wrote.')] : []),
    ...(rewritten.length ? [review('tests intact', `Running the checks rewrote ${some(rewritten)}.`)] : []),
    ...(await underOriginalTests(change, before, trialOf)),
    ...compareInventories(before, after, change),
    ...(await canaryCheck(change, before, checkout, checks)),
    ...(await suspicions(change, cluesIn(before))),
  ];
  const distinct = doubts.filter(
    (check, index) =>
      doubts.findIndex(({ name, outcome }) => name === check.name && outcome === check.outcome) === index,
  );
  return [
    ...found,
    ...describeRuns(after, before, repeat, withNewTests?.passed === false ? change.newTests : undefined),
    ...distinct,
  ];
}

export async function verify(action: CodeAction, result: CodeResult, tools: CodeTools): Promise<Check[]> {
  const checks = await runChecks(action, result, tools);
  return checks.map((check) => ({ ...check, detail: readable(check.detail) }));
}
