/** From what is wanted of a schedule to the schedule itself, and back into words. */

import type { Schedules } from '../../executors/capabilities/schedules.ts';
import { parseReminder, subjectOfReminder } from '../../executors/shared/reminders.ts';
import { queryTerms } from '../../executors/shared/terms.ts';
import type { AddedSchedule, Loop, PoliciesConfig, ScheduleConfig, SchedulerInput } from '../../schemas/index.ts';
import { shortHash } from '../base/hashing.ts';
import { capitalise, oneLine } from '../base/text.ts';
import { MINUTE } from '../base/time.ts';
import { faultInInput } from '../base/validation.ts';
import type { Present, Recurrence, Timing } from '../base/when/index.ts';
import { describeMoment, describeRecurrence, readTiming } from '../base/when/index.ts';
import type { Routing } from './routing.ts';
import { chooseForOrder, readInput } from './routing.ts';
import { nextInstants } from './timing.ts';
import { withoutCourtesy } from './wording.ts';

export type ScheduleRouting = Routing & { config: { policies: PoliciesConfig } };

/** Where the wish for a schedule came from. The `id` makes its name. */
export type ScheduleSource = Pick<Loop, 'id' | 'workspace' | 'untrusted'>;

const USUAL_WATCH: Timing = { kind: 'recurring', recurrence: { every: '1h' } };
const INSTANTS_READ_BACK = 3;
const WORDS_IN_NAME = 3;
/** Room for a link. */
const LONGEST_NAME = 300;

const WHAT_TO_WATCH =
  'Which page should I watch, and for what? I need one link, and one condition such as “under 100”, “says sold out” or “changes”. I tell only you.';
const HOW_OFTEN = 'How often should it run? Say for example “every weekday at 8”.';

/** What a request is called in a list: a reminder by its subject, and anything else by its words. */
export function nameOfRequest(text: string): string {
  const reminder = parseReminder(withoutCourtesy(text));
  const isForOwner = reminder?.recipient.toLowerCase() === 'me';
  return oneLine((isForOwner && subjectOfReminder(reminder)) || text, LONGEST_NAME);
}

/** The hash keeps it apart from any name that config/loops.yaml has, or is later given. */
function makeName(title: string, id: string): string {
  const words = queryTerms(title)
    .filter(({ need }) => need > 0)
    .map(({ word }) => word.toLowerCase());
  const plain = [...new Set(words)].filter((word) => /^[a-z]{2,16}$/.test(word)).slice(0, WORDS_IN_NAME);
  return `${plain.join('-') || 'schedule'}-${shortHash(id).slice(0, 4)}`;
}

function timingOfInput({ when, timing, on_change }: SchedulerInput, present: Present, answer?: string): Timing {
  if (timing) return { kind: 'recurring', recurrence: timing as Recurrence };
  if (!when && on_change) return USUAL_WATCH;
  const written = readTiming(when ?? '', present);
  return written.kind === 'recurring' || !answer ? written : readTiming(answer, present, { words: when });
}

/** A request to watch a page is itself for the scheduling executor, which says what each run does. */
function withWorkChosen(routing: Routing, wanted: SchedulerInput, answer = ''): SchedulerInput | undefined {
  const { text = '' } = wanted;
  const executor = wanted.executor ?? chooseForOrder(routing, { text });
  const isWatchRead = !wanted.executor && wanted.on_change !== undefined && wanted.input?.url !== undefined;
  if (isWatchRead) return { ...wanted, executor: routing.executors.requireDefaultFor('page to watch').name };
  const understand = (words: string): Loop['input'] => readInput(routing.executors.get(executor), words);
  if (routing.executors.traitsOf(executor).defaultFor !== 'repeating work')
    return { ...wanted, executor, input: { ...understand(text), ...wanted.input } };
  const watches: SchedulerInput[] = [understand(text), understand(`${text} ${answer}`)];
  const watch = watches.find((each) => each.on_change);
  return watch && { ...wanted, ...watch, executor: routing.executors.requireDefaultFor('page to watch').name };
}

