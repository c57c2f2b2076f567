/** Backlogs, through the built command with real git and the sandbox. */
import { join } from 'node:path';
import { load } from 'js-yaml';
import { expect, test } from 'vitest';
import { onGitHub } from '../../support/github.js';
import { FULL, git, HOUR, writeFiles } from '../../support/home.js';
import { json, withModel } from '../../support/models.js';
import { ADD_PART, checklistOf, GREEN, killOnceWritten, PRELUDE, partsHome } from '../../support/parts.js';
import { commitAll } from '../../support/projects.js';
import { atEachWrite, sampledTest } from '../../support/sampling.js';
import { isSigned, signWithSsh } from '../../support/signing.js';

const CANNOT_DO_9 = '[ $n = 9 ] && exit 1';
const HOLDS_2 = '[ $n = 2 ] && echo x >> guarded';
const LONG = 3_600_000;

const standingOf = (items) => items.map(({ status, waiting_for }) => waiting_for ?? status);

test('a checklist becomes a branch with a commit for each item, and running it again does what is left', async () => {
  const home = partsHome();
  const id = await home.enqueueBacklog(`${checklistOf(1)}- [x] add part 7\n`);
  const again = await home.enqueueBacklog(checklistOf(1, 2));
  await home.drain();
  expect(home.subjectsOf('main..loop/backlog-todo')).toEqual(['add part 1', 'add part 2']);
  expect(await home.show(id)).toMatchObject({
    status: 'done',
    grade: 'tested',
    output: { branch: 'loop/backlog-todo' },
  });
  expect(await home.show(again)).toMatchObject({
    status: 'done',
    children: [{ title: 'add part 2' }],
    remarks: ['Done already, by an earlier run: add part 1.'],
  });
});

test.runIf(FULL)('an item that needs a failed one is left out, and the owner is told which', async () => {
  const home = partsHome(CANNOT_DO_9);
  const id = await home.enqueueBacklog(
    '- [ ] add part 9\n- [ ] add part 3 (after 1)\n- [ ] add part 4\n',
    '--branch',
    'night',
  );
  await home.drain();
  expect(home.partsAt('night')).toEqual([4]);
  expect(standingOf(await home.itemsOf(id))).toEqual(['failed', 'failed', 'done']);
  expect(home.alerts()).toEqual([expect.stringMatching(/1 of 3 items done, on night.*add part 9.*add part 3/s)]);
});

sampledTest('rejecting an item rebuilds and checks the rest without it, with no agent', async () => {
  const home = partsHome(HOLDS_2);
  const id = await home.enqueueBacklog(checklistOf(1, 2, 3), '--branch', 'night');
  await home.drain();
  const [, held, above] = await home.itemsOf(id);
  expect([home.partsAt('night'), home.partsAt((await home.show(id)).held_branch)]).toEqual([[1], [1, 2, 3]]);
  await home.json('reject', held.id);
  await home.drain();
  expect([home.partsAt('night'), (await home.show(id)).status]).toEqual([[1, 3], 'done']);
  expect((await home.show(above.id)).calls).toHaveLength(1);
  expect(home.repo('ls-tree', '--name-only', 'night')).not.toContain('guarded');
});

test.runIf(FULL)('a rejected item does not come back through a run that was stopped on top of it', async () => {
  const home = partsHome(`${HOLDS_2}\n[ $n = 3 ] && [ -f part2.js ] && { touch .DS_Store; sleep 600; }`);
  const id = await home.enqueueBacklog(checklistOf(2, 3), '--branch', 'night');
  // That file is ignored, so the run has changed nothing.
  await killOnceWritten(home, '.DS_Store', 'SIGTERM');
  await home.json('reject', (await home.itemsOf(id))[0].id);
  await home.drain();
  expect(home.partsAt('night')).toEqual([3]);
});

