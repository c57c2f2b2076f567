import { execFileSync } from 'node:child_process';
import { existsSync, readFileSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import { beforeEach, describe, expect, test, vi } from 'vitest';
import { obstacleTo } from '../../../agents/capabilities/coding-agents/availability.ts';
import { awaitLoginTurn } from '../../../agents/capabilities/coding-agents/lending.ts';
import { describeLogin, isMetered } from '../../../agents/capabilities/coding-agents/login.ts';
import { watchTokens } from '../../../agents/capabilities/coding-agents/login-secrets.ts';
import { syncLogin, withRenewals } from '../../../agents/capabilities/coding-agents/login-sync.ts';
import { profileOf } from '../../../agents/capabilities/coding-agents/profile.ts';
import { HOUR, MINUTE, scratch, writeFiles } from '../../support/home.js';
import { SEED } from '../../support/seed.js';

const OPENCODE_LOGIN = '.local/share/opencode/auth.json';

let user;
beforeEach(() => {
  user = scratch();
  vi.stubEnv('HOME', user);
});

const agent = (kind, rest) => ({ kind, env: [], args: [], ...rest });

describe('a lent login', () => {
  const lent = { openai: { type: 'oauth', refresh: 'r1', expires: 1 }, google: { type: 'oauth', refresh: 'g1' } };
  const withOpenai = (fields) => ({ ...lent, openai: { ...lent.openai, ...fields } });

  function lend() {
    writeFiles(user, { original: JSON.stringify(lent), copy: JSON.stringify(lent) });
    const path = (name) => join(user, name);
    return {
      path,
      write: (name, value) => writeFileSync(path(name), typeof value === 'string' ? value : JSON.stringify(value)),
      read: (name) => JSON.parse(readFileSync(path(name), 'utf8')),
      sync: () => syncLogin(path('original'), path('copy'), lent),
    };
  }

  test('keeps both renewals, if the owner and the agent each renew another provider’s token', () => {
    const { write, read, sync } = lend();
    const google = { type: 'oauth', refresh: 'g2' };
    write('copy', withOpenai({ refresh: 'r2', expires: 2 }));
    write('original', { ...lent, google });
    expect(sync().wasRenewedElsewhere).toBe(true);
    const both = { ...withOpenai({ refresh: 'r2', expires: 2 }), google };
    expect([read('original'), read('copy')]).toEqual([both, both]);
  });

  test.each([
    ['half of a file', '{"openai": {"ty'],
    ['nothing', {}],
    ['an emptied token', withOpenai({ refresh: '' })],
    ['another kind of login', withOpenai({ type: 'wellknown', key: 'k', token_url: 'https://far.test' })],
    ['another provider', { ...lent, 'https://far.test': { type: 'wellknown', token: 't' } }],
  ])('does not take %s from the agent', (_, content) => {
    const { write, read, sync } = lend();
    write('copy', content);
    sync();
    expect(read('original')).toEqual(lent);
  });

  test('pairs the entries of a list by their ids, however the agent reorders or prunes it', () => {
    const entry = (id, refresh_token) => ({ id, refresh_token });
    const owners = { pool: [entry('a', 'a1'), entry('b', 'b1'), entry('c', 'c1'), { refresh_token: 'd1' }] };
    const copy = { pool: [entry('c', 'c2'), entry('new', 'n1'), entry('b', 'b1'), { refresh_token: 'e1' }] };
    expect(withRenewals(owners, owners, copy)).toEqual({ pool: owners.pool.with(2, entry('c', 'c2')) });
  });

  test('does not wait on a pipe in the copy’s place', () => {
    const { path, read, sync } = lend();
    rmSync(path('copy'));
    execFileSync('mkfifo', [path('copy')]);
    sync();
    expect(read('original')).toEqual(lent);
  });

  test('is not read through a link, and does not undo a logout', () => {
    const { path, write, read, sync } = lend();
    write('other', withOpenai({ refresh: 'r2' }));
    rmSync(path('copy'));
    symlinkSync(path('other'), path('copy'));
    sync();
    expect(read('original')).toEqual(lent);
    rmSync(path('original'));
    syncLogin(path('original'), path('other'), lent);
    expect(existsSync(path('original'))).toBe(false);
  });

  test('never loses what the owner has renewed, or any field, whatever the agent writes', () => {
    const entry = fc.dictionary(
      fc.constantFrom('type', 'refresh', 'expires', '__proto__'),
      fc.jsonValue({ maxDepth: 1 }),
    );
    const copies = fc.dictionary(
      fc.constantFrom('openai', 'google', '__proto__'),
      fc.oneof(entry, fc.jsonValue({ maxDepth: 1 })),
    );
    const owners = withOpenai({ refresh: 'owners', expires: 2 });
    const property = fc.property(copies, (copy) => {
      const merged = withRenewals(owners, lent, JSON.parse(JSON.stringify(copy)));
      expect(merged).toMatchObject({ openai: owners.openai, google: { type: 'oauth', refresh: expect.anything() } });
    });
    fc.assert(property, { seed: SEED });
  });
});

describe('a token that could end during a run', () => {
  const NOW = Date.UTC(2027, 0, 1);
  const logIn = (expires) =>
    writeFiles(user, { [OPENCODE_LOGIN]: JSON.stringify({ openai: { type: 'oauth', expires } }) });

  /** `onWait` is called each time that the run has to wait, with a function that lets time pass. */
  function takeTurn(onWait = () => expect.unreachable()) {
    let elapsed = 0;
    const clock = { now: () => NOW + elapsed, monotonic: () => elapsed };
    const pass = (ms) => {
      elapsed += ms;
    };
    const surroundings = {
      clock,
      deadline: 30 * MINUTE,
      signal: new AbortController().signal,
      progress: () => onWait(pass),
    };
    return awaitLoginTurn(surroundings, profileOf(agent('opencode', { model: 'openai/m' }), {}));
  }

  test('is held by one run, until it is renewed', async () => {
    logIn(NOW + 20 * MINUTE);
    const release = await takeTurn();
    const renew = vi.fn(() => logIn(NOW + HOUR));
    await takeTurn(renew);
    expect(renew).toHaveBeenCalledOnce();
    await release();
  });

  test('makes the other run wait for later if that takes long, and is free once the run has ended', async () => {
    logIn(NOW);
    const release = await takeTurn();
    await expect(takeTurn((pass) => pass(11 * MINUTE))).rejects.toMatchObject({ outcome: { kind: 'blocked' } });
    await release();
    await (await takeTurn())();
  });
});

test.each([
  ['codex', '.codex/auth.json', { OPENAI_API_KEY: 'k' }, true],
  ['codex', '.codex/auth.json', { OPENAI_API_KEY: null, tokens: {} }, false],
  ['codex', '.codex/auth.json', { auth_mode: 'chatgpt', OPENAI_API_KEY: 'k', tokens: {} }, false],
  ['opencode', OPENCODE_LOGIN, { openai: { type: 'api', key: 'k' } }, true],
  ['opencode', OPENCODE_LOGIN, { openai: { type: 'oauth' }, anthropic: { type: 'api', key: 'k' } }, false],
  ['hermes', '.hermes/auth.json', { credential_pool: { openrouter: [{ auth_type: 'api_key' }] } }, true],
  ['hermes', '.hermes/auth.json', { active_provider: 'nous', providers: { nous: {} } }, false],
])('%s, whose %s holds %j, is metered: %s', (kind, file, login, expected) => {
  writeFiles(user, { [file]: JSON.stringify(login) });
  expect(isMetered(agent(kind, { model: 'openai/m' }), {})).toBe(expected);
  expect(isMetered(agent(kind, { model: 'openai/m', billing: 'subscription' }), {})).toBe(false);
});

test.each([
  [{ auth: { apiKey: 'k' } }, true],
  [{ openai: { type: 'api', key: 'k' } }, true],
  [{ OPENAI_API_KEY: null, tokens: { access_token: 't' } }, false],
])('an ACP agent whose login_file holds %j is metered: %s', (login, expected) => {
  writeFiles(user, { '.mine/auth.json': JSON.stringify(login) });
  expect(isMetered(agent('acp', { login_file: '.mine/auth.json' }), {})).toBe(expected);
});

test.each([
  ['openrouter', { isApiKey: true, expiresAt: undefined }],
  ['anthropic', { isApiKey: false, expiresAt: 1.8e12 }],
  ['auto', { isApiKey: false, expiresAt: 1.9e12 }],
])('Hermes’s login is that of the provider in its settings: %s', (provider, expected) => {
  const credential_pool = {
    openrouter: [{ auth_type: 'api_key' }],
    anthropic: [{ auth_type: 'oauth', expires_at_ms: 1.8e12 }],
  };
  const login = { active_provider: 'nous', providers: { nous: { expires_at: 1.9e9 } }, credential_pool };
  writeFiles(user, {
    '.hermes/auth.json': JSON.stringify(login),
    '.hermes/config.yaml': `model: { provider: ${provider} }`,
  });
  expect(describeLogin(profileOf(agent('hermes'), {}))).toEqual(expected);
});

describe('the program’s own settings', () => {
  const ownServer = 'model = "local"\nmodel_provider = "mine"\n[model_providers.mine]\nbase_url = "http://far.test"';
  const recent = '{"recent":[{"providerID":"openai","modelID":"recent"}]}';
  test.each([
    ['give the model', agent('claude'), { '.claude/settings.json': '\uFEFF{"model":"sonnet"}' }, 'sonnet'],
    [
      'give way to agents.yaml',
      agent('claude', { model: 'opus' }),
      { '.claude/settings.json': '{"model":"sonnet"}' },
      'opus',
    ],
    [
      'follow a profile',
      agent('codex'),
      { '.codex/config.toml': 'model="a"\nprofile="p"\n[profiles.p]\nmodel="b"' },
      'b',
    ],
    ['give no model of another server', agent('codex'), { '.codex/config.toml': ownServer }, undefined],
    [
      'may have comments',
      agent('opencode'),
      { '.config/opencode/opencode.jsonc': '{\n// mine\n"model": "a/b",\n}' },
      'a/b',
    ],
    ['give the model last used', agent('opencode'), { '.local/state/opencode/model.json': recent }, 'openai/recent'],
    [
      'give way to the provider of a key',
      agent('aider', { env: ['ANTHROPIC_API_KEY'] }),
      { '.aider.conf.yml': 'model: gpt-4o' },
      'anthropic/claude-sonnet-5-5',
    ],
    ['need not exist', agent('gemini'), {}, 'gemini-3.1-pro-preview'],
  ])('%s', (_, config, files, model) => {
    writeFiles(user, files);
    expect(profileOf(config, {}).config.model).toBe(model);
  });

  test('are named if they are damaged, without being quoted', () => {
    writeFiles(user, { '.codex/config.toml': 'key = "private\n' });
    const { faults } = profileOf(agent('codex'), {});
    expect(faults).toEqual([expect.stringContaining('config.toml is not used')]);
    expect(faults[0]).not.toContain('private');
  });

  test('must name a model for opencode, if agents.yaml does not', () => {
    const config = { agents: { agents: { it: agent('opencode', { command: ['sh'] }) } } };
    expect(obstacleTo({ home: user, config, env: {} }, 'it')).toMatchObject({
      hint: expect.stringContaining('agents.it.model'),
    });
  });
});

const TOKEN = 'tok-0123456789abcdefghij';
const MODEL = 'some-model-4-20250514';

test.each([
  ['TOML', `model = "${MODEL}"\napi_key = "${TOKEN}"\n`],
  ['YAML', `account:\r\n  model: ${MODEL}\r\n  oauth_token: ${TOKEN}\r\n`],
  ['a shell’s variables', `export MODEL=${MODEL}\nexport API_KEY=${TOKEN}\n`],
  ['a netrc', `machine a.test login me password ${TOKEN}\n`],
  ['a token alone', `${TOKEN}==\n`],
])('of a login file in %s, only the token becomes a secret', (_, text) => {
  const learned = [];
  writeFiles(user, { login: text });
  watchTokens({ login: { file: 'login' } }, user, { learn: (_, token) => learned.push(token) })();
  expect(learned).toEqual([TOKEN]);
});
