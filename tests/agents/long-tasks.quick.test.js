/** What bounds a task of many runs, and which result is left at its end, with an executor whose runs are scripted. */
import { describe, expect, test } from 'vitest';
import { retry } from '../../agents/api/acting.ts';
import { amountToReserve } from '../../agents/policy/calls.ts';
import { HOUR, MINUTE } from '../support/home.js';
import { executorNamed } from '../support/open.js';
import { stagedHome } from '../support/stage-by-stage.js';

const check = (outcome, more) => ({ name: 'made', outcome, detail: `It is ${outcome}.`, ...more });
const CHECKS = {
  done: [check('pass', { earns: 'tested' })],
  unproven: [check('pass')],
  step: [check('review'), check('pass', { name: 'progress', progress: 'made' })],
  cut: [check('review'), check('pass', { name: 'progress', progress: 'made' })],
  two: [check('pass', { earns: 'tested', series: [10, 2] })],
  nine: [check('pass', { earns: 'tested', series: [10, 9] })],
  same: [check('fail')],
  worse: [check('fail'), check('review', { name: 'progress', progress: 'lost' })],
};
const LIMIT = { kind: 'blocked', waiting_for: 'usage_limit', message: 'No more.', hint: 'Wait.' };
const AGENTS = {
  agents: Object.fromEntries(['a', 'b', 'c'].map((name) => [name, { kind: 'command', command: ['true'] }])),
};

/**
 * Each run does the next thing in `script`, or the last: a key of `CHECKS`, "limit" or "asks". For a contest, `script` has a list
 * for each agent, and a number after a key is the size of the change. `starts` has the work that each run went on from.
 */
async function run(script, request = {}, policies = {}) {
  const starts = [];
  const tasks = [];
  const executor = executorNamed('maker', {
    output: { type: 'object' },
    takes: ['agent', 'branch', 'measure'],
    traits: { makesCommits: true },
    async prepare(task) {
      tasks.push(task);
      return { kind: 'prepared', brief: task.brief, checks: [], plan: { own: task.work.own, stop: task.work.stop } };
    },
    async execute({ attempt, agent, plan }) {
      if (plan.stop) return { kind: 'produced', summary: '', output: plan.own, evidence: [], stopped: plan.stop };
      starts.push(plan.own?.attempt ?? 0);
      const list = script[agent] ?? script;
      const [kind, added = 1] = (list.length > 1 ? list.shift() : list[0]).split(' ');
      const account = `Notes of run ${attempt}.`;
      if (kind === 'limit')
        return { ...LIMIT, until: '2031-01-01T00:00:00.000Z', kept: { attempt, kind: 'step' }, account };
      if (kind === 'asks') return { kind: 'question', question: 'Which?' };
      const size = { files: 1, added: Number(added), removed: 0 };
      return {
        kind: 'produced',
        summary: '',
        output: { attempt, kind },
        evidence: [],
        account,
        size,
        agent: agent ?? 'a',
        stopped: kind === 'cut' ? { code: 'timeout', message: 'It ran out of time.' } : undefined,
      };
    },
    verify: async (_action, { output }) => CHECKS[output.kind],
  });
  const home = await stagedHome(
    { executors: [executor] },
    { agents: AGENTS, policies: { retries: { backoff: '0s', ...policies } } },
  );
  const id = await home.add({ executor: 'maker', ...request });
  await home.drain();
  return { home, id, starts, tasks, loop: home.show(id) };
}

