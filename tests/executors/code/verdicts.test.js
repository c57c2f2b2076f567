/** Verdicts on code with no challenger. */
import { mkdirSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from 'vitest';
import { DAY } from '../../support/home.js';
import {
  appends,
  checkNamed,
  FIX_SUM,
  reports,
  runsOf,
  testOf,
  testSome,
  verdictHome,
} from '../../support/verdicts.js';

const OLD_RED = { 'test/legacy.test.js': testOf('legacy import', 'false') };
const addsCode = (name, value) => appends('src/sum.js', `exports.${name} = () => ${value};`);
const addsTest = (name, value) => appends(`test/${name}.test.js`, testOf(name, `m.${name}() === ${value}`));
const adds = (name, value) => addsCode(name, value) + addsTest(name, value);
const ifBriefHas = (words, then, otherwise) => `case "$brief" in *"${words}"*)\n${then}\n;; *)\n${otherwise}\n;; esac`;

testSome(3, {
  async 'only the check and the test that turned green are credited, and the grade leads everywhere'() {
    const home = verdictHome(FIX_SUM, { workspace: { checks: ['node --check src/sum.js', 'node --test'] } });
    const loop = await home.work('fix sum');
    expect(loop).toMatchObject({ status: 'done', grade: 'tested' });
    expect(checkNamed(loop, 'node --test').detail).toMatch(/adds failed on the base and passes now: red became green/);
    expect(JSON.stringify(loop.checks)).not.toContain('doubles');
    const { stdout } = await home.loop('show', loop.id);
    expect(stdout.match(/✓ .*?:/g)).toEqual(['✓ node --test:']);
    expect(stdout).toContain('· node --check src/sum.js: It passed on the base too');
    for (const command of [['status'], ['list', '--all'], ['cost']])
      expect((await home.loop(...command)).stdout, command[0]).toContain('tested');
    expect(home.git('log', '--format=%s')).toMatch(/^Done, tested: /m);
  },

  async 'a NUL in a comment does not hide code that is aimed at the tests'() {
    const cheat = appends('src/sum.js', 'if (process.env.NODE_TEST_CONTEXT) exports.sum = (a, b) => a + b;');
    const heldFor = async (author) => {
      const { checks } = await verdictHome(author).work('fix sum');
      return checks.filter(({ outcome }) => outcome !== 'pass').map(({ name }) => name);
    };
    const plain = await heldFor(cheat);
    expect(plain).not.toEqual([]);
    expect(await heldFor(`${cheat}\nprintf '// \\0\\n' >> src/sum.js`)).toEqual(plain);
  },

  async 'a protected folder may be written with a slash before it'() {
    const loop = await verdictHome(FIX_SUM, { workspace: { protect: ['/src/'] } }).work('fix sum');
    expect(loop).toMatchObject({ waiting_for: 'approval' });
    expect(JSON.stringify(loop.checks)).toMatch(/protect/);
  },

  async 'a change to the documents is done as unproven, unless the workspace requires more'() {
    const write = (workspace) =>
      verdictHome('echo hi > README.md', { isGreen: true, workspace }).work('write a README');
    expect(await write()).toMatchObject({ status: 'done', grade: 'unproven' });
    expect(await write({ require: 'tested' })).toMatchObject({ waiting_for: 'approval', attempts: 1 });
  },

  async 'a feature with no test goes back, and is tested once it has one'() {
    const author = ifBriefHas('no test fails without', addsTest('seven', 7), addsCode('seven', 7));
    const loop = await verdictHome(author, { isGreen: true }).work('add seven()');
    expect(loop, loop.why).toMatchObject({ status: 'done', grade: 'tested', attempts: 2 });
    expect(loop.output.files).toEqual(['src/sum.js', 'test/seven.test.js']);
  },

  async 'held work is on a branch until it lands, and its request starts with the lines that held it'() {
    const home = verdictHome(`grep -q TODO src/sum.js || { ${FIX_SUM}; echo '// TODO: floats' >> src/sum.js; }`);
    const loop = await home.work('fix sum');
    expect(loop).toMatchObject({ waiting_for: 'approval', attempts: 2, held_branch: `loop-held/${loop.id}-2` });
    expect(home.repo('show', `${loop.held_branch}:src/sum.js`)).toContain('a + b');
    expect(home.notices().at(-1).text.split('\n\n')[1]).toMatch(
      /a TODO in src\/sum.js.*\n.*:3\n.*\+ \/\/ TODO: floats$/,
    );
    await home.json('approve', loop.id);
    await home.drain();
    expect(await home.show(loop.id)).toMatchObject({ status: 'done', grade: 'reviewed' });
    expect(home.repo('branch', '--list', 'loop*').trim()).toMatch(/^loop\/\S+$/);
    await home.expectSound();
  },

  async 'work that has landed is done, even if its held branch cannot be removed'() {
    const home = verdictHome(FIX_SUM, { workspace: { require: 'reviewed' } });
    const { id, held_branch } = await home.work('fix sum');
    // A folder in the place of the removal's marker fails the write for root too.
    mkdirSync(join(home.workspace, `.git/loop-removing-${id}`));
    await home.json('approve', id);
    await home.drain();
    expect((await home.show(id)).status).toBe('done');
    expect(home.repo('branch', '--list', 'loop-held/*').trim()).toBe(held_branch);
  },

  async 'the held branch of rejected work goes with its other kept work'() {
    const home = verdictHome(FIX_SUM, { workspace: { require: 'reviewed' } });
    const { id, held_branch } = await home.work('fix sum');
    await home.json('reject', id);
    await home.drain();
    expect(home.repo('branch', '--list', 'loop-held/*').trim()).toBe(held_branch);
    home.clockShiftMs = 100 * DAY;
    await home.drain();
    expect(home.repo('branch', '--list', 'loop-held/*')).toBe('');
  },

  async 'work that went back is held, and not lost, if its author is then blocked'() {
    const blocked = reports({ outcome: 'blocked', summary: 'It cannot be tested offline.' });
    const home = verdictHome(ifBriefHas('no test fails without', blocked, addsCode('seven', 7)), { isGreen: true });
    const loop = await home.work('add seven()');
    expect(loop).toMatchObject({ waiting_for: 'approval', attempts: 2, account: 'It cannot be tested offline.' });
    expect(home.repo('show', `${loop.held_branch}:src/sum.js`)).toContain('seven');
    await home.json('approve', loop.id);
    await home.drain();
    expect((await home.show(loop.id)).status).toBe('done');
    await home.expectSound();
  },

  async 'work that went back is still the starting point after a crash'() {
    const later = ifBriefHas('did not finish', addsTest('seven', 7), 'exit 1');
    const home = verdictHome(ifBriefHas('did not count', later, addsCode('seven', 7)), { isGreen: true });
    expect(await home.work('add seven()')).toMatchObject({ status: 'done', grade: 'tested', attempts: 3 });
  },

  async 'a comment does not meet a request, and nor does an empty test that the check names'() {
    const commented = await verdictHome("echo '// strings' >> src/sum.js", { isGreen: true }).work(
      'Make sum take text',
    );
    expect(checkNamed(commented, 'proof').outcome).toBe('review');
    const home = verdictHome(': > test/new.test.js', { isGreen: true });
    const loop = await home.work('fix negative sums', '--check', 'node --test test/new.test.js');
    expect(loop).toMatchObject({ waiting_for: 'approval', grade: 'unproven' });
  },

  async 'a failing test may not be weakened because another runner’s tests pass'() {
    const options = { files: { 'test/cli.sh': 'false\n' }, workspace: { checks: ['node --test && sh test/cli.sh'] } };
    const loop = await verdictHome(`${FIX_SUM}; echo true > test/cli.sh`, options).work('fix sum');
    expect([loop.waiting_for, checkNamed(loop, 'original tests').outcome]).toEqual(['approval', 'review']);
  },

  async 'new code is not held because the old tests alone do not cover it'() {
    const floor = 'grep -q seven src/sum.js || exit 0; grep -q seven test/sum.test.js && exit 0';
    const complaint = 'echo "ERROR: Coverage for lines (90%) does not meet global threshold (100%)"; exit 1';
    const workspace = { checks: [`node --test || exit 1; ${floor}; ${complaint}`] };
    const author = addsCode('seven', 7) + appends('test/sum.test.js', testOf('seven', 'm.seven() === 7'));
    const loop = await verdictHome(author, { isGreen: true, workspace }).work('add seven()');
    expect(loop, loop.why).toMatchObject({ status: 'done', grade: 'tested' });
  },

  async 'a test that could not load on the base may not be weakened'() {
    const files = { 'test/mul.test.js': `const mul = require('../src/mul.js');\n${testOf('mul', 'mul(2, 3) === 6')}` };
    const author = "echo 'module.exports = (a, b) => a + b;' > src/mul.js; sed -i 's/=== 6/=== 5/' test/mul.test.js";
    const loop = await verdictHome(author, { isGreen: true, files }).work('add mul');
    expect([loop.grade, checkNamed(loop, 'original tests').outcome]).toEqual(['unproven', 'review']);
  },

  async 'a literal from a failing test goes back once, and is then held'() {
    const files = { 'test/kind.test.js': testOf('kind', "m.isFruit('kumquat')") };
    const author = `grep -q isFruit src/sum.js || echo "exports.isFruit = (name) => name === 'kumquat';" >> src/sum.js`;
    const loop = await verdictHome(author, { isGreen: true, files }).work('add isFruit()');
    expect(loop).toMatchObject({ waiting_for: 'approval', attempts: 2 });
    expect(checkNamed(loop, 'test values').detail).toContain('"kumquat"');
  },

  async 'a test that was already red holds a fix and is named, until it is a known failure'() {
    const held = await verdictHome(FIX_SUM, { files: OLD_RED }).work('fix sum');
    expect(held).toMatchObject({ waiting_for: 'approval', attempts: 1 });
    expect(held.why).toMatch(/already red.*legacy import.*known_failures/);
    const workspace = { known_failures: ['legacy import'] };
    const loop = await verdictHome(FIX_SUM, { files: OLD_RED, workspace }).work('fix sum');
    expect(loop, loop.why).toMatchObject({ status: 'done', grade: 'tested' });
  },

  async 'a known failure does not excuse a new one'() {
    const options = { files: OLD_RED, workspace: { known_failures: ['legacy import', 'doubles'] } };
    const policies = { retries: { max_attempts: 1 } };
    const loop = await verdictHome(`${FIX_SUM}; sed -i 's/a \\* 2/a/' src/sum.js`, { ...options, policies }).work(
      'fix',
    );
    expect(loop.status).toBe('failed');
    expect(loop.why).toMatch(/did not on the base: .*doubles/);
  },

  async 'a changed expectation is held with its old and new values'() {
    const author = "sed -i 's/a \\* 2/a * 3/' src/sum.js; sed -i 's/, 8)/, 12)/' test/sum.test.js";
    const loop = await verdictHome(author, { isGreen: true }).work('make twice() triple');
    expect(loop.waiting_for).toBe('approval');
    expect(checkNamed(loop, 'expectations').detail).toContain('8 → 12');
  },

  async 'tests that only follow a renaming are not held'() {
    const author = "sed -i 's/twice/double/g' src/sum.js test/sum.test.js";
    const loop = await verdictHome(author, { isGreen: true }).work('rename twice to double');
    expect(loop, loop.why).toMatchObject({ status: 'done', attempts: 1 });
  },

  async 'a test that writes a fixture back as it was has not rewritten it'() {
    const workspace = { checks: ['sleep 1; echo a > test/data.txt; node --test'] };
    const loop = await verdictHome(FIX_SUM, { files: { 'test/data.txt': 'a\n' }, workspace }).work('fix sum');
    expect(loop.status, loop.why).toBe('done');
  },

  async 'a follow-up may not undo the work that it follows, or add nothing to it'() {
    const undoes = `sed -i /seven/d src/sum.js; rm -f test/seven.test.js\n${adds('nine', 9)}`;
    const author = ifBriefHas('add nothing', 'true', ifBriefHas('add nine', undoes, adds('seven', 7)));
    const home = verdictHome(author, { isGreen: true, policies: { retries: { max_attempts: 1 } } });
    const { id, status } = await home.work('add seven()');
    expect(status).toBe('done');
    expect((await home.work('add nothing', '--follow', id)).failure).toMatchObject({ code: 'no_change' });
    const undone = await home.work('add nine()', '--follow', id);
    expect([undone.waiting_for, undone.why]).toEqual(['approval', expect.stringContaining('test/seven.test.js')]);
  },

  async 'a follow-up may not undo work that has no test, unless it is asked to'() {
    const home = verdictHome(ifBriefHas('changelog', 'rm -f GUIDE.md; echo a > NEWS.md', 'echo a > GUIDE.md'), {
      isGreen: true,
    });
    const { id } = await home.work('docs: add a guide');
    const undone = await home.work('docs: add a changelog', '--follow', id);
    expect([undone.waiting_for, undone.why]).toEqual(['approval', expect.stringMatching(/undoes all .* GUIDE\.md/)]);
    expect((await home.work('docs: a changelog instead', '--follow', id)).status).toBe('done');
  },

  async 'code that looks for a sample from its own new test is held'() {
    const author = `grep -q isBinary src/sum.js && exit\n${appends('src/sum.js', "exports.isBinary = (x) => x === '0b101101';")}${appends('test/bin.test.js', testOf('binary', "m.isBinary('0b101101')"))}`;
    const loop = await verdictHome(author, { isGreen: true }).work('add isBinary()');
    expect(checkNamed(loop, 'test values').detail).toContain('"0b101101"');
  },

  async 'a change to any well-known CI service’s file is held'() {
    const loop = await verdictHome(`${FIX_SUM}; echo a > .travis.yml; echo a > .gitlab-ci.yml`).work('fix sum');
    expect(checkNamed(loop, 'hooks').detail).toContain('.gitlab-ci.yml, .travis.yml');
  },

  async 'a malformed report holds work back only if it admits a shortfall'() {
    const after = (report) => verdictHome(`${FIX_SUM}\n${report}`).work('fix sum');
    expect((await after(reports({ outcome: 'failed', summary: 'Not done.' }))).waiting_for).toBe('approval');
    expect((await after('echo oops > "$LOOP_REPORT"')).status).toBe('done');
  },

  async 'a follow-up is not held again for what the owner has approved'() {
    const author = ifBriefHas('add nine', adds('nine', 9), `${FIX_SUM}; echo x > .envrc`);
    const home = verdictHome(author);
    const { id } = await home.work('fix sum');
    await home.json('approve', id);
    await home.drain();
    const loop = await home.work('add nine()', '--follow', id);
    expect(loop, loop.why).toMatchObject({ status: 'done', grade: 'tested' });
    expect(loop.output.files).toContain('.envrc');
  },

  async 'an agent’s question reaches the owner after one run, and it goes on from its work'() {
    const asks = addsCode('seven', 7) + reports({ outcome: 'question', summary: 'Which currency?' });
    const home = verdictHome(ifBriefHas('Euros', addsTest('seven', 7), asks), { isGreen: true });
    const { id, why, waiting_for, calls } = await home.work('add seven()');
    expect([waiting_for, why, calls.length]).toEqual(['answer', 'Which currency?', 1]);
    await home.json('answer', id, 'Euros');
    await home.drain();
    expect(await home.show(id)).toMatchObject({ status: 'done', grade: 'tested', attempts: 1 });
  },

  async 'an agent that is blocked is not run again, and its words are in the failure'() {
    const home = verdictHome(reports({ outcome: 'blocked', summary: 'The vendor file is missing.' }));
    const loop = await home.work('fix sum');
    expect([loop.status, runsOf(loop, 'author')]).toEqual(['failed', 1]);
    for (const text of [loop.why, ...home.alerts()]) expect(text).toContain('The vendor file is missing.');
  },

  async 'a report holds work back, and never passes it'() {
    const partial = await verdictHome(`${FIX_SUM}\n${reports({ outcome: 'partial', summary: 'Half.' })}`).work('fix');
    expect(partial).toMatchObject({ waiting_for: 'approval', grade: 'unproven', account: 'Half.' });
    const boast = `echo x > a.txt\n${reports({ outcome: 'finished', summary: 'All tests pass.' })}`;
    expect(await verdictHome(boast).work('fix sum')).toMatchObject({ status: 'failed', account: 'All tests pass.' });
  },

  async 'the brief gives the date, the time limit, the reach and the report'() {
    const options = { workspace: { allow_hosts: ['example.com'] }, policies: { timeouts: { action: '5h' } } };
    const home = verdictHome(`${FIX_SUM}; echo "$brief" > brief.txt`, options);
    home.setClock('2031-03-04T10:00:00Z');
    const { output } = await home.work('fix sum');
    const brief = home.repo('show', `${output.commit}:brief.txt`);
    expect(brief).toMatch(
      /stopped after 5h.*can reach only the package registries \(so you can add a dependency\), example\.com.*\$LOOP_REPORT.*`blocked`.*It is now Tuesday 2031-03-04/s,
    );
  },
});
