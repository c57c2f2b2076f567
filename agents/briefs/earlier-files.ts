/** The files that earlier loops produced, for an executor that passes files on. */

import type { EarlierFile } from '../../executors/contract.ts';
import type { Loop } from '../../schemas/index.ts';
import { answerOf, loopsWithIds } from '../loops/records.ts';
import { artifactPath } from '../store/artifacts.ts';
import type { Store } from '../store/store.ts';

/** A parent's files are those of its steps. */
function filesOf(store: Store, loop: Loop): EarlierFile[] {
  const { attachment, evidence = [], untrusted } = answerOf(store, loop) ?? {};
  const others = evidence.filter(({ sha256 }) => sha256 !== attachment?.sha256);
  const own = (attachment ? [attachment, ...others] : others).map((artifact) => ({
    artifact,
    path: artifactPath(store.folder, artifact),
    isAttachment: artifact === attachment,
    untrusted: loop.untrusted || untrusted === true,
  }));
  return [...own, ...loopsWithIds(store, loop.children).flatMap((child) => filesOf(store, child))];
}

/** Those of the done loops that this one follows or comes after. */
export function earlierFiles(store: Store, { follows, after }: Loop): EarlierFile[] {
  const earlier = loopsWithIds(store, follows ? [follows, ...after] : after);
  return earlier.flatMap((loop) => filesOf(store, loop));
}
