import type { Artifact } from '../../schemas/index.ts';
import type { OfferedExecutor } from '../capabilities/catalog.ts';
import type { Tools } from '../contract.ts';
import { isPicture } from './attachments.ts';

/** The executors that could work on a request with these files. A model is shown no other. */
export function usableExecutors(
  { catalog, model }: Tools<'catalog' | 'model'>,
  files: Artifact[] = [],
): OfferedExecutor[] {
  return catalog.executors().filter(({ needsRole, readsAttachments }) => {
    if (needsRole && !model.has(needsRole)) return false;
    return readsAttachments !== 'pictures' || files.some(isPicture);
  });
}
