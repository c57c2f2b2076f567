/** What a model that plans or routes work is told that it can use. */
import { basename } from 'node:path';
import type { Artifact, Workspace } from '../../schemas/index.ts';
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

/** Without this, a model could not tell what the executors are able to do in this home. */
export function describeSetup({ catalog, model }: Tools<'catalog' | 'model'>, workspace: Workspace | null): string {
  const { webSearch, codingAgent } = catalog.has;
  return [
    workspace ? `The workspace is the owner's folder "${basename(workspace.path)}".` : 'There is no workspace.',
    webSearch ? 'The web can be searched.' : 'The web cannot be searched, so a page must be named by its URL.',
    codingAgent ? 'There is a coding agent.' : 'There is no coding agent.',
    model.has('browser') ? 'The browser can work towards a goal in words.' : 'The browser needs its steps listed.',
  ].join(' ');
}
