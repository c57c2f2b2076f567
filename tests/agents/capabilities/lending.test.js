import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { agentHome, runsOnce, UNAUTHORISED } from '../../support/coding-agents.js';
import { FULL, filesIn, until, writeFiles } from '../../support/home.js';
import { codeHome, FIX_NOTE, scripted } from '../../support/projects.js';
import { serve } from '../../support/server.js';

const ENDS_WELL = `${FIX_NOTE}; echo '{"type":"turn.completed"}'`;
const RENEW = `echo '{"token":"new"}' > ~/.codex/auth.json`;

/** A home whose Codex is that shell script, and whose owner is logged in. */
function homeWithLogin(script, config) {
  const agent = { kind: 'codex', command: ['sh', '-c', script], ...config };
  const home = codeHome('', { agents: { agents: { codex: agent } } });
  writeFiles(home.env.HOME, { '.codex/auth.json': '{"token":"old"}', '.codex/history.jsonl': '' });
  home.login = () => readFileSync(join(home.env.HOME, '.codex/auth.json'), 'utf8');
  return home;
}

test('only the login file is lent to an agent, and it comes back if refreshed', async () => {
  const home = homeWithLogin(`ls -A ~/.codex; grep -q old ~/.codex/auth.json && ${RENEW}; ${ENDS_WELL}`);
  const { evidence } = await home.fix();
  expect(readFileSync(evidence[1].path, 'utf8')).not.toContain('history');
  expect(home.login()).toBe('{"token":"new"}\n');
});

test('a refreshed login comes back although the cycle is killed, and no copy is left', async () => {
  let cycle;
  // The cycle is stopped before the refresh, and so can do nothing about it.
  const server = await serve((request, response) => {
    cycle.child.kill(request.url === '/before' ? 'SIGSTOP' : 'SIGKILL');
    response.end();
  });
  const script = `curl -s ${server.url}/before; ${RENEW}; curl -s ${server.url}/after; sleep 600`;
  const home = homeWithLogin(script, { allow_hosts: [server.address] });
  cycle = home.start(['run', 'fix the bug']);
  expect((await cycle).signal).toBe('SIGKILL');
  await until(() => !filesIn(home.env.TMPDIR).some((file) => file.endsWith('auth.json')));
  expect(home.login()).toBe('{"token":"new"}\n');
});

test.runIf(FULL)('the tokens of a login, lent or renewed, are kept nowhere in the home', async () => {
  const renew = `printf '{"token":"%s-0123456789abcdef"}\\n' renewed > ~/login.json`;
  const report = `sed 's/.*:/{"outcome":"finished","summary":/' ~/login.json > "$LOOP_REPORT"`;
  const script = `cat ~/login.json; ${renew}; cat ~/login.json; ${report}; ${FIX_NOTE}`;
  const home = codeHome('', { agents: { agents: { mine: scripted(script, { login_file: 'login.json' }) } } });
  writeFiles(home.env.HOME, { 'login.json': '{"token":"lent-0123456789abcdef"}\n' });
  expect(await home.fix()).toMatchObject({ status: 'done', account: '[redacted LOGIN]' });
  const holdsToken = (file) => /(lent|renewed)-0123456789abcdef/.test(readFileSync(file, 'latin1'));
  expect(filesIn(home.dir).filter(holdsToken)).toEqual([]);
});

test.runIf(FULL)('any other agent is lent the file that its login_file names', async () => {
  const script = `grep -q old ~/.mine/login.json && echo '{"token":"new"}' > ~/.mine/login.json && ${FIX_NOTE}`;
  const home = codeHome('', { agents: { agents: { mine: scripted(script, { login_file: '.mine/login.json' }) } } });
  writeFiles(home.env.HOME, { '.mine/login.json': '{"token":"old"}' });
  expect((await home.fix()).status).toBe('done');
  expect(readFileSync(join(home.env.HOME, '.mine/login.json'), 'utf8')).toBe('{"token":"new"}\n');
});

