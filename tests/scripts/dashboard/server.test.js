import { request } from 'node:http';
import { Ajv2020 } from 'ajv/dist/2020.js';
import { expect, test } from 'vitest';
import { readDefinitions } from '../../../scripts/build/definitions.ts';
import { startDashboard } from '../../support/dashboard.js';
import { Home } from '../../support/home.js';
import { executorNamed } from '../../support/open.js';
import { sendingHome } from '../../support/sending.js';
import { effectOn } from '../../support/stage-by-stage.js';

const ref = (name) => ({ $ref: `all#/$defs/${name}` });
const objectOf = (properties) => ({ properties, required: Object.keys(properties), additionalProperties: false });

test('it answers only with its token, at its own host and from its own origin', async () => {
  const { url } = await startDashboard(new Home());
  const authorization = `Bearer ${url.searchParams.get('token')}`;
  const statusOf = (path, headers) =>
    new Promise((resolve) =>
      request(new URL(path, url), { headers }, (reply) => resolve(reply.resume().statusCode)).end(),
    );
  const asked = [
    ['/api/overview', { authorization }],
    ['/', {}],
    ['/api/overview', {}],
    ['/api/overview', { authorization: 'Bearer x' }],
    ['/api/overview', { authorization, host: `evil.example:${url.port}` }],
    ['/api/overview', { authorization, origin: 'http://evil.example' }],
  ];
  expect(await Promise.all(asked.map((each) => statusOf(...each)))).toEqual([200, 403, 403, 403, 403, 403]);
  expect(url.hostname).toBe('127.0.0.1');
});

test('every released route answers in its released shape', async () => {
  const executors = [
    executorNamed('asker', { execute: async () => ({ kind: 'question', question: 'Which?' }) }),
    executorNamed('loser', {
      effect: effectOn([], { approval: 'auto', perform: async () => ({ kind: 'unknown', message: 'Lost.' }) }),
    }),
  ];
  const home = await sendingHome({ loops: { workspaces: { app: { path: '../work' } } } }, { executors });
  const [first, second] = await home.ask('One', 'Two');
  const [asked, lost, lostToo] = await Promise.all(
    ['asker', 'loser', 'loser'].map((executor) => home.add({ executor })),
  );
  await home.drain();
  const { api } = await startDashboard(home.files);
  const ajv = new Ajv2020({ strict: false });
  const $defs = readDefinitions().all;
  ajv.addSchema({ $id: 'all', $defs });
  async function answerTo(path, body, schema) {
    const { status, json } = await api(path, body);
    expect([status, ajv.validate(schema, json)], `${path}: ${ajv.errorsText()}`).toEqual([200, true]);
    return json;
  }

  const overview = objectOf({
    status: ref('status-view'),
    needs: { items: ref('show-view') },
    cost: ref('cost-view'),
    workspaces: { const: ['app'] },
  });
  expect((await answerTo('overview', undefined, overview)).needs).toHaveLength(5);
  expect((await answerTo('loops', undefined, ref('list-view'))).map(({ id }) => id).slice(-2)).toEqual([second, first]);
  const detail = await answerTo(
    `loops/${first}`,
    undefined,
    objectOf({ loop: ref('show-view'), timeline: ref('log-view') }),
  );
  expect(detail.loop).toMatchObject({ id: first, diff: null });
  for (const [path, body, expected] of [
    [`approve/${detail.loop.approval.id}`, {}, { approval: { state: 'granted' } }],
    [`reject/${second}`, {}, { status: 'cancelled' }],
    [`retry/${second}`, { text: 'Again.' }, { status: 'open' }],
    [`cancel/${second}`, {}, { status: 'cancelled' }],
    [`answer/${asked}`, { text: 'That.' }, { status: 'open' }],
    [`happened/${lost}`, {}, { status: 'done' }],
    [`again/${lostToo}`, {}, { status: 'open' }],
    ['enqueue', { text: 'What is new?', workspace: 'app' }, { origin: { source: 'dashboard' }, workspace: 'app' }],
  ]) {
    expect(await answerTo(path, body, ref('show-view')), path).toMatchObject(expected);
  }
  await answerTo('pause', { paused: true }, { const: { paused: true } });

  const refusal = (status, code) => ({
    status,
    json: { error: { code, message: expect.any(String), hint: expect.any(String) } },
  });
  expect(await api(`accept/${first}`, {})).toEqual(refusal(400, 'not_proposed'));
  for (const path of ['nothing', 'loops/nosuchloop', `pictures/${first}/0`])
    expect(await api(path)).toEqual(refusal(404, 'not_found'));
});

test('a secret is struck from every reply, even if it became one after it was stored', async () => {
  const secret = 'hunter2-"0123456789"';
  const home = await sendingHome();
  const [id] = await home.ask(`Send ${secret}`);
  home.files.env.LATE_TOKEN = secret;
  const { api } = await startDashboard(home.files);
  for (const path of ['now', 'notices', 'overview', 'loops', `loops/${id}`]) {
    const text = JSON.stringify((await api(path)).json);
    expect(text, path).toContain('[redacted LATE_TOKEN]');
    expect(text, path).not.toContain('0123456789');
  }
});
