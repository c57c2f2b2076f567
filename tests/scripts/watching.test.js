import { execFileSync, spawn } from 'node:child_process';
import { chmodSync, existsSync, mkdirSync, rmdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, onTestFinished, test } from 'vitest';
import { CLI, DAY, FULL, HOUR, Home, QUESTION, until, writeFiles } from '../support/home.js';
import { CLAIM, withModel } from '../support/models.js';
import { codeHome, scripted } from '../support/projects.js';
import { sampledTest } from '../support/sampling.js';
import { homeWithBot } from '../support/telegram.js';
import { variantOf } from '../support/variant.js';

const FORTY_CENTS = { price: { input: 0, output: 20_000 }, max_output_tokens: 20 };

test('top shows a running loop’s latest line and what waits, live on a small terminal and once when piped', async () => {
  const home = codeHome('echo pondering; sleep 600');
  await home.enqueue('fix the bug');
  for (const _ of [1, 2, 3]) await home.enqueue(QUESTION, '--at', '+9h');
  home.start(['cycle']);
  await until(async () =>
    /Running[\s\S]*pondering[\s\S]*Waiting[\s\S]*It starts at/.test((await home.loop('top')).stdout),
  );

  const line = `stty cols 30 rows 6; tty=$(tty); (until test -e grow; do sleep 0.1; done; stty -F $tty rows 40) & ${process.execPath} ${CLI} top`;
  const terminal = spawn('script', ['-qefc', line, '/dev/null'], { env: home.env, cwd: home.root });
  onTestFinished(() => void terminal.kill());
  let screen = '';
  terminal.stdout.on('data', (text) => {
    screen += text;
  });
  await until(() => screen.includes('more lines'));
  expect(screen).not.toContain('It starts at');
  writeFiles(home.root, { grow: '' });
  await until(() => screen.includes('It starts at'));
  terminal.stdin.write('q');
  await until(() => screen.includes('\x1b[?1049l'));
});

test('log --follow prints each new line once', async () => {
  const home = new Home();
  const follower = home.start(['log', '--follow']);
  await until(() => follower.output.stdout);
  const { id } = await home.json('run', QUESTION);
  await until(() => follower.output.stdout.includes('done'));
  follower.child.kill('SIGINT');
  expect((await follower).stdout.split('\n').filter((line) => line.includes(id))).toHaveLength(3);
});

