/** An agent that speaks ACP, for the endings that no real one can be made to give. Its argument says how it ends. */
const { createInterface } = require('node:readline');
const { writeFileSync } = require('node:fs');

const ending = process.argv[2];
const send = (message) => console.log(JSON.stringify({ jsonrpc: '2.0', ...message }));
const update = (fields) => send({ method: 'session/update', params: { sessionId: 's', update: fields } });
const say = (text) => update({ sessionUpdate: 'agent_message_chunk', content: { type: 'text', text } });

let promptId;

function finish(stopReason) {
  update({ sessionUpdate: 'usage_update', used: 10, size: 100, cost: { amount: 0.25, currency: 'USD' } });
  send({ id: promptId, result: { stopReason } });
}

function prompt(id) {
  promptId = id;
  writeFileSync('note.txt', 'fixed\n');
  console.log('A line that is not JSON.');
  update({ sessionUpdate: 'from_a_later_version' });
  say('Half ');
  say('way.');
  if (ending === 'exit') process.exit(3);
  if (ending === 'hang') return;
  if (ending !== 'fetch') return finish(ending);
  const options = ['allow_always', 'reject_once'].map((kind) => ({ kind, name: kind, optionId: kind }));
  const toolCall = { toolCallId: 't', kind: 'fetch', title: 'Fetch a page' };
  send({ id: 'permission', method: 'session/request_permission', params: { sessionId: 's', toolCall, options } });
}

createInterface({ input: process.stdin }).on('line', (line) => {
  const { id, method, result } = JSON.parse(line);
  if (method === 'initialize') send({ id, result: { protocolVersion: 1 } });
  else if (method === 'session/new') send({ id, result: { sessionId: 's' } });
  else if (method === 'session/prompt') prompt(id);
  else if (method === 'session/cancel') say(' I was asked to stop.');
  else if (id === 'permission') {
    say(` I was told ${result.outcome.optionId}.`);
    finish('end_turn');
  }
});
