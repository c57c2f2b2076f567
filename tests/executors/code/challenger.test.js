/** A scripted challenger against scripted authors, with its objections run for real. */
import { expect } from 'vitest';
import { withModel } from '../../support/models.js';
import {
  appends,
  checkNamed,
  FIT_SUM,
  FIX_SUM,
  REWRITE_SUM,
  reports,
  runsOf,
  testOf,
  testSome,
  verdictHome,
} from '../../support/verdicts.js';

const CLAIM = 'sum(1, 1) is not 2';
const NO_OBJECTION = reports({ objections: [] });
const objects = (command, claim = CLAIM) => reports({ objections: [{ claim, command }] });
const objectsWithTest = (condition) =>
  `rm -f test/ones.test.js\n${appends('test/ones.test.js', testOf('ones', condition))}${objects('node test/ones.test.js')}`;
const ONES = objectsWithTest('m.sum(1, 1) === 2');
const MENDS_IF_TOLD = `case "$brief" in *"${CLAIM}"*) ${REWRITE_SUM};; *) ${FIT_SUM};; esac`;

testSome(2, {
  async 'a gap goes back to the author, and the test that exposed it stays on the branch'() {
    const home = verdictHome(MENDS_IF_TOLD, {
      challenger: `echo junk > junk.txt; echo 'throw 1' > test/probe.test.js\n${ONES}`,
    });
    const loop = await home.work('fix sum');
    expect(loop, loop.why).toMatchObject({ status: 'done', grade: 'confirmed', attempts: 2 });
    expect(loop.output.files).toEqual(['src/sum.js', 'test/ones.test.js']);
    await home.expectSound();
  },

  async 'a regression that the author disputes is held, with both sides and the command'() {
    const breaks = `${FIX_SUM}; sed -i 's/a \\* 2/Math.abs(a) * 2/' src/sum.js`;
    const disputes = reports({ outcome: 'finished', summary: 'Negative numbers are not allowed.' });
    const author = `case "$brief" in *Objections*)\n${disputes};; *) ${breaks};; esac`;
    const home = verdictHome(author, { challenger: objectsWithTest('m.twice(-1) === -2') });
    const loop = await home.work('fix sum');
    expect([loop.waiting_for, runsOf(loop, 'author'), runsOf(loop, 'critic')]).toEqual(['approval', 2, 1]);
    const { stdout } = await home.loop('show', loop.id);
    expect(stdout).toMatch(/not 2.*a regression.*\$ node test\/ones\.test\.js.*Negative numbers are not allowed/s);
    expect(loop.output.files).toEqual(['src/sum.js']);
  },

  async 'an author cannot answer an objection by editing its test'() {
    const author = `case "$brief" in *Objections*) : > test/ones.test.js;; *) ${FIT_SUM};; esac`;
    const loop = await verdictHome(author, { challenger: ONES }).work('fix sum');
    expect([loop.waiting_for, checkNamed(loop, 'objection').outcome]).toEqual(['approval', 'review']);
  },

  async 'an objection cannot bring its own fault, and none of the challenger’s edits is kept'() {
    const home = verdictHome(FIX_SUM, { challenger: `echo 'exports.sum = () => 0;' > src/sum.js\n${ONES}` });
    const loop = await home.work('fix sum');
    expect(loop, loop.why).toMatchObject({ status: 'done', grade: 'confirmed', output: { files: ['src/sum.js'] } });
    expect(checkNamed(loop, 'objection').detail).toContain('counts for nothing');
    expect(home.repo('show', `${loop.output.commit}:src/sum.js`)).toContain('a + b');
  },

  async 'an objection that may only be unable to run is left to the owner'() {
    const loop = await verdictHome(FIX_SUM, { challenger: objects('no-such-program') }).work('fix sum');
    expect(loop).toMatchObject({ waiting_for: 'approval', attempts: 1 });
    expect(loop.why).toContain('no-such-program was not found');
  },

  async 'an objection runs in the sandbox'() {
    const home = verdictHome(FIX_SUM, { challenger: objects('! test -e "$STATE"') });
    home.configure({
      loops: home.read('config/loops.yaml').replace('setup: []', `env: { STATE: ${home.state}/journal }`),
    });
    expect(await home.work('fix sum')).toMatchObject({ status: 'done', grade: 'confirmed' });
  },

  async 'a challenger that saw a changed expectation, and has no objection, lifts its hold'() {
    const author = "sed -i 's/a \\* 2/a * 3/' src/sum.js; sed -i 's/, 8)/, 12)/' test/sum.test.js";
    const challenger = `case "$brief" in *"make twice() triple"*"a * 3"*"8 → 12"*)\n${NO_OBJECTION};; esac`;
    const loop = await verdictHome(author, { isGreen: true, challenger }).work('make twice() triple');
    expect(loop, loop.why).toMatchObject({ status: 'done', grade: 'confirmed', attempts: 1 });
  },

  async 'a challenger does not lift the hold on a failing test that was weakened'() {
    const loop = await verdictHome("sed -i 's/, 5)/, -1)/' test/sum.test.js", { challenger: NO_OBJECTION }).work('fix');
    expect([loop.waiting_for, checkNamed(loop, 'original tests').outcome]).toEqual(['approval', 'review']);
  },

  async 'a challenger that does not finish its work confirms nothing, and costs the author nothing'() {
    const troubles = [
      [`${NO_OBJECTION}exit 1`, 'did not finish'],
      ['echo "Looks good to me."', 'wrote no report'],
      [reports({ objections: 'none' }), 'cannot be used'],
      [reports({ objections: [{ claim: 'It feels wrong.' }] }), 'nothing to try'],
      [reports({ outcome: 'blocked', objections: [] }), 'has not finished'],
      ['sleep 60', 'timeouts.challenge'],
    ];
    for (const [challenger, cause] of troubles) {
      const policies = cause === 'timeouts.challenge' ? { timeouts: { challenge: '3s' } } : {};
      const loop = await verdictHome(FIX_SUM, { challenger, policies }).work('fix sum');
      expect(loop, cause).toMatchObject({ status: 'done', grade: 'tested', attempts: 1 });
      expect(checkNamed(loop, 'challenger').detail).toContain(cause);
    }
  },

  async 'a challenger that does not fit in the budget confirms nothing'() {
    const loop = await verdictHome(FIX_SUM, { challenger: NO_OBJECTION, agent: { billing: 'metered' } }).work(
      'fix sum',
    );
    expect([loop.status, loop.grade, runsOf(loop, 'critic')]).toEqual(['done', 'tested', 0]);
    expect(checkNamed(loop, 'challenger').detail).toContain('budget');
  },

  async 'the built-in agent can challenge, in a fresh context, and its spend is shown apart'() {
    const home = verdictHome('');
    const script = ({ text, toolResults }) => {
      if (toolResults) return { text: 'A secret thought.' };
      if (!text.includes('You are challenging')) return { tool: 'shell', input: { command: FIX_SUM } };
      return { tool: 'report', input: { objections: [] } };
    };
    const settings = { home, model: { price: { input: 100, output: 100 } }, roles: { challenger: 'builtin' } };
    const { asked } = await withModel({ agent: script }, settings);
    const loop = await home.work('fix sum');
    expect(loop, loop.why).toMatchObject({
      status: 'done',
      grade: 'confirmed',
      cost_usd: 0.064,
      challenger_usd: 0.032,
    });
    expect(asked('agent')[2].text).not.toContain('A secret thought.');
    const { runs } = await home.show(loop.id);
    expect(runs).toMatchObject(['author', 'challenger'].map((role) => ({ role, turns: 2, cost_usd: 0.032 })));
    expect(runs[1].brief.map(({ name }) => name)).toEqual(['how to work', 'goal', 'diff']);
    expect(await home.json('cost')).toMatchObject({ total: { usd: 0.064 }, challenger: { usd: 0.032, calls: 2 } });
  },
});
