/** One attempt: it makes a private checkout, runs the checks on the base, runs the agent, and commits what it left. */

import { rmSync } from 'node:fs';
import type { Failure } from '../../schemas/index.ts';
import type { AgentTask } from '../capabilities/coding-agents.ts';
import { failed, Setback } from '../contract.ts';
import { accountOf } from '../shared/account.ts';
import { bytesOf } from '../shared/bytes.ts';
import { howItFailed } from '../shared/check.ts';
import type { Checkout } from '../shared/checkout/index.ts';
import { lstatOrNull } from '../shared/disk.ts';
import { environmentFault, outageIn } from '../shared/environment-faults/index.ts';
import { messageOf } from '../shared/error-message.ts';
import { recallOrTryBase } from '../shared/set-up/base-trial.ts';
import type { ProjectCheckout } from '../shared/set-up/index.ts';
import { runTrial, type Trial } from '../shared/trial.ts';
import { workspaceOf } from './action.ts';
import { keepCommit, openAttempt } from './attempt-context.ts';
import { type Background, readBackground } from './background.ts';
import { saveBaseline } from './baseline.ts';
import { waitUntilPythonSeesEdits } from './bytecode.ts';
import { describeObjections, settleTests } from './challenge/lending.ts';
import { writeFiles } from './challenge/objection-files.ts';
import { measureCheckout } from './change-size.ts';
import { findLeftovers, leftoverTest } from './leftovers.ts';
import type { Excess } from './limits.ts';
import { measureBeforeRun } from './measuring/samples.ts';
import { describeCommitStyle, draftMessage } from './messages/draft.ts';
import { asReplayed, decideOutcome, NOTHING_LEFT_OUT, type Outcome, type RunReport } from './outcome.ts';
import { openCheckout } from './project-checkout.ts';
import { protectWork } from './rescue.ts';
import { chooseStartingPoint, currentBaseOf, type StartingPoint } from './starting-point.ts';
import type { AttemptContext, CodeAction, CodeTools } from './types.ts';

const ALREADY_LANDED = failed({
  code: 'already_landed',
  message: 'The target has moved, and already holds this whole change. There is nothing left to deliver.',
  retryable: false,
});

interface Circumstances {
  background: Background | undefined;
  trial: Trial;
  /** For a measured task, what the number is now. */
  measured: string | undefined;
}

async function writeBrief(
  context: AttemptContext,
  { base, reference, start, note }: StartingPoint,
  { background, trial, measured }: Circumstances,
): Promise<string> {
  const { action } = context;
  const sections = [action.brief, background?.text];
  if (start !== base) sections.push('The checkout already holds the earlier work. Go on from it.');
  if (start !== reference) sections.push(action.plan.from?.leftOut);
  sections.push(note, measured, describeObjections(action));
  const failing = trial.ran
    .filter(({ failures }) => failures > 0)
    .map(({ command, finished }) => `\`${command}\` fails now. ${howItFailed(finished)}`);
  if (failing.length) sections.push(`## Before your change\n${failing.join('\n\n')}`);
  sections.push(await describeCommitStyle(context, base));
  return sections.filter(Boolean).join('\n\n');
}

async function runAgent(
  { action, tools }: AttemptContext,
  checkout: ProjectCheckout,
  assignment: Pick<AgentTask, 'brief' | 'reportFolder' | 'instructionsCommit'>,
): Promise<RunReport> {
  try {
    return await tools.agents.run({
      agent: action.agent,
      passOver: action.plan.passOver,
      role: 'author',
      ...assignment,
      checks: action.checks,
      workspace: workspaceOf(action),
      ...checkout.placeForAgent(),
    });
  } catch (error) {
    // After a timeout, a cancellation or a stop for the budget, the work so far must still be committed.
    if (error instanceof Setback && (tools.signal.aborted || error.outcome.kind === 'blocked'))
      return { setback: error.outcome };
    throw error;
  }
}

/** Copies the checkout into the home, without the files that are past the limits, and returns the copy's path. */
function keepFiles(checkout: Checkout, excess: Excess | null, { scratch }: CodeTools): string {
  for (const name of excess?.paths ?? []) {
    const path = checkout.pathInside(name);
    if (path && lstatOrNull(path)?.isFile()) rmSync(bytesOf(path));
  }
  return scratch.keep(checkout.folder);
}