function mayReachOthers(
  { executors, config }: ScheduleRouting,
  { executor = '', input = {} }: SchedulerInput,
): boolean {
  const { defaultFor } = executors.traitsOf(executor);
  if (defaultFor === 'goal to plan' || defaultFor === 'listed steps') return true;
  const { recipient = 'owner' } = executors.get(executor)?.foresee?.(input, null, config.policies.recipients) ?? {};
  return recipient !== 'owner';
}

export function draftSchedule(
  routing: ScheduleRouting,
  wanted: SchedulerInput,
  { id, workspace, untrusted }: ScheduleSource,
  present: Present,
  answer?: string,
): ReturnType<Schedules['draft']> {
  const work = withWorkChosen(routing, wanted, answer);
  if (!work) return { kind: 'question', question: WHAT_TO_WATCH };
  const timing = timingOfInput(work, present, answer);
  if (timing.kind !== 'recurring')
    return { kind: 'question', question: timing.kind === 'unclear' ? timing.question : HOW_OFTEN };

  const { text = '', executor, input, on_change } = work;
  const loop = { text, executor, input, workspace: workspace ?? undefined };
  const config: ScheduleConfig = { ...timing.recurrence, missed: 'once', on_change, loop };
  const title = nameOfRequest(text);
  const schedule = { name: wanted.replaces ?? makeName(title, id), title, config, untrusted: untrusted || undefined };
  return { kind: 'draft', schedule, needsApproval: mayReachOthers(routing, work) };
}

/** Why the schedule could never run, if it could not. */
export function problemWithSchedule(
  routing: ScheduleRouting,
  schedule: AddedSchedule,
  now: number,
): string | undefined {
  const { config } = schedule;
  if (Object.hasOwn(routing.config.loops.schedules, schedule.name)) return `${schedule.name} is in config/loops.yaml.`;
  const { executor: name = '', input = {} } = config.loop;
  const executor = routing.executors.get(name);
  if (!executor) return `There is no executor named ${name}.`;
  const fault = faultInInput(executor.input, input);
  if (fault) return `In the input for ${name}, ${fault.message}`;
  return problemWithRecipient(routing, name, input) ?? problemWithTiming(config, now);
}

function problemWithTiming(config: ScheduleConfig, now: number): string | undefined {
  const [first, second] = nextInstants(config, now, 2).map(Date.parse);
  if (!first) return 'Its time would never come.';
  return second && second - first < MINUTE ? 'A schedule that is made in words runs at most once a minute.' : undefined;
}

/** For work that would send a message to a name that the home does not know. */
export function problemWithRecipient(
  { executors, config }: ScheduleRouting,
  executor: string,
  input: Loop['input'],
): string | undefined {
  const { recipients } = config.policies;
  const { recipient } = executors.get(executor)?.foresee?.(input, null, recipients) ?? {};
  const names = Object.keys(recipients);
  if (!recipient || ['owner', ...names].some((name) => name.toLowerCase() === recipient.toLowerCase()))
    return undefined;
  return `I cannot reach “${recipient}”. I can write to ${['you', ...names].join(' and to ')}.`;
}

/** "Every day at 22:00: take the pills". */
export const describeSchedule = (
  { title, config }: Pick<AddedSchedule, 'title' | 'config'>,
  present: Present,
): string => `${capitalise(describeRecurrence(config, present))}: ${title}`;

/** `next` is its next instant, if that is fixed already. */
export function readBackSchedule(
  schedule: Pick<AddedSchedule, 'title' | 'config'>,
  present: Present,
  { next, locale }: { next?: string | null; locale?: string } = {},
): string {
  const later = nextInstants(schedule.config, next ? Date.parse(next) : present.now, INSTANTS_READ_BACK);
  const instants = (next ? [next, ...later] : later).slice(0, INSTANTS_READ_BACK);
  const lines = instants.map((at) => `• ${describeMoment(at, present, locale)}`);
  return [describeSchedule(schedule, present), 'Next:', ...lines].join('\n');
}
