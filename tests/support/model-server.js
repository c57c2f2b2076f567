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

/** `input` leaves out the `cached` tokens, and `output` the `thoughts`. */
const USUAL_TOKENS = { input: 100, cached: 40, output: 20, thoughts: 0 };

const totalOf = ({ input, cached, output, thoughts }) => input + cached + output + thoughts;

function sendAnthropicMessage(response, { text, tool, input, tokens }, { stream, model }) {
  const block = tool ? { type: 'tool_use', id: `toolu_${Date.now()}`, name: tool, input } : { type: 'text', text };
  const usage = {
    input_tokens: tokens.input,
    cache_read_input_tokens: tokens.cached,
    output_tokens: tokens.output + tokens.thoughts,
  };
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
    {
      type: 'message_start',
      message: { ...message, content: [], stop_reason: null, usage: { ...usage, output_tokens: 1 } },
    },
    { type: 'content_block_start', index: 0, content_block: emptyBlock },
    { type: 'content_block_delta', index: 0, delta },
    { type: 'content_block_stop', index: 0 },
    { type: 'message_delta', delta: { stop_reason: message.stop_reason }, usage },
    { type: 'message_stop' },
  ]);
}

function sendOpenAiResponse(response, { text, tool, input, tokens }, { stream, model }) {
  const item = tool
    ? { type: 'function_call', id: 'fc_1', call_id: `call_${Date.now()}`, name: tool, arguments: JSON.stringify(input) }
    : { type: 'message', id: 'msg_1', role: 'assistant', content: [{ type: 'output_text', text, annotations: [] }] };
  const usage = {
    input_tokens: tokens.input + tokens.cached,
    input_tokens_details: { cached_tokens: tokens.cached },
    output_tokens: tokens.output + tokens.thoughts,
    total_tokens: totalOf(tokens),
  };
  const body = { id: 'resp_1', created_at: 1, model, output: [item], usage };
  if (!stream) return response.json(body);
  sendEvents(response, [
    { type: 'response.created', response: { id: 'resp_1' } },
    { type: 'response.output_item.done', item },
    { type: 'response.completed', response: body },
  ]);
}

const chatUsage = (tokens) => ({
  prompt_tokens: tokens.input + tokens.cached,
  prompt_tokens_details: { cached_tokens: tokens.cached },
  completion_tokens: tokens.output + tokens.thoughts,
  total_tokens: totalOf(tokens),
});

/** In this format alone, a reply may also set `finish` and `usage`. */
function sendChatCompletion(response, { text, tool, input, finish, usage, tokens }, { stream, model }) {
  const message = { role: 'assistant', content: text };
  if (tool) {
    const called = { name: tool, arguments: JSON.stringify(input) };
    message.tool_calls = [{ index: 0, id: `call_${Date.now()}`, type: 'function', function: called }];
  }
  const usualFinish = tool ? 'tool_calls' : 'stop';
  const messageField = stream ? 'delta' : 'message';
  const choice = { index: 0, [messageField]: message, finish_reason: finish ?? usualFinish };
  const body = { id: 'c1', created: 1, model, choices: [choice], usage: usage ?? chatUsage(tokens) };
  if (!stream) return response.json(body);
  sendEvents(response, [body, '[DONE]']);
}

function sendGeminiContent(response, { text, tool, input, tokens }, _request, url) {
  const part = tool ? { functionCall: { name: tool, args: input } } : { text };
  const usageMetadata = {
    promptTokenCount: tokens.input + tokens.cached,
    cachedContentTokenCount: tokens.cached,
    candidatesTokenCount: tokens.output,
    thoughtsTokenCount: tokens.thoughts || undefined,
    totalTokenCount: totalOf(tokens),
  };
  const body = { candidates: [{ content: { role: 'model', parts: [part] }, finishReason: 'STOP' }], usageMetadata };
  if (!url.includes('alt=sse')) return response.json(body);
  sendEvents(response, [body]);
}

/** By how the request's path ends. */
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
 * `script` gets each call as `{path, body, text, toolResults, headers}`. It returns `{text}` or a tool call
 * `{tool, input}`, either with any `tokens` that differ from the usual; a failure `{status, error, headers}`; `'hang'`
 * for no reply; or `'drop'` to break the connection. `options` are those of `serve`.
 */
export async function modelServer(script, options) {
  const calls = [];
  const server = await serve(async (request, response) => {
    const [path] = request.url.split('?');
    const ending = Object.keys(SENDERS).find((each) => path.endsWith(each));
    if (!ending) return response.json({}, 404);
    const text = request.body.toString();
    const toolResults = text.match(TOOL_RESULT)?.length ?? 0;
    const call = { path, body: JSON.parse(text), text, toolResults, headers: request.headers };
    calls.push(call);
    const reply = await script(call);
    if (reply === 'hang') return;
    if (reply === 'drop') return request.socket.destroy();
    if (reply.status) {
      const error = { code: reply.status, ...reply.error };
      return response.json({ type: 'error', error }, reply.status, reply.headers);
    }
    SENDERS[ending](response, { ...reply, tokens: { ...USUAL_TOKENS, ...reply.tokens } }, call.body, request.url);
  }, options);
  return { ...server, calls };
}
