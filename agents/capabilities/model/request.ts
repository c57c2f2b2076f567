/** One request to one model. Its cost is reserved before it and settled after it, and the prompt and reply are saved. */

import type { FinishReason, LanguageModelUsage, ModelMessage, ToolSet } from 'ai';
import type { Picture } from '../../../executors/capabilities/model.ts';
import { needsSetup, Setback } from '../../../executors/contract.ts';
import type { Call, ModelConfig, Tokens } from '../../../schemas/index.ts';
import { messageOf } from '../../base/errors.ts';
import { valueAt } from '../../base/values.ts';
import { NO_TOKENS } from '../../policy/budget.ts';
import type { CallContext } from '../context.ts';
import { costOf } from '../prices.ts';
import { wasRejected } from './failures.ts';
import { type OutputLimit, timeoutOf } from './output-limit.ts';
import { keyVariableOf, languageModel, PROVIDER_OPTIONS, pricingOf, withCacheMarks } from './providers.ts';

/** Less than most text has, so that the reservation errs on the high side. */
export const BYTES_PER_TOKEN = 3;
/** Providers scale a picture down before they count it, so its size in bytes says nothing. Claude counts at most 4,784. */
const TOKENS_PER_PICTURE = 12_000;

export interface Conversation {
  role: string;
  messages: ModelMessage[];
  /** They are sent with the first message, and only their names are saved with the prompt. */
  pictures?: Picture[];
  /** A conversation with tools is expected to go on, so the provider is asked to cache it. */
  tools?: ToolSet;
}

export interface ToolCall {
  toolCallId: string;
  toolName: string;
  input: unknown;
}

export interface ModelReply {
  text: string;
  /** As much of it as the provider shows. */
  reasoning: string;
  /** `length` means that it was cut off, and so may its tool calls be. */
  finishReason: FinishReason;
  toolCalls: ToolCall[];
  tokens: Tokens | null;
  /** The model's turn, to be added to the conversation. */
  messages: ModelMessage[];
}

/** A model in agents.yaml, and what lasts from one request to the next. */
export interface ModelLink {
  name: string;
  config: ModelConfig;
  outputLimit: OutputLimit;
  fetch: typeof fetch;
}

/** `outputTokens` is the limit that the request was sent with. */
export type Exchange = { outputTokens: number } & ({ reply: ModelReply } | { error: unknown });

/** These fields are never redacted, since the provider would reject a message in which one had changed. */
function isMessageStructure(keys: string[]): boolean {
  const isOfInput = keys.includes('input');
  const isFixedField = ['role', 'type', 'toolCallId', 'toolName'].includes(keys.at(-1) ?? '');
  return !isOfInput && (isFixedField || keys.includes('providerOptions'));
}

/** Null if the provider reported no usage. The SDK's count of input includes cached tokens, and ours does not. */
function tokensIn({ inputTokens = 0, outputTokens = 0, inputTokenDetails, raw }: LanguageModelUsage): Tokens | null {
  if (!inputTokens && !outputTokens) return null;
  const countAt = (path: string): number => Math.round(Number(valueAt(raw, path))) || 0;
  const cache_read = inputTokenDetails.cacheReadTokens ?? 0;
  const cache_write = inputTokenDetails.cacheWriteTokens ?? countAt('prompt_tokens_details.cache_write_tokens');
  return {
    input: Math.max(0, inputTokens - cache_read - cache_write),
    // Some compatible servers bill reasoning and count it only in the total.
    output: Math.max(outputTokens, countAt('total_tokens') - inputTokens),
    cache_read,
    cache_write,
  };
}

export function unknownPrice(name: string, config: ModelConfig): Setback {
  const hint = `Set models.${name}.price in config/agents.yaml. For a free one: { input: 0, output: 0 }.`;
  return new Setback(needsSetup(`The price of ${config.model} is not known.`, hint));
}

/** The most that a request can cost. It throws a `Setback` if the model has no known price. */
async function highestCost({ name, config }: ModelLink, input: number, output: number): Promise<number> {
  const uncached = await costOf(pricingOf(config), { ...NO_TOKENS, input, output });
  // Writing to a cache can cost more than plain input.
  const cached = await costOf(pricingOf(config), { ...NO_TOKENS, cache_write: input, output });
  if (uncached !== undefined) return Math.max(uncached, cached ?? 0);
  throw unknownPrice(name, config);
}

const isOverBudget = (error: unknown): boolean =>
  error instanceof Setback && error.outcome.kind === 'blocked' && error.outcome.waiting_for === 'budget';

