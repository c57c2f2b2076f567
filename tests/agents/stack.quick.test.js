/** The order in which a stack's items are worked on and delivered, with executors whose work is a list of names. */
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { answer, approve, cancel, reject, retry } from '../../agents/api/acting.ts';
import { rejectWithComments } from '../../agents/api/review.ts';
import { FULL } from '../support/home.js';
import { executorNamed } from '../support/open.js';
import { SEED } from '../support/seed.js';
import { stagedHome } from '../support/stage-by-stage.js';

const PROOF = { name: 'made', outcome: 'pass', detail: 'It is there.', earns: 'tested' };
const DOUBT = { name: 'doubt', outcome: 'review', detail: 'It looks odd.' };
const CHECKS = { held: [PROOF, DOUBT], plain: [{ ...PROOF, earns: undefined }] };
const ANY = { type: 'object' };

const produced = (names) => ({ kind: 'produced', summary: names.join(), output: { names }, evidence: [] });
const prepare = async ({ brief, work, answers }) => {
  const plan = { names: work.top?.output.names, isHeld: work.top?.isDone === false, isAnswered: answers.length > 0 };
  return { kind: 'prepared', brief, checks: [], plan };
};

/** An item's text starts with its kind: good, plain, held, bad or asks. `branch` is what has been delivered. */
async function stackOf(...items) {
  const world = { branch: [], deliveries: [], runs: [], briefs: [] };
  const landing = (approval) => ({
    describe: async (_action, { output }) => ({ says: 'Land it.', binds: output, parts: [{}], approval }),
    async perform({ result }) {
      if (approval !== 'auto') await world.whileParentLands?.();
      world.deliveries.push(result.output.names);
      world.branch = result.output.names;
      return { kind: 'done', detail: {} };
    },
    happened: async () => ({ kind: 'no' }),
  });
  const item = executorNamed('item', {
    output: ANY,
    traits: { makesCommits: true },
    prepare,
    async execute({ text, plan, brief }) {
      world.runs.push(text);
      world.briefs.push(brief);
      if (text.startsWith('bad'))
        return { kind: 'failed', code: 'no', message: 'It cannot be done.', retryable: false };
      if (text.startsWith('asks') && !plan.isAnswered) return { kind: 'question', question: 'Which?' };
      return produced([...(plan.names ?? []), text]);
    },
    verify: async ({ text }) => CHECKS[text.split(' ')[0]] ?? [PROOF],
    effect: landing('auto'),
  });
  const steps = items.map((given, index) => {
    const [text, ...needs] = [given].flat();
    return { id: String(index), text, executor: 'item', after: needs.map(String) };
  });
  const list = executorNamed('list', {
    output: ANY,
    traits: { makesCommits: true, stacks: true },
    prepare,
    execute: async ({ plan }) => (plan.names ? produced(plan.names) : { kind: 'children', steps }),
    verify: async () => [{ name: 'tip', outcome: 'pass', detail: 'It holds.' }],
    effect: {
      ...landing(),
      describe: async ({ plan }, result) =>
        plan.isHeld || world.parentAlwaysLands ? landing('required').describe({}, result) : null,
    },
  });
  const home = await stagedHome({ executors: [item, list] });
  const id = await home.add({ executor: 'list' });
  const children = () => home.show(id).children;
  const standing = () => children().map(({ status, waiting_for }) => waiting_for ?? status);
  const decide = async (target, operation) => {
    await home.act(typeof target === 'number' ? children()[target].id : target, operation);
    await home.drain();
  };
  return { home, id, world, children, standing, decide };
}

async function worked(...items) {
  const stack = await stackOf(...items);
  await stack.home.drain();
  return stack;
}

test('each item builds on the one before, and the parent is done when they are', async () => {
  const { home, id, world } = await worked('good a', 'good b', 'good c');
  expect(world.deliveries).toEqual([['good a'], ['good a', 'good b'], ['good a', 'good b', 'good c']]);
  expect(home.show(id)).toMatchObject({ status: 'done', grade: 'tested' });
  expect(home.notices().map(({ loop }) => loop)).toEqual([id]);
});

test('an item that fails is left out with those that need it, and the parent is not done', async () => {
  const { home, id, world, standing } = await worked('good a', 'bad b', ['good c', 1], ['good d', 2], ['good e', 0]);
  expect(world.branch).toEqual(['good a', 'good e']);
  expect(standing()).toEqual(['done', 'failed', 'failed', 'failed', 'done']);
  const { status, failure, output } = home.show(id);
  expect({ status, output }).toEqual({ status: 'failed', output: { names: ['good a', 'good e'] } });
  expect(failure.message).toMatch(
    /^2 of 5 items done\.\n"bad b" \(\w+\) is left out.*cannot be done.*\n.*"good c".*\n.*"good d"/,
  );
});

test('with no item to deliver, the parent fails and says why', async () => {
  const { home, id } = await worked('bad a');
  expect(home.show(id).failure.message).toMatch(/^0 of 1 item done\.\n"bad a"/);
});

