/** What the owner says to a parent reaches the briefs of the steps that do the work. */
import { expect, test } from 'vitest';
import { answer, approve, cancel, reject, retry } from '../../agents/api/acting.ts';
import { executorNamed } from '../support/open.js';
import { effectOn, stagedHome } from '../support/stage-by-stage.js';

const NOTE = 'Use the staging database.';
const PRODUCED = { kind: 'produced', summary: 'Made.', output: {}, evidence: [] };
const FAILED = { kind: 'failed', code: 'no', message: 'It cannot be done.', retryable: false };
const BLOCKED = { kind: 'blocked', waiting_for: 'usage_limit', message: 'Used up.', hint: 'Wait.' };

const step = (text, ...after) => ({ id: text, text, executor: 'work', after });
const group = (id, ...steps) => ({ id, text: id, executor: 'group', input: { steps } });

/** A step whose text starts with "bad" fails, and one with "blocked" waits, until its brief has the note. */
async function family(steps, { policies, traits, asks = false } = {}) {
  const briefs = {};
  const work = executorNamed('work', {
    async execute({ text, brief }) {
      briefs[text] = [...(briefs[text] ?? []), brief];
      if (brief.includes(NOTE)) return PRODUCED;
      if (text.startsWith('bad')) return FAILED;
      return text.startsWith('blocked') ? BLOCKED : PRODUCED;
    },
  });
  const parent = executorNamed('group', {
    traits,
    async execute({ input, brief, plan }) {
      if (plan.isClosing) return PRODUCED;
      if (asks && !brief.includes(NOTE))
        return asks === 'by failing' ? FAILED : { kind: 'question', question: 'Where?' };
      return { kind: 'children', steps: input.steps };
    },
    prepare: async ({ brief, work }) => ({ kind: 'prepared', brief, checks: [], plan: { isClosing: !!work?.top } }),
  });
  const home = await stagedHome({ executors: [work, parent] }, { policies });
  const id = await home.add({ executor: 'group', input: { steps } });
  await home.drain();
  /** For each attempt at the step, how often its brief has the note. */
  const told = (text) => briefs[text]?.map((brief) => brief.split(NOTE).length - 1);
  async function act(operation, target = id) {
    await home.act(target, operation);
    await home.drain();
  }
  return { home, id, told, act, status: () => home.show(id).status };
}

test('a note on a failed parent reaches each failed step once, at any depth, and no other step', async () => {
  const steps = [step('fine'), step('bad1'), step('later', 'bad1'), group('inner', step('bad2'), step('fine2'))];
  const { told, act, status } = await family(steps);
  expect(status()).toBe('failed');
  await act(retry(NOTE));
  expect(status()).toBe('done');
  expect(['bad1', 'bad2', 'fine', 'fine2', 'later'].map(told)).toEqual([[0, 1], [0, 1], [0], [0], [0]]);
});

test('a note on an open parent reaches the steps that have failed or wait, at any depth', async () => {
  const { told, act, status } = await family([step('bad1'), group('inner', step('bad2'), step('blocked'))]);
  expect(status()).toBe('waiting');
  await act(retry(NOTE));
  expect(status()).toBe('done');
  for (const text of ['bad1', 'bad2', 'blocked']) expect(told(text), text).toEqual([0, 1]);
});

test('a note on a cancelled parent reaches the steps that it reopens', async () => {
  const { told, act } = await family([step('blocked')]);
  await act(cancel);
  await act(retry(NOTE));
  expect(told('blocked')).toEqual([0, 1]);
});

test('a note on one step does not reach the sibling that is reopened with it', async () => {
  const { home, id, told, act } = await family([step('bad1'), step('bad2')]);
  await act(retry(NOTE), home.show(id).children[0].id);
  expect(['bad1', 'bad2'].map(told)).toEqual([
    [0, 1],
    [0, 0],
  ]);
});

test('a note on a backlog reaches its failed items', async () => {
  const { told, act } = await family([step('bad'), step('fine')], { traits: { makesCommits: true, stacks: true } });
  await act(retry(NOTE));
  expect(['bad', 'fine'].map(told)).toEqual([[0, 1], [0]]);
});

test.each([
  ['an answer', true, answer(NOTE)],
  ['a note', 'by failing', retry(NOTE)],
])('%s that a parent got before it had steps reaches them all', async (_, asks, operation) => {
  const { told, act, status } = await family([step('first'), group('inner', step('second'))], { asks });
  await act(operation);
  expect(status()).toBe('done');
  expect(['first', 'second'].map(told)).toEqual([[1], [1]]);
});

test('a reason or a note that no step would read is refused', async () => {
  const policies = { rules: [{ when: { executor: 'group' }, then: 'review' }] };
  const { home, id } = await family([step('fine')], { policies });
  expect(home.show(id).waiting_for).toBe('approval');
  await expect(home.act(id, reject(NOTE))).rejects.toThrow('none would read that');
  await expect(home.act(id, retry(NOTE))).rejects.toThrow('none would read that');
  expect(home.show(id).waiting_for).toBe('approval');
});

test.each([0, 1])('a note on a parent keeps the result of a step that is blocked after %i parts', async (gone) => {
  const delivered = [];
  const briefs = [];
  let isBlocked = true;
  async function perform({ part }) {
    if (isBlocked && delivered.length === gone)
      return { kind: 'not_done', waiting_for: 'setup', message: 'It is in the way.', hint: 'Move it.' };
    delivered.push(part);
    return { kind: 'done', detail: {} };
  }
  async function execute({ text, brief }) {
    briefs.push([text, brief.includes(NOTE)]);
    return text === 'bad' && !brief.includes(NOTE) ? FAILED : PRODUCED;
  }
  const sender = executorNamed('sender', { execute, effect: effectOn([], { parts: 2, perform }) });
  const home = await stagedHome({ executors: [sender, executorNamed('work', { execute })] });
  const id = await home.add({ steps: [{ ...step('send'), executor: 'sender' }, step('bad')] });
  await home.drain();
  const sending = home.show(id).children[0].id;
  await home.act(sending, approve);
  await home.drain();
  expect([home.show(sending).phase, delivered.length]).toEqual(['delivering', gone]);

  isBlocked = false;
  briefs.length = 0;
  await home.act(id, retry(NOTE));
  await home.drain();
  expect([home.show(id).status, delivered.length, briefs]).toEqual(['done', 2, [['bad', true]]]);
  expect(home.store.loop(sending).notes).toEqual([]);
});