test.runIf(FULL)('an item that is held as unfinished is still held when it has been rebased', async () => {
  const home = partsHome(`${HOLDS_2}\n[ $n = 3 ] && report '{"outcome": "partial", "summary": "Half."}'`);
  const id = await home.enqueueBacklog(checklistOf(2, 3), '--branch', 'night');
  await home.drain();
  await home.json('reject', (await home.itemsOf(id))[0].id);
  await home.drain();
  expect((await home.itemsOf(id))[1]).toMatchObject({
    waiting_for: 'approval',
    why: expect.stringContaining('not done all'),
  });
});

test.runIf(FULL)('the target stays the branch that it was enqueued on, whatever is checked out later', async () => {
  const home = partsHome('', { workspace: { land: 'merge' } });
  const id = await home.enqueueBacklog(checklistOf(1));
  home.repo('checkout', '-qb', 'wip');
  writeFiles(home.workspace, { 'part8.js': '' });
  commitAll(home.workspace);
  await home.drain();
  expect((await home.loop('report')).stdout).toContain('It will: Merge into main');
  await home.json('approve', id);
  await home.drain();
  expect([home.partsAt('main'), home.partsAt('wip')]).toEqual([[1], [8]]);
});

sampledTest('an item is done only for its own file, and only until it is reverted', async () => {
  const home = partsHome();
  writeFiles(home.workspace, { 'login/tasks.md': checklistOf(1), 'export/tasks.md': checklistOf(1) });
  await home.json('run', '--backlog', 'login/tasks.md');
  home.repo('merge', '-q', 'loop/backlog-login-tasks');
  const countLeft = async (file) => (await home.json('enqueue', '--backlog', file, '--dry-run')).steps.length;
  expect([await countLeft('login/tasks.md'), await countLeft('export/tasks.md')]).toEqual([0, 1]);
  home.repo('revert', '--no-edit', 'HEAD');
  expect(await countLeft('login/tasks.md')).toBe(1);
});

test.runIf(FULL)('a schedule can be a backlog, and a refused request is in the report', async () => {
  const home = partsHome('', { loops: { schedules: { night: { every: '1d', loop: { backlog: 'TODO.md' } } } } });
  writeFiles(home.workspace, { 'TODO.md': checklistOf(1) });
  home.drop('more.yaml', 'text: add part 2\nbudget: plenty\n');
  await home.json('schedule', 'run', 'night');
  await home.drain();
  expect(home.partsAt('loop/backlog-todo')).toEqual([1]);
  expect((await home.loop('report')).stdout).toMatch(/Needs you.*more\.yaml/s);
});

sampledTest('a backlog builds on the task that it comes after', async () => {
  const home = partsHome();
  await home.enqueueBacklog(checklistOf(2), '--branch', 'night', '--after', await home.enqueue('add part 1'));
  await home.drain();
  expect(home.subjectsOf('main..night')).toEqual(['add part 1', 'add part 2']);
});

test.runIf(FULL)('one approval merges the stack, also onto a target that has moved', async () => {
  const home = partsHome(HOLDS_2, { workspace: { land: 'merge' } });
  const id = await home.enqueueBacklog(checklistOf(1, 2, 3));
  await home.drain();
  writeFiles(home.workspace, { 'part8.js': '' });
  commitAll(home.workspace, 'add part 8');
  await home.json('approve', id);
  await home.drain();
  expect((await home.show(id)).status).toBe('done');
  expect(home.subjectsOf(`${home.base}..main`)).toEqual([8, 1, 2, 3].map((number) => `add part ${number}`));
  await home.expectSound();
});

test.runIf(FULL).each(['unsigned', 'signed', 'rebased'])(
  'a stack lands again without the items whose %s copies have landed',
  async (kind) => {
    const asks = `report '{"outcome": "question", "summary": "Which?"}'; exit`;
    const script = `[ $n = 3 ] && ! printf '%s' "$brief" | grep -q 'The blue one' && { ${asks}; }\necho $n > latest.txt`;
    const home = partsHome(script, { workspace: { land: 'merge' } });
    if (kind === 'signed') signWithSsh(home);
    const id = await home.enqueueBacklog(checklistOf(1, 2, 3));
    await home.drain();
    writeFiles(home.workspace, { 'other.txt': 'new\n' });
    commitAll(home.workspace, 'move on');
    await home.json('approve', id);
    await home.drain();
    if (kind === 'rebased') home.repo('rebase', '-q', '--force-rebase', home.base);
    await home.json('answer', (await home.itemsOf(id))[2].id, 'The blue one.');
    await home.drain();
    await home.json('approve', id);
    await home.drain();
    expect(home.subjectsOf(`${home.base}..main`)).toEqual(['move on', 'add part 1', 'add part 2', 'add part 3']);
    expect((await home.show(id)).status).toBe('done');
  },
);

