/** The routes of the memory's page. */

import { LoopError, usageError } from '../../../agents/api/basics.ts';
import type { Runtime } from '../../../agents/api/home.ts';
import { forget, keep, listMemories, remember } from '../../../agents/api/memory.ts';
import { entryOfLoop } from '../../../agents/api/views.ts';
import type { RememberView } from '../../../schemas/index.ts';
import { type ApiRequest, notFoundError, textIn } from '../route.ts';
import type { ListedMemory } from './shapes.ts';

const CHANGES = new Map([
  ['keep', keep],
  ['forget', forget],
]);

/** By the loop's id. An old loop is slow to read, and the page asks every second. */
const sourceTitles = new Map<string, string | undefined>();

function titleOfSource(runtime: Runtime, id: string): string | undefined {
  if (!sourceTitles.has(id)) sourceTitles.set(id, entryOfLoop(runtime, id)?.title);
  return sourceTitles.get(id);
}

export function memoriesWithSources({ runtime }: ApiRequest): ListedMemory[] {
  runtime.store.refresh();
  return listMemories(runtime).map((memory) => ({
    ...memory,
    source_title: memory.source && titleOfSource(runtime, memory.source.loop),
  }));
}

export function createMemory({ runtime, body }: ApiRequest): Promise<RememberView> {
  const text = textIn(body);
  if (!text) throw usageError('usage', 'There is nothing to remember.', 'Type a fact or a rule first.');
  return remember(runtime, text, body.pinned === true);
}

export function changeMemory({ runtime, params: { id = '', change = '' } }: ApiRequest): Promise<RememberView> {
  const carryOut = CHANGES.get(change);
  if (!carryOut) throw notFoundError();
  // The command also takes the start of an id, which from a page that is out of date could be another memory's.
  if (!listMemories(runtime).some((memory) => memory.id === id)) {
    throw new LoopError('not_found', `No memory has the id "${id}".`, 'It may have just been forgotten.');
  }
  return carryOut(runtime, id);
}
