/** A loop's change, laid out for the owner to review. */

import type { Presentation, PresentedCommit } from '../../../executors/presenting.ts';
import { readable } from '../../../executors/shared/bytes.ts';
import { readFileDiffs } from '../../../executors/shared/file-diffs.ts';
import type { Artifact, Loop, Produced, Proposal } from '../../../schemas/index.ts';
import type { FileDiff, Gap, ReviewedCommit, ReviewView } from '../../../schemas/review.ts';
import { messageOf } from '../../base/errors.ts';
import { plural } from '../../base/text.ts';
import { asReviewed } from '../../loops/approving.ts';
import { findPatch, readPatch, type StoredPatch, withWayToApprove } from '../../loops/patches.ts';
import { gradeOf, verifiedAttemptOf } from '../../loops/records.ts';
import { shortLimit } from '../../policy/limits.ts';
import { isClosed } from '../../policy/transitions.ts';
import { findLoop, type LoopFinder } from '../../requests/lookup.ts';
import type { CallExecutor } from '../../runtime/caller.ts';
import { statePaths } from '../../store/layout.ts';
import type { Snapshot } from '../../store/reader.ts';

export interface Reviewer extends LoopFinder {
  callExecutor: CallExecutor;
}

type Layout = Pick<ReviewView, 'commits' | 'files' | 'pull_request' | 'unseen' | 'remark'>;

const NOTHING: Layout = { commits: [] };

export function producedBy(state: Snapshot, id: string, attempt: number): Produced | undefined {
  const outcome = state.read(statePaths.record(id, attempt, 'result'))?.outcome;
  return outcome?.kind === 'produced' ? outcome : undefined;
}

/** Undefined if the executor does not lay out its work, and a sentence if it could not. */
async function askExecutor(
  { store, settings, callExecutor }: Reviewer,
  id: string,
  attempt: number,
): Promise<Presentation | string | undefined> {
  const action = store.read(statePaths.record(id, attempt, 'action'));
  const result = producedBy(store, id, attempt);
  const executor = settings.executors.get(action?.executor ?? '');
  if (!action || !result || !executor?.present) return undefined;
  const stored = store.read(statePaths.record(id, attempt, 'verdict'));
  // A pull request is written after the approval, and from the verdict as that leaves it.
  const verdict = stored && asReviewed(stored, '');
  const proposal = store.read(statePaths.record(id, attempt, 'result'))?.effect ?? undefined;
  const presented = { action, result, verdict, proposal };
  const call = { executor, subject: action, limit: shortLimit('Reading the change') };
  const answer = await callExecutor(call, async (tools) => {
    return { kind: 'presented' as const, presentation: await executor.present?.(presented, tools) };
  });
  return answer.kind === 'presented' ? answer.presentation : answer.message;
}

function reviewCommit(state: Snapshot, reviewed: Loop, commit: PresentedCommit): ReviewedCommit {
  const { id, message, note, loop, patch } = commit;
  const maker = loop && loop !== reviewed.id ? state.loop(loop) : undefined;
  const made_by = maker && {
    id: maker.id,
    title: maker.title,
    status: maker.status,
    attempt: maker.actions,
    grade: gradeOf(state, maker),
    checks: verifiedAttemptOf(state, maker)?.verdict.checks ?? [],
  };
  const takes_comments = reviewed.stack?.items.includes(loop ?? '') ?? true;
  return { id, message, note, made_by, takes_comments, files: readFileDiffs(patch) };
}

/** A file that is left out could be code, unless it is a picture or the like, or is only being deleted. */
function findUnseenFiles(files: FileDiff[], { hint }: StoredPatch): Gap | undefined {
  const unseen = files.filter(({ hunks, omitted, status }) => !hunks && !omitted?.format && status !== 'deleted');
  if (!unseen.length) return undefined;
  const paths = [...new Set(unseen.map(({ path }) => path))].join(', ');
  return { message: `It has binary data that is too large to show here, and that could hold code: ${paths}.`, hint };
}

function layOutCommits(state: Snapshot, loop: Loop, presentation: Presentation, stored: StoredPatch): Layout {
  const { patch, pull_request } = presentation;
  const commits = presentation.commits.map((commit) => reviewCommit(state, loop, commit));
  const files = patch === undefined ? undefined : readFileDiffs(patch);
  const everyFile = [...commits.flatMap((commit) => commit.files), ...(files ?? [])];
  return { commits, files, pull_request, unseen: findUnseenFiles(everyFile, stored) };
}

/** `trouble` is why the repository could not be read, if it was tried. */
function layOutStoredPatch(commit: ReviewedCommit, { hint }: StoredPatch, trouble: string | undefined): Layout {
  const commits = [commit];
  const remark = trouble && `Its commits could not be read, so it is shown as one patch. ${trouble}`;
  // In a stored patch, code that .gitattributes calls binary cannot be told from a picture.
  const encoded = commit.files.filter(({ hunks }) => !hunks).length;
  if (!encoded) return { commits, remark };
  return { commits, remark, unseen: { message: `Its patch holds ${plural(encoded, 'binary file')}.`, hint } };
}

