import { Home } from './home.js';
import { modelServer } from './model-server.js';

const MARKS = {
  observer: 'Give this request a title',
  condenser: 'Shorten the context',
  planner: 'Split the goal',
  verifier: 'passed its mechanical checks',
  research: 'Answer from the passages',
  messaging: 'Write the message',
  browser: 'You are using a web browser',
  agent: 'Use the tools to look',
};

export const ROLES = Object.keys(MARKS).filter((role) => role !== 'agent');
export const json = (value) => ({ text: JSON.stringify(value) });
export const CLAIM = json({ claims: [{ text: 'On Tuesdays.', passage: 1, quote: 'rotated  every Tuesday' }] });

/** Gives each role in `scripts` to one scripted model. A script is a reply, a list to use in turn, or a function. */
export async function withModel(scripts, { home = new Home(), model, ...agents } = {}) {
  const server = await modelServer((call) => {
    call.role = Object.keys(MARKS).find((role) => call.text.includes(MARKS[role]));
    const script = scripts[call.role];
    return typeof script === 'function' ? script(call) : Array.isArray(script) ? script.shift() : script;
  });
  const main = {
    provider: 'openai-compatible',
    model: 'scripted',
    base_url: `${server.url}/v1`,
    price: { input: 0, output: 0 },
    ...model,
  };
  const roles = Object.fromEntries(
    Object.keys(scripts)
      .filter((role) => role !== 'agent')
      .map((role) => [role, 'main']),
  );
  const settings = { models: { main }, roles, agents: { builtin: { kind: 'builtin' } }, ...agents };
  home.configure({ agents: settings });
  return { home, server, settings, asked: (role) => server.calls.filter((call) => call.role === role) };
}