/** Approves a backlog of two items, after the owner has picked the first onto the target and run these git commands. */
async function approveAfterTrying(...commands) {
  const home = partsHome('', { workspace: { land: 'merge' } });
  const id = await home.enqueueBacklog(checklistOf(1, 2));
  await home.drain();
  const [first] = await home.itemsOf(id);
  writeFiles(home.workspace, { 'other.txt': 'new\n' });
  commitAll(home.workspace, 'move on');
  home.repo('cherry-pick', (await home.show(first.id)).output.commit);
  for (const command of commands) home.repo(...command);
  await home.json('approve', id);
  await home.drain();
  return { home, id };
}

test.runIf(FULL).each([
  ['reverted', ['revert', '--no-edit', 'HEAD']],
  ['undone in their own words', ['revert', '--no-commit', 'HEAD'], ['commit', '-qm', 'not yet']],
])('an item that the owner has tried on the target, and %s, lands with the rest', async (_, ...commands) => {
  const { home, id } = await approveAfterTrying(...commands);
  expect([(await home.show(id)).status, home.partsAt('main')]).toEqual(['done', [1, 2]]);
});

test.runIf(FULL)('the rest of an item that the owner has tried on the target in part is offered again', async () => {
  const { home, id } = await approveAfterTrying(['rm', '-q', 'part1.js'], ['commit', '-q', '--amend', '--no-edit']);
  expect((await home.show(id)).waiting_for).toBe('approval');
  await home.json('approve', id);
  await home.drain();
  expect([(await home.show(id)).status, home.partsAt('main')]).toEqual(['done', [1, 2]]);
});

test.runIf(FULL)('a loop that comes after a backlog and its last item has all of the backlog', async () => {
  const home = partsHome();
  const id = await home.enqueueBacklog(checklistOf(1, 2));
  await home.drain();
  const [, last] = await home.itemsOf(id);
  commitAll(writeFiles(home.workspace, { 'other.txt': 'new\n' }));
  await home.json('run', 'add part 3', '--branch', 'one', '--after', last.id, id);
  await home.json('run', 'add part 3', '--branch', 'two', '--after', id, last.id);
  for (const branch of ['one', 'two'])
    expect(home.subjectsOf(`main..${branch}`)).toEqual(['add part 1', 'add part 2', 'add part 3']);
});

test.runIf(FULL)(
  'a backlog starts from all that it comes after, and fails if that conflicts with its base',
  async () => {
    const home = partsHome();
    signWithSsh(home);
    const ids = [await home.enqueue('add part 1'), await home.enqueue('add part 2')];
    await home.enqueueBacklog(checklistOf(3), '--branch', 'all', '--after', ...ids);
    await home.drain();
    expect(home.subjectsOf('main..all')).toEqual(['add part 1', 'add part 2', 'add part 3']);
    expect(['all~2', 'all~1', 'all'].map((commit) => isSigned(home, commit))).toEqual([true, true, true]);

    writeFiles(home.workspace, { 'part2.js': 'module.exports = -1;' });
    commitAll(home.workspace);
    const id = await home.enqueueBacklog(checklistOf(4), '--branch', 'other', '--after', ...ids);
    await home.drain();
    expect(await home.show(id)).toMatchObject({
      status: 'failed',
      why: expect.stringContaining('conflicts with its base'),
    });
  },
);