test.runIf(FULL)('a run whose login the owner has renewed meanwhile is started again, and not paused', async () => {
  const server = await serve((_, response) => {
    writeFiles(home.env.HOME, { '.codex/auth.json': '{"token":"owners"}' });
    response.end();
  });
  const refusal = `echo '{"type":"turn.failed","error":{"message":"Your refresh token was already used. Please sign in again."}}'`;
  const script = `if grep -q old ~/.codex/auth.json; then curl -s ${server.url}; ${refusal}; else ${ENDS_WELL}; fi`;
  const home = homeWithLogin(script, { allow_hosts: [server.address] });
  expect(await home.fix()).toMatchObject({ status: 'done', attempts: 1 });
  expect([home.login(), home.alerts()]).toEqual(['{"token":"owners"}', []]);
});

test.runIf(FULL)('clearing the run’s HOME does not follow a link to the owner’s files', async () => {
  const home = codeHome('');
  const owners = writeFiles(home.env.HOME, { '.local/share/opencode/auth.json': '{"token":"old"}' });
  const script = `rm -r ~/.local; ln -s "$OWNERS/.local" ~/.local; ${FIX_NOTE}; echo '{"type":"step_finish","part":{"reason":"stop"}}'`;
  const agent = { kind: 'opencode', model: 'openai/m', command: ['sh', '-c', script], env: ['OWNERS'] };
  home.env.OWNERS = owners;
  home.configure({ agents: { agents: { agent } } });
  expect((await home.fix()).status).toBe('done');
  expect(existsSync(join(owners, '.local/share/opencode/auth.json'))).toBe(true);
});

function tokenEndingIn(seconds) {
  const encode = (value) => Buffer.from(JSON.stringify(value)).toString('base64url');
  const account = { chatgpt_plan_type: 'plus', chatgpt_account_id: 'account' };
  const claims = { exp: Math.floor(Date.now() / 1000) + seconds, 'https://api.openai.com/auth': account };
  return `${encode({ alg: 'none' })}.${encode(claims)}.signature`;
}

test.runIf(FULL)('two runs of the real Codex at once spend a refresh token that works once only once', async () => {
  const renewed = tokenEndingIn(864_000);
  const spent = [];
  const issuer = await serve(async (request, response) => {
    const token = /refresh-\d/.exec(request.body)?.[0];
    if (!token) return response.json({}, 404);
    const isReused = spent.includes(token);
    spent.push(token);
    if (isReused) return response.json({ error: { code: 'refresh_token_reused' } }, 401);
    // A slow answer leaves the other run the time to ask as well.
    await new Promise((resolve) => setTimeout(resolve, 3000));
    response.json({ id_token: renewed, access_token: renewed, refresh_token: 'refresh-2' });
  });
  const script = (call) =>
    call.headers.authorization === `Bearer ${renewed}` ? runsOnce('codex')(call) : UNAUTHORISED;
  const config = {
    env: [],
    allow_hosts: [issuer.address],
    command: [
      'env',
      `CODEX_REFRESH_TOKEN_URL_OVERRIDE=${issuer.url}`,
      'codex',
      '-c',
      `chatgpt_base_url="${issuer.url}"`,
    ],
  };
  const { home } = await agentHome('codex', script, { config });
  const expired = tokenEndingIn(-60);
  const tokens = { id_token: expired, access_token: expired, refresh_token: 'refresh-1', account_id: 'account' };
  const login = { OPENAI_API_KEY: null, tokens, last_refresh: '2026-01-01T00:00:00Z' };
  writeFiles(home.env.HOME, { '.codex/auth.json': JSON.stringify(login) });
  const ids = [await home.enqueue('fix the bug'), await home.enqueue('fix the note')];
  await home.drain();
  for (const id of ids) {
    const loop = await home.show(id);
    expect(loop, loop.why).toMatchObject({ status: 'done', calls: [{ cost: 'unpriced' }] });
  }
  expect(spent).toEqual(['refresh-1']);
  expect(JSON.parse(readFileSync(join(home.env.HOME, '.codex/auth.json'))).tokens.refresh_token).toBe('refresh-2');
  expect(home.alerts()).toEqual([]);
});
