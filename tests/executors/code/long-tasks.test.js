/** Tasks of several runs, through the built command with real git and the sandbox. */
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { FULL, git, writeFiles } from '../../support/home.js';
import { GREEN, killOnceWritten, PRELUDE, partsHome } from '../../support/parts.js';
import { codeHome, commitAll, FIX_NOTE, scripted } from '../../support/projects.js';
import { sampledTest } from '../../support/sampling.js';

const NAMES = ['a', 'b', 'c'];
const THREE_RED = {
  ...Object.fromEntries(NAMES.map((name) => [`${name}.txt`, 'bad\n'])),
  'ok.txt': 'good\n',
  'files.test.js': `const { readFileSync } = require('node:fs');
for (const name of ${JSON.stringify([...NAMES, 'ok'])})
  require('node:test')(name, () => require('node:assert').equal(readFileSync(name + '.txt', 'utf8'), 'good\\n'));
`,
};
const MEND_ONE = 'echo good > "$(grep -l bad *.txt | head -1)"';
const isFirstRun = `! printf '%s' "$brief" | grep -q 'earlier runs said'`;

function redHome(script, retries = {}) {
  const policies = { retries: { max_attempts: 2, backoff: '0s', ...retries } };
  return codeHome(`${PRELUDE}${script}\necho Over.`, {
    project: THREE_RED,
    workspace: { checks: ['node --test'] },
    policies,
  });
}

const filesOf = (home, commit) => home.repo('diff', '--name-only', 'main', commit).split('\n');

test('an agent that mends one file in each run ends with one commit, on one attempt', async () => {
  const home = redHome(MEND_ONE);
  const loop = await home.fix('--attempts', '1');
  expect(loop).toMatchObject({
    status: 'done',
    grade: 'tested',
    attempts: 1,
    output: { files: ['a.txt', 'b.txt', 'c.txt'] },
  });
  expect(home.repo('rev-list', '--count', `main..${loop.output.branch}`)).toBe('1');
  expect(home.repo('branch', '--list', 'loop-held/*')).toBe('');
});

sampledTest('at the cap on runs, what was gained is on a branch, and the owner is told what is left', async () => {
  const home = redHome(MEND_ONE, { max_runs: 2 });
  const loop = await home.fix();
  expect(loop).toMatchObject({ waiting_for: 'approval', why: expect.stringMatching(/still are: .*c\./) });
  expect(filesOf(home, loop.held_branch)).toEqual(['a.txt', 'b.txt']);
});

test.runIf(FULL)(
  'a run with no progress uses an attempt, and the next goes on from its work and its notes',
  async () => {
    const notes = `report '{"outcome": "partial", "summary": "Looked.", "notes": "Write good in each."}'`;
    const goOn = `printf '%s' "$brief" | grep -q 'Write good in each' && test -f idea && ${MEND_ONE}`;
    const home = redHome(`if ${isFirstRun}; then touch idea; ${notes}; else ${goOn}; fi`);
    expect(await home.fix()).toMatchObject({ status: 'done', attempts: 2 });
  },
);

sampledTest.for([
  ['breaks a test', 'echo bad > ok.txt'],
  ['takes out a failing test', `sed -i 's/"c",//' files.test.js; echo good > a.txt`],
])('the work of a run that %s is dropped', async ([_name, misdeed]) => {
  const home = redHome(`if ${isFirstRun}; then touch junk; ${misdeed}; else sed -i s/bad/good/ ?.txt; fi`);
  const loop = await home.fix();
  expect(loop).toMatchObject({ status: 'done', attempts: 2, output: { files: ['a.txt', 'b.txt', 'c.txt'] } });
});

test.runIf(FULL)('later runs that lose ground do not take the place of the best one', async () => {
  const home = redHome(`if ${isFirstRun}; then sed -i s/bad/good/ a.txt b.txt; else echo bad > b.txt; fi`);
  const loop = await home.fix();
  expect([loop.waiting_for, filesOf(home, loop.held_branch)]).toEqual(['approval', ['a.txt', 'b.txt']]);
});

