import type { EnqueueView, Event, Request, WorkflowInput } from '../../schemas/index.ts';
import { MINUTE } from '../base/time.ts';
import { findWorkspace } from '../config/workspaces.ts';
import { predictApprovals } from '../policy/steps.ts';
import { type Arrival, toEvent } from '../requests/checking.ts';
import { draftLoop } from '../requests/drafting.ts';
import { supervised } from '../runtime/caller.ts';
import type { Runtime } from '../runtime/runtime.ts';

function viewOf(runtime: Runtime, event: Event, repeated: boolean): EnqueueView {
  const loop = runtime.store.loop(event.id) ?? draftLoop(runtime, runtime.store, event);
  const { id, title, executor, priority, input, after, at, due } = loop;
  const workspace = loop.workspace ?? runtime.config.loops.default_workspace ?? null;
  const notes = runtime.store.control().paused ? ['The home is paused: `loop resume` lets it start.'] : [];
  const { steps, params = {} } =
    executor === 'workflow' ? (input as unknown as WorkflowInput) : ({} as Partial<WorkflowInput>);
  return {
    id,
    title,
    executor,
    priority,
    workspace,
    input,
    after,
    at,
    due,
    repeated,
    notes,
    steps: steps && predictApprovals(runtime, steps, params, workspace),
  };
}

async function preview(runtime: Runtime, event: Event): Promise<string[]> {
  const loop = draftLoop(runtime, runtime.store, event);
  const executor = runtime.executors.get(loop.executor);
  const reference = loop.workspace ?? runtime.config.loops.default_workspace;
  const workspace = executor?.preview && reference && findWorkspace(runtime.home, runtime.config.loops, reference);
  if (!workspace) return [];
  const subject = { loop: loop.id, attempt: 0, input: loop.input, workspace, untrusted: false };
  const seen = await supervised(runtime, { executor, subject, timeoutMs: MINUTE }, async (tools) => ({
    kind: 'seen' as const,
    notes: await executor.preview?.(workspace, tools),
  }));
  return seen.kind === 'seen' ? (seen.notes ?? []) : [`Warning: ${seen.message} ${seen.hint ?? ''}`.trim()];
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
  const notes = known ? [] : await preview(runtime, event);
  const view = viewOf(runtime, queued ?? event, known || (!dryRun && !runtime.inbox.post(event)));
  return { ...view, id: dryRun && !known ? null : view.id, notes: [...notes, ...view.notes] };
}