test('later items build on a held one, and one approval of the parent delivers them all', async () => {
  const { home, id, world, standing, decide } = await worked('good a', 'held b', ['good c', 1], 'held d');
  expect(world.branch).toEqual(['good a']);
  expect(standing()).toEqual(['done', 'approval', 'dependency', 'approval']);
  expect(home.show(id).why).toMatch(/"held b".*It looks odd.*"held d"/);
  await decide(id, approve);
  expect(world.branch).toEqual(['good a', 'held b', 'good c', 'held d']);
  expect(home.show(id)).toMatchObject({ status: 'done', grade: 'reviewed' });
  expect(world.runs).toHaveLength(4);
});

test('approving an upper item delivers nothing before the one beneath it is approved', async () => {
  const { home, id, world, standing, decide } = await worked('held a', 'held b');
  await decide(1, approve);
  expect([world.branch, standing()]).toEqual([[], ['approval', 'dependency']]);
  await decide(0, approve);
  expect([world.branch, home.show(id).status]).toEqual([['held a', 'held b'], 'done']);
});

test('rejecting an item rebuilds the rest without it, and voids the parent’s approval', async () => {
  const { home, id, world, decide } = await worked('held a', 'good b', 'held c');
  const before = home.show(id).approval.id;
  await decide(0, reject());
  await expect(home.act(before, approve)).rejects.toThrow(/is void/);
  expect(world.branch).toEqual(['good b']);
  await decide(id, approve);
  expect([world.branch, home.show(id).status]).toEqual([['good b', 'held c'], 'done']);
});

test('an item that is rejected while a later one is being worked on is not under that one', async () => {
  const { home, world, children } = await stackOf('held a', 'good b');
  for (let cycle = 0; cycle < 2; cycle++) await home.cycle();
  const step = await home.plan();
  await home.act(children()[0].id, reject());
  await home.finish(step);
  await home.drain();
  expect(world.deliveries).toEqual([['good b']]);
});

test('a question holds up only its own item', async () => {
  const { home, id, world, standing, decide } = await worked('asks a', 'good b');
  expect([standing(), home.show(id).waiting_for]).toEqual([['answer', 'done'], 'dependency']);
  await decide(0, answer('That one.'));
  expect([world.branch, home.show(id).status]).toEqual([['good b', 'asks a'], 'done']);
});

test('a question does not keep the rest from being approved, and the parent stays open for it', async () => {
  const { home, id, world, children, decide } = await worked('asks a', 'held b');
  await decide(id, approve);
  expect(world.branch).toEqual(['held b']);
  expect(home.show(id)).toMatchObject({ waiting_for: 'dependency', why: expect.stringContaining(children()[0].id) });
  await decide(0, answer('That one.'));
  expect([world.branch, home.show(id).status]).toEqual([['held b', 'asks a'], 'done']);
});

test.each([
  ['is ready to run', () => {}],
  ['has passed', (home) => home.drain()],
])('an item that is answered while its stack lands, and %s by then, keeps the parent open', async (_, goOn) => {
  const { home, id, world, children, decide } = await stackOf('asks a', 'good b');
  world.parentAlwaysLands = true;
  await home.drain();
  world.whileParentLands = async () => {
    world.whileParentLands = undefined;
    await home.act(children()[0].id, answer('That one.'));
    await goOn(home);
  };
  await decide(id, approve);
  expect(home.show(id).waiting_for).toBe('approval');
  await decide(id, approve);
  expect([world.branch, home.show(id).status]).toEqual([['good b', 'asks a'], 'done']);
});

test('approving a held item does not raise the grade of one that showed nothing', async () => {
  const { home, id, decide } = await worked('plain a', 'held b');
  await decide(id, approve);
  expect(home.show(id)).toMatchObject({ status: 'done', grade: 'unproven' });
});

test('a retry of the parent tries the items that failed, and not one that was rejected', async () => {
  const { home, id, world, decide } = await worked('bad a', 'held b', 'good c');
  await decide(1, reject());
  expect(home.show(id).status).toBe('failed');
  world.runs.length = 0;
  await decide(id, retry('Try harder.'));
  expect([world.runs, home.show(id).status]).toEqual([['bad a'], 'failed']);
});

test('an approval that has expired is asked for again, and then covers the items', async () => {
  const { home, id, world, decide } = await worked('bad a', 'held b');
  home.pass(100 * 3_600_000);
  await home.drain();
  await decide(id, retry());
  await decide(id, approve);
  expect(world.branch).toEqual(['held b']);
});

test('a reason for the whole stack is refused, since no agent would read it', async () => {
  const { home, id } = await worked('held a');
  await expect(home.act(id, reject('No.'))).rejects.toThrow(/no agent would read/);
  expect(home.show(id).waiting_for).toBe('approval');
});

const OPERATIONS = {
  approve,
  cancel,
  reject: reject(),
  redo: reject('Again.'),
  retry: retry(),
  answer: answer('Yes.'),
};