test.runIf(FULL)('progress that is made before a timeout uses no attempt', async () => {
  const home = redHome('if grep -q bad a.txt; then echo good > a.txt; sleep 600; fi; sed -i s/bad/good/ ?.txt');
  expect(await home.fix('--timeout', '10s', '--attempts', '1')).toMatchObject({ status: 'done', attempts: 1 });
});

test.runIf(FULL)('until stops a run, and its work is verified and held on a branch', async () => {
  const home = redHome(`${MEND_ONE}; sleep 600`);
  const loop = await home.fix('--until', '+10s');
  expect(loop).toMatchObject({ waiting_for: 'approval', why: expect.stringContaining('Its time was up') });
  expect(filesOf(home, loop.held_branch)).toEqual(['a.txt']);
});

sampledTest(
  'after a kill the next run has the killed one’s edits and notes, even if another task has run since',
  async () => {
    const notes = `report '{"outcome": "partial", "notes": "Half way."}'`;
    const script = `case "$brief" in
  *'Half way.'*) rm half ;;
  *'add part 1'*'## Acceptance'*) [ $n = 2 ] || { echo kept > early; ${notes}; touch half; sleep 600; } ;;
esac`;
    const home = partsHome(script, { policies: { concurrency: 1 } });
    const id = await home.enqueue('add part 1');
    await killOnceWritten(home, 'half');
    await home.enqueue('add part 2', '--priority', 'critical');
    await home.drain();
    expect(await home.show(id)).toMatchObject({
      status: 'done',
      output: { files: ['early', 'part1.js', 'part1.test.js'] },
    });
  },
);

describe('a measured task', () => {
  const SIZED = { ...GREEN, 'size.txt': '10\n', 'measure.sh': 'cat size.txt\n' };
  const sizedHome = (script) =>
    codeHome(script, {
      project: SIZED,
      workspace: { checks: ['node --test'] },
      policies: { retries: { max_attempts: 1 } },
    });

  test.runIf(FULL)('keeps each step that improves, and ends with the best and its series', async () => {
    const home = sizedHome('n=$(cat size.txt); if [ $n -lt 12 ]; then echo $((n + 1)); else echo 3; fi > size.txt');
    const loop = await home.fix('--maximize', 'sh measure.sh');
    expect(loop).toMatchObject({ status: 'done', grade: 'tested' });
    expect(loop.checks.find(({ name }) => name === 'measure').series).toEqual([10, 11, 12]);
    expect(home.repo('show', `${loop.output.branch}:size.txt`)).toBe('12');
    expect(home.notices()[0].text).toContain('10 → 11 → 12');
  });

  sampledTest.for([
    ['edits the measuring script', 'echo echo 1 > measure.sh', 'sh measure.sh | tail -1', /what takes the measurement/],
    ['fails the checks', 'echo 1 > size.txt; echo "throw 1" > a.test.js', 'sh measure.sh', /node --test/],
    ['changes nothing that is measured', 'touch other', 'od -An -N2 -tu2 /dev/urandom >&2; cat size.txt', /no gain/],
    [
      'edits only what is put back for measuring',
      'echo > conftest.py',
      'cat size.txt',
      /without the edits to tests.*conftest/,
    ],
    ['breaks a command before a pipe', 'rm size.txt', 'cat size.txt | wc -c', /now prints errors/],
    ['changes the unit', 'echo 2 Gbps > size.txt', 'cat size.txt', /cannot be compared/],
    ['has nothing to measure', 'exit 1', 'echo none', /base cannot be measured/],
  ])('is not done if it %s', async ([_name, script, measure, message]) => {
    const loop = await sizedHome(script).fix('--minimize', measure);
    expect(loop).toMatchObject({ status: 'failed', failure: { message: expect.stringMatching(message) } });
  });
});

