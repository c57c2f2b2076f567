/**
 * A model that reasons, behind each provider's wire format and the rules that the provider documents for it. A request
 * that breaks a rule gets the provider's 400, and is listed in `refusals`.
 */
import { createHash } from 'node:crypto';
import { serve } from './server.js';

const hashOf = (value) => createHash('sha256').update(JSON.stringify(value)).digest('base64');
const tokensOf = (value) => Math.ceil(JSON.stringify(value).length / 4);
const THOUGHT = 'Let me see.';
const WORDS_TOKENS = 20;

class Refusal extends Error {}

function demand(condition, message) {
  if (!condition) throw new Refusal(message);
}

/** Each block of the request, in order, with its role. */
function anthropicBlocks({ tools = [], messages }) {
  const blocks = messages.flatMap(({ role, content }) => content.map((block) => ({ role, ...block })));
  return [{ type: 'tools', tools }, ...blocks];
}

const withoutMark = ({ cache_control: _mark, ...block }) => block;

/** What a thinking block is bound to: all that comes before it, other than thinking. */
const bindingOf = (blocks) => hashOf(blocks.filter(({ type }) => type !== 'thinking').map(withoutMark));

function checkAnthropicBlocks(blocks) {
  demand(blocks.filter((block) => block.cache_control).length <= 4, 'A maximum of 4 blocks with cache_control');
  demand(blocks.at(-1).role === 'user', 'This model does not support assistant message prefill');
  for (const [index, block] of blocks.entries()) {
    if (block.type === 'text') demand(block.text.trim(), 'text content blocks must be non-empty');
    if (block.type === 'thinking') {
      demand(block.signature === bindingOf(blocks.slice(0, index)), 'The block is bound to a different conversation');
    }
    if (block.type === 'tool_use') {
      demand(
        blocks.some(({ tool_use_id }) => tool_use_id === block.id),
        'tool_use ids were found without tool_result blocks',
      );
    }
  }
}

/** A prefix is written at a mark, and is found from a mark at most 20 blocks later. */
function useAnthropicCache(blocks, cache) {
  const prefix = (end) => blocks.slice(0, end).map(withoutMark);
  const marks = blocks.flatMap((block, index) => (block.cache_control ? [index + 1] : []));
  const reachable = marks.flatMap((mark) => Array.from({ length: Math.min(20, mark) }, (_, back) => mark - back));
  const hit = Math.max(0, ...reachable.filter((end) => cache.has(hashOf(prefix(end)))));
  for (const mark of marks) cache.add(hashOf(prefix(mark)));
  const read = hit ? tokensOf(prefix(hit)) : 0;
  const cached = marks.length ? tokensOf(prefix(marks.at(-1))) : 0;
  const input_tokens = tokensOf(prefix(blocks.length)) - cached;
  return { input_tokens, cache_read_input_tokens: read, cache_creation_input_tokens: cached - read };
}

const anthropic = {
  limitOf: (body) => body.max_tokens,
  check: (body) => checkAnthropicBlocks(anthropicBlocks(body)),
  answer(body, { text, tool, input, id, thinking, isCut }, cache) {
    const blocks = anthropicBlocks(body);
    const thought = { type: 'thinking', thinking: THOUGHT, signature: bindingOf(blocks) };
    const action = tool ? { type: 'tool_use', id, name: tool, input } : { type: 'text', text };
    const usualStop = tool ? 'tool_use' : 'end_turn';
    return {
      type: 'message',
      role: 'assistant',
      content: [thought, action],
      stop_reason: isCut ? 'max_tokens' : usualStop,
      usage: { ...useAnthropicCache(blocks, cache), output_tokens: thinking + WORDS_TOKENS },
    };
  },
};

/** As for an organisation with zero data retention, which has nothing stored to refer to. */
const openai = {
  limitOf: (body) => body.max_output_tokens,
  check({ input }) {
    for (const [index, item] of input.entries()) {
      demand(item.type !== 'item_reference', 'Items are not persisted for Zero Data Retention organizations');
      if (item.type === 'reasoning') demand(item.encrypted_content, 'Items are not persisted when `store` is false');
      if (item.type !== 'function_call') continue;
      demand(input[index - 1].type === 'reasoning', 'function_call was provided without its required reasoning item');
      demand(input[index + 1]?.call_id === item.call_id, 'No tool output found for function call');
    }
  },
  answer(body, { text, tool, input, id, thinking, isCut }) {
    const encrypted_content = body.include?.includes('reasoning.encrypted_content') ? hashOf(id) : null;
    const summary = [{ type: 'summary_text', text: THOUGHT }];
    const content = [{ type: 'output_text', text, annotations: [] }];
    const action = tool
      ? { type: 'function_call', id: `fc_${id}`, call_id: id, name: tool, arguments: JSON.stringify(input) }
      : { type: 'message', id: `msg_${id}`, role: 'assistant', content };
    return {
      id: `resp_${id}`,
      created_at: 1,
      model: body.model,
      output: [{ type: 'reasoning', id: `rs_${id}`, summary, encrypted_content }, ...(isCut ? [] : [action])],
      incomplete_details: isCut ? { reason: 'max_output_tokens' } : null,
      usage: {
        input_tokens: tokensOf(body.input),
        output_tokens: thinking + WORDS_TOKENS,
        output_tokens_details: { reasoning_tokens: thinking },
      },
    };
  },
};

