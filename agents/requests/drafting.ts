/** From an event to the loop that it becomes. Nothing is stored here. */

import type { Event, Loop, Request } from '../../schemas/index.ts';
import { canonical } from '../base/hashing.ts';
import type { Present } from '../base/time.ts';
import { parseWhen } from '../base/when/index.ts';
import { loopsWithIds } from '../loops/records.ts';
import { mayHaveRunElsewhere } from '../policy/copies.ts';
import { takes } from '../policy/demands.ts';
import type { Routing } from '../policy/routing.ts';
import { callsForAgent, chooseExecutor, findRoute, readInput } from '../policy/routing.ts';
import { pickSettings, settingsOf } from '../policy/task-settings.ts';
import { understandRequest } from '../policy/understanding.ts';
import { titleOf } from '../policy/wording.ts';
import type { Snapshot } from '../store/reader.ts';

/** The executor, and the earlier loop whose settings the new one takes over, if it goes on with the same work. */
function chooseWork(routing: Routing, request: Request, followed?: Loop): { executor: string; sameWork?: Loop } {
  const continued = followed && !routing.executors.traitsOf(followed.executor).oneOff ? followed : undefined;
  const chosen = request.executor ?? chooseExecutor(routing, request, continued?.executor);
  // A further question about a picture is worded like any other.
  const isAboutPicture =
    !request.executor &&
    routing.executors.traitsOf(chosen).defaultFor === 'question' &&
    routing.executors.traitsOf(continued?.executor ?? '').readsAttachments === 'pictures';
  const executor = continued && isAboutPicture ? continued.executor : chosen;
  return { executor, sameWork: continued?.executor === executor ? continued : undefined };
}

/** Whether nothing but its words says what the request is, and a model is configured to read such words. */
function isForModelToRead({ executors, config }: Routing, request: Request, hasOtherClues: boolean): boolean {
  if (request.executor || request.input || callsForAgent(request) || hasOtherClues) return false;
  return executors.defaultFor('unread request', config.agents.roles) !== undefined;
}

/** Where the input has a text of its own, the request's words are only a title, and a time in them does not count. */
function understand(
  { executors }: Routing,
  { request, origin }: Event,
  name: string,
  received: Present,
): Pick<Loop, 'input' | 'at'> {
  const { text = '', input, at } = request;
  const isTimed = origin.source === 'schedule' || at !== undefined;
  const understood =
    input?.text === undefined
      ? understandRequest(executors, name, text, received, isTimed)
      : { input: readInput(executors.get(name), text), at: null };
  return at ? { ...understood, at: parseWhen(at, received) } : understood;
}

/** When work that is not to start before `at` can start. */
export const startOf = (at: string | null | undefined, now: number): number => Math.max(now, at ? Date.parse(at) : 0);

/** Two runs of one backlog would both do the items that the first has yet to deliver. */
function findSameBacklog(state: Snapshot, draft: Loop): Loop | undefined {
  const destinationOf = ({ executor, workspace, settings, input }: Loop): string =>
    canonical([executor, workspace, settings?.branch ?? input.name]);
  const ids = [...state.summaries()].filter(({ id, parent }) => !parent && id !== draft.id).map(({ id }) => id);
  return loopsWithIds(state, ids).findLast((other) => destinationOf(other) === destinationOf(draft));
}

/** The loop whose commit this one has to wait for, although it does not come `after` it. */
function findAwaited({ executors }: Routing, state: Snapshot, draft: Loop): Loop | undefined {
  const { stacks, makesCommits } = executors.traitsOf(draft.executor);
  if (stacks) return findSameBacklog(state, draft);
  const followed = makesCommits && draft.follows ? state.loop(draft.follows) : undefined;
  // A loop that is still in the inbox is not known here. This is asked again when the draft is stored.
  return followed && executors.traitsOf(followed.executor).makesCommits ? followed : undefined;
}

/** With several agents, the first starts and the others wait for their turn. */
function chooseAgents({ agent, agents = [] }: Request, inherited?: Loop): Pick<Loop, 'agent' | 'contest'> {
  const [first, ...waiting] = agents;
  return {
    agent: agent ?? first ?? inherited?.agent ?? null,
    contest: waiting.length ? { waiting, entries: [] } : undefined,
  };
}

/** `knownAt` is when the home first knew of the work, which for a schedule is its instant. */
export function draftLoop(routing: Routing, state: Snapshot, event: Event, knownAt = event.received_at): Loop {
  const { executors, config } = routing;
  const { id, request, origin, received_at, folder } = event;
  const { text = '' } = request;
  const received = { now: Date.parse(received_at), zone: routing.zone };
  const route = findRoute(config.loops, text);
  const followed = request.follow ? state.loop(request.follow) : undefined;
  const { executor, sameWork } = chooseWork(routing, request, followed);
  const understood = understand(routing, event, executor, received);
  const inherited = takes(executors.get(executor), 'agent') ? sameWork : undefined;
  const hasOtherClues = Boolean(route?.executor ?? followed) || Object.keys(understood.input).length > 0;
  const { at } = understood;
  const lasting = pickSettings(sameWork?.settings, ['base', 'branch', 'timeout', 'attempts']);
  const draft: Loop = {
    id,
    rev: 0,
    title: titleOf(text),
    text,
    status: 'queued',
    waiting_for: null,
    why: 'It is in the inbox.',
    hint: 'The next `loop cycle` takes it in.',
    priority: request.priority ?? route?.priority ?? 'normal',
    at,
    due: request.due ? parseWhen(request.due, received) : null,
    executor,
    routed: !request.executor && !request.input,
    unread: isForModelToRead(routing, request, hasOtherClues) || undefined,
    input: { ...sameWork?.input, ...understood.input, ...request.input },
    workspace: request.workspace ?? followed?.workspace ?? route?.workspace ?? folder ?? null,
    checks: request.checks ?? inherited?.checks ?? [],
    ...chooseAgents(request, inherited),
    settings: settingsOf(request, { ...received, now: startOf(at, received.now) }, lasting),
    after: request.after ?? [],
    parent: null,
    step: null,
    children: [],
    failed_children: [],
    follows: request.follow ?? null,
    key: request.key ?? null,
    origin,
    untrusted: followed?.untrusted ?? false,
    local: followed?.local,
    attachments: executors.traitsOf(executor).oneOff ? undefined : followed?.attachments,
    from_copy: mayHaveRunElsewhere(state.control(), knownAt, at),
    ...noHistory(received_at),
  };
  return { ...draft, awaits: findAwaited(routing, state, draft)?.id };
}

/** The fields of a loop to which nothing has happened yet. */
function noHistory(createdAt: string) {
  return {
    attempts: 0,
    forgiven: 0,
    actions: 0,
    last_failure: null,
    notes: [],
    answers: [],
    wake_at: null,
    lease: null,
    incident: null,
    delivery: null,
    approval: null,
    stale: false,
    created_at: createdAt,
    moved_at: createdAt,
  } satisfies Partial<Loop>;
}
