/** Honours a time or a recurrence in a request's own words, or refuses the request. */

import type { Request } from '../../schemas/index.ts';
import { usageError } from '../base/errors.ts';
import type { Present } from '../base/time.ts';
import type { Found, Recurrence } from '../base/when/index.ts';
import { findRequestTiming } from '../policy/request-timing.ts';
import type { Routing } from '../policy/routing.ts';
import { callsForAgent, chooseExecutor, claimantOf, readInput } from '../policy/routing.ts';

/** What a schedule that is made in words can keep of a request. */
const KEPT_BY_SCHEDULE = ['text', 'executor', 'input', 'workspace', 'key'];

function startingAt(routing: Routing, request: Request, at: string, rest: string): Request {
  const { executors } = routing;
  const executor = request.executor ?? chooseExecutor(routing, { ...request, text: rest });
  const { findTimeSlot } = executors.traitsOf(executor);
  if (!findTimeSlot) return { ...request, text: rest, at };
  // The time is read from the words when the loop is drafted, so they can stay as they were typed.
  if (findTimeSlot(request.text ?? '')?.isShared) return request;
  return { ...request, executor, input: { ...readInput(executors.get(executor), rest), ...request.input }, at };
}

function asSchedule(request: Request, scheduler: string, timing: Recurrence, { words, rest }: Found): Request {
  const unused = Object.keys(request).find((field) => !KEPT_BY_SCHEDULE.includes(field));
  if (unused) {
    const hint = 'Put it under schedules in config/loops.yaml, which takes every setting.';
    throw usageError('bad_request', `"${words}" makes it a schedule, and one in words cannot have ${unused}.`, hint);
  }
  const work = request.executor === scheduler ? {} : { executor: request.executor, input: request.input };
  // The copy leaves out what is undefined.
  const input = JSON.parse(JSON.stringify({ timing, text: rest, ...work }));
  return { ...request, executor: scheduler, input };
}

/** The request with that time as its `at`, or with that recurrence as a request for a schedule. */
export function withTimingFromWords(routing: Routing, request: Request, present: Present): Request {
  const { text = '', executor, input, at } = request;
  // Where the input has a text of its own, the request's words are only a title.
  if (at !== undefined || input?.text !== undefined || callsForAgent(request)) return request;
  const scheduler = routing.executors.requireDefaultFor('repeating work').name;
  const found = findRequestTiming(routing, text, present, executor === scheduler ? undefined : executor);
  const { timing, mayBeSubject } = found;
  const isWatch = !executor && !input && text.includes('://') && claimantOf(routing, found.rest) === scheduler;
  if (timing.kind === 'none' && isWatch) return { ...request, executor: scheduler };
  if (timing.kind === 'none' || (mayBeSubject && executor !== scheduler)) return request;
  if (timing.kind === 'unclear')
    throw usageError('bad_time', timing.question, 'Write it again with that said, or use --at.');
  if (timing.kind === 'once') return startingAt(routing, request, timing.at, found.rest);
  return asSchedule(request, scheduler, timing.recurrence, found);
}