describe('a run that makes progress', () => {
  test('uses no attempt, and the next goes on from it with its notes', async () => {
    const { loop, starts, tasks } = await run(['step', 'step', 'step', 'done'], { attempts: 1 });
    expect([loop.status, loop.attempts, starts]).toEqual(['done', 1, [0, 1, 2, 3]]);
    expect(tasks[3].brief).toMatch(/Where the work stands.*Notes of run 3\..*Notes of run 1\./s);
  });

  test('is said to have counted, though it was stopped', async () => {
    const { tasks } = await run(['cut', 'done'], { attempts: 1 });
    expect(tasks[1].brief).toMatch(/Where the work stands.*It ran out of time\./s);
  });

  test('is bounded by the cap on runs, and its last result is held', async () => {
    const { loop, starts } = await run(['step'], {}, { max_runs: 5 });
    expect([loop.waiting_for, loop.output.attempt, starts.length]).toEqual(['approval', 5, 5]);
  });

  test('is what the owner gets if the later runs use up the attempts', async () => {
    const { loop, starts } = await run(['step', 'same']);
    expect([loop.waiting_for, loop.output.attempt, starts]).toEqual(['approval', 1, [0, 1, 2, 3]]);
    expect(loop.remarks).toEqual([expect.stringContaining('Gave up after 3 attempts')]);
  });
});

test('work that made things worse is dropped, and work that only failed is kept', async () => {
  const { starts, tasks } = await run(['worse', 'same', 'worse', 'done'], { attempts: 4 });
  expect(starts).toEqual([0, 0, 2, 2]);
  expect(tasks[3].brief).toContain('Run 3, whose changes were dropped');
});

test('a measured task stops only when its attempts gain nothing in a row', async () => {
  const script = ['step', 'worse', 'worse', 'step', 'worse', 'worse', 'step', 'worse'];
  const { loop, starts } = await run(script, { minimize: 'size' });
  expect([loop.output.attempt, starts]).toEqual([7, [0, 1, 1, 1, 4, 4, 4, 7, 7, 7]]);
  expect(loop.remarks).toEqual([expect.stringContaining('3 attempts in a row gained nothing')]);
});

describe('until', () => {
  test('ends a wait that would outlast it, and what was left is verified and offered', async () => {
    const { home, id, starts } = await run(['step', 'limit'], { until: '+2h' });
    home.pass(2 * HOUR - MINUTE);
    await home.drain();
    expect(home.show(id).waiting_for).toBe('usage_limit');
    home.pass(2 * MINUTE);
    await home.drain();
    expect(home.show(id)).toMatchObject({ waiting_for: 'approval', output: { attempt: 2 } });
    expect(home.show(id).why).toContain('Its time was up');
    expect(starts).toHaveLength(2);
  });

  test('fails a loop that never got to start, and a retry is not bound by it', async () => {
    const { home, id, starts } = await run(['done'], { at: '+1h', until: '+1h' });
    home.pass(3 * HOUR);
    await home.drain();
    expect(home.show(id)).toMatchObject({
      status: 'failed',
      attempts: 0,
      why: expect.stringContaining('not been started'),
    });
    expect(starts).toEqual([]);
    await home.act(id, retry());
    await home.drain();
    expect(home.show(id).status).toBe('done');
  });

  test('that is moved does not cost the held result, if no better one comes', async () => {
    const { home, id } = await run(['limit', 'same'], { until: '+1h' });
    home.pass(2 * HOUR);
    await home.drain();
    await home.act(id, retry(undefined, { until: '+1h' }));
    await home.drain();
    expect(home.show(id)).toMatchObject({ waiting_for: 'approval', output: { attempt: 1 } });
  });

  test('can be moved by a retry, which goes on from the held work', async () => {
    const { home, id, starts } = await run(['limit', 'done'], { until: '+1h' });
    home.pass(2 * HOUR);
    await home.drain();
    await home.act(id, retry(undefined, { until: '+1h' }));
    await home.drain();
    expect([home.show(id).status, starts]).toEqual(['done', [0, 1]]);
  });
});