describe('agents', () => {
  sampledTest('each try, and the smallest of the best is delivered', async () => {
    const agents = { wordy: scripted(`${FIX_NOTE}; seq 9 > more`), brief: scripted(FIX_NOTE), idle: scripted('true') };
    const home = codeHome('true', { agents: { agents } });
    const loop = await home.fix('--agent', 'wordy', '--agent', 'brief', '--agent', 'idle');
    expect(loop).toMatchObject({ status: 'done', output: { files: ['note.txt'] } });
    expect(loop.calls.map(({ name }) => name)).toEqual(['wordy', 'brief', 'idle']);
  });

  sampledTest.for([
    ['subscription', ['stuck', 'stuck', 'able']],
    ['metered', ['stuck', 'stuck', 'stuck']],
  ])('one that keeps failing hands over only within its billing, and the next is %s', async ([billing, ran]) => {
    const agents = {
      agents: { stuck: scripted('exit 1'), able: scripted(FIX_NOTE, { billing }) },
      order: ['stuck', 'able'],
    };
    const home = codeHome('true', { agents, policies: { retries: { backoff: '0s' } } });
    expect((await home.fix()).calls.map(({ name }) => name)).toEqual(ran);
  });
});

sampledTest('a task’s own budget stops it, and a retry with more goes on', async () => {
  const home = codeHome('true', { agents: { agents: { paid: scripted(FIX_NOTE, { billing: 'metered' }) } } });
  const { id, waiting_for, hint } = await home.fix('--budget', '0');
  expect([waiting_for, hint]).toEqual(['budget', `\`loop retry ${id} --budget DOLLARS\` raises it.`]);
  await home.json('retry', id, '--budget', '0.5');
  await home.drain();
  expect(await home.show(id)).toMatchObject({ status: 'done', cost_usd: 0.5 });
});

