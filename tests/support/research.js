/** Research in the test's own process, over files that the test writes, with or without a scripted model. */
import { writeFiles } from './home.js';
import { modelServer } from './model-server.js';
import { serve } from './server.js';
import { stagedHome } from './stage-by-stage.js';

/** Its workspace also has the usual notes.md. `home.ask` gives the loop as `show` does. */
export async function researchHome(files = {}, config = {}) {
  const home = await stagedHome({}, config);
  const { workspace } = home.files;
  writeFiles(workspace, files);
  home.ask = async (text, input = {}) => {
    const id = await home.add({ text, executor: 'research', workspace, input });
    await home.drain();
    return home.show(id);
  };
  return home;
}

/** The passages of a prompt, as `{ number, source, text }`. */
export function passagesIn(prompt) {
  const elements = prompt.matchAll(/<passage number="(\d+)" source="(.*?)">\n(.*?)\n<\/passage>/gs);
  return [...elements].map(([, number, source, text]) => ({ number: Number(number), source, text }));
}

/** A claim that quotes the first passage that has these words. Undefined if the prompt has none. */
export function claimOn(prompt, quote, text = quote) {
  const passage = passagesIn(prompt).find((each) => each.text.includes(quote));
  return passage && { text, passage: passage.number, quote };
}

/** `reply` gets each prompt and its number, from 0, and returns the model's JSON value, or a `{ status }` to fail with. */
export async function researchHomeWithModel(files, reply, { model, agents, ...config } = {}) {
  const prompts = [];
  const server = await modelServer((call) => {
    const text = JSON.parse(call.text)
      .messages.map(({ content }) => content)
      .join('\n');
    prompts.push(text);
    const value = reply(text, prompts.length - 1);
    return value.status ? value : { text: JSON.stringify(value) };
  });
  const price = { input: 0, output: 0 };
  const main = { provider: 'openai-compatible', model: 'scripted', base_url: `${server.url}/v1`, price, ...model };
  const settings = { models: { main }, roles: { research: 'main' }, ...agents };
  return { home: await researchHome(files, { ...config, agents: settings }), prompts };
}

/** `pages` maps a path to its content type and body, and may be changed later. `policies` let a home fetch from it. */
export async function siteOf(pages) {
  const site = await serve((request, response) => {
    const [type, body] = pages[request.url.split('?')[0]] ?? [];
    response.writeHead(type ? 200 : 404, { 'content-type': type ?? 'text/plain' }).end(body);
  });
  return Object.assign(site, { policies: { network: { allow_private: [site.address] } } });
}
