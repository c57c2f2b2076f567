/** Checks a request and leaves it in the inbox, for the next cycle to take in. */

import type { EnqueueView, Event, Loop, Request, Step } from '../../schemas/index.ts';
import { dollars } from '../../schemas/wording.ts';
import { shortLimit } from '../policy/limits.ts';
import { listedStepsIn } from '../policy/steps.ts';
import { titleOf } from '../policy/wording.ts';
import type { Arrival } from '../requests/checking.ts';
import { checkRequest } from '../requests/checking.ts';
import { draftLoop } from '../requests/drafting.ts';
import type { LoopFinder } from '../requests/lookup.ts';
import { predictApprovals } from '../requests/prediction.ts';
import { subjectWithoutAttempt } from '../runtime/caller.ts';
import { workspaceFor } from '../runtime/requirements.ts';
import type { Runtime } from '../runtime/runtime.ts';
import type { Settings } from '../runtime/settings.ts';
import { outlineRequest } from './outlining.ts';

/** Whether an item will be held cannot be told beforehand. */
function describeItem({ id, text, executor = '', after = [] }: Step): NonNullable<EnqueueView['steps']>[number] {
  return { id, title: titleOf(text), text, executor, after, approval: false };
}

function warningsAbout({ settings: own, awaits }: Loop, { config }: Settings): string[] {
  const { per_day_usd } = config.policies.budget;
  const notes = awaits ? [`It goes on from ${awaits}.`] : [];
  if (own?.budget !== undefined && own.budget > per_day_usd)
    notes.push(`Warning: budget.per_day_usd in config/policies.yaml allows only ${dollars(per_day_usd)} a day.`);
  return notes;
}

function viewOf({ store, settings }: LoopFinder, event: Event, outlined?: Step[]): Omit<EnqueueView, 'repeated'> {
  const loop = store.loop(event.id) ?? draftLoop(settings, store, event);
  const { id, title, executor, priority, input, after, at, due } = loop;
  const workspace = loop.workspace ?? settings.config.loops.default_workspace ?? null;
  const notes = warningsAbout(loop, settings);
  if (store.control().paused) notes.push('The home is paused: `loop resume` lets it start.');
  const listed = listedStepsIn(settings.executors, executor, input);
  const steps = listed ? predictApprovals(settings, listed, workspace, store.clock.now()) : outlined?.map(describeItem);
  return { id, title, executor, priority, workspace, input, after, at, due, settings: loop.settings, notes, steps };
}

/** What the executor has to say of the workspace, such as which checks it will run. */
async function previewNotes({ store, settings, callExecutor }: Runtime, event: Event): Promise<string[]> {
  const loop = draftLoop(settings, store, event);
  const executor = settings.executors.get(loop.executor);
  const workspace = executor?.preview && workspaceFor(settings, loop.workspace);
  if (!workspace) return [];
  const subject = subjectWithoutAttempt(loop.id, workspace, loop.input);
  const seen = await callExecutor(
    { executor, subject, limit: shortLimit('Looking at the workspace') },
    async (tools) => ({
      kind: 'seen' as const,
      notes: await executor.preview?.(workspace, tools, loop.checks, loop),
    }),
  );
  if (seen.kind === 'seen') return seen.notes ?? [];
  return [`Warning: ${seen.message} ${seen.hint ?? ''}`.trim()];
}

/** Once this returns, the request is on disk and will become the loop with this id. It takes no lock. */
export async function enqueue(
  runtime: Runtime,
  request: Request,
  arrival: Arrival,
  dryRun = false,
): Promise<EnqueueView> {
  const { store, inbox } = runtime;
  const event = checkRequest(runtime, request, arrival);
  // Only a request with a key can have the id of an earlier one.
  const [queued] = request.key === undefined ? [] : inbox.events(event.id);
  if (queued || store.refresh().loop(event.id)) return { ...viewOf(runtime, queued ?? event), repeated: true };

  const outline = await outlineRequest(runtime, event, dryRun);
  const preview = await previewNotes(runtime, event);
  const lostRace = !dryRun && !inbox.post(outline.event);
  const view = viewOf(runtime, outline.event, outline.steps);
  const notes = [...preview, ...outline.notes, ...view.notes];
  return { ...view, id: dryRun ? null : view.id, repeated: lostRace, notes };
}
