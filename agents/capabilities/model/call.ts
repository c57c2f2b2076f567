/** One call of one model: reserved, made once, settled and recorded. */
import { setTimeout as sleep } from 'node:timers/promises';
import type { APICallError, LanguageModelUsage, ModelMessage, ToolSet } from 'ai';
import { needsSetup, Setback } from '../../../executors/contract.ts';
import type { ModelConfig, Tokens } from '../../../schemas/index.ts';
import { messageOf } from '../../base/errors.ts';
import { oneLine } from '../../base/text.ts';
import { duration, instant, localTime, MINUTE, SECOND } from '../../base/time.ts';
import { reserveCall, settleCall } from '../../loops/spending.ts';
import { NO_TOKENS } from '../../policy/budget.ts';
import { createArtifacts } from '../../store/artifacts.ts';
import type { CallContext } from '../context.ts';
import { costOf, type Priced } from '../prices.ts';
import { billerOf, languageModel, USUAL_KEYS } from './providers.ts';

/** Less than most text has, so that the reservation errs on the high side. */
const BYTES_PER_TOKEN = 3;
/** A limit that ends this soon is waited out within the attempt. */
const SHORT_WAIT_MS = 20 * SECOND;

export interface Conversation {
  role: string;
  messages: ModelMessage[];
  tools?: ToolSet;
}

export interface Said {
  text: string;
  isTruncated: boolean;
  toolCalls: { toolCallId: string; toolName: string; input: unknown }[];
  /** Its turn, to be added to the conversation. */
  messages: ModelMessage[];
}

/** The model could not be had, and waiting is not known to help. */
export class Outage extends Error {}

const isMessageStructure = (keys: string[]): boolean =>
  ['role', 'type', 'toolCallId', 'toolName'].includes(keys.at(-1) ?? '') && !keys.includes('input');

function tokensIn({ inputTokens, outputTokens, inputTokenDetails }: LanguageModelUsage): Tokens | null {
  const { cacheReadTokens: cache_read = 0, cacheWriteTokens: cache_write = 0 } = inputTokenDetails;
  return inputTokens || outputTokens
    ? {
        input: Math.max(0, (inputTokens ?? 0) - cache_read - cache_write),
        output: outputTokens ?? 0,
        cache_read,
        cache_write,
      }
    : null;
}

function waitAsked({ responseHeaders }: Partial<APICallError>): number | undefined {
  const header = responseHeaders?.['retry-after'];
  const ms = header && (Number.isNaN(Number(header)) ? Date.parse(header) - Date.now() : Number(header) * SECOND);
  return typeof ms === 'number' && Number.isFinite(ms) ? Math.max(ms, 0) : undefined;
}

function setbackFor(name: string, error: unknown, keyVariable?: string): Error {
  const { statusCode = 0 } = error as Partial<APICallError>;
  const [cause, subject] = [oneLine(messageOf(error), 200), `model ${name}`];
  if ([401, 403, 404].includes(statusCode)) {
    return new Setback({
      ...needsSetup(
        `The model ${name} was refused (${statusCode}): ${cause}`,
        `Check ${keyVariable ?? 'its key'} in .env, and its settings in config/agents.yaml.`,
      ),
      subject,
    });
  }
  if (statusCode !== 429 && statusCode !== 402) return new Outage(`${name} did not answer: ${cause}`);
  const until = instant(Date.now() + Math.max(waitAsked(error as APICallError) ?? 5 * MINUTE, SHORT_WAIT_MS));
  return new Setback({
    kind: 'blocked',
    waiting_for: 'usage_limit',
    subject,
    until,
    message: `The model ${name} is at a limit: ${cause}`,
    hint: `It goes on at ${localTime(until)}.`,
  });
}

const pricingOf = (config: ModelConfig): Priced => ({
  price: config.price,
  provider: billerOf(config),
  model: billerOf(config) && config.model,
});

/** The most that sending this can cost. */
async function mostItCosts(name: string, config: ModelConfig, sent: string): Promise<number> {
  const input = Math.ceil(Buffer.byteLength(sent) / BYTES_PER_TOKEN);
  const usd = await costOf(pricingOf(config), { ...NO_TOKENS, input, output: config.max_output_tokens });
  if (usd !== undefined) return usd;
  const hint = `Set models.${name}.price in config/agents.yaml. For a free one: { input: 0, output: 0 }.`;
  throw new Setback(needsSetup(`The price of ${config.model} is not known.`, hint));
}

export async function callModel(
  setting: CallContext,
  name: string,
  conversation: Conversation,
  mayWait = true,
): Promise<Said> {
  const { runtime, subject, signal } = setting;
  const { store, env, secrets } = runtime;
  const config = runtime.config.agents.models[name] as ModelConfig;
  const keyVariable = config.api_key_env ?? USUAL_KEYS[config.provider];
  if (keyVariable && !env[keyVariable])
    throw new Setback(
      needsSetup(`The model ${name} needs ${keyVariable}, which is not set.`, 'Put it in the home’s .env.'),
    );

  const { role, tools } = conversation;
  const messages = secrets.scrub(conversation.messages, isMessageStructure);
  const sent = JSON.stringify({ messages, tools }, null, 1);
  const needs = await mostItCosts(name, config, sent);

  const [{ generateText }, model] = await Promise.all([
    import('ai'),
    languageModel(config, keyVariable && env[keyVariable]),
  ]);
  Object.assign(globalThis, { AI_SDK_LOG_WARNINGS: false });
  const artifacts = createArtifacts(store.folder, secrets.redact);
  const planned = {
    loop: subject.loop,
    action: subject.attempt,
    kind: 'model',
    name,
    model: config.model,
    role,
    needs,
    prompt: await artifacts.save('prompt.json', sent),
  } as const;
  signal.throwIfAborted();
  const call = await store.transact((tx) => reserveCall(tx, planned, runtime.config.policies));
  const settle = async (said: string, tokens: Tokens | null, usd?: number): Promise<void> => {
    const reply = await artifacts.save('reply.txt', said);
    await store.transact((tx) => settleCall(tx, subject.attempt, call, { model: config.model, tokens, usd, reply }));
  };

  runtime.progress(subject.loop, `asking ${name}`);
  const answer = await generateText({
    model,
    messages,
    tools,
    maxOutputTokens: config.max_output_tokens,
    maxRetries: 0,
    abortSignal: signal,
    timeout: duration(config.timeout),
  }).catch((error: unknown) => ({ error }));
  if ('error' in answer) {
    const { statusCode = 0, message = '' } = answer.error as Partial<APICallError>;
    // A request that was turned away is not billed. One that timed out may be.
    await settle(
      messageOf(answer.error),
      null,
      statusCode >= 400 || /ECONNREFUSED|ENOTFOUND/.test(message) ? 0 : undefined,
    );
    signal.throwIfAborted();
    const wait = waitAsked(answer.error as APICallError);
    if (!mayWait || wait === undefined || wait > SHORT_WAIT_MS) throw setbackFor(name, answer.error, keyVariable);
    await sleep(wait, null, { signal });
    return callModel(setting, name, conversation, false);
  }
  const { text, toolCalls, finishReason, usage, response } = answer;
  const tokens = tokensIn(usage);
  await settle(
    toolCalls.length ? JSON.stringify({ text, toolCalls }, null, 1) : text,
    tokens,
    tokens ? await costOf(pricingOf(config), tokens) : undefined,
  );
  return {
    text,
    toolCalls,
    isTruncated: finishReason === 'length',
    messages: response.messages.filter((message) => message.role === 'assistant'),
  };
}
