import type { EnqueueView, Event, Request } from '../../schemas/index.ts';
import { draftLoop } from '../loops/drafting.ts';
import type { Runtime } from '../runtime.ts';
import { type Arrival, toEvent } from '../sources/requests.ts';

function viewOf(runtime: Runtime, event: Event, repeated: boolean): EnqueueView {
  const loop = runtime.store.loop(event.id) ?? draftLoop(runtime, runtime.store, event);
  const { id, title, executor, priority, input, after, at, due } = loop;
  const workspace = loop.workspace ?? runtime.config.loops.default_workspace ?? null;
  const notes = runtime.store.control().paused ? ['The home is paused: `loop resume` lets it start.'] : [];
  return { id, title, executor, priority, workspace, input, after, at, due, repeated, notes };
}

/** Once this returns, the request is on disk and will become the loop with this id. It takes no lock. */
export async function enqueue(
  runtime: Runtime,
  request: Request,
  arrival: Arrival,
  dryRun = false,
): Promise<EnqueueView> {
  const event = toEvent(runtime, request, arrival);
  const [queued] = request.key === undefined ? [] : runtime.inbox.events(event.id);
  const known = Boolean(queued ?? runtime.store.refresh().loop(event.id));
  if (dryRun) return { ...viewOf(runtime, queued ?? event, known), id: known ? event.id : null };
  return viewOf(runtime, queued ?? event, known || !runtime.inbox.post(event));
}