/** A patch that ends between two files is well formed, so it is also held to the number of files in the result. */
function readStoredFiles(text: string, result: Produced | undefined, { hint }: StoredPatch): FileDiff[] | Gap {
  let files: FileDiff[];
  try {
    files = readFileDiffs(text);
  } catch (error) {
    return { message: `Its patch cannot be read: ${messageOf(error)}`, hint };
  }
  const changed = result?.output.files;
  const expected = Array.isArray(changed) ? changed.length : 0;
  const found = new Set(files.flatMap(({ path, old_path }) => [path, old_path ?? path])).size;
  return found < expected ? { message: `Its patch has only ${found} of its ${expected} files.`, hint } : files;
}

async function layOut(reviewer: Reviewer, loop: Loop, patch: StoredPatch, text: string | Gap): Promise<Layout> {
  const { store, settings } = reviewer;
  if (typeof text !== 'string') return { ...NOTHING, unseen: text };
  const result = producedBy(store, loop.id, patch.attempt);
  const files = readStoredFiles(settings.secrets.redact(text), result, patch);
  if (!Array.isArray(files)) return { ...NOTHING, unseen: files };
  const presented = await askExecutor(reviewer, loop.id, patch.attempt);
  if (typeof presented === 'object') return layOutCommits(store, loop, presented, patch);
  const takes_comments = !loop.stack && settings.executors.traitsOf(loop.executor).makesCommits === true;
  return layOutStoredPatch({ id: null, message: '', takes_comments, files }, patch, presented);
}

/** With nothing attached, a proposal is whole in its words. If the patch is not among them, it is of an earlier moment. */
function isOvertaken(text: string | Gap, proposal: Proposal | null): boolean {
  if (!proposal || proposal.attachment) return false;
  return typeof text !== 'string' || !proposal.says.includes(readable(text).trimEnd());
}

/** While the owner is being asked, and once the loop is done, only its last action counts, even if it left no patch. */
function choosePatch({ store, settings }: LoopFinder, loop: Loop): StoredPatch | undefined {
  const patch = findPatch(store, settings.executors, loop);
  const isLastDecisive = loop.approval?.state === 'requested' || loop.status === 'done';
  return isLastDecisive && patch?.attempt !== loop.actions ? undefined : patch;
}

interface ReviewOutline {
  /** The loop has a change of its own to review. An earlier one counts while a new attempt runs. */
  hasChange: boolean;
  /** The file that is that change. Null if the proposal attaches nothing, since only its words may then be shown. */
  reviewedFile: Artifact | null;
}

/** Unlike the review itself, it does not read the patch. */
export function outlineReview(finder: LoopFinder, typed: string): ReviewOutline {
  const loop = findLoop(finder, typed);
  const patch = choosePatch(finder, loop);
  if (!patch) return { hasChange: false, reviewedFile: null };
  const proposal = finder.store.read(statePaths.record(loop.id, patch.attempt, 'result'))?.effect;
  return { hasChange: true, reviewedFile: proposal?.attachment ? patch.artifact : null };
}

function isSuperseded(loop: Loop, attempt: number): boolean {
  const hasResult = Boolean(loop.approval ?? loop.delivery ?? loop.unverified);
  return !isClosed(loop.status) && !(attempt === loop.actions && hasResult);
}

/** A proposal is cut to its first paragraph only if the rest repeats the change, and all of that is laid out. */
function describeLanding(
  { says }: Proposal,
  patch: StoredPatch | undefined,
  { commits, unseen, remark }: Layout,
): string {
  const isRestShown = patch?.isQuoted && commits.length > 0 && !unseen && !remark;
  return isRestShown ? (says.split('\n\n', 1)[0] ?? '').replace(/:$/, '.') : says;
}

/** The loop is read once, so the approval that the view names is the one that covers the lines that it has. */
export async function review(reviewer: Reviewer, typed: string): Promise<ReviewView> {
  const { store } = reviewer;
  const loop = findLoop(reviewer, typed);
  const patch = choosePatch(reviewer, loop);
  const attempt = patch?.attempt ?? loop.actions;
  const { proposal = null, verdict } = verifiedAttemptOf(store, { ...loop, actions: attempt }) ?? {};
  const approval = loop.approval?.state === 'requested' ? loop.approval.id : null;
  const text = patch && readPatch(store.folder, patch);
  const hasLines = patch !== undefined && text !== undefined && !isOvertaken(text, proposal);
  const layout = hasLines ? await layOut(reviewer, loop, patch, text) : NOTHING;
  return {
    loop: loop.id,
    attempt,
    approval,
    is_superseded: patch !== undefined && isSuperseded(loop, attempt),
    landing: proposal && describeLanding(proposal, patch, layout),
    checks: verdict?.checks ?? [],
    is_stack: Boolean(loop.stack),
    ...layout,
    unseen: layout.unseen && approval ? withWayToApprove(layout.unseen, approval) : layout.unseen,
  };
}