/** Reserves for the largest limit on output that the budget covers. It throws a `Setback` if that covers none. */
async function reserve(
  { artifacts, spending, signal }: CallContext,
  link: ModelLink,
  { role, messages, tools, pictures }: Conversation,
): Promise<{ call: Call; outputTokens: number }> {
  const promptText = JSON.stringify({ messages, tools, pictures: pictures?.map(({ name }) => name) }, null, 1);
  const pictureTokens = (pictures?.length ?? 0) * TOKENS_PER_PICTURE;
  const inputTokens = Math.ceil(Buffer.byteLength(promptText) / BYTES_PER_TOKEN) + pictureTokens;
  const prompt = await artifacts.save('prompt.json', promptText);
  let refusal: unknown;
  for (const outputTokens of link.outputLimit.choices()) {
    const needs = await highestCost(link, inputTokens, outputTokens);
    signal.throwIfAborted();
    try {
      const planned = { kind: 'model', name: link.name, model: link.config.model, role, needs, prompt } as const;
      return { call: await spending.reserve(planned), outputTokens };
    } catch (error) {
      if (!isOverBudget(error)) throw error;
      refusal = error;
    }
  }
  throw refusal;
}

/** Undefined for a server that needs none. */
export function requireKey(
  { env }: CallContext,
  { name, config }: Pick<ModelLink, 'name' | 'config'>,
): string | undefined {
  const variable = keyVariableOf(config);
  if (!variable || env[variable]) return variable && env[variable];
  throw new Setback(needsSetup(`The model ${name} needs ${variable}, which is not set.`, 'Put it in the home’s .env.'));
}

/** Puts the pictures before the first message's text, which is the order that providers advise. */
function withPictures(messages: ModelMessage[], pictures: Picture[] | undefined): ModelMessage[] {
  const [first, ...later] = messages;
  if (!pictures || typeof first?.content !== 'string') return messages;
  const images = pictures.map(({ bytes, mediaType }) => ({ type: 'image' as const, image: bytes, mediaType }));
  return [{ role: 'user', content: [...images, { type: 'text', text: first.content }] }, ...later];
}

/** The provider's failure is returned. A lack of budget or of set-up is thrown as a `Setback`. */
export async function sendRequest(
  context: CallContext,
  link: ModelLink,
  conversation: Conversation,
): Promise<Exchange> {
  const { secrets, artifacts, spending, signal, clock, deadline } = context;
  const { name, config } = link;
  const { tools, pictures } = conversation;
  const model = await languageModel(config, { apiKey: requireKey(context, link), fetch: link.fetch });
  const { generateText } = await import('ai');
  // The SDK would print its warnings among the command's own output.
  Object.assign(globalThis, { AI_SDK_LOG_WARNINGS: false });

  const messages = secrets.scrub(conversation.messages, isMessageStructure);
  const { call, outputTokens } = await reserve(context, link, { ...conversation, messages });
  const settle = async (replyText: string, tokens: Tokens | null, usd: number | undefined): Promise<void> => {
    const reply = await artifacts.save('reply.txt', replyText);
    await spending.settle(call, { model: config.model, tokens, usd, reply });
  };

  context.progress(`asking ${name}`);
  const answer = await generateText({
    model,
    messages: tools ? withCacheMarks(messages) : withPictures(messages, pictures),
    tools,
    maxOutputTokens: outputTokens,
    providerOptions: PROVIDER_OPTIONS,
    maxRetries: 0,
    // The SDK leaves a listener on the signal that it is given, so each request gets one of its own.
    abortSignal: AbortSignal.any([signal]),
    timeout: timeoutOf(config, outputTokens, deadline - clock.monotonic()),
  }).catch((error: unknown) => ({ error }));
  if ('error' in answer) {
    // A rejected request is not billed. One that timed out may be, so its reservation stands.
    await settle(messageOf(answer.error), null, wasRejected(answer.error) ? 0 : undefined);
    signal.throwIfAborted();
    return { error: answer.error, outputTokens };
  }

  const { text, reasoningText = '', toolCalls, finishReason, usage, response } = answer;
  const tokens = tokensIn(usage);
  const usd = tokens ? await costOf(pricingOf(config), tokens) : undefined;
  await settle(toolCalls.length ? JSON.stringify({ text, toolCalls }, null, 1) : text, tokens, usd);
  const turn = response.messages.filter((message) => message.role === 'assistant');
  return { reply: { text, reasoning: reasoningText, finishReason, toolCalls, tokens, messages: turn }, outputTokens };
}
