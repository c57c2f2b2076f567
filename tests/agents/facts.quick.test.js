import { describe, expect, test } from 'vitest';
import { HOUR } from '../../agents/base/time.ts';
import { joinRankings } from '../../agents/briefs/relevance.ts';
import { recordsOfKind } from '../../agents/loops/records.ts';
import { readMemories, removeMemory, writeMemory } from '../../agents/store/memory.ts';
import { needsSetup } from '../../executors/contract.ts';
import { closestFacts } from '../../executors/recaller/closest.ts';
import { UNRELATED_TEXTS } from '../../executors/shared/unrelated-texts.ts';
import { embeddingsServer } from '../support/embeddings-server.js';
import { executorNamed } from '../support/open.js';
import { stagedHome } from '../support/stage-by-stage.js';

const REQUEST = 'Starte Prüfungen, ticket 4471';
const BY_MEANING = 'Run tests: make check';
const BY_WORDS = 'Whenever anybody asks about 4471, say politely that Maria from accounts handles it personally';
const UNRELATED = 'Bins go out on Monday';

async function setUp({ facts = [BY_MEANING, BY_WORDS, UNRELATED], methods } = {}) {
  const server = await embeddingsServer();
  const home = await stagedHome({ executors: [executorNamed('own', methods)] }, { agents: server.config() });
  for (const fact of facts) writeMemory(home.store.folder, fact, false);
  return {
    server,
    home,
    add: (request) => home.add({ text: REQUEST, executor: 'own', ...request }),
    actionsOf: (id) => recordsOfKind(home.store.refresh(), id, 'action'),
  };
}

describe('a brief', () => {
  test('has the facts that are close in meaning or in words, and the search uses no attempt', async () => {
    const { home, add, actionsOf } = await setUp();
    const id = await add();
    await home.drain();
    const [search, attempt] = actionsOf(id);
    expect(attempt.brief).toContain(BY_MEANING);
    expect(attempt.brief).toContain(BY_WORDS);
    expect(attempt.brief).not.toContain(UNRELATED);
    expect(attempt.local).toBe(true);
    expect(JSON.stringify(search)).not.toContain(UNRELATED);
    expect(home.store.loop(id)).toMatchObject({ status: 'done', attempts: 1 });
  });

  test('goes by words if the model fails, and the loop says so', async () => {
    const { home, add, actionsOf, server } = await setUp();
    await server.close();
    const id = await add();
    await home.drain();
    const { brief } = actionsOf(id).at(-1);
    expect([brief.includes(BY_WORDS), brief.includes(BY_MEANING)]).toEqual([true, false]);
    expect(home.store.loop(id)).toMatchObject({
      status: 'done',
      remarks: [expect.stringMatching(/^Memory fell back to words.*meaning did not answer/)],
    });
  });

  test('leaves out a fact that was forgotten after the search', async () => {
    const { home, add, actionsOf } = await setUp({ facts: [BY_MEANING] });
    const id = await add();
    await home.cycle();
    expect(home.store.loop(id).recalled.facts).toHaveLength(1);
    removeMemory(readMemories(home.store.folder)[0]);
    await home.drain();
    expect(actionsOf(id).at(-1).brief).not.toContain(BY_MEANING);
  });
});

describe('the model is not called', () => {
  test('with no facts', async () => {
    const { home, add, server } = await setUp({ facts: [] });
    const id = await add();
    await home.drain();
    expect([home.store.loop(id).status, server.batches]).toEqual(['done', []]);
  });

  test('while planning', async () => {
    const { home, add, server } = await setUp();
    await add();
    await home.takeIn();
    expect((await home.plan()).action.executor).toBe('recaller');
    expect(server.batches).toEqual([]);
  });

  test('for a message, or for an executor that shows its brief to nobody', async () => {
    const { home, add, server } = await setUp();
    await add({ text: 'Remind me to run the tests', executor: 'messaging' });
    await add({ executor: 'file', input: { path: 'note.txt', content: 'Run tests' } });
    await home.drain();
    expect(server.batches).toEqual([]);
  });

  test('again for a loop that waits, even if a fact is added', async () => {
    const { home, add, server } = await setUp({ methods: { prepare: async () => needsSetup('No key.', 'Add one.') } });
    const id = await add();
    await home.drain();
    server.batches.length = 0;
    writeMemory(home.store.folder, 'No pets', false);
    home.pass(HOUR);
    await home.drain();
    expect([home.store.loop(id).waiting_for, server.batches]).toEqual(['setup', []]);
  });
});

describe('standing out', () => {
  /** The baseline's cosines are spread evenly from 0 to 0.2, and then all are put on the model's own scale. */
  async function closestOf(cosines, scale = (cosine) => cosine) {
    const baseline = UNRELATED_TEXTS.map((_, index) => (0.2 * index) / UNRELATED_TEXTS.length);
    const compare = async () => ({ scores: [...baseline, ...cosines].map(scale) });
    const facts = cosines.map((cosine) => ({ id: cosine, text: '' }));
    return (await closestFacts('', facts, { compare })).facts.map(({ id }) => id);
  }

  test.each([
    [[0.6], [0.6]],
    [[0.2], []],
    [
      [0.1, 0.55, 0.15, 0.7, 0.6, 0.65],
      [0.7, 0.65, 0.6, 0.55],
    ],
  ])('of %j, %j are close, on any scale', async (cosines, close) => {
    expect(await closestOf(cosines)).toEqual(close);
    expect(await closestOf(cosines, (cosine) => 0.75 + cosine / 5)).toEqual(close);
  });

  test('takes more in a large memory', async () => {
    const unrelated = Array.from({ length: 2000 }, (_, index) => index / 10_000);
    expect(await closestOf([0.36])).toEqual([0.36]);
    expect(await closestOf([0.36, 0.5, ...unrelated])).toEqual([0.5]);
  });
});

test('what both rankings have comes first, and the rest take turns', () => {
  expect(joinRankings([[...'abc'], [...'xyc']]).join('')).toBe('caxby');
});