sampledTest('cost adds up by each key, marks what is unpriced, and is safe in a spreadsheet', async () => {
  const agents = { cli: scripted('echo See notes.md:1') };
  const { home } = await withModel({ research: CLAIM }, { model: FORTY_CENTS, agents });
  home.setClock('2030-05-05T12:00:00Z');
  await home.json('run', `=how,"" ${QUESTION}`);
  home.setClock('2030-05-06T12:00:00Z');
  await home.json('run', QUESTION);
  await home.json('run', 'review it');
  const rows = async (by) =>
    (await home.json('cost', '--by', by)).rows.map(({ key, usd, unpriced }) => [key, usd, unpriced]);
  expect(await rows('week')).toEqual([
    ['2030-04-29', 0.4, 0],
    ['2030-05-06', 0.4, 1],
  ]);
  expect(await rows('month')).toEqual([['2030-05', 0.8, 1]]);
  expect(await rows('model')).toEqual([
    ['scripted', 0.8, 0],
    ['(chosen by cli)', 0, 1],
  ]);
  expect((await rows('agent'))[1]).toEqual(['cli', 0, 1]);
  expect(await home.json('cost')).toMatchObject({
    total: { tokens: { cache_read: 80 } },
    budgets: [{ left_usd: 9.6 }],
    verified: 3,
    usd_per_verified: 0.26666667,
  });
  expect((await home.loop('cost', '--by', 'loop', '--csv')).stdout).toMatch(
    /^"'=how,"""" How .*",1,0.4,0,0,100,40,0,20$/m,
  );
});

describe('doctor', () => {
  const found = async (home, level) =>
    JSON.parse((await home.loop('doctor', '--json')).stdout).findings.filter((finding) => finding.level === level);
  const areas = async (home, level) => (await found(home, level)).map(({ area }) => area);

  test('finds a sound home sound, and names each fault with its remedy', async () => {
    const { home, bot } = await homeWithBot();
    chmodSync(join(home.dir, '.env'), 0o600);
    expect((await home.json('doctor')).findings.filter(({ level }) => level === 'ok').map(({ area }) => area)).toEqual([
      'configuration',
      'secrets',
      'disk',
      'git',
      'cache',
      'sandbox',
      'browser',
      'telegram',
    ]);
    chmodSync(join(home.dir, '.env'), 0o644);
    bot.token = 'other';
    home.configure({
      agents: {
        agents: { gone: { kind: 'command', command: ['no-such-agent'] } },
        models: { main: { provider: 'openai', model: 'gpt-5' } },
      },
    });
    const problems = await found(home, 'problem');
    expect(problems.map(({ area, remedy }) => remedy && area)).toEqual(['secrets', 'agents', 'models', 'telegram']);
    home.configure({ loops: 'nope: 1' });
    expect((await home.exits(1, 'doctor')).findings[0].message).toContain('loops.yaml:1');
  });

  test('knows whether the timer fires, and what it lacks that the shell has', async () => {
    const home = new Home({
      agents: { agents: { mine: scripted('true', { env: ['MY_KEY'] }) } },
      policies: { executors: { browser: { enabled: false } } },
    });
    await home.start(['cycle', '--timer', '1m'], { env: { PATH: '/nowhere' } });
    await home.drain();
    home.env.MY_KEY = 'x';
    home.clockShiftMs = HOUR;
    expect((await found(home, 'problem')).map(({ message }) => message)).toEqual(
      [/have stopped/, /does not find git/, /does not get MY_KEY/].map((pattern) => expect.stringMatching(pattern)),
    );
  });

  test.runIf(FULL)('gives advice that clears itself', async () => {
    const schedules = { job: { every: '99d', loop: { text: 'Who keeps giraffes?', workspace: '../work' } } };
    const policies = { limits: { brief_tokens: 100 }, executors: { browser: { enabled: false } } };
    const { home } = await withModel(
      { research: CLAIM },
      { model: FORTY_CENTS, home: new Home({ loops: { schedules }, policies }) },
    );
    const runJob = () => home.json('schedule', 'run', 'job').then(() => home.drain());
    await home.json('run', QUESTION);
    const stale = await home.exits(3, 'run', 'tell team: hi');
    home.clockShiftMs = 4 * DAY;
    const [memory] = await home.json('remember', '--pin', 'Be brief. '.repeat(40));
    for (const _ of [1, 2, 3, 4]) await home.json('run', QUESTION);
    for (const _ of [1, 2, 3]) await runJob();
    expect(await areas(home, 'advice')).toEqual([
      'telegram',
      'timer',
      'challenger',
      'spend',
      'briefs',
      'memory',
      'schedules',
      'loops',
    ]);

    home.clockShiftMs += DAY;
    home.configure({ policies: { ...policies, limits: {} }, agents: '' });
    await home.json('remember', '--forget', memory.id);
    await home.json('cancel', stale.id);
    writeFiles(home.workspace, { 'zoo.txt': 'The warden keeps giraffes.' });
    await runJob();
    expect(await areas(home, 'advice')).toEqual(['agents', 'telegram', 'timer']);
  });
});

describe('the drill', () => {
  sampledTest(
    'loses and repeats nothing',
    async () => {
      const report = await new Home().json('drill', ...(FULL ? [] : ['--points', '10']));
      expect(report).toMatchObject({ lost: 0, repeated: 0, tried: FULL ? report.points : 10 });
      if (FULL) expect(report.uncertain).toBeGreaterThan(0);
    },
    1_800_000,
  );

  test.runIf(FULL)('fails on a store that rewrites its latest entry in place', async () => {
    const home = new Home();
    const unsafe = `if (won) { const file = join(this.folder, entryName(entry.seq)); const bytes = readFileSync(file);
      writeFileSync(file, ''); for (const byte of bytes.subarray(0, 30)) writeFileSync(file, Buffer.of(byte), { flag: 'a' }); writeFileSync(file, bytes); }`;
    home.cli = await variantOf(/store\/journal\.ts$/, (source) =>
      source.replace('return won;', `${unsafe} return won;`),
    );
    expect((await home.exits(1, 'drill', '--points', '10')).lost).toBeGreaterThan(0);
  });
});

sampledTest('old evidence and kept work are removed, and records and open loops’ evidence stay', async () => {
  const home = codeHome('echo wrong > note.txt', {
    policies: { rules: [{ when: { executor: 'research' }, then: 'review' }] },
  });
  const [failed, open] = [await home.fix(), await home.exits(3, 'run', 'What is broken?')];
  const left = () => [
    existsSync(failed.evidence[0].path),
    home.repo('for-each-ref', 'refs/loop') !== '',
    existsSync(open.evidence[0].path),
  ];
  for (const [days, expected] of [
    [20, [true, true, true]],
    [40, [false, true, true]],
    [100, [false, false, true]],
  ]) {
    home.clockShiftMs = days * DAY;
    await home.drain();
    expect(left()).toEqual(expected);
  }
  expect((await home.show(failed.id)).checks).toEqual(failed.checks);
  await home.expectSound();
});

sampledTest(
  'the sweep clears the lock that a closed loop left, and a repository that it cannot change stops nothing',
  async () => {
    const home = codeHome('echo wrong > note.txt');
    const failed = await home.fix();
    const marker = join(home.workspace, `.git/loop-removing-${failed.id}`);
    const lock = join(home.workspace, '.git/packed-refs.lock');
    const sweepAfter = (days) => {
      home.clockShiftMs = days * DAY;
      return home.drain();
    };
    writeFileSync(marker, '');
    writeFileSync(lock, '');
    await sweepAfter(2);
    expect([existsSync(marker), existsSync(lock)]).toEqual([false, false]);

    // A folder in the marker's place fails the write for root too.
    mkdirSync(marker);
    await sweepAfter(100);
    expect(home.repo('for-each-ref', 'refs/loop')).not.toBe('');
    rmdirSync(marker);
    await sweepAfter(102);
    expect(home.repo('for-each-ref', 'refs/loop')).toBe('');
  },
);

test('bash completes commands, flags and ids', async () => {
  const home = new Home();
  const id = await home.enqueue();
  const complete = (...words) => {
    const script = `loop() { ${process.execPath} ${CLI} "$@"; }; eval "$(loop completion bash)"; COMP_WORDS=(loop ${words.join(' ')}); COMP_CWORD=${words.length}; _loop; echo "\${COMPREPLY[*]}"`;
    return execFileSync('bash', ['-c', script], { env: home.env, encoding: 'utf8' }).trim();
  };
  expect([
    complete('enq'),
    complete('cycle', '--un'),
    complete('timer', 'un'),
    complete('show', id.slice(0, 2)),
  ]).toEqual(['enqueue', '--until-idle', 'uninstall', id]);
});
