import { act, cancel } from '../../../agents/api/acting.ts';
import { LoopError, newScratchFolder, removeTree } from '../../../agents/api/basics.ts';
import type { Runtime } from '../../../agents/api/home.ts';
import { enqueueAndRun } from '../../../agents/api/running.ts';
import { resumeAgent } from '../../../agents/api/setup.ts';
import { isClosed } from '../../../agents/api/views.ts';

/**
 * Has the agent answer once, and throws if it does not. The call is an ordinary loop, so it is sandboxed, budgeted and
 * recorded. The settings are read again first, since a wizard has just changed them.
 */
export async function testAgent(runtime: Runtime, agent: string): Promise<void> {
  runtime.settings.reload();
  runtime.settings.requireValid();
  await resumeAgent(runtime, agent);
  const workspace = newScratchFolder();
  try {
    const request = {
      text: 'Reply with the one word: ready',
      executor: 'dispatch',
      agent,
      workspace,
      // Any answer passes, unless it is empty.
      input: { schema: { not: { const: '' } }, challenge: false },
    };
    const loop = await enqueueAndRun(runtime, request, { origin: { source: 'cli' } });
    if (loop.status === 'done') return;
    if (!isClosed(loop.status)) await act(runtime, loop.id, cancel);
    const remedy = loop.waiting_for === 'retry' ? 'Its settings are in config/agents.yaml.' : loop.hint;
    throw new LoopError('not_proven', `The test call did not work. ${loop.why}`, `${remedy} Then run this again.`);
  } finally {
    removeTree(workspace);
  }
}
