/** From an event to the loop that it becomes. */
import { matchesPattern, PatternTooSlow } from '../../executors/shared/patterns.ts';
import type { Event, Loop, LoopsConfig } from '../../schemas/index.ts';
import { usageError } from '../base/errors.ts';
import { parseWhen } from '../base/time.ts';
import { mayHaveRunElsewhere } from '../policy/copies.ts';
import { takes } from '../policy/demands.ts';
import {
  byExample,
  callsForAgent,
  executorByWording,
  executorFor,
  imperative,
  isCompound,
  type Signs,
  titleOf,
} from '../policy/routing.ts';
import type { Runtime } from '../runtime/runtime.ts';
import type { Snapshot } from '../store/reader.ts';

function routeFor({ config }: Runtime, text: string): LoopsConfig['routes'][number] | undefined {
  // An accented letter can be typed in two ways, which look the same.
  const opening = text.slice(0, 2000).normalize();
  try {
    return config.loops.routes.find(({ match }) => matchesPattern(match.normalize(), 'i', opening));
  } catch (error) {
    if (!(error instanceof PatternTooSlow)) throw error;
    throw usageError(
      'slow_pattern',
      `The request cannot be routed. ${error.message}`,
      'It is under routes in config/loops.yaml.',
    );
  }
}

/**
 * With a planner, a request that names several kinds of work, or none, is the planner's. `earlier` is the executor of
 * the work that the request goes on from, and is kept if the wording does not say.
 */
export function chooseExecutor(runtime: Runtime, request: Signs & { text?: string }, earlier?: string): string {
  const { text = '' } = request;
  const chosen =
    runtime.options.route?.(text) ?? routeFor(runtime, text)?.executor ?? byExample(text, runtime.executors.values());
  if (chosen) return chosen;
  const canPlan = runtime.config.agents.roles.planner !== undefined;
  if (canPlan && isCompound(text)) return 'planner';
  const earlierWillDo = !callsForAgent(request) || takes(runtime.executors.get(earlier ?? ''), 'agent');
  if (earlier && earlierWillDo && !executorFor(text)) return earlier;
  return executorByWording(text, request) ?? (canPlan ? 'planner' : 'research');
}

/** What the executor reads from the words alone, such as a recipient and a time. */
export function understand(runtime: Runtime, executor: string, text: string, at: string): Pick<Loop, 'input' | 'at'> {
  const readTime = (words: string): string | null => {
    try {
      return parseWhen(words, Date.parse(at));
    } catch {
      return null;
    }
  };
  return { input: {}, at: null, ...runtime.executors.get(executor)?.understand?.(imperative(text), readTime) };
}

/** `knownAt` is when the home first knew of the work, which for a schedule is its instant. */
export function draftLoop(
  runtime: Runtime,
  state: Snapshot,
  { id, request, origin, received_at, folder }: Event,
  knownAt = received_at,
): Loop {
  const { text = '' } = request;
  const route = routeFor(runtime, text);
  const followed = request.follow ? state.loop(request.follow) : undefined;
  const continued = followed && ['messaging', 'workflow'].includes(followed.executor) ? undefined : followed;
  const executor = request.executor ?? chooseExecutor(runtime, request, continued?.executor);
  const understood = understand(runtime, executor, text, received_at);
  const sameWork = continued?.executor === executor ? continued : undefined;
  const routed = !request.executor && !request.input;
  const isFreeText =
    routed && !route?.executor && !followed && !callsForAgent(request) && !Object.keys(understood.input).length;
  const time = (words?: string): string | null => (words ? parseWhen(words, Date.parse(received_at)) : null);
  // Where the input has a text of its own, the words are only a title.
  const at = time(request.at) ?? (request.input?.text === undefined ? understood.at : null);
  const inherited = takes(runtime.executors.get(executor), 'agent') ? sameWork : undefined;
  return {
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
    due: time(request.due),
    executor,
    routed,
    unread: (isFreeText && runtime.config.agents.roles.observer !== undefined) || undefined,
    input: { ...sameWork?.input, ...understood.input, ...request.input },
    workspace: request.workspace ?? followed?.workspace ?? route?.workspace ?? folder ?? null,
    checks: request.checks ?? inherited?.checks ?? [],
    agent: request.agent ?? inherited?.agent ?? null,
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
    from_copy: mayHaveRunElsewhere(state.control(), knownAt, at),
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
    created_at: received_at,
    moved_at: received_at,
  };
}