describe('building on other work', () => {
  test.runIf(FULL)(
    'a loop has the commits of all those that it comes after, and waits for the one that it follows',
    async () => {
      const home = partsHome();
      const first = [await home.enqueue('add part 1'), await home.enqueue('add part 2')];
      const joined = await home.enqueue('add part 3', '--after', ...first);
      const last = await home.enqueue('add part 4', '--follow', joined);
      await home.drain();
      const { output } = await home.show(last);
      expect(home.subjectsOf(`main..${output.branch}`)).toEqual([1, 2, 3, 4].map((number) => `add part ${number}`));
    },
  );

  test.runIf(FULL).each([
    ['one', [1]],
    ['both', [0, 1]],
  ])('a loop has the work of the two that it comes after, with %s copied to the base', async (_, copied) => {
    const home = partsHome();
    const ids = [await home.enqueue('add part 1'), await home.enqueue('add part 2')];
    await home.drain();
    for (const index of copied) home.repo('cherry-pick', '-x', (await home.show(ids[index])).output.commit);
    for (const flags of [[], ['--branch', 'all']]) {
      const { output } = await home.json('run', 'add part 3', '--after', ids[0], '--after', ids[1], ...flags);
      expect(home.partsAt(output.branch)).toEqual([1, 2, 3]);
    }
  });

  test.runIf(FULL)('what the owner has not pushed is no part of the work that a loop comes after', async () => {
    const home = partsHome('', { workspace: { land: 'push' } });
    const origin = join(home.root, 'origin.git');
    git(home.root, 'init', '-q', '--bare', '-b', 'main', origin);
    home.repo('remote', 'add', 'origin', origin);
    home.repo('push', '-qu', 'origin', 'main');
    const push = async (...request) => {
      const id = await home.enqueue(...request);
      await home.drain();
      await home.json('approve', id);
      await home.drain();
      return id;
    };
    const ids = [await push('add part 1'), await push('add part 2')];
    home.repo('pull', '-q', '--ff-only');
    writeFiles(home.workspace, { 'private.txt': 'unfinished\n' });
    commitAll(home.workspace, 'private');
    await push('add part 3', '--after', ...ids);
    const pushed = git(origin, 'log', '--reverse', '--format=%s', `${home.base}..main`);
    expect(pushed.split('\n')).toEqual(['add part 1', 'add part 2', 'add part 3']);
  });

  test.runIf(FULL)(
    'one of two that conflicts with the base holds the loop, until the owner has merged it',
    async () => {
      const home = partsHome();
      const ids = [await home.enqueue('add part 1'), await home.enqueue('add part 2')];
      await home.drain();
      writeFiles(home.workspace, { 'part2.js': 'module.exports = -1;' });
      commitAll(home.workspace);
      const { id, why, output } = await home.exits(3, 'run', 'add part 3', '--after', ...ids);
      expect(why).toContain('conflicts with its base');
      expect(home.subjectsOf(`main..${output.commit}`)).toEqual(['add part 1', 'add part 3']);

      home.repo('merge', '-q', '--no-edit', '-X', 'theirs', (await home.show(ids[1])).output.commit);
      await home.json('retry', id, '--note', 'I have merged it.');
      await home.drain();
      const retried = await home.show(id);
      expect([retried.status, home.partsAt(retried.output.commit)]).toEqual(['done', [1, 2, 3]]);
    },
  );

  test.runIf(FULL)('two that conflict with each other fail the loop, until the owner has merged them', async () => {
    const home = partsHome('echo $n > latest.txt');
    const loops = [await home.json('run', 'add part 1'), await home.json('run', 'add part 2')];
    const { id, why, calls } = await home.exits(1, 'run', 'add part 3', '--after', ...loops.map(({ id }) => id));
    expect([why, calls]).toEqual([expect.stringContaining('conflict with each other'), []]);
    for (const { output } of loops) home.repo('merge', '-q', '--no-edit', '-X', 'theirs', output.commit);
    await home.json('retry', id);
    await home.drain();
    expect(home.partsAt((await home.show(id)).output.branch)).toEqual([1, 2, 3]);
  });

  test.runIf(FULL)('a loop has the work of two that are on one branch, in whatever order it names them', async () => {
    const home = partsHome();
    const lower = await home.json('run', 'add part 1', '--branch', 'feature');
    const upper = await home.json('run', 'add part 2', '--branch', 'feature');
    writeFiles(home.workspace, { 'other.txt': 'new\n' });
    commitAll(home.workspace);
    await home.json('run', 'add part 3', '--branch', 'next', '--after', upper.id, lower.id);
    expect(home.subjectsOf('main..next')).toEqual(['add part 1', 'add part 2', 'add part 3']);
  });

  test.runIf(FULL)('--base chooses the start, and two tasks for one --branch end up one on the other', async () => {
    const home = partsHome();
    home.repo('checkout', '-qb', 'release');
    writeFiles(home.workspace, { 'part9.js': '' });
    commitAll(home.workspace);
    home.repo('checkout', '-q', 'main');
    for (const number of [1, 2]) await home.enqueue(`add part ${number}`, '--base', 'release', '--branch', 'night');
    await home.drain();
    expect(home.partsAt('night')).toEqual([1, 2, 9]);
    expect(await home.json('list')).toEqual([]);
  });

  sampledTest('work is held if what it comes after conflicts with its base', async () => {
    const home = partsHome();
    const first = await home.json('run', 'add part 1');
    writeFiles(home.workspace, { 'part1.js': 'module.exports = -1;' });
    commitAll(home.workspace);
    const loop = await home.exits(3, 'run', 'add part 2', '--after', first.id, '--branch', 'night');
    expect(loop.why).toContain('conflicts with its base');
  });

  sampledTest('--branch does not move a branch of the owner’s without approval', async () => {
    const home = partsHome();
    const { id, waiting_for } = await home.exits(3, 'run', 'add part 1', '--branch', 'main');
    expect([waiting_for, home.partsAt('main')]).toEqual(['approval', []]);
    await home.json('approve', id);
    await home.drain();
    expect([home.partsAt('main'), home.repo('status', '--porcelain')]).toEqual([[1], '']);
  });
});
