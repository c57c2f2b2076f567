/** One attempt: it makes a private checkout, runs the checks on the base, runs the agent, and commits what it left. */

import { rmSync } from 'node:fs';
import { join } from 'node:path';
import type { Artifact, Blocked, CodeOutput, Failed } from '../../schemas/index.ts';
import type { AgentRun } from '../capabilities/coding-agents.ts';
import { failed, Setback } from '../contract.ts';
import { bytesOf, readable } from '../shared/bytes.ts';
import { endOf, howItFailed, some } from '../shared/check.ts';
import { Checkout, repositoryOf } from '../shared/checkout.ts';
import { messageOf } from '../shared/error-message.ts';
import { type Ticket, ticketIn } from '../shared/tracker.ts';
import { environmentFault, runTrial, type Trial } from '../shared/trial.ts';
import { commitMessageOf, ownBranchOf, workspaceOf } from './action.ts';
import { saveBaseline } from './baseline.ts';
import { Commits } from './commits.ts';
import { lstatOrNull } from './disk.ts';
import type { Excess } from './limits.ts';
import { measureCheckout } from './measure.ts';
import { savePatch } from './patches.ts';
import { Refs } from './refs.ts';
import { type AttemptContext, chooseStartingPoint, type StartingPoint } from './starting-point.ts';
import type { CodeAction, CodeResult, CodeTools } from './types.ts';

const ANSWER_SHOWN = 1500;

type Outcome = CodeResult | Failed | Blocked;

/** Every field is absent if no agent ran. A run that was aborted has only its `setback`. */
type RunReport = Partial<AgentRun>;

/** A commit that is safe under a ref in the owner's repository. */
interface KeptWork {
  ref: string;
  output: CodeOutput;
  patch: Artifact;
}

/** The branch that the commit is meant to land on. */
function landingBranchOf(action: CodeAction): string {
  const { target } = action.plan;
  const { land } = workspaceOf(action).settings;
  const landsOnTarget = land === 'merge' || land === 'push';
  return target && landsOnTarget ? target : ownBranchOf(action);
}

async function keepCommit(context: AttemptContext, base: string, commit: string): Promise<KeptWork> {
  const { action, commits, refs, tools } = context;
  const ref = `refs/loop/${action.loop}/${action.attempt}`;
  refs.unlockLoopRef(ref);
  await refs.move(ref, commit);
  const [changes, patch] = await Promise.all([commits.changes(base, commit), commits.patchBytes(base, commit)]);
  const output = {
    branch: landingBranchOf(action),
    commit,
    files: changes.map(({ path }) => readable(path)),
    base,
    target: action.plan.target,
  };
  return { ref, output, patch: await savePatch(patch, tools) };
}

function describeExcess({ message, withDeletions }: Excess): string {
  const sentences = [message, 'They were left out of the work that is kept.'];
  if (withDeletions) sentences.push('So were all deletions, in case a file was being moved.');
  return sentences.join(' ');
}

function summarise({ branch, commit, files }: CodeOutput, answer: string | undefined): string {
  const summary = `${branch} at ${commit.slice(0, 10)} changes ${some(files) || 'nothing'}.`;
  return answer ? `${summary}\n\nThe agent says: ${endOf(answer, ANSWER_SHOWN)}` : summary;
}

function decideOutcome({ ref, output, patch }: KeptWork, run: RunReport, excess: Excess | null): Outcome {
  if (run.setback?.kind === 'blocked') return run.setback;
  const evidence = run.log ? [patch, run.log] : [patch];
  const hasChanges = output.files.length > 0;
  const keptAt = hasChanges ? `Its work is kept as ${ref} (${output.commit.slice(0, 10)}).` : undefined;
  const leftOut = excess && describeExcess(excess);
  if (run.setback) {
    const hint = [keptAt, leftOut].filter(Boolean).join(' ') || undefined;
    return { ...run.setback, hint, evidence, kept: hasChanges ? { ...output } : undefined };
  }
  if (leftOut) {
    const kept = { ...output };
    return failed({ code: 'too_large', message: leftOut, hint: keptAt, retryable: true, evidence, kept });
  }
  const summary = summarise(output, run.answer);
  return { kind: 'produced', summary, output, evidence, attachment: patch, local: true, kept_at: keptAt };
}

/**
 * Notes what set-up and the checks have written in the checkout, and returns a test for those paths. They are not the
 * agent's work, except for a tracked file that the agent changes again.
 */
