/** A scripted model behind each provider's real wire format. */
import { serve } from './server.js';

function formatEvent(event) {
  if (typeof event === 'string') return `data: ${event}\n\n`;
  const nameLine = event.type ? `event: ${event.type}\n` : '';
  return `${nameLine}data: ${JSON.stringify(event)}\n\n`;
}

function sendEvents(response, events) {
  response.writeHead(200, { 'content-type': 'text/event-stream' });
  response.end(events.map(formatEvent).join(''));
}

function sendAnthropicMessage(response, { text, tool, input }, { stream, model }) {
  const block = tool ? { type: 'tool_use', id: `toolu_${Date.now()}`, name: tool, input } : { type: 'text', text };
  const usage = { input_tokens: 100, cache_read_input_tokens: 40, output_tokens: 20 };
  const message = {
    id: 'msg_1',
    type: 'message',
    role: 'assistant',
    model,
    content: [block],
    stop_reason: tool ? 'tool_use' : 'end_turn',
    usage,
  };
  if (!stream) return response.json(message);
  const emptyBlock = tool ? { ...block, input: {} } : { ...block, text: '' };
  const delta = tool ? { type: 'input_json_delta', partial_json: JSON.stringify(input) } : { type: 'text_delta', text };
  sendEvents(response, [
    { type: 'message_start', message: { ...message, content: [], stop_reason: null } },
    { type: 'content_block_start', index: 0, content_block: emptyBlock },
    { type: 'content_block_delta', index: 0, delta },
    { type: 'content_block_stop', index: 0 },
    { type: 'message_delta', delta: { stop_reason: message.stop_reason }, usage },
    { type: 'message_stop' },
  ]);
}

function sendOpenAiResponse(response, { text, tool, input }, { stream, model }) {
  const item = tool
    ? { type: 'function_call', id: 'fc_1', call_id: `call_${Date.now()}`, name: tool, arguments: JSON.stringify(input) }
    : { type: 'message', id: 'msg_1', role: 'assistant', content: [{ type: 'output_text', text, annotations: [] }] };
  const usage = {
    input_tokens: 140,
    input_tokens_details: { cached_tokens: 40 },
    output_tokens: 20,
    total_tokens: 160,
  };
  const body = { id: 'resp_1', created_at: 1, model, output: [item], usage };
  if (!stream) return response.json(body);
  sendEvents(response, [
    { type: 'response.created', response: { id: 'resp_1' } },
    { type: 'response.output_item.done', item },
    { type: 'response.completed', response: body },
  ]);
}

const CHAT_USAGE = {
  prompt_tokens: 140,
  prompt_tokens_details: { cached_tokens: 40 },
  completion_tokens: 20,
  total_tokens: 160,
};

/** In this format alone, a reply may also set `finish` and `usage`. */
function sendChatCompletion(response, { text, tool, input, finish, usage }, { stream, model }) {
  const message = { role: 'assistant', content: text };
  if (tool) {
    const called = { name: tool, arguments: JSON.stringify(input) };
    message.tool_calls = [{ index: 0, id: `call_${Date.now()}`, type: 'function', function: called }];
  }
  const usualFinish = tool ? 'tool_calls' : 'stop';
  const messageField = stream ? 'delta' : 'message';
  const choice = { index: 0, [messageField]: message, finish_reason: finish ?? usualFinish };
  const body = { id: 'c1', created: 1, model, choices: [choice], usage: usage ?? CHAT_USAGE };
  if (!stream) return response.json(body);
  sendEvents(response, [body, '[DONE]']);
}

function sendGeminiContent(response, { text, tool, input }, _request, url) {
  const part = tool ? { functionCall: { name: tool, args: input } } : { text };
  const usageMetadata = {
    promptTokenCount: 140,
    cachedContentTokenCount: 40,
    candidatesTokenCount: 20,
    totalTokenCount: 160,
  };
  const body = { candidates: [{ content: { role: 'model', parts: [part] }, finishReason: 'STOP' }], usageMetadata };
  if (!url.includes('alt=sse')) return response.json(body);
  sendEvents(response, [body]);
}

/** By how the request's path ends. Each reports 100 input tokens, 40 more from the cache, and 20 output tokens. */
const SENDERS = {
  '/messages': sendAnthropicMessage,
  '/responses': sendOpenAiResponse,
  '/chat/completions': sendChatCompletion,
  ':generateContent': sendGeminiContent,
  ':streamGenerateContent': sendGeminiContent,
};

/** Marks a tool's result, in any of the formats. */
const TOOL_RESULT = /"type":"(tool_result|function_call_output)"|"role":"tool"|"functionResponse"/g;

/**
 * `script` gets each call as `{body, text, toolResults, headers}`. It returns `{text}`, a tool call `{tool, input}`, a
 * failure `{status, error, headers}`, or `'hang'` for no reply.
 */
export async function modelServer(script) {
  const calls = [];
  const server = await serve(async (request, response) => {
    const [path] = request.url.split('?');
    const ending = Object.keys(SENDERS).find((each) => path.endsWith(each));
    if (!ending) return response.json({}, 404);
    const text = request.body.toString();
    const toolResults = text.match(TOOL_RESULT)?.length ?? 0;
    const call = { body: JSON.parse(text), text, toolResults, headers: request.headers };
    calls.push(call);
    const reply = await script(call);
    if (reply === 'hang') return;
    if (reply.status) {
      const error = { code: reply.status, ...reply.error };
      return response.json({ type: 'error', error }, reply.status, reply.headers);
    }
    SENDERS[ending](response, reply, call.body, request.url);
  });
  return { ...server, calls };
}
