/** The patch that a loop's work is stored with, and whether it can still be read. */

import { textOf } from '../../executors/shared/bytes.ts';
import { shellWord } from '../../executors/shared/shell-word.ts';
import type { Artifact, Data, Loop } from '../../schemas/index.ts';
import type { Gap } from '../../schemas/review.ts';
import { sha256 } from '../base/hashing.ts';
import type { ExecutorTable } from '../policy/executor-table.ts';
import { readArtifact } from '../store/artifacts.ts';
import { statePaths } from '../store/layout.ts';
import type { Snapshot } from '../store/reader.ts';
import { latestResult } from './records.ts';

export interface StoredPatch {
  /** The number of the action that left it. */
  attempt: number;
  artifact: Artifact;
  /** Says how else the change can be seen. */
  hint: string;
  /** After its first paragraph, the action's proposal only repeats the change. */
  isQuoted: boolean;
}

function describeOtherWay(output: Data | undefined, folder: string | undefined): string {
  const { base, commit } = output ?? {};
  if (!folder || typeof base !== 'string' || typeof commit !== 'string') return 'No other copy of it is kept.';
  return `\`git -C ${shellWord(folder)} diff --text ${base.slice(0, 12)} ${commit.slice(0, 12)}\` shows the change.`;
}

function patchOfAction(
  state: Snapshot,
  executors: ExecutorTable,
  id: string,
  attempt: number,
): StoredPatch | undefined {
  const result = state.read(statePaths.record(id, attempt, 'result'));
  const outcome = result?.outcome;
  if (outcome?.kind !== 'produced' && outcome?.kind !== 'failed') return undefined;
  const action = state.read(statePaths.record(id, attempt, 'action'));
  const { patchName, quotesPatch = false } = executors.traitsOf(action?.executor ?? '');
  // What was attached to a request for approval is what the approval covers.
  const artifacts = [result?.effect?.attachment, ...(outcome.evidence ?? [])];
  const isPatch = ({ name }: Artifact): boolean =>
    patchName === undefined ? name.endsWith('.patch') : name === patchName;
  const artifact = artifacts.find((each) => each && isPatch(each));
  if (!artifact) return undefined;
  const folder = action?.workspace?.path;
  const hint = describeOtherWay(outcome.kind === 'produced' ? outcome.output : outcome.kept, folder);
  return { attempt, artifact, hint, isQuoted: quotesPatch };
}

/** That of the latest action that left one. */
export function findPatch(state: Snapshot, executors: ExecutorTable, { id, actions }: Loop): StoredPatch | undefined {
  for (let attempt = actions; attempt > 0; attempt--) {
    const patch = patchOfAction(state, executors, id, attempt);
    if (patch) return patch;
  }
  return undefined;
}

/** Its text, as `textOf` gives it, or else why that cannot be had. `folder` is state/. */
export function readPatch(folder: string, { artifact, hint }: StoredPatch): string | Gap {
  const bytes = readArtifact(folder, artifact);
  if (!bytes) return { message: 'Its patch is no longer in state/artifacts/.', hint };
  if (sha256(bytes) === artifact.sha256) return textOf(bytes);
  const fault = bytes.length < artifact.bytes ? `cut to ${bytes.length} of its ${artifact.bytes} bytes` : 'damaged';
  return { message: `Its patch in state/artifacts/ has been ${fault}.`, hint };
}

/** Undefined if the latest action left no patch, or one that can be read, or a proposal that is whole in its words. */
export function findUnreadablePatch(
  state: Snapshot,
  executors: ExecutorTable,
  folder: string,
  loop: Loop,
): Gap | undefined {
  const proposal = latestResult(state, loop)?.effect;
  const patch = proposal && !proposal.attachment ? undefined : patchOfAction(state, executors, loop.id, loop.actions);
  const text = patch && readPatch(folder, patch);
  return typeof text === 'string' ? undefined : text;
}

/** For a change that waits for approval, and that can be seen only in some other way. */
export function withWayToApprove({ message, hint }: Gap, approval: string): Gap {
  return { message, hint: `${hint} If you have seen it, \`loop approve ${approval} --seen\` approves it.` };
}