const google = {
  limitOf: (body) => body.generationConfig.maxOutputTokens,
  check({ contents }) {
    for (const [index, { parts }] of contents.entries()) {
      const call = parts.find((part) => part.functionCall);
      if (!call) continue;
      demand(call.thoughtSignature === hashOf(call.functionCall.name), 'Function call is missing a thought_signature');
      demand(contents[index - 1]?.role === 'user', 'A function call turn must come right after a user turn');
      demand(contents[index + 1]?.parts[0].functionResponse, 'A function response turn must follow a function call');
    }
  },
  answer(body, { text, tool, input, thinking, isCut }) {
    const action = tool ? { functionCall: { name: tool, args: input }, thoughtSignature: hashOf(tool) } : { text };
    const parts = [{ text: THOUGHT, thought: true }, ...(isCut ? [] : [action])];
    return {
      candidates: [{ content: { role: 'model', parts }, finishReason: isCut ? 'MAX_TOKENS' : 'STOP' }],
      usageMetadata: {
        promptTokenCount: tokensOf(body.contents),
        candidatesTokenCount: WORDS_TOKENS,
        thoughtsTokenCount: thinking,
      },
    };
  },
};

/** It counts reasoning only in `total_tokens`, as some compatible servers do. */
const compatible = {
  limitOf: (body) => body.max_tokens,
  check({ messages }) {
    for (const [index, { role, tool_calls }] of messages.entries()) {
      const next = messages[index + 1];
      if (tool_calls?.length) demand(next?.role === 'tool', 'Tool calls must be followed by tool messages');
      if (role === 'tool') demand(next?.role !== 'user', "Unexpected role 'user' after role 'tool'");
    }
  },
  answer(body, { text = null, tool, input, id, thinking, isCut }) {
    const whole = JSON.stringify(input);
    const called = tool && { name: tool, arguments: isCut ? whole.slice(0, whole.length / 2) : whole };
    const tool_calls = tool && [{ id, type: 'function', function: called }];
    const message = { role: 'assistant', content: text, reasoning_content: THOUGHT, tool_calls };
    const usualFinish = tool ? 'tool_calls' : 'stop';
    const prompt_tokens = tokensOf(body.messages);
    return {
      choices: [{ index: 0, message, finish_reason: isCut ? 'length' : usualFinish }],
      usage: { prompt_tokens, completion_tokens: WORDS_TOKENS, total_tokens: prompt_tokens + WORDS_TOKENS + thinking },
    };
  },
};

const FORMATS = { anthropic, openai, google, 'openai-compatible': compatible };

export const PROVIDERS = Object.keys(FORMATS);

/**
 * `steps` are used in turn. Each is `{text}` or `{tool, input}`, with `thinking`, the tokens that it needs first: with
 * a lower limit it is cut off, and is used again unless it has `once`. A step may also be a failure,
 * `{status, error, headers}`, or a function that is given the response. `window` and `mostOutput` are in tokens.
 */
export async function strictProvider(provider, steps, { window = Infinity, mostOutput = Infinity, tls } = {}) {
  const format = FORMATS[provider];
  const cache = new Set();
  const remaining = [...steps];
  const seen = { bodies: [], limits: [], refusals: [] };

  function answer(body, response) {
    const limit = format.limitOf(body);
    seen.bodies.push(body);
    seen.limits.push(limit);
    format.check(body);
    demand(limit <= mostOutput, `max_tokens is too large: ${limit}. This model supports at most ${mostOutput}.`);
    demand(tokensOf(body) <= window, 'the request exceeds the available context size, try increasing it');
    const [step] = remaining;
    const isCut = step.thinking > limit;
    if (!isCut || step.once) remaining.shift();
    if (typeof step === 'function') return step(response);
    if (step.status) return response.json({ type: 'error', error: step.error }, step.status, step.headers);
    const reply = { ...step, id: `call${seen.bodies.length}`, thinking: Math.min(step.thinking ?? 0, limit), isCut };
    return response.json(format.answer(body, reply, cache));
  }

  const onRequest = (request, response) => {
    try {
      answer(JSON.parse(request.body), response);
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      seen.refusals.push(error.message);
      const refusal = { type: 'invalid_request_error', code: 400, status: 'INVALID_ARGUMENT', message: error.message };
      response.json({ type: 'error', error: refusal }, 400);
    }
  };
  return { ...(await serve(onRequest, { tls })), ...seen };
}
