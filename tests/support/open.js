import { enqueue } from '../../agents/api/enqueue.ts';
import { beginAfresh, openRuntime } from '../../agents/api/home.ts';
import { cycleUntilIdle } from '../../agents/api/running.ts';
import { show } from '../../agents/api/views.ts';

/** Opens a test's home in this process, for tests of decisions that need no command line. */
export async function opened(home, extensions) {
  const runtime = await openRuntime(home.dir, { extensions });
  const arrival = { origin: { source: 'cli' }, folder: home.workspace };
  return {
    runtime,
    plan: (request) => enqueue(runtime, request, arrival, true),
    enqueue: async (request) => (await enqueue(runtime, request, arrival)).id,
    show: (id) => show(runtime, id),
    incidents: () => runtime.store.control().incidents,
    drain() {
      beginAfresh(runtime);
      return cycleUntilIdle(runtime);
    },
  };
}

/** An executor as a program would pass it in, which produces and passes unless `methods` say otherwise. */
export const executorNamed = (name, methods) => ({
  name,
  description: 'For a test.',
  needs: [],
  input: {},
  output: {},
  prepare: async ({ brief }) => ({ kind: 'prepared', brief, checks: [], plan: {} }),
  execute: async () => ({ kind: 'produced', summary: 'Made.', output: {}, evidence: [] }),
  verify: async () => [{ name: 'made', outcome: 'pass', detail: 'It is there.' }],
  ...methods,
});