test.runIf(FULL)('a stack that fails its checks on the moved target is not merged', async () => {
  const home = partsHome('', { workspace: { land: 'merge' } });
  const id = await home.enqueueBacklog(checklistOf(1));
  await home.drain();
  writeFiles(home.workspace, {
    'none.test.js': "require('node:assert').ok(!require('node:fs').existsSync('part1.js'));",
  });
  commitAll(home.workspace);
  await home.json('approve', id);
  await home.drain();
  expect([(await home.show(id)).status, home.partsAt('main')]).toEqual(['failed', []]);
});

test.runIf(FULL)(
  'after its branch is squashed into the base, a backlog goes on from the base on a new one',
  async () => {
    const home = partsHome();
    await home.enqueueBacklog(checklistOf(1));
    await home.drain();
    home.repo('merge', '--squash', 'loop/backlog-todo');
    home.repo('commit', '-q', '--no-edit');
    await home.enqueueBacklog(checklistOf(1, 2));
    await home.drain();
    expect(home.subjectsOf('main..loop/backlog-todo-2')).toEqual(['add part 2']);
  },
);

test.runIf(FULL)(
  'a label’s issues wait for one approval, and go out as one pull request that closes them',
  async () => {
    const home = partsHome('', { workspace: { land: 'pull-request' } });
    const issues = [1, 2].map((number) => ({ number, title: `add part ${number}`, body: '', comments: 0 }));
    const github = await onGitHub(home, { issues, 'issues/1': issues[0], 'issues/2': issues[1] });
    const id = await home.enqueue('--backlog', 'label:night');
    await home.drain();
    expect(home.notices().map(({ kind, loop }) => [kind, loop])).toEqual([['approval', id]]);
    expect(home.repo('branch', '--list', 'loop/*')).toBe('');
    await home.json('approve', id);
    await home.drain();
    expect(await home.show(id)).toMatchObject({ status: 'done', untrusted: true });
    expect(github.pulls).toMatchObject([{ body: expect.stringMatching(/Closes #1.*Closes #2/s) }]);
    expect(git(github.remote, 'rev-list', '--count', 'main..loop/backlog-night')).toBe('2');
  },
);

sampledTest('a dry run shows the plan for a specification, and the request then gets that very plan', async () => {
  const home = partsHome();
  const { agents } = load(home.read('config/agents.yaml'));
  const planOf = (number) =>
    json({ items: [{ id: 'one', title: `add part ${number}`, details: 'It is small.', needs: [] }] });
  const { asked } = await withModel({ planner: [planOf(5), planOf(6)] }, { home, agents });
  writeFiles(home.workspace, { 'SPEC.md': 'The project should have some parts.\n' });
  const shown = await home.json('enqueue', '--backlog', 'SPEC.md', '--dry-run');
  expect([shown.id, shown.steps]).toMatchObject([null, [{ title: 'add part 5' }]]);
  await home.enqueue('--backlog', 'SPEC.md', '--branch', 'night');
  await home.drain();
  expect([home.partsAt('night'), asked('planner').length]).toEqual([[5], 1]);
});

test.each([
  ['SPEC.md', 'Only prose.\n', /has no checklist/],
  ['prd.json', '{"userStories": [', /JSON/],
  ['TODO.md', '- [ ] one (after 2)\n- [ ] two (after 1)\n', /cycle|each other/],
])('%s with %j is refused at once', async (name, text, message) => {
  const home = partsHome();
  writeFiles(home.root, { [name]: text });
  expect((await home.error(2, 'enqueue', '--backlog', join(home.root, name))).message).toMatch(message);
});

test.runIf(FULL)(
  'killed at any write of a backlog, each item is on the branch once, and none before it is approved',
  async () => {
    const home = partsHome(HOLDS_2, { policies: { retries: { max_attempts: 3, backoff: '0s' } } });
    const id = await home.enqueueBacklog(checklistOf(1, 2), '--branch', 'night');
    await atEachWrite(home, ['cycle', '--until-idle'], { size: 1, every: 29 }, async (run) => {
      await run();
      await home.drain();
      expect(home.partsAt('night')).toEqual([1]);
      await home.json('approve', id);
      await home.drain();
      expect(home.subjectsOf('main..night')).toEqual(['add part 1', 'add part 2']);
      expect((await home.show(id)).status).toBe('done');
      await home.expectSound();
    });
  },
  LONG,
);

test.runIf(FULL)(
  'killed at any write while an approved stack lands, it lands once',
  async () => {
    const home = partsHome('[ $n = 1 ] && echo x >> guarded', { workspace: { land: 'merge' } });
    const id = await home.enqueueBacklog(checklistOf(1, 2));
    await home.drain();
    await home.json('approve', id);
    await atEachWrite(home, ['cycle', '--until-idle'], { size: 2, every: 5 }, async (run) => {
      await run();
      await home.drain();
      expect(home.subjectsOf(`${home.base}..main`)).toEqual(['add part 1', 'add part 2']);
      expect(await home.json('list')).toEqual([]);
      await home.expectSound();
    });
  },
  LONG,
);

const USAGE_LIMIT = JSON.stringify({
  type: 'result',
  is_error: true,
  terminal_reason: 'api_error',
  api_error: 'usage_limit_reached',
  result: 'usage limit',
});

/** It speaks as Claude Code does. Parts 3, 6 and 10 each take two runs, and the second succeeds only on the first's work. */
const NIGHT_AGENT = `${PRELUDE}
case $n in
  9) echo '{"type":"result","result":"I could not implement this."}'; exit ;;
  3|6|10) if [ ! -f half$n ]; then
    touch half$n
    [ $n = 6 ] && sleep 600
    echo '${USAGE_LIMIT}'; exit
  fi; rm half$n ;;
  7) echo x >> guarded ;;
esac
${ADD_PART}
echo '{"type":"result","result":"ok"}'
`;

test.runIf(FULL)(
  'a night of twelve items, with two usage limits, a kill, an impossible item and a held one, ends with eleven commits',
  async () => {
    const agents = { agents: { author: { kind: 'claude', command: ['sh', 'agent.sh'] } } };
    const home = partsHome('', { project: { ...GREEN, 'agent.sh': NIGHT_AGENT }, agents });
    const numbers = Array.from({ length: 12 }, (_, index) => index + 1);
    const possible = numbers.filter((number) => number !== 9);
    const id = await home.enqueueBacklog(checklistOf(...numbers), '--branch', 'night', '--until', '+8h');

    await home.drain();
    expect([home.partsAt('night'), (await home.itemsOf(id))[2].waiting_for]).toEqual([[1, 2], 'usage_limit']);
    home.clockShiftMs += HOUR;
    await killOnceWritten(home, 'half6');
    await home.drain();
    expect((await home.itemsOf(id))[9].waiting_for).toBe('usage_limit');
    home.clockShiftMs += HOUR;
    await home.drain();

    const before = await home.loop('report');
    expect(home.partsAt('night')).toEqual([1, 2, 3, 4, 5, 6]);
    expect(before.stdout).toMatch(/Needs you.*add part 7.*guarded.*Done.*add part 6.*Failed.*add part 9/s);
    expect(before.stdout.split('\n').length).toBeLessThan(50);
    const { approval } = await home.show(id);
    expect(before.stdout).toContain(`loop approve ${approval.id}`);
    await home.json('approve', approval.id);
    await home.drain();

    expect(home.subjectsOf('main..night')).toEqual(possible.map((number) => `add part ${number}`));
    expect(home.repo('ls-tree', '--name-only', 'night')).not.toContain('half');
    const report = await home.json('report');
    const itemsIn = (list) => list.flatMap(({ children }) => children).map(({ title, grade }) => [title, grade]);
    expect([report.needs_you, report.done[0].branch, report.failed[0].branch]).toEqual([[], 'night', 'night']);
    expect(itemsIn(report.done)).toEqual(
      possible.map((number) => [`add part ${number}`, number === 7 ? 'reviewed' : 'tested']),
    );
    expect(itemsIn(report.failed).map(([title]) => title)).toEqual(['add part 9']);
    await home.expectSound();
  },
  LONG,
);
