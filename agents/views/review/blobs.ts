/** The whole of a file that a change touches, for its picture or for the lines between its hunks. */

import { LoopError } from '../../base/errors.ts';
import { shortLimit } from '../../policy/limits.ts';
import { findLoop } from '../../requests/lookup.ts';
import { statePaths } from '../../store/layout.ts';
import { producedBy, type Reviewer } from './index.ts';

/** `attempt` is the number of the action that made the change. The bytes are not redacted. */
export async function readChangedBlob(
  reviewer: Reviewer,
  typed: string,
  attempt: number,
  blob: string,
): Promise<Buffer> {
  const { store, settings, callExecutor } = reviewer;
  const { id } = findLoop(reviewer, typed);
  const hint = `\`loop show ${id} --diff\` prints the change itself.`;
  const missing = new LoopError('not_found', 'No copy of this file is kept with the change.', hint);
  const action = store.read(statePaths.record(id, attempt, 'action'));
  const result = producedBy(store, id, attempt);
  const executor = settings.executors.get(action?.executor ?? '');
  if (!action || !result || !executor?.presentBlob) throw missing;
  const call = { executor, subject: action, limit: shortLimit('Reading the file') };
  // What a call returns is searched for secrets as JSON, which is no form for bytes.
  let bytes: Buffer | undefined;
  const answer = await callExecutor(call, async (tools) => {
    bytes = await executor.presentBlob?.({ action, result }, blob, tools);
    return { kind: 'read' as const };
  });
  if (answer.kind !== 'read')
    throw new LoopError(
      'not_found',
      `It cannot be read from the repository, whose commits may be gone. ${answer.message}`,
      hint,
    );
  if (!bytes) throw missing;
  return bytes;
}
