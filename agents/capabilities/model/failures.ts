/** Reads the error of a model's provider, and decides what the loop should do about it. */

import { failed, needsSetup, Setback } from '../../../executors/contract.ts';
import type { ModelConfig, TranscriptionConfig } from '../../../schemas/index.ts';
import { messageOf } from '../../base/errors.ts';
import { oneLine } from '../../base/text.ts';
import { HOUR, instant, localTime, MINUTE, type Present, SECOND } from '../../base/time.ts';
import { valueAt } from '../../base/values.ts';
import { defaultModelOf, keyVariableOf } from './providers.ts';

/** The pause before each retry, unless the provider asks for another. */
const RETRY_PAUSES_MS = [SECOND, 3 * SECOND, 9 * SECOND];
/** Long enough for a limit on each minute to pass. */
const LONGEST_PAUSE_MS = MINUTE + 5 * SECOND;
/** For a limit that gives no reset time. */
const USUAL_LIMIT_MS = 5 * MINUTE;
const SHORTEST_LIMIT_MS = 20 * SECOND;

/** The model gave no usable reply, and waiting is not known to help. */
export class Outage extends Error {}

/** The conversation does not fit in the model's context window. */
export class ContextOverflow extends Outage {}

/** The model cannot see, or does not take one of these pictures. */
export class PicturesRefused extends Outage {}

type FailureKind =
  | 'bad_key'
  | 'forbidden'
  | 'missing_model'
  | 'unpaid'
  | 'bad_connection'
  | 'rate_limit'
  | 'too_long'
  | 'passing'
  | 'other';

const BAD_KEY = /API_KEY_INVALID|API key (not valid|expired)|invalid_api_key|incorrect API key/i;
const MISSING_MODEL = /model_not_found|model_decommissioned|not a valid model|model not exist/i;
/** Google words every 429 as a matter of billing. Only a limit of 0 shows that the model is not in the free tier. */
const UNPAID = /insufficient_quota|credit balance is too low|specified (workspace )?API usage limits|limit: 0\b/i;
const TOO_LONG = /prompt is too long|context[ _](length|size|window|limit)|input token count.* exceeds/i;
const OUTPUT_LIMIT = /max_?(output_?|completion_?)?tokens|in the completion/i;
/** A server for text alone may only say that a message's content has the wrong type. */
const ABOUT_PICTURES = /\bimages?\b|image_url|multi-?modal|content must be a string/i;
/** llama.cpp answers an input that is longer than its batch with a 500, and so does Ollama a vector that is no number. */
const INPUT_AT_FAULT = /too large to process|unsupported value: NaN/i;
const BAD_CONNECTION = /is not trusted|answered 407|_PROXY/;
const DROPPED_CONNECTION = /other side closed|socket hang up|terminated|ECONNRESET|EPIPE|read ETIMEDOUT/;
const PASSING_FAILURE_TO_CONNECT = /EAI_AGAIN|connect ETIMEDOUT|answered 50[234]/;

/** Zero if no HTTP reply came. */
function statusOf(error: unknown): number {
  const status = valueAt(error, 'statusCode');
  return typeof status === 'number' ? status : 0;
}

const bodyOf = (error: unknown): string => String(valueAt(error, 'responseBody') ?? '');

function kindWithoutRefusal(message: string): FailureKind {
  if (BAD_CONNECTION.test(message)) return 'bad_connection';
  return DROPPED_CONNECTION.test(message) || PASSING_FAILURE_TO_CONNECT.test(message) ? 'passing' : 'other';
}

/** Providers share statuses between faults that need different remedies, so their words are read too. */
function kindOf(error: unknown): FailureKind {
  const status = statusOf(error);
  const words = `${messageOf(error)} ${bodyOf(error)}`;
  if (status < 400) return kindWithoutRefusal(messageOf(error));
  if (status === 402 || UNPAID.test(words)) return 'unpaid';
  if (status === 429) return 'rate_limit';
  if (status === 413 || TOO_LONG.test(words)) return 'too_long';
  if (status >= 500 || status === 408) return 'passing';
  if (status === 401 || BAD_KEY.test(words)) return 'bad_key';
  if (status === 404 || MISSING_MODEL.test(words)) return 'missing_model';
  return status === 403 ? 'forbidden' : 'other';
}

/** Whether the request was refused for the number of output tokens that it allowed. */
export const refusesOutputLimit = (error: unknown): boolean =>
  [400, 413, 422].includes(statusOf(error)) && OUTPUT_LIMIT.test(`${messageOf(error)} ${bodyOf(error)}`);

/** For a request with pictures. OpenRouter refuses them with a 404, and llama.cpp with a 500. */
export const refusesPictures = (error: unknown): boolean =>
  [400, 404, 413, 415, 422, 500].includes(statusOf(error)) &&
  ABOUT_PICTURES.test(`${messageOf(error)} ${bodyOf(error)}`);

/** For a request for embeddings: whether fewer, shorter or other texts might be taken. Servers word this in many ways. */
export function refusesInput(error: unknown): boolean {
  const kind = kindOf(error);
  if (kind === 'too_long' || INPUT_AT_FAULT.test(bodyOf(error))) return true;
  return kind === 'other' && [400, 422].includes(statusOf(error));
}

/** Whether the provider answered with an error, or was never reached. Such a request is not billed. */
export function wasRejected(error: unknown): boolean {
  const message = messageOf(error);
  return statusOf(error) >= 400 || (message.startsWith('Cannot connect') && !DROPPED_CONNECTION.test(message));
}

function waitInHeaders(error: unknown, now: number): number {
  const milliseconds = valueAt(error, 'responseHeaders.retry-after-ms');
  if (milliseconds) return Number(milliseconds);
  const header = valueAt(error, 'responseHeaders.retry-after');
  if (typeof header !== 'string' || !header) return Number.NaN;
  const seconds = Number(header);
  return Number.isNaN(seconds) ? Date.parse(header) - now : seconds * SECOND;
}

