import { readdirSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { createEmbeddings } from '../../../agents/capabilities/embeddings/index.ts';
import { recordsOfKind } from '../../../agents/loops/records.ts';
import { spendAt } from '../../../agents/loops/spending.ts';
import { KEY, openCall } from '../../support/call-context.js';
import { embeddingsServer, SERVER_KINDS, tokensIn } from '../../support/embeddings-server.js';
import { MINUTE } from '../../support/home.js';

const QUESTION = 'Wie hoch ist die Miete?';
const TEXTS = ['Bins go out on Monday', 'Rent: 900', 'No pets'];
const PRICED = { price: { input: 1, output: 0 } };

const numbered = (count, words = 'Clause') => Array.from({ length: count }, (_, index) => `${words} ${index}`);
const failure = (status, message, headers) => ({ status, body: { error: { message } }, headers });
const countScored = ({ scores }) => scores.filter((score) => score !== undefined).length;

async function setUp({ kind, model, policies, env } = {}) {
  const server = await embeddingsServer(kind);
  const call = await openCall({ agents: server.config(model), policies }, { env });
  const { home, id, context } = call;
  return {
    ...call,
    server,
    /** Each is like a new call of an executor. */
    compare: (query, texts) => createEmbeddings(context).compare(query, texts),
    calls: () => recordsOfKind(home.store.refresh(), id, 'call'),
    ledger: () => spendAt(home.store.refresh(), '2030-05').lines,
    /** The texts that have been sent since it was last asked, without the request for the query. */
    takeSent: () => server.batches.splice(0).slice(1).flat(),
  };
}

describe.each(SERVER_KINDS)('%s', (kind) => {
  test('scores every text, however many, long or empty, and pays for each only once', async () => {
    const { compare, takeSent, server, ledger } = await setUp({
      kind,
      model: { ...PRICED, api_key_env: 'TEST_MODEL_KEY' },
    });
    const long = `${'Bins go out. '.repeat(300)}${'rent '.repeat(500)}`;
    const texts = [...TEXTS, long, '', ...numbered(120), ...TEXTS];
    const { scores, problem } = await compare('Miete', texts);
    expect(problem).toBeUndefined();
    const close = texts.filter((_, index) => scores[index] > 0.35);
    expect(close).toEqual(['Rent: 900', long, 'Rent: 900']);
    expect(Object.values(server.requests[0].headers).join()).toContain(KEY);
    expect(ledger()).toMatchObject([{ name: 'meaning', usd: expect.toSatisfy((usd) => usd > 0) }]);

    takeSent();
    const again = await compare('Miete', [...texts, 'A new clause']);
    expect(takeSent()).toEqual(['A new clause']);
    expect(again.scores.slice(0, -1)).toEqual(scores);
  });
});

describe('what is sent', () => {
  test('a question and a document each get their own prefix, and a new prefix makes new vectors', async () => {
    const { compare, server, context, takeSent } = await setUp({
      model: { query_prefix: 'q: ', document_prefix: 'd: ' },
    });
    await compare(QUESTION, ['No pets']);
    expect(server.batches[0]).toContain(`q: ${QUESTION}`);
    expect(takeSent()).toEqual(['d: No pets']);
    context.config.agents.models.meaning.document_prefix = 'passage: ';
    await compare(QUESTION, ['No pets']);
    expect(takeSent()).toEqual(['passage: No pets']);
  });

  test('Google is told the task, and its cost is an estimate since it counts no tokens', async () => {
    const model = { model: 'gemini-embedding-001', api_key_env: 'TEST_MODEL_KEY' };
    const { compare, server, calls } = await setUp({ kind: 'google', model });
    await compare(QUESTION, TEXTS);
    expect(server.bodies.map(({ requests }) => requests[0].taskType)).toEqual([
      'RETRIEVAL_QUERY',
      'RETRIEVAL_DOCUMENT',
    ]);
    expect(calls()).toMatchObject([{ cost: 'estimated', usd: expect.toSatisfy((usd) => usd > 0 && usd < 1e-4) }]);
  });

  test('a text or a question that holds a secret is not sent', async () => {
    const { compare, server } = await setUp();
    const withSecrets = [`The key is ${KEY}`, `${'word '.repeat(1598)}ghp_${'a1'.repeat(18)}`];
    const { scores, problem } = await compare(QUESTION, [...withSecrets, 'No pets']);
    expect(scores).toEqual([undefined, undefined, expect.any(Number)]);
    expect(problem).toBe('Search by meaning left out 2 of 3 texts. A text that holds a secret is never sent.');
    expect((await compare(`Is it ${KEY}?`, TEXTS)).problem).toMatch(/3 of 3 texts. The question holds a secret/);
    expect(JSON.stringify(server.batches)).not.toMatch(/dummy-key|ghp_/);
  });

  test('a text or a question whose secret is redacted already is sent', async () => {
    const { compare, context, takeSent } = await setUp();
    const text = context.secrets.redact(`The key is ${KEY}`);
    expect(text).toContain('[redacted ');
    await compare(`${text}?`, [text, `${text} or ${KEY}`]);
    expect(takeSent()).toEqual([text]);
  });

  test('half of a surrogate pair is not sent', async () => {
    const { compare, takeSent } = await setUp();
    await compare(QUESTION, ['cut \ud83d']);
    expect(takeSent()).toEqual(['cut \ufffd']);
  });

  test('with no texts, or no model, nothing is sent', async () => {
    const { compare, server, calls } = await setUp();
    expect(await compare(QUESTION, [])).toEqual({ scores: [] });
    expect([server.batches, calls()]).toEqual([[], []]);
    const embeddings = createEmbeddings((await openCall()).context);
    expect(embeddings.isConfigured).toBe(false);
    expect((await embeddings.compare(QUESTION, TEXTS)).problem).toMatch(/roles\.embeddings/);
  });
});

describe('the budget', () => {
  test('many requests share one record, which is reserved first and holds none of the texts', async () => {
    const { compare, server, calls, ledger, context } = await setUp({ model: PRICED });
    const whileSending = [];
    server.intercept = () => void whileSending.push(calls().at(-1).cost);
    await compare(QUESTION, numbered(200));
    expect(whileSending).toEqual(Array(8).fill('reserved'));
    const input = tokensIn(server.batches.flat());
    expect(calls()).toMatchObject([{ role: 'embeddings', cost: 'priced', tokens: { input }, reply: null }]);
    expect(String(await context.artifacts.read(calls()[0].prompt))).not.toMatch(/Clause|Miete/);
    expect(ledger()).toMatchObject([{ calls: 1, usd: expect.closeTo(input / 1e6, 8), unsettled_usd: 0 }]);
  });

  test('all the searches of one call spend a quarter of it, and the next call goes on', async () => {
    const model = { price: { input: 100, output: 0 } };
    const { compare, context, ledger, takeSent } = await setUp({ model, policies: { budget: { per_loop_usd: 0.2 } } });
    const texts = numbered(300);
    const embeddings = createEmbeddings(context);
    const first = await embeddings.compare('Miete', texts);
    const scored = countScored(first);
    expect(scored).toBeGreaterThan(100);
    expect(first.problem).toMatch(`left out ${300 - scored} of 300 texts. Indexing has used its share of the budget.`);
    expect(await embeddings.compare('Miete', texts)).toEqual(first);
    expect(ledger()[0].usd).toBeLessThan(0.06);
    takeSent();
    await compare('Miete', texts);
    expect(takeSent()[0]).toBe(texts[scored]);
  });

  test('a share that is less than one batch buys what it can, and a text that it can never buy holds up no other', async () => {
    const model = { price: { input: 100, output: 0 } };
    const { compare, ledger } = await setUp({ model, policies: { budget: { per_loop_usd: 0.2 } } });
    const texts = ['word '.repeat(1000), ...numbered(40, 'Some words. '.repeat(25))];
    const first = await compare('Miete', texts);
    expect(countScored(first)).toBeGreaterThan(2);
    expect(first.problem).toMatch(/not sent until the budget is larger.*The next search goes on/);
    expect(ledger()[0].usd).toBeLessThan(0.06);
    expect(countScored(await compare('Miete', texts))).toBeGreaterThan(countScored(first));
  });

  test('with none left, a paid model is not called, and one on this machine is free', async () => {
    const policies = { budget: { per_day_usd: 0 } };
    const paid = await setUp({ model: PRICED, policies });
    expect((await paid.compare(QUESTION, TEXTS)).problem).toMatch(/does not fit in the budget.*per_day_usd/);
    expect(paid.server.batches).toEqual([]);
    const local = await setUp({ policies });
    expect(countScored(await local.compare(QUESTION, TEXTS))).toBe(3);
    expect(local.calls()).toMatchObject([{ usd: 0, cost: 'priced' }]);
  });

  test('a hosted model with no known price or no key is not called', async () => {
    const unpriced = await setUp({ kind: 'openai', model: { api_key_env: 'TEST_MODEL_KEY' } });
    expect((await unpriced.compare(QUESTION, TEXTS)).problem).toMatch(/price of vectors is not known. Set models/);
    const keyless = await setUp({ model: { api_key_env: 'UNSET_KEY' } });
    expect((await keyless.compare(QUESTION, TEXTS)).problem).toMatch(/needs UNSET_KEY, which is not set/);
    expect([unpriced.server.batches, keyless.server.batches]).toEqual([[], []]);
  });
});

describe('time', () => {
  test('new vectors get a quarter of it, with progress, and the next call goes on', async () => {
    const { compare, server, home, progress, takeSent } = await setUp();
    server.intercept = () => void home.pass(3 * MINUTE);
    const texts = numbered(200);
    const { problem } = await compare(QUESTION, texts);
    expect(problem).toMatch('left out 104 of 200 texts. Indexing has used its share of the time.');
    expect(progress.at(-1)).toBe('indexing by meaning: 64 of 200 new texts');
    takeSent();
    server.intercept = () => undefined;
    await compare(QUESTION, texts);
    expect(takeSent()).toEqual(texts.slice(96));
  });

  test('a call that is stopped rejects, is settled, and keeps what it has paid for', async () => {
    const { compare, server, stopping, calls, context, takeSent } = await setUp({ model: PRICED });
    const texts = numbered(100);
    server.intercept = (batch) => void (batch.includes('Clause 64') && stopping.abort(new Error('Cancelled.')));
    await expect(compare(QUESTION, texts)).rejects.toThrow('Cancelled.');
    expect(calls()).toMatchObject([{ cost: 'estimated' }]);
    takeSent();
    await createEmbeddings({ ...context, signal: new AbortController().signal }).compare(QUESTION, texts);
    expect(takeSent()).toEqual(texts.slice(64));
  });

  test('a server that hangs is given up on', async () => {
    const { compare, server } = await setUp({ model: { timeout: '1s' } });
    server.intercept = () => new Promise(() => {});
    expect((await compare(QUESTION, TEXTS)).problem).toMatch(/did not answer in time.*models.meaning.timeout/);
  });
});

describe('a failing model', () => {
  test('is asked again after a passing failure', async () => {
    const { compare, server } = await setUp();
    const failures = [429, 503].map((status) => failure(status, 'Busy', { 'retry-after-ms': '1' }));
    server.intercept = () => failures.shift();
    expect(countScored(await compare(QUESTION, TEXTS))).toBe(3);
  });

  test.each([
    [failure(401, `Incorrect API key ${KEY}`), /needs a key: 401, Incorrect API key \[redacted/],
    [failure(404, 'model "vectors" not found'), /has no model vectors.*models\.meaning\.model/],
    [failure(429, 'Slow down', { 'retry-after': '3600' }), /is at a limit: 429, Slow down\.$/],
    [failure(501, 'Start it with `--embeddings`', { 'retry-after-ms': '1' }), /501, Start it with `--embeddings`/],
    [failure(400, 'This model has no embeddings'), /400, This model has no embeddings/],
    [{ status: 200, body: { data: [] } }, /sent 0 vectors for 2 texts/],
    [{ status: 200, body: { data: [{ embedding: [0] }, { embedding: [0] }] } }, /an empty vector/],
    [{ status: 200, body: { data: [{ embedding: [1] }, { embedding: [1, 1] }] } }, /differ in size/],
  ])('gives no scores, and says why: %#', async (answer, why) => {
    const { compare, server, calls } = await setUp({ model: PRICED });
    server.intercept = () => answer;
    const { scores, problem } = await compare(QUESTION, TEXTS);
    expect(scores).toEqual([undefined, undefined, undefined]);
    expect(problem).toMatch(why);
    expect(calls().map(({ usd }) => usd > 0)).toEqual([answer.status === 200]);
  });

  test('that is not running is named', async () => {
    const { compare, server } = await setUp();
    await server.close();
    expect((await compare(QUESTION, TEXTS)).problem).toMatch(/meaning did not answer: Cannot connect/);
  });

  test('that refuses one text still scores the rest', async () => {
    const { compare, server } = await setUp({ kind: 'ollama' });
    server.intercept = (batch) => batch.includes('Clause 7') && failure(500, 'json: unsupported value: NaN');
    const { scores, problem } = await compare(QUESTION, numbered(40));
    expect(scores.flatMap((score, index) => (score === undefined ? [index] : []))).toEqual([7]);
    expect(problem).toMatch('left out 1 of 40 texts. meaning refused a text: 500, json: unsupported value: NaN.');
  });
});

describe('the cache', () => {
  test.each([{ seed: 'another' }, { dimensions: 128 }])('is not used for a model swapped for %o', async (model) => {
    const { compare, server, takeSent } = await setUp();
    const before = await compare('Miete', TEXTS);
    takeSent();
    server.model = model;
    const { scores } = await compare('Miete', TEXTS);
    expect(takeSent()).toEqual(TEXTS);
    expect(scores[1]).toBeGreaterThan(0.5);
    server.model = {};
    expect(await compare('Miete', TEXTS)).toEqual(before);
    expect(takeSent()).toEqual([]);
  });

  test('may be deleted while it is being written', async () => {
    const { compare, server, home, takeSent } = await setUp();
    const folder = join(home.store.work, 'vectors');
    const texts = numbered(64);
    server.intercept = (batch) => void (batch.includes('Clause 32') && rmSync(folder, { recursive: true }));
    const first = await compare(QUESTION, texts);
    expect(readdirSync(folder)).toHaveLength(1);
    takeSent();
    expect(await compare(QUESTION, texts)).toEqual(first);
    expect(takeSent()).toEqual(texts.slice(0, 32));
  });
});

describe('configuration', () => {
  const meaning = { provider: 'openai', model: 'text-embedding-3-small' };
  const main = { provider: 'anthropic', model: 'claude-sonnet-5-5' };
  const agents = { mine: { kind: 'command', command: ['true'] } };

  test.each([
    [{ roles: { embeddings: 'main' } }, 'main is a model of Anthropic, which has none for embeddings'],
    [{ roles: { embeddings: 'mine' } }, 'embeddings need a model, and mine is an agent'],
    [{ roles: { embeddings: 'meening' } }, 'Did you mean "meaning"?'],
    [{ roles: { embeddings: ['meaning', 'main'] } }, 'vectors of different models cannot be compared'],
    [{ roles: { embeddings: 'meaning', research: 'meaning' } }, 'meaning is also used to write text'],
    [
      { roles: { embeddings: 'meaning' }, agents: { own: { kind: 'builtin', model: 'meaning' } } },
      'also used to write',
    ],
    [{ roles: { embeddings: 'meaning' }, agents: { own: { kind: 'builtin' } }, models: { meaning } }, 'no model named'],
  ])('%j is refused', async (config, why) => {
    await expect(openCall({ agents: { agents, models: { meaning, main }, ...config } })).rejects.toThrow(why);
  });
});
