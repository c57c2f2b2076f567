/** What is stored of a loop's change and of its checks, as text. */

import { readable, textOf } from '../../../executors/shared/bytes.ts';
import type { ShowView } from '../../../schemas/index.ts';
import { LoopError, messageOf } from '../../base/errors.ts';
import { valueAt } from '../../base/values.ts';
import { findPatch, readPatch } from '../../loops/patches.ts';
import { findLoop, type LoopFinder } from '../../requests/lookup.ts';
import { artifactsIn, createArtifacts } from '../../store/artifacts.ts';

/** The patch of the latest action that left one. If there is one that cannot be read, `diff_problem` says so. */
export function diffOf({ store }: LoopFinder, id: string): Pick<ShowView, 'diff' | 'diff_problem'> {
  const loop = store.loop(id);
  const patch = loop && findPatch(store, loop);
  if (!patch) return { diff: null };
  const text = readPatch(store.folder, patch);
  if (typeof text === 'string') return { diff: readable(text) };
  return { diff: null, diff_problem: `${text.message} ${text.hint}` };
}

/** A check's log or an objection's file, by its hash. Only those that the loop's own checks name are given. */
export async function fileOfCheck(finder: LoopFinder, typed: string, hash: string): Promise<string> {
  const { store, settings } = finder;
  const { id } = findLoop(finder, typed);
  const checks = [...store.records(id).values()].map(({ document }) => valueAt(document, 'checks'));
  const artifact = artifactsIn(checks).find(({ sha256 }) => sha256 === hash);
  if (!artifact) throw new LoopError('not_found', `No check of ${id} has that file.`, 'Open the loop again.');
  try {
    const bytes = await createArtifacts(store.folder, settings.secrets.redact).read(artifact);
    return settings.secrets.redact(readable(textOf(bytes)));
  } catch (error) {
    const hint = 'retention.artifacts in config/policies.yaml sets how long evidence is kept.';
    throw new LoopError('not_found', messageOf(error), hint);
  }
}