/** Commits the agent's changes that are within the limits. If that fails, it keeps them as files. */
async function commitWork(
  context: AttemptContext,
  { base, reference, start }: StartingPoint,
  checkout: Checkout,
  isLeftover: (path: string) => boolean,
  run: RunReport,
): Promise<Outcome> {
  const { action, commits, tools } = context;
  let excess: Excess | null = null;
  try {
    const measured = await measureCheckout(checkout, commits, isLeftover, workspaceOf(action).settings);
    excess = measured.excess;
    const snapshot = await checkout.snapshot(measured.files.filter(({ path }) => !excess?.paths.has(path)));
    const inSubmodules = await checkout.changedInSubmodules();
    const tree = await settleTests(context, { base, start }, snapshot);
    const isUnchanged = tree === (await commits.treeOf(start));
    // A run may only describe the work of a stopped one. But an objection is disputed by handing in the same commit.
    const hasOwnWork = start !== reference && (await commits.loopOf(start)) === action.loop;
    const describesEarlierWork = hasOwnWork && run.report?.title !== undefined && !action.plan.objections;
    const message = await draftMessage(context, run, hasOwnWork ? start : undefined);
    const commit = isUnchanged && !describesEarlierWork ? start : await commits.commit(tree, reference, message);
    const kept = await keepCommit(context, base, commit);
    const outcome = decideOutcome(kept, run, { excess, inSubmodules }, !isUnchanged);
    // A retry may only need its checks run again, but a follow-up has to add something.
    if (isUnchanged && !inSubmodules.length && action.plan.from?.inherited && outcome.kind === 'produced')
      return failed({
        code: 'no_change',
        message: 'The agent changed nothing.',
        retryable: true,
        account: outcome.account,
        agent: run.agent,
      });
    return outcome;
  } catch (error) {
    const folder = keepFiles(checkout, excess, tools);
    return failed({
      code: 'commit_failed',
      message: `The work could not be committed: ${messageOf(error)}`,
      hint: `Its files are kept in ${folder}.`,
      account: accountOf(run),
      retryable: false,
    });
  }
}

/** For a loop whose time is up: whatever its runs have left is verified as it is. */
async function handIn(
  context: AttemptContext,
  { base, reference, start }: StartingPoint,
  stop: Failure,
): Promise<Outcome> {
  const setback = failed({ ...stop, retryable: true });
  if (start === reference) return { ...setback, retryable: false };
  return decideOutcome(await keepCommit(context, base, start), { setback }, NOTHING_LEFT_OUT, true);
}

/** `getBackground` is called only if an agent is to run. */
export async function attemptOn(
  context: AttemptContext,
  currentBase: string,
  getBackground: () => Promise<Background | undefined>,
): Promise<Outcome> {
  const { action, tools } = context;
  const startingPoint = await chooseStartingPoint(context, currentBase);
  const { base, reference, start, isReplayed } = startingPoint;
  if (isReplayed && start === reference) return ALREADY_LANDED;
  if (isReplayed) return asReplayed(await keepCommit(context, base, start), action.plan.from);
  if (action.plan.stop) return handIn(context, startingPoint, action.plan.stop);

  const background = await getBackground();
  const checkout = await openCheckout(start, base, action, tools);
  const openedAt = performance.now();
  // Checks that run on an earlier attempt's work say nothing of how things were, so they are left to the verifier.
  const isFresh = start === reference;
  const trial = await (isFresh
    ? recallOrTryBase(checkout, action.checks, action.input.repeat)
    : runTrial(checkout, []));
  // After a failure in CI or a merge, what keeps the checks from running may be the very thing to mend.
  const mayBeBroken = action.plan.round?.ci || action.plan.round?.base;
  const fault = isFresh && !mayBeBroken ? environmentFault(trial, checkout, action.text) : outageIn(trial, checkout);
  if (fault) return fault;
  const measured = await measureBeforeRun(action, checkout, isFresh);

  const leftovers = await findLeftovers(checkout, trial);
  await writeFiles(action.plan.objections ?? [], checkout, tools);
  await waitUntilPythonSeesEdits(checkout, openedAt);
  const brief = await writeBrief(context, startingPoint, { background, trial, measured });
  const reportFolder = protectWork(action, checkout, { reference, start, leftovers });
  const run = await runAgent(context, checkout, {
    brief,
    reportFolder,
    instructionsCommit: background?.instructionsCommit,
  });
  const outcome = await commitWork(context, startingPoint, checkout, leftoverTest(checkout, leftovers), run);
  if (outcome.kind === 'produced' && isFresh)
    outcome.for_verifier = await saveBaseline(await context.commits.treeOf(start), trial, tools);
  if (background?.isUntrusted) outcome.untrusted = true;
  return outcome;
}

export async function attempt(action: CodeAction, tools: CodeTools): Promise<Outcome> {
  const context = await openAttempt(action, tools);
  return attemptOn(context, await currentBaseOf(context), () => readBackground(action, tools));
}
