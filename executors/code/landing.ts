/**
 * How a verified commit lands. Each way moves one ref from a known value, so that it can be asked whether it did.
 * The answer is `done` or `yes` only when the ref, its objects and any working files are on disk.
 */

import { type Delivery, type Happened, type Performed, Setback } from '../contract.ts';
import { repositoryOf } from '../shared/checkout.ts';
import { Commits } from './commits.ts';
import { type Destination, localDestination, remoteDestination } from './destinations.ts';
import type { Part } from './proposal.ts';
import { type CodeAction, type CodeResult, type CodeTools, ownBranch, workspaceOf } from './types.ts';

export { describe } from './proposal.ts';

type Landing = Delivery<CodeAction, CodeResult>;

/** The ref that a part moves, and where. */
interface Movement {
  part: Part;
  ref: string;
  /** What the ref must be beforehand. Empty if it must not exist. */
  expected: string;
  output: CodeResult['output'];
  destination: Destination;
  commits: Commits;
}

const partOf = ({ proposal, part }: Landing): Part => proposal.parts[part]?.part as Part;

async function movementOf(landing: Landing, tools: CodeTools): Promise<Movement> {
  const { action } = landing;
  const { output } = landing.result;
  const workspace = workspaceOf(action);
  const { root } = await repositoryOf(workspace, tools);
  const part = partOf(landing);
  const ontoTarget = part === 'merge' || part === 'push';
  const ref = `refs/heads/${ontoTarget ? output.target : ownBranch(action)}`;
  const move = { loop: action.loop, ref, base: output.base, commit: output.commit };
  const destination =
    part === 'branch' || part === 'merge'
      ? await localDestination(move, root, ontoTarget, tools)
      : await remoteDestination(move, root, workspace.settings.remote, tools);
  return { part, ref, expected: ontoTarget ? output.base : '', output, destination, commits: new Commits(root, tools) };
}

const detailOf = ({ ref, output }: Movement): { ref: string; commit: string } => ({ ref, commit: output.commit });

async function hasLanded({ output, destination, commits }: Movement, tip: string, tools: CodeTools): Promise<boolean> {
  if (tip === output.commit) return true;
  if (!tip || tip === output.base) return false;
  await destination.fetch();
  return (await tools.git.attempt(commits.root, ['merge-base', '--is-ancestor', output.commit, tip])).ok;
}

/** The outcome, if the state of the refs already decides it. Null if the ref is ready to be moved. */
async function decidedOutcome(movement: Movement, tools: CodeTools): Promise<Performed | null> {
  const { part, ref, expected, output, destination } = movement;
  const tip = await destination.tipOf(ref);
  if (await hasLanded(movement, tip, tools))
    return (await destination.confirm()) ?? { kind: 'done', detail: detailOf(movement) };
  const targetTip = part === 'push-branch' ? await destination.tipOf(`refs/heads/${output.target}`) : tip;
  if (part !== 'branch' && targetTip !== output.base)
    return { kind: 'stale', message: `${output.target} has moved since this was verified.` };
  if (tip === expected) return null;
  return {
    kind: 'refused',
    code: 'branch_exists',
    message: `${ref} already exists, at another commit.`,
    hint: 'Delete or rename it.',
  };
}

async function openPullRequest({ action, result }: Landing, { forge }: CodeTools): Promise<Performed> {
  const request = {
    title: action.text.split('\n')[0]?.slice(0, 200),
    head: ownBranch(action),
    base: result.output.target,
    body: `Checked by: ${action.checks.join(', ') || 'review'}\n\nLoop: ${action.loop}`,
  };
  try {
    const { html_url } = await forge.api<{ html_url: string }>(
      workspaceOf(action).path,
      'repos/{owner}/{repo}/pulls',
      request,
    );
    return { kind: 'done', detail: { url: html_url } };
  } catch (error) {
    if (error instanceof Setback && error.outcome.kind === 'failed' && !error.outcome.retryable)
      return { ...error.outcome, kind: 'refused' };
    throw error;
  }
}

export async function perform(landing: Landing, tools: CodeTools): Promise<Performed> {
  if (partOf(landing) === 'pull-request') return openPullRequest(landing, tools);
  const movement = await movementOf(landing, tools);
  const { destination, expected } = movement;
  const halfDone = await destination.recover();
  if (halfDone) return halfDone;
  const decided = await decidedOutcome(movement, tools).catch(destination.explain);
  if (decided) return decided;

  const setback = await destination.advance(expected);
  if (!setback) return { kind: 'done', detail: detailOf(movement) };
  // The ref may have moved in the meantime, by our hand or another's.
  return (await decidedOutcome(movement, tools)) ?? setback;
}

async function findPullRequest({ action }: Landing, { forge }: CodeTools): Promise<Happened> {
  const query = `repos/{owner}/{repo}/pulls?state=all&head={owner}:${ownBranch(action)}`;
  const [opened] = await forge.api<{ html_url: string }[]>(workspaceOf(action).path, query);
  return opened ? { kind: 'yes', detail: { url: opened.html_url } } : { kind: 'no' };
}

/** Where something is in the way, the answer is `no`: `perform` then meets the same thing, and says what to do. */
export async function happened(landing: Landing, tools: CodeTools): Promise<Happened> {
  if (partOf(landing) === 'pull-request') return findPullRequest(landing, tools);
  const movement = await movementOf(landing, tools);
  const { ref, output, destination, commits } = movement;
  await destination.unlock();
  if (await destination.recover()) return { kind: 'no' };
  if (!(await hasLanded(movement, await destination.tipOf(ref), tools))) return { kind: 'no' };
  // This rejects if one of the change's objects cannot be read, and a person then settles the loop.
  await commits.patchBytes(output.base, output.commit);
  return (await destination.confirm()) ? { kind: 'no' } : { kind: 'yes', detail: detailOf(movement) };
}