describe('with several agents', () => {
  test.each([
    ['the best grade', { a: ['unproven 1'], b: ['done 50'], c: ['same'] }, 'b'],
    ['the smaller change', { a: ['done 9'], b: ['done 3'], c: ['done 4'] }, 'b'],
    ['the last to try', { a: ['same'], b: ['done 9'], c: ['step', 'done 2'] }, 'c'],
  ])('%s wins', async (_name, script, winner) => {
    const { loop } = await run(script, { agents: ['a', 'b', 'c'] });
    expect([loop.status, loop.grade, loop.remarks.at(-1)]).toEqual([
      'done',
      'tested',
      `The result is that of ${winner}.`,
    ]);
  });

  test('the better number wins, whatever the size', async () => {
    const { loop } = await run({ a: ['two 50'], b: ['nine 1'] }, { agents: ['a', 'b'], minimize: 'size' });
    expect(loop.output.kind).toBe('two');
  });

  test('one that asks a question does not hold up another’s result', async () => {
    const { loop } = await run({ a: ['done'], b: ['asks'] }, { agents: ['a', 'b'] });
    expect([loop.status, loop.remarks[1]]).toEqual(['done', 'b: It asked: Which?']);
  });

  test('none sees another’s work, and if all fail each failure is told', async () => {
    const { loop, starts } = await run({ a: ['same'], b: ['same'] }, { agents: ['a', 'b'], attempts: 2 });
    expect([loop.status, starts]).toEqual(['failed', [0, 1, 0, 3]]);
    expect(loop.remarks).toEqual([expect.stringMatching(/^a: Gave up/), expect.stringMatching(/^b: Gave up/)]);
  });
});

test('an agent is passed over after two failures, or after one for the last attempt', async () => {
  const failingAt = async (attempts) =>
    (await run(['same'], { attempts })).tasks.map((task) => task.failing_agents.join());
  expect(await failingAt(4)).toEqual(['', '', 'a', 'a']);
  expect(await failingAt(2)).toEqual(['', 'a']);
});

test('a run reserves no more than half of a large budget, so that a kill does not spend it all', () => {
  const reserved = (left) => amountToReserve({ share: 1 }, [{ left }], 2);
  expect([40, 3, 1].map(reserved)).toEqual([20, 2, 1]);
});

test.each([
  [{ minimize: 'a', maximize: 'b' }, /both minimize and maximize/],
  [{ agents: ['a', 'a'] }, /named twice/],
  [{ agents: ['a', 'z'] }, /no agent named "z"/],
  [{ branch: 'two words' }, /cannot be that of a branch/],
  [{ branch: '--force' }, /cannot be that of a branch/],
  [{ branch: 'a..b' }, /cannot be that of a branch/],
  [{ timeout: '0s' }, /leaves no time/],
  [{ timeout: 'soon' }, /timeout/],
  [{ attempts: 0 }, /attempts/],
  [{ budget: -1 }, /budget/],
  [{ until: '2020-01-01' }, /before it can start/],
  [{ until: 'dawn' }, /is not a time/],
  [{ executor: 'research', branch: 'night' }, /has no base or branch/],
  [{ executor: 'research', minimize: 'size' }, /cannot minimize/],
  [{ steps: [{ id: 'a', text: 'What is it?' }], branch: 'night' }, /no step that has a base/],
  [{ steps: [{ id: 'a', text: 'fix it', branch: 'a b' }] }, /Step a: .*cannot be that of a branch/],
  [{ backlog: 'absent.md' }, /no file absent.md/],
  [{ backlog: 'state/README.md' }, /private files/],
  [{ backlog: 'label:loop', minimize: 'size' }, /cannot minimize/],
  [{ backlog: 'label:loop', executor: 'research' }, /cannot have "executor"/],
])('the request %j is refused', async (request, message) => {
  const home = await stagedHome({}, { agents: AGENTS });
  await expect(home.add({ text: 'fix it', ...request })).rejects.toThrow(message);
});

test('a workflow passes its settings on to the steps that can use them', async () => {
  const home = await stagedHome();
  const steps = [
    { id: 'fix', text: 'fix it', timeout: '5m' },
    { id: 'ask', text: 'What is it?' },
  ];
  const id = await home.add({ steps, branch: 'night', timeout: '1h', budget: 7 });
  await home.cycle();
  const settings = home.show(id).children.map((child) => home.show(child.id).settings);
  expect(settings).toEqual([{ branch: 'night', timeout: '5m' }, { timeout: '1h' }]);
});