/** Google's RetryInfo. It names a few seconds even when the quota that has run out is the day's. */
function waitInBody(error: unknown): number {
  const body = bodyOf(error);
  if (/"quotaId":\s*"\w*PerDay/.test(body)) return HOUR;
  return Number(/"retryDelay":\s*"([\d.]+)s"/.exec(body)?.[1]) * SECOND;
}

/** In milliseconds. Undefined if the provider asks for no wait. */
function requestedWait(error: unknown, now: number): number | undefined {
  const waitMs = [waitInHeaders(error, now), waitInBody(error)].find(Number.isFinite);
  return waitMs === undefined ? undefined : Math.max(waitMs, 0);
}

interface RetryCircumstances {
  /** How many retries the call has had. */
  retries: number;
  now: number;
  timeLeftMs: number;
}

/** How long to pause before sending the request again. Undefined if it should not be sent again in this attempt. */
export function pauseBeforeRetry(error: unknown, { retries, now, timeLeftMs }: RetryCircumstances): number | undefined {
  const usualPause = RETRY_PAUSES_MS[retries];
  if (usualPause === undefined || !['rate_limit', 'passing'].includes(kindOf(error))) return undefined;
  const pauseMs = requestedWait(error, now) ?? usualPause;
  return pauseMs <= Math.min(LONGEST_PAUSE_MS, timeLeftMs / 2) ? pauseMs : undefined;
}

/** The provider's own words, after the status if there was one. */
export function describeFailure(error: unknown): string {
  const status = statusOf(error);
  const words = oneLine(messageOf(error), 300);
  return status >= 400 ? `${status}, ${words}` : words;
}

function missingModelHint(name: string, config: ModelConfig): string {
  const current = defaultModelOf(config.provider);
  const example = current && current !== config.model ? `, such as ${current}` : '';
  const orUrl = config.base_url ? ` If the name is right, check models.${name}.base_url.` : '';
  return `It may be retired or misspelt. Set models.${name}.model in config/agents.yaml to one that is offered${example}.${orUrl}`;
}

/** For a failure that only the owner can cure: what is wrong, and the cure. */
function setupFault(kind: FailureKind, name: string, config: ModelConfig): [string, string] | undefined {
  const key = keyVariableOf(config);
  switch (kind) {
    case 'bad_key':
      return key
        ? [`The key of the model ${name} was refused`, `Put a valid ${key} in the home’s .env.`]
        : [
            `The model ${name} needs a key`,
            `Set models.${name}.api_key_env in config/agents.yaml, and the key in .env.`,
          ];
    case 'forbidden':
      return [`The model ${name} was refused`, `Check that ${key ?? 'this machine'} may use ${config.model}.`];
    case 'missing_model':
      return [`The provider of ${name} has no model ${config.model} for you`, missingModelHint(name, config)];
    case 'unpaid':
      return [
        `The account of the model ${name} cannot pay`,
        'Add credit or raise its spending limit at the provider. `loop retry` then goes on at once.',
      ];
    case 'bad_connection':
      return [`The model ${name} cannot be reached`, 'Check the proxy and certificate settings in the home’s .env.'];
    default:
      return undefined;
  }
}

/** For a failure that retrying in place has not cured, or cannot. */
export function explainFailure(
  name: string,
  config: ModelConfig,
  error: unknown,
  { now, zone }: Present,
): Setback | Outage {
  const kind = kindOf(error);
  const cause = describeFailure(error);
  const subject = `model ${name}`;
  const fault = setupFault(kind, name, config);
  if (fault) return new Setback({ ...needsSetup(`${fault[0]}: ${cause}`, fault[1]), subject });
  if (kind === 'too_long') return new ContextOverflow(`The prompt is too long for ${name}: ${cause}`);
  if (error instanceof Error && error.name === 'TimeoutError') {
    return new Outage(`${name} did not answer in time. If it is slow, raise models.${name}.timeout.`);
  }
  if (kind !== 'rate_limit') return new Outage(`${name} did not answer: ${cause}`);
  const waitMs = Math.max(requestedWait(error, now) ?? USUAL_LIMIT_MS, SHORTEST_LIMIT_MS);
  const until = instant(now + waitMs);
  return new Setback({
    kind: 'blocked',
    waiting_for: 'usage_limit',
    subject,
    until,
    message: `The model ${name} is at a limit: ${cause}`,
    hint: `It goes on at ${localTime(until, zone)}.`,
  });
}

/** `name` is the recording's. */
export function explainTranscriptionFailure(
  name: string,
  { api_key_env }: TranscriptionConfig,
  error: unknown,
): Setback {
  // whisper.cpp gives its errors with the status 200, so only the body says what is wrong.
  const cause = statusOf(error) === 200 ? oneLine(bodyOf(error), 300) : describeFailure(error);
  const message = `${name} could not be transcribed: ${cause}`;
  const kind = kindOf(error);
  const cures: Partial<Record<FailureKind, string>> = {
    bad_key: `Put a valid ${api_key_env ?? 'key'} in the home’s .env, and name it in transcription.api_key_env.`,
    missing_model: 'Check transcription.base_url and transcription.model in config/agents.yaml.',
    unpaid: 'Add credit or raise the spending limit at the provider.',
    bad_connection: 'Check the proxy and certificate settings in the home’s .env.',
  };
  const cure = cures[kind];
  if (cure) return new Setback(needsSetup(message, cure));
  const retryable = kind === 'passing' || kind === 'rate_limit';
  return new Setback(failed({ code: 'not_transcribed', message, hint: 'Send it again, or type it.', retryable }));
}
