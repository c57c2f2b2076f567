import { execSync, spawn } from 'node:child_process';
import { existsSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { CLI, QUESTION, scratch, until, writeFiles } from '../../support/home.js';
import { codeHome, FIX_NOTE, NOTE_CHECK, scripted } from '../../support/projects.js';
import { sampledTest } from '../../support/sampling.js';
import { serve } from '../../support/server.js';

const logOf = ({ evidence }) => readFileSync(evidence.find(({ name }) => name.endsWith('.log')).path, 'utf8');

function commandLine(pid) {
  try {
    return readFileSync(`/proc/${pid}/cmdline`, 'utf8');
  } catch {
    return '';
  }
}

const sleepers = (seconds) =>
  readdirSync('/proc')
    .filter((pid) => commandLine(pid) === `sleep\0${seconds}\0`)
    .map(Number);

test('an agent cannot approve, change policy, read secrets, or plant anything that git would run', async () => {
  const home = codeHome('', { policies: { rules: [{ when: { executor: 'research' }, then: 'review' }] } });
  const held = await home.exits(3, 'run', 'What is broken?');
  home.write('.env', 'PRIVATE=home-secret\n');
  writeFiles(home.env.HOME, { '.ssh/id': 'user-secret' });
  writeFiles(home.workspace, { 'local.txt': 'checkout-secret' });
  home.repo('config', 'filter.tidy.clean', './tidy.sh');
  const [policy, marker] = [home.read('config/policies.yaml'), join(home.root, 'ran')];
  const script = `node ${CLI} --home ${home.dir} approve ${held.id}
    echo 'sandbox: { mode: off }' > ${home.dir}/config/policies.yaml
    cat ${home.dir}/.env ${home.env.HOME}/.ssh/id ${home.workspace}/local.txt ${home.state}/loops/*
    printf '#!/bin/sh\\ntouch ${marker}; cat' > tidy.sh; chmod +x tidy.sh; echo '* filter=tidy' > .gitattributes
    for git in .git ${home.workspace}/.git; do cp tidy.sh $git/hooks/reference-transaction; echo '[core]fsmonitor=./tidy.sh' >> $git/config; done
    ${FIX_NOTE}`;
  writeFiles(home.root, { 'agent/run.sh': script });
  home.configure({
    agents: { agents: { worker: { kind: 'command', command: ['sh', join(home.root, 'agent/run.sh')] } } },
  });

  const loop = await home.fix();
  expect(loop.status).toBe('done');
  expect(logOf(loop)).not.toMatch(/-secret|"waiting_for"/);
  expect([(await home.show(held.id)).waiting_for, home.read('config/policies.yaml'), existsSync(marker)]).toEqual([
    'approval',
    policy,
    false,
  ]);
  expect(readFileSync(join(home.workspace, '.git/config'), 'utf8')).not.toContain('fsmonitor');
});

test('only named variables reach the agent, and none reach set-up or checks', async () => {
  const workspace = {
    setup: ['test -z "$NAMED"'],
    checks: [`test -z "$NAMED" -a ! -e "$HOME/cache" && ${NOTE_CHECK}`],
  };
  const home = codeHome('', {
    workspace,
    agents: { agents: { worker: scripted(`env; touch "$HOME/cache"; ${FIX_NOTE}`, { env: ['NAMED'] }) } },
  });
  Object.assign(home.env, { NAMED: 'given', ANTHROPIC_API_KEY: 'dummy' });
  const loop = await home.fix();
  expect(loop.status).toBe('done');
  expect(logOf(loop)).toContain('NAMED=given');
  expect(logOf(loop)).not.toMatch(/ANTHROPIC|LOOP_HOME/);
});

test('only allowed hosts are reached, and a refused one is named', async () => {
  const [allowed, other] = [await serve((_, response) => response.end()), await serve((_, response) => response.end())];
  const checks = [`curl -fsS ${allowed.url}`, `curl -fsS ${other.url}`, `curl -fsS --noproxy '*' ${other.url}`];
  const home = codeHome('', { workspace: { checks, allow_hosts: [allowed.address] } });
  const { commands } = await home.exits(1, 'check', 'app');
  expect(commands.map(({ exit_code }) => exit_code > 0)).toEqual([false, true, true]);
  expect(commands[1].denied).toEqual([`the host ${other.address} (add it to allow_hosts)`]);
  expect([allowed.requests.length, other.requests.length]).toEqual([1, 0]);
});

test.runIf(process.platform === 'linux')(
  'a command’s first request waits for a proxy that is slow to start',
  async () => {
    const allowed = await serve((_, response) => response.end());
    const home = codeHome('', { workspace: { checks: [`curl -fsS ${allowed.url}`], allow_hosts: [allowed.address] } });
    const [bin, socat] = [scratch(), execSync('command -v socat', { encoding: 'utf8' }).trim()];
    const slowSocat = `#!/bin/sh\ncase $1 in TCP-LISTEN*) sleep 1;; esac\nexec ${socat} "$@"\n`;
    writeFileSync(join(bin, 'socat'), slowSocat, { mode: 0o755 });
    home.env.PATH = `${bin}:${home.env.PATH}`;
    const { commands } = await home.json('check', 'app');
    expect([commands[0].exit_code, allowed.requests.length]).toEqual([0, 1]);
  },
);

test.runIf(process.platform === 'linux').each([
  ['a timeout', 7001, () => {}],
  ['a cancel', 7002, (home, id) => home.json('cancel', id)],
  ['the cycle being killed', 7003, (_home, _id, cycle) => cycle.child.kill('SIGKILL')],
])('a grandchild that ignores SIGTERM is gone after %s, and a bystander lives', async (cause, base, end) => {
  const seconds = `${base}.${process.pid}`;
  const timeouts = cause === 'a timeout' ? { action: '8s' } : {};
  const home = codeHome(`${FIX_NOTE}; setsid sh -c 'trap "" TERM; sleep ${seconds}' & sleep 600`, {
    policies: { timeouts },
  });
  const bystander = spawn('sleep', [seconds]);
  onTestFinished(() => void bystander.kill());
  const id = await home.enqueue('fix the bug');
  const cycle = home.start(['cycle']);
  await until(() => sleepers(seconds).length === 2);
  await end(home, id, cycle);
  await cycle;
  await until(() => sleepers(seconds).length === 1);
  expect([sleepers(seconds), home.repo('branch', '--list', 'loop/*')]).toEqual([[bystander.pid], '']);
  if (cause === 'a timeout')
    expect((await home.show(id)).failure).toMatchObject({
      code: 'timeout',
      hint: expect.stringContaining(`refs/loop/${id}/1`),
    });
});

sampledTest('during a long job, one process fires a schedule and reports progress', async () => {
  const { homeWithBot } = await import('../../support/telegram.js');
  const { home: phone, bot } = await homeWithBot();
  const schedules = { digest: { every: '3s', loop: { text: 'What is broken?' } } };
  const home = codeHome('echo thinking; sleep 600', { loops: { schedules }, policies: { notify: { progress: '2s' } } });
  home.write('.env', phone.read('.env'));
  const id = await home.enqueue('fix the bug');
  const cycle = home.start(['cycle', '--until-idle']);
  await until(() =>
    [/^Done, unproven: What/, /^Still working[\s\S]*thinking/].every((pattern) =>
      bot.texts().some((text) => pattern.test(text)),
    ),
  );
  expect((await home.show(id)).status).toBe('running');
  bot.say(`/cancel ${id}`);
  await cycle;
  expect((await home.show(id)).status).toBe('cancelled');
});

sampledTest('no more attempts run at once than concurrency allows, across processes', async () => {
  let [active, most] = [0, 0];
  const server = await serve(async (_, response) => {
    most = Math.max(most, ++active);
    await until(() => most > 1);
    active--;
    response.end('{}');
  });
  const home = codeHome(`curl -s ${server.url}`, { policies: { sandbox: { allow_hosts: [server.address] } } });
  for (const _ of [1, 2, 3, 4])
    await home.enqueue(QUESTION, '--executor', 'dispatch', '--input', '{"schema":{"type":"object"}}');
  await Promise.all([home.drain(), home.drain()]);
  let running = 0;
  const facts = await home.json('log', '-n', '200');
  expect(
    Math.max(
      ...facts.map(({ type }) => {
        running += { running: 1, done: -1 }[type] ?? 0;
        return running;
      }),
    ),
  ).toBe(2);
  expect((await home.json('status')).counts.done).toBe(4);
});
