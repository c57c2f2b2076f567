import { act } from '../../../agents/api/acting.ts';
import { enqueue } from '../../../agents/api/enqueue.ts';
import { runToRest } from '../../../agents/api/running.ts';
import { LoopError } from '../../../agents/base/errors.ts';
import { createScratch } from '../../../agents/base/scratch.ts';
import { unpauseAgent } from '../../../agents/capabilities/coding-agents/availability.ts';
import { cancel } from '../../../agents/loops/operations.ts';
import { isClosed } from '../../../agents/policy/transitions.ts';
import type { Runtime } from '../../../agents/runtime/runtime.ts';

/** An ordinary loop, so that the call is sandboxed, budgeted and recorded as any other would be. */
export async function prove(runtime: Runtime, agent: string): Promise<void> {
  runtime.reloadIfOlderThan(0);
  if (runtime.configError) throw runtime.configError;
  await runtime.store.transact((tx) => unpauseAgent(tx, agent));
  const scratch = createScratch(runtime.store.folder);
  try {
    const request = {
      text: 'Reply with the one word: ready',
      executor: 'dispatch',
      agent,
      workspace: scratch.folder(),
      input: { schema: { not: { const: '' } } },
    };
    const { id } = await enqueue(runtime, request, { origin: { source: 'cli' } });
    const loop = await runToRest(runtime, id as string);
    if (!isClosed(loop.status)) await act(runtime, loop.id, cancel);
    if (loop.status === 'done') return;
    throw new LoopError(
      'not_proven',
      `The test call did not work. ${loop.why}`,
      `${loop.waiting_for === 'retry' ? 'Its settings are in config/agents.yaml.' : loop.hint} Then run this again.`,
    );
  } finally {
    await scratch.release();
  }
}
