import { serve } from './server.js';

const events = (response, list) => {
  response.writeHead(200, { 'content-type': 'text/event-stream' });
  response.end(
    list
      .map(
        (event) =>
          `${event.type ? `event: ${event.type}\n` : ''}data: ${typeof event === 'string' ? event : JSON.stringify(event)}\n\n`,
      )
      .join(''),
  );
};

/** Each provider's wire format, streamed or not. A reply is `{text}` or `{tool, input}`; it costs 100 + 40 cached in, 20 out. */
const FORMATS = {
  '/messages': (response, { text, tool, input }, { stream, model }) => {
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
    events(response, [
      { type: 'message_start', message: { ...message, content: [], stop_reason: null } },
      { type: 'content_block_start', index: 0, content_block: { ...block, ...(tool ? { input: {} } : { text: '' }) } },
      {
        type: 'content_block_delta',
        index: 0,
        delta: tool ? { type: 'input_json_delta', partial_json: JSON.stringify(input) } : { type: 'text_delta', text },
      },
      { type: 'content_block_stop', index: 0 },
      { type: 'message_delta', delta: { stop_reason: message.stop_reason }, usage },
      { type: 'message_stop' },
    ]);
  },
  '/responses': (response, { text, tool, input }, { stream, model }) => {
    const item = tool
      ? {
          type: 'function_call',
          id: 'fc_1',
          call_id: `call_${Date.now()}`,
          name: tool,
          arguments: JSON.stringify(input),
        }
      : { type: 'message', id: 'msg_1', role: 'assistant', content: [{ type: 'output_text', text, annotations: [] }] };
    const usage = {
      input_tokens: 140,
      input_tokens_details: { cached_tokens: 40 },
      output_tokens: 20,
      total_tokens: 160,
    };
    const whole = { id: 'resp_1', created_at: 1, model, output: [item], usage };
    if (!stream) return response.json(whole);
    events(response, [
      { type: 'response.created', response: { id: 'resp_1' } },
      { type: 'response.output_item.done', item },
      { type: 'response.completed', response: whole },
    ]);
  },
  '/chat/completions': (response, { text, tool, input, finish, usage: given }, { stream, model }) => {
    const calls = tool && [
      {
        index: 0,
        id: `call_${Date.now()}`,
        type: 'function',
        function: { name: tool, arguments: JSON.stringify(input) },
      },
    ];
    const usage = given ?? {
      prompt_tokens: 140,
      prompt_tokens_details: { cached_tokens: 40 },
      completion_tokens: 20,
      total_tokens: 160,
    };
    const choice = {
      index: 0,
      [stream ? 'delta' : 'message']: { role: 'assistant', content: text, tool_calls: calls },
      finish_reason: finish ?? (tool ? 'tool_calls' : 'stop'),
    };
    const whole = { id: 'c1', created: 1, model, choices: [choice], usage };
    return stream ? events(response, [whole, '[DONE]']) : response.json(whole);
  },
  enerateContent: (response, { text, tool, input }, _, url) => {
    const parts = [tool ? { functionCall: { name: tool, args: input } } : { text }];
    const usageMetadata = {
      promptTokenCount: 140,
      cachedContentTokenCount: 40,
      candidatesTokenCount: 20,
      totalTokenCount: 160,
    };
    const whole = { candidates: [{ content: { role: 'model', parts }, finishReason: 'STOP' }], usageMetadata };
    return url.includes('alt=sse') ? events(response, [whole]) : response.json(whole);
  },
};

/** `script` gets each call as `{body, text, toolResults}`, and gives a reply, `{status, error, headers}` or `'hang'`. */
export async function modelServer(script) {
  const calls = [];
  const server = await serve(async (request, response) => {
    const format = Object.keys(FORMATS).find((ending) => request.url.split('?')[0].endsWith(ending));
    if (!format) return response.json({}, 404);
    const text = request.body.toString();
    const toolResults =
      text.match(/"type":"(tool_result|function_call_output)"|"role":"tool"|"functionResponse"/g)?.length ?? 0;
    const call = { body: JSON.parse(text), text, toolResults, headers: request.headers };
    calls.push(call);
    const reply = await script(call);
    if (reply === 'hang') return;
    if (reply.status)
      return response.json(
        { type: 'error', error: { code: reply.status, ...reply.error } },
        reply.status,
        reply.headers,
      );
    FORMATS[format](response, reply, call.body, request.url);
  });
  return { ...server, calls };
}
