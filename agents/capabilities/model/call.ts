/** One call of one model. Its cost is reserved before it and settled after it, and the prompt and reply are saved. */

import { setTimeout as sleep } from 'node:timers/promises';
import type { LanguageModelUsage, ModelMessage, ToolSet } from 'ai';
import { needsSetup, Setback } from '../../../executors/contract.ts';
import type { ModelConfig, Tokens } from '../../../schemas/index.ts';
import { messageOf } from '../../base/errors.ts';
import { duration } from '../../base/time.ts';
import { requireConfigured } from '../../config/references.ts';
import { NO_TOKENS } from '../../policy/budget.ts';
import type { CallContext } from '../context.ts';
import { costOf, type Priced } from '../prices.ts';
import { explainFailure, requestedWait, SHORT_WAIT_MS, wasRejected } from './failures.ts';
import { billerOf, languageModel, USUAL_KEYS } from './providers.ts';

/** Less than most text has, so that the reservation errs on the high side. */
const BYTES_PER_TOKEN = 3;

export interface Conversation {
  role: string;
  messages: ModelMessage[];
  tools?: ToolSet;
}

export interface ToolCall {
  toolCallId: string;
  toolName: string;
  input: unknown;
}

export interface ModelReply {
  text: string;
  isTruncated: boolean;
  toolCalls: ToolCall[];
  /** The model's turn, to be added to the conversation. */
  messages: ModelMessage[];
}

const keyVariableOf = (config: ModelConfig): string | undefined => config.api_key_env ?? USUAL_KEYS[config.provider];

/** These fields are never redacted, since the provider would reject a message in which one had changed. */
function isMessageStructure(keys: string[]): boolean {
  return ['role', 'type', 'toolCallId', 'toolName'].includes(keys.at(-1) ?? '') && !keys.includes('input');
}

/** Null if the provider reported no usage. The SDK's count of input includes cached tokens, and ours does not. */
function tokensIn({ inputTokens, outputTokens, inputTokenDetails }: LanguageModelUsage): Tokens | null {
  if (!inputTokens && !outputTokens) return null;
  const { cacheReadTokens = 0, cacheWriteTokens = 0 } = inputTokenDetails;
  return {
    input: Math.max(0, (inputTokens ?? 0) - cacheReadTokens - cacheWriteTokens),
    output: outputTokens ?? 0,
    cache_read: cacheReadTokens,
    cache_write: cacheWriteTokens,
  };
}

/** With no known biller the model is not looked up, so that a local model is not priced as a hosted one of its name. */
function pricingOf(config: ModelConfig): Priced {
  const provider = billerOf(config);
  return { price: config.price, provider, model: provider ? config.model : undefined };
}

/** The most that a call with this prompt can cost. It throws a `Setback` if the model has no known price. */
async function highestCost(name: string, config: ModelConfig, prompt: string): Promise<number> {
  const input = Math.ceil(Buffer.byteLength(prompt) / BYTES_PER_TOKEN);
  const usd = await costOf(pricingOf(config), { ...NO_TOKENS, input, output: config.max_output_tokens });
  if (usd !== undefined) return usd;
  const hint = `Set models.${name}.price in config/agents.yaml. For a free one: { input: 0, output: 0 }.`;
  throw new Setback(needsSetup(`The price of ${config.model} is not known.`, hint));
}

/** Makes one request. The provider's failure is returned; a lack of budget or of set-up is thrown as a `Setback`. */
async function sendRequest(
  context: CallContext,
  name: string,
  config: ModelConfig,
  conversation: Conversation,
): Promise<ModelReply | { error: unknown }> {
  const { env, secrets, artifacts, spending, signal } = context;
  const keyVariable = keyVariableOf(config);
  const apiKey = keyVariable && env[keyVariable];
  if (keyVariable && !apiKey) {
    const message = `The model ${name} needs ${keyVariable}, which is not set.`;
    throw new Setback(needsSetup(message, 'Put it in the home’s .env.'));
  }

  const { role, tools } = conversation;
  const messages = secrets.scrub(conversation.messages, isMessageStructure);
  const promptText = JSON.stringify({ messages, tools }, null, 1);
  const needs = await highestCost(name, config, promptText);
  const { generateText } = await import('ai');
  const model = await languageModel(config, apiKey);
  // The SDK would print its warnings among the command's own output.
  Object.assign(globalThis, { AI_SDK_LOG_WARNINGS: false });

  const prompt = await artifacts.save('prompt.json', promptText);
  signal.throwIfAborted();
  const call = await spending.reserve({ kind: 'model', name, model: config.model, role, needs, prompt });
  const settle = async (replyText: string, tokens: Tokens | null, usd: number | undefined): Promise<void> => {
    const reply = await artifacts.save('reply.txt', replyText);
    await spending.settle(call, { model: config.model, tokens, usd, reply });
  };

  context.progress(`asking ${name}`);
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
    // A rejected request is not billed. One that timed out may be, so its reservation stands.
    await settle(messageOf(answer.error), null, wasRejected(answer.error) ? 0 : undefined);
    signal.throwIfAborted();
    return answer;
  }

  const { text, toolCalls, finishReason, usage, response } = answer;
  const tokens = tokensIn(usage);
  const usd = tokens ? await costOf(pricingOf(config), tokens) : undefined;
  const replyText = toolCalls.length ? JSON.stringify({ text, toolCalls }, null, 1) : text;
  await settle(replyText, tokens, usd);
  return {
    text,
    toolCalls,
    isTruncated: finishReason === 'length',
    messages: response.messages.filter((message) => message.role === 'assistant'),
  };
}

/**
 * If the provider asks for a short wait, it waits and tries once more. It throws a `Setback` if the loop should wait,
 * and an `Outage` if waiting is not known to help.
 */
export async function callModel(context: CallContext, name: string, conversation: Conversation): Promise<ModelReply> {
  const { clock, signal } = context;
  const config = requireConfigured('model', name, context.config.agents.models);
  let result = await sendRequest(context, name, config, conversation);
  const waitMs = 'error' in result ? requestedWait(result.error, clock.now()) : undefined;
  if (waitMs !== undefined && waitMs <= SHORT_WAIT_MS) {
    await sleep(waitMs, null, { signal });
    result = await sendRequest(context, name, config, conversation);
  }
  if ('error' in result) throw explainFailure(name, result.error, keyVariableOf(config), clock.now());
  return result;
}