async function recordLeftovers(checkout: Checkout): Promise<(path: string) => boolean> {
  const changeTimeOf = (path: string): number | undefined => lstatOrNull(join(checkout.folder, path))?.ctimeMs;
  const [untracked, changed] = await Promise.all([checkout.untracked(), checkout.changed()]);
  const created = new Set(untracked);
  const changeTimes = new Map(changed.map((path) => [path, changeTimeOf(path)]));
  return (path) => created.has(path) || (changeTimes.has(path) && changeTimes.get(path) === changeTimeOf(path));
}

function writeBrief(action: CodeAction, ticket: Ticket | undefined, isOnBase: boolean, trial: Trial): string {
  const sections = [action.brief, ticket?.text];
  if (!isOnBase) sections.push('The checkout already holds the earlier work. Go on from it.');
  const failing = trial.ran
    .filter(({ failures }) => failures > 0)
    .map(({ command, finished }) => `\`${command}\` fails now. ${howItFailed(finished)}`);
  if (failing.length) sections.push(`## Before your change\n${failing.join('\n\n')}`);
  return sections.filter(Boolean).join('\n\n');
}

async function runAgent({ action, tools }: AttemptContext, checkout: Checkout, brief: string): Promise<RunReport> {
  try {
    return await tools.agents.run({
      agent: action.agent,
      brief,
      cwd: checkout.cwd,
      write: checkout.folder,
      read: [checkout.repository.objects],
      workspace: workspaceOf(action),
      home: checkout.home,
    });
  } catch (error) {
    // After a timeout or a cancellation, the work so far must still be committed.
    if (tools.signal.aborted && error instanceof Setback) return { setback: error.outcome };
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
  { base, start }: StartingPoint,
  checkout: Checkout,
  isLeftover: (path: string) => boolean,
  run: RunReport,
): Promise<Outcome> {
  const { action, commits, tools } = context;
  let excess: Excess | null = null;
  try {
    const measured = await measureCheckout(checkout, commits, isLeftover, workspaceOf(action).settings);
    excess = measured.excess;
    const tree = await checkout.snapshot(measured.files.filter(({ path }) => !excess?.paths.has(path)));
    const isUnchanged = tree === (await checkout.git(['rev-parse', `${start}^{tree}`]));
    const commit = isUnchanged ? start : await commits.commit(tree, start, commitMessageOf(action));
    const kept = await keepCommit(context, base, commit);
    // A retry may only need its checks run again, but a follow-up has to add something.
    const isFollowUp = start !== base && action.attempt === 1;
    if (isUnchanged && isFollowUp && !run.setback && !excess)
      return failed({ code: 'no_change', message: 'The agent changed nothing.', retryable: true });
    return decideOutcome(kept, run, excess);
  } catch (error) {
    const folder = keepFiles(checkout, excess, tools);
    return failed({
      code: 'commit_failed',
      message: `The work could not be committed: ${messageOf(error)}`,
      hint: `Its files are kept in ${folder}.`,
      retryable: false,
    });
  }
}

export async function attempt(action: CodeAction, tools: CodeTools): Promise<Outcome> {
  const workspace = workspaceOf(action);
  const repository = await repositoryOf(workspace, tools);
  const commits = new Commits(repository.root, tools);
  const refs = await Refs.open(repository.root, tools.git);
  const context = { action, commits, refs, tools };

  const startingPoint = await chooseStartingPoint(context);
  const { base, start, isReplayed } = startingPoint;
  if (isReplayed) return decideOutcome(await keepCommit(context, base, start), {}, null);

  const ticket = await ticketIn(action.text, workspace.path, tools.forge);
  const checkout = await Checkout.of(start, repository, workspace, tools);
  // Checks that run on earlier work say nothing about the base, so they are left to the verifier.
  const isOnBase = start === base;
  const trial = await runTrial(checkout, action.plan.setup, isOnBase ? action.checks : [], action.input.repeat);
  const fault = isOnBase ? environmentFault(trial, workspace.name ?? workspace.path) : null;
  if (fault) return fault;

  const isLeftover = await recordLeftovers(checkout);
  const run = await runAgent(context, checkout, writeBrief(action, ticket, isOnBase, trial));
  const outcome = await commitWork(context, startingPoint, checkout, isLeftover, run);
  if (outcome.kind === 'blocked') return outcome;
  if (outcome.kind === 'produced' && isOnBase) outcome.for_verifier = await saveBaseline(base, trial, tools);
  if (ticket) outcome.untrusted = true;
  return outcome;
}
