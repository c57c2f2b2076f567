/** Chooses the commit that an attempt starts from: the base, or earlier work on top of it. */
import { isRemote } from '../shared/survey.ts';
import { withAcceptedWork } from './accepted.ts';
import { workspaceOf } from './action.ts';
import { draftMessage } from './messages/draft.ts';
import { addedTextOf } from './patches.ts';
import { fetchNamedBranch, fetchTarget } from './remote-branches.ts';
import { rescueWork } from './rescue.ts';
import type { AttemptContext, Work } from './types.ts';

export interface StartingPoint {
  /** The commit that the change is delivered on top of. */
  base: string;
  /** The commit that the change is judged against: for a follow-up, the one that holds the work that it follows. */
  reference: string;
  /** The commit that the agent's checkout holds. */
  start: string;
  /** `start` is finished work that was applied to a newer base, so no agent has to run. */
  isReplayed: boolean;
  /** What the agent should know of how the checkout came to be as it is. */
  note?: string;
}

/** The planned base. For a remote, it is the latest commit of the named branch there, or else of the target. */
export async function currentBaseOf(context: AttemptContext): Promise<string> {
  if (!isRemote(workspaceOf(context.action))) return context.action.plan.base;
  const target = await fetchTarget(context);
  return (await fetchNamedBranch(context, target)) ?? target;
}

async function startAfresh({ action, commits }: AttemptContext, base: string): Promise<StartingPoint> {
  const { commit: reference, missingWork: note } = await withAcceptedWork(action, base, commits);
  return { base, reference, start: reference, isReplayed: false, note };
}

/** Work that holds a secret is not built on, or the secret would stay in the history after it is removed. */
async function holdsSecret({ commits, tools }: AttemptContext, { base, commit }: Work): Promise<boolean> {
  const patch = await commits.searchablePatch(base, commit);
  return tools.secrets.find(addedTextOf(patch)).length > 0;
}

/** Makes earlier work one commit on the reference. If it conflicts, the start stays as it is. */
async function replayWork(context: AttemptContext, point: StartingPoint, work: Work): Promise<StartingPoint> {
  const { commits } = context;
  const { reference } = point;
  const tree = await commits.replay(work.base, work.commit, reference);
  if (!tree) {
    const note = `Earlier work on this task conflicts with what has changed since, so the checkout does not hold it. \`git show ${work.commit}\` prints it.`;
    return { ...point, note };
  }
  if (tree === (await commits.treeOf(reference))) return { ...point, start: reference, isReplayed: true };
  const start = await commits.commit(tree, reference, await draftMessage(context, {}, work.commit));
  return { ...point, start, isReplayed: true };
}

/** Work for a new branch of its own stays where it began. Any other has to be on top of what it is added to. */
function mayKeepItsBase({ action }: AttemptContext): boolean {
  const { plan, settings } = action;
  const hasNamedBase = Boolean(plan.branch) || Boolean(settings?.base && plan.from?.inherited);
  return workspaceOf(action).settings.land === 'branch' && !hasNamedBase;
}

/** A fresh start on the base where earlier work began. Undefined if the work has to move to `latest`. */
async function startOnOldBase(
  context: AttemptContext,
  old: string,
  latest: string,
): Promise<StartingPoint | undefined> {
  if (old === latest) return startAfresh(context, old);
  if (!mayKeepItsBase(context)) return undefined;
  const fresh = await startAfresh(context, old);
  // A note says that accepted work conflicts with the old base. The owner may since have merged it.
  return fresh.note ? undefined : fresh;
}

async function startFromRecordedWork(context: AttemptContext, base: string): Promise<StartingPoint> {
  const { action, commits } = context;
  const { from: earlier, accepted } = action.plan;
  if (!earlier || earlier.commit === earlier.base) return startAfresh(context, base);
  if (await holdsSecret(context, earlier)) return startAfresh(context, base);
  const onOldBase = earlier.replay ? undefined : await startOnOldBase(context, earlier.base, base);
  const fresh = onOldBase ?? (await startAfresh(context, base));
  if (accepted?.some(({ commit }) => commit === earlier.commit)) return fresh;
  if (onOldBase && (await commits.isAncestor(fresh.reference, earlier.commit)))
    return { ...fresh, start: earlier.commit };

  // Its own work is its top commit alone if the accepted work is underneath. That is in the reference already.
  const isOnAccepted = accepted && !earlier.inherited;
  const own = isOnAccepted ? { ...earlier, base: `${earlier.commit}^` } : earlier;
  const replayed = await replayWork(context, fresh, own);
  return { ...replayed, isReplayed: replayed.isReplayed && earlier.replay };
}

export async function chooseStartingPoint(context: AttemptContext, base: string): Promise<StartingPoint> {
  const recorded = await startFromRecordedWork(context, base);
  const rescued = await rescueWork(context);
  const work = rescued && { base: `${rescued.commit}^`, commit: rescued.commit };
  if (!work || (await holdsSecret(context, work))) return recorded;

  const resumed = await replayWork(context, recorded, work);
  const sentences = [
    resumed.note ?? 'The last run was killed, perhaps in the middle of an edit.',
    rescued.account && `Its agent had written: ${rescued.account}`,
  ];
  return { ...resumed, isReplayed: false, note: sentences.filter(Boolean).join(' ') };
}
