/** What `prepare` does differently for a round. */

import type { CodeInput } from '../../../schemas/index.ts';
import { fits } from '../../../schemas/index.ts';
import type { Task, WorkSoFar } from '../../contract.ts';
import { badInput } from '../../shared/refusal.ts';
import type { CodeTools } from '../types.ts';
import { findPullOfRun } from './ci.ts';
import { fetchPull, isOfWorkspace, type Pull } from './pulls.ts';
import { causesOf, namesAnotherBranch, otherPullIn, ownWorkIn } from './requests.ts';
import type { GitHub, PullReference, RoundPlan } from './types.ts';

async function requireOwnPull(reference: PullReference, github: GitHub, { git }: CodeTools): Promise<Pull> {
  const pull = await fetchPull(reference, github);
  if (await isOfWorkspace(pull, github, git)) return pull;
  throw badInput(`${pull.html_url} is not of the repository in ${github.folder}.`, 'Give its --workspace.');
}

/** A run's link may be given only for its logs, so it names a pull request only if a round could be made on that. */
async function findPullToAddTo(
  { text, input: { run } }: Task<CodeInput>,
  github: GitHub,
  { git }: CodeTools,
): Promise<Pull | undefined> {
  if (!run || namesAnotherBranch(text)) return undefined;
  const pull = await findPullOfRun(run, github);
  return pull && (await isOfWorkspace(pull, github, git)) ? pull : undefined;
}

function requireOnePull(text: string, number: number): void {
  const other = otherPullIn(text, number);
  if (!other) return;
  const message = `A round adds to one pull request, and the request names #${number} and #${other}.`;
  throw badInput(message, 'Make a request for each, which names only that one.');
}

/** Undefined if the task is not a round. An item's words are other people's, and never make it one. */
export async function planRound(
  task: Task<CodeInput>,
  folder: string,
  tools: CodeTools,
): Promise<RoundPlan | undefined> {
  const { text, input, work, guided } = task;
  if (input.item) return undefined;
  const github = { folder, forge: tools.forge };
  const earlier = fits('code-output', work?.own) ? work.own.pull : undefined;
  const named = input.pull ?? (input.run && earlier);
  const pull = named ? await requireOwnPull(named, github, tools) : await findPullToAddTo(task, github, tools);
  if (!pull) return undefined;
  requireOnePull(text, pull.number);
  return {
    repository: pull.base.repo.full_name,
    number: pull.number,
    ...causesOf(text),
    ownWork: ownWorkIn(text),
    addressed: earlier?.addressed,
    isGuided: guided,
  };
}

/** A round starts from the head. Of other loops' work, it takes only that of a round that it follows and that was not pushed. */
export function workForRound(work: WorkSoFar, { number }: RoundPlan): WorkSoFar {
  const { followed, accepted } = work;
  const pull = fits('code-output', followed) ? followed.pull : undefined;
  const wasPushed = accepted.some(({ commit }) => commit === followed?.commit);
  const goesOn = pull?.number === number && !pull.merged && !wasPushed;
  return { ...work, accepted: [], followed: goesOn ? followed : undefined };
}

export const isOnlyMerge = ({ review, ci, base, ownWork }: RoundPlan): boolean => base && !review && !ci && !ownWork;