/** What can happen to a stack. `stack.step` is a step that has been claimed, and has yet to be finished. */
const EVENTS = {
  cycle: ({ home }) => home.cycle(),
  async claim(stack) {
    stack.step ??= await stack.home.plan();
  },
  async finish(stack) {
    if (stack.step) await stack.home.finish(stack.step);
    stack.step = undefined;
  },
  async kill(stack) {
    const { home, step } = stack;
    if (step && home.store.loop(step.loop.id).lease) await home.killHolderOf(step.loop.id);
    stack.step = undefined;
  },
};

/** An operation may be refused, as one that does not apply to the loop is. */
async function operate({ home, id, children }, operation, which) {
  const loops = [...children(), { id }];
  await home.act(loops[which % loops.length].id, operation).catch((error) => {
    if (!error.hint) throw error;
  });
}

/** The owner answers what is asked, and approves the parent. */
async function settle(stack) {
  const { home, id, children, decide } = stack;
  await EVENTS.finish(stack);
  await home.drain();
  const findAsking = () => children().find(({ waiting_for }) => waiting_for === 'answer');
  for (let item = findAsking(); item; item = findAsking()) await decide(item.id, answer('Yes.'));
  if (home.show(id).waiting_for === 'approval') await decide(id, approve);
}

function expectSoundEnd({ home, id, world, children }) {
  const { status } = home.show(id);
  expect(['done', 'failed', 'cancelled']).toContain(status);
  const done = children().filter((item) => item.status === 'done');
  expect([...world.branch].sort()).toEqual(done.map(({ text }) => text).sort());
  for (const { text, grade } of done) expect(grade).toBe(text.startsWith('held') ? 'reviewed' : 'tested');
  for (const names of world.deliveries) expect(world.branch.slice(0, names.length)).toEqual(names);
  const unsettled = children().filter((item) => !['done', 'cancelled'].includes(item.status));
  if (status === 'done') expect(unsettled).toEqual([]);
}

test('whatever the owner does and whenever it is killed, the branch only grows, by approved items, and nothing is stuck', async () => {
  const kinds = fc.array(fc.constantFrom('good', 'good', 'held', 'held', 'bad', 'asks'), {
    minLength: 2,
    maxLength: 5,
  });
  const names = [...Array(4).fill('cycle'), ...Object.keys(EVENTS), ...Object.keys(OPERATIONS)];
  const events = fc.array(fc.tuple(fc.constantFrom(...names), fc.nat(9)), { minLength: 20, maxLength: 50 });
  const property = fc.asyncProperty(kinds, events, async (items, happenings) => {
    const stack = await stackOf(...items.map((kind, index) => (index === 3 ? [`${kind} 3`, 1] : `${kind} ${index}`)));
    for (const [name, which] of happenings) await (EVENTS[name]?.(stack) ?? operate(stack, OPERATIONS[name], which));
    await settle(stack);
    expectSoundEnd(stack);
  });
  await fc.assert(property, { seed: SEED, numRuns: FULL ? 100 : 4, endOnFailure: true });
}, 900_000);

const commentOn = (item, text) => ({ path: 'a.js', side: 'new', line: 1, quote: 'x', text, item });

test('each comment on a stack reaches one run, of its own item or of one that mends it, and the stack then lands', async () => {
  const items = fc.array(fc.record({ kind: fc.constantFrom('good', 'held'), isCommented: fc.boolean() }), {
    minLength: 1,
    maxLength: 4,
  });
  const check = async (given) => {
    fc.pre(given.some(({ isCommented }) => isCommented));
    const { home, id, world, children, decide } = await stackOf(
      ...given.map(({ kind }, index) => `${kind} number ${index}`),
    );
    world.parentAlwaysLands = true;
    await home.drain();
    const commented = children().filter((_, index) => given[index].isCommented);
    const comments = commented.map((item) => commentOn(item.id, `About ${item.id}.`));
    const { approval } = home.show(id);
    world.briefs = [];
    await decide(approval.id, rejectWithComments(home.runtime.settings, 'Be brief.', comments));
    for (const item of commented) {
      const hearing = world.briefs.filter((brief) => brief.includes(`About ${item.id}.`));
      expect(hearing).toEqual([expect.stringMatching(new RegExp(`${item.title}.*Be brief`, 's'))]);
      expect(hearing[0].match(/About /g)).toHaveLength(1);
    }
    expect(home.show(id).approval.id).not.toBe(approval.id);
    await decide(id, approve);
    const mended = commented.filter(({ status }) => status === 'done');
    expect([home.show(id).status, world.branch.length]).toEqual(['done', given.length + mended.length]);
  };
  await fc.assert(fc.asyncProperty(items, check), { seed: SEED, numRuns: FULL ? 15 : 3 });
});

test('a comment on no item of the stack refuses the whole rejection', async () => {
  const { home, id, children, standing } = await worked('held a');
  const comments = [commentOn(children()[0].id, 'Fine.'), commentOn(undefined, 'Stray.')];
  await expect(home.act(id, rejectWithComments(home.runtime.settings, undefined, comments))).rejects.toThrow('a.js:1');
  expect(standing()).toEqual(['approval']);
});
