import { expect, test } from 'vitest';
import { shortHash } from '../../agents/base/hashing.ts';
import { relevantFacts } from '../../agents/briefs/facts.ts';
import { createEmbeddings } from '../../agents/capabilities/embeddings/index.ts';
import { closestFacts } from '../../executors/recaller/closest.ts';
import { openCall } from '../support/call-context.js';
import { embeddingsServer } from '../support/embeddings-server.js';
import { Home } from '../support/home.js';
import { scripted } from '../support/projects.js';
import {
  GERMAN_REQUESTS,
  HELD_OUT_GERMAN_REQUESTS,
  HELD_OUT_REQUESTS,
  HISTORY,
  REQUESTS,
} from '../support/recall-set.js';

test('an agent is told a fact that shares no word with the request, and `loop cost` shows the search', async () => {
  const server = await embeddingsServer('voyage');
  const agents = { mine: scripted('cat') };
  const home = new Home({
    agents: { ...server.config({ price: { input: 10, output: 0 } }), agents },
    policies: { sandbox: { mode: 'off' } },
  });
  await home.json('remember', 'Run tests: make check');
  await home.json('remember', 'Bins go out on Monday');
  const { id } = await home.json('enqueue', '--executor', 'dispatch', 'Starte Prüfungen');
  await home.json('cycle', '--until-idle');
  const shown = JSON.stringify(await home.json('show', id));
  expect(shown).toContain('Run tests: make check');
  expect(shown).not.toContain('Bins go out');
  expect((await home.loop('cost', '--by', 'model')).stdout).toMatch(/^vectors +\$0\.00[1-9]\d +1 /m);

  server.batches.length = 0;
  await home.json('cycle');
  expect(server.batches).toEqual([]);
});

/** An OpenAI-compatible server on this machine, with a real multilingual model. */
const { LOOP_TEST_EMBEDDINGS_URL: base_url, LOOP_TEST_EMBEDDINGS_MODEL: model = 'local' } = process.env;

/** What each loop of the history found out, without the place where it was found. */
const FACTS = Object.entries(HISTORY)
  .filter(([, [, , ending]]) => !ending)
  .map(([id, [, outcome]]) => ({ id, text: outcome.replace(/^\S+:\d+ /, '') }));

async function countRecalled(requests, embeddings) {
  const counts = { words: { right: 0, wrong: 0 }, joined: { right: 0, wrong: 0 } };
  for (const [text, wanted] of requests) {
    const { facts, problem } = await closestFacts(text, FACTS, embeddings);
    expect(problem).toBeUndefined();
    const recalled = { of: shortHash(text), facts: facts.map(({ id }) => id) };
    const right = FACTS.find(({ id }) => id === wanted)?.text;
    for (const fact of relevantFacts({ text }, FACTS)) counts.words[fact === right ? 'right' : 'wrong']++;
    for (const fact of relevantFacts({ text, recalled }, FACTS)) counts.joined[fact === right ? 'right' : 'wrong']++;
  }
  return counts;
}

test.runIf(base_url)('a real model recalls English facts for German requests, and adds few others', async () => {
  const models = { real: { provider: 'openai-compatible', model, base_url } };
  const { context } = await openCall({ agents: { models, roles: { embeddings: 'real' } } });
  const sets = { REQUESTS, HELD_OUT_REQUESTS, GERMAN_REQUESTS, HELD_OUT_GERMAN_REQUESTS };
  for (const [name, requests] of Object.entries(sets)) {
    const { words, joined } = await countRecalled(requests, createEmbeddings(context));
    console.log(name, { words, joined });
    expect(joined.right - words.right).toBeGreaterThanOrEqual(name.includes('GERMAN') ? 2 : 0);
    expect(joined.wrong - words.wrong).toBeLessThan(requests.length / 2);
  }
});
