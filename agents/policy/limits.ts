import type { Action, AgentsConfig, Failure, Loop, PoliciesConfig } from '../../schemas/index.ts';
import { DAY, duration, localTime, MINUTE, type Present, roughly, SECOND, type Zone } from '../base/time.ts';
import { ownersZone } from './zones.ts';

/** Node's timers cannot wait longer. */
const LONGEST_TIMER_MS = 2 ** 31 - 1;
const MOST_DOUBLINGS = 30;

/** A rough figure, for keeping a text within a limit that is given in tokens. */
export const CHARACTERS_PER_TOKEN = 4;

/** The wait after the `failures`th failure in a row. It doubles each time, up to a day. */
export function backoff({ retries }: PoliciesConfig, failures: number): number {
  const doublings = Math.min(Math.max(failures - 1, 0), MOST_DOUBLINGS);
  return Math.min(duration(retries.backoff) * 2 ** doublings, DAY);
}

/** `forgiven` counts the attempts that the owner's retry, or a change outside the loop, has struck off. */
export const attemptsUsed = ({ attempts, forgiven }: Loop): number => attempts - forgiven;

export const mostAttempts = ({ settings }: Loop, { retries }: PoliciesConfig): number =>
  settings?.attempts ?? retries.max_attempts;

export const outOfTime = (until: string, zone: Zone): Failure => ({
  code: 'out_of_time',
  message: `Its time was up at ${localTime(until, zone)}.`,
});

/** How long one stage of the work may take. */
export interface TimeLimit {
  ms: number;
  /** The subject of a sentence, such as "The attempt". */
  stage: string;
  /** The key in config/policies.yaml that sets it, if one does. */
  key?: string;
  /** What to say when it is reached, if the loop's own settings set it. */
  failure?: Failure;
}

function configuredLimit(stage: string, key: string, timeout: string): TimeLimit {
  return { ms: Math.min(duration(timeout), LONGEST_TIMER_MS), stage, key };
}

/** For an executor's attempt, or one call of its effect. */
export function actionLimit(policies: PoliciesConfig, executor: string, stage = 'The attempt'): TimeLimit {
  const own = policies.executors[executor]?.timeout;
  if (own) return configuredLimit(stage, `executors.${executor}.timeout`, own);
  return configuredLimit(stage, 'timeouts.action', policies.timeouts.action);
}

/** `usual`, as the loop's own `timeout` and `until` change it for an attempt that begins at `now`. */
export function withOwnLimits(
  usual: TimeLimit,
  { loop, settings, started_at }: Action,
  { now, zone }: Present,
): TimeLimit {
  const { timeout, until } = settings ?? {};
  const limit = { ...usual };
  if (timeout) {
    limit.ms = Math.min(duration(timeout), LONGEST_TIMER_MS);
    const message = `The attempt timed out after ${roughly(limit.ms)}, the limit that its request sets.`;
    limit.failure = { code: 'timeout', message, hint: `\`loop retry ${loop} --timeout LENGTH\` gives it longer.` };
  }
  // An attempt that was prepared after that time runs no agent, and only hands in what is left.
  if (!until || until <= started_at) return limit;
  const left = Math.max(Date.parse(until) - now, SECOND);
  return left < limit.ms ? { ...limit, ms: left, failure: outOfTime(until, zone) } : limit;
}

export const attemptLimit = (policies: PoliciesConfig, action: Action): TimeLimit =>
  withOwnLimits(actionLimit(policies, action.executor), action, {
    now: Date.parse(action.started_at),
    zone: ownersZone(policies),
  });

export const checkLimit = ({ timeouts }: PoliciesConfig, stage = 'Verifying'): TimeLimit =>
  configuredLimit(stage, 'timeouts.check', timeouts.check);

export const challengeLimit = ({ timeouts }: PoliciesConfig): TimeLimit =>
  configuredLimit('The challenge', 'timeouts.challenge', timeouts.challenge);

/** For work that should take moments. */
export const shortLimit = (stage: string): TimeLimit => ({ ms: MINUTE, stage });

/**
 * Verifying is the executor's checks and then perhaps a model's review. A challenge adds the challenger's run, and
 * trying the earlier objections and the new ones. Each part has a limit of its own.
 */
export function longestVerification({ policies, agents }: { policies: PoliciesConfig; agents: AgentsConfig }): number {
  const checkMs = checkLimit(policies).ms;
  const challengeMs = agents.roles.challenger ? challengeLimit(policies).ms + 2 * checkMs : 0;
  return 2 * checkMs + challengeMs;
}
