import { expect, test } from 'vitest';
import { codeHome } from '../support/projects.js';
import { atEachWrite, sampledTest } from '../support/sampling.js';

const FIX_SUM = `sed -i 's/ - / + /' add.sh`;
const NOTE = 'never touch migrations/';

const heldHome = () =>
  codeHome(FIX_SUM, { project: 'shell', policies: { rules: [{ when: { executor: 'code' }, then: 'review' }] } });

test('a code loop teaches its tests and the reason it was rejected for, and the owner sees where each came from', async () => {
  const home = heldHome();
  home.write('state/memory/old.md', 'Sam is vegetarian.\n');
  const { id } = await home.fix();
  await home.json('reject', id, `Try again, and be careful. And ${NOTE}`);
  await home.drain();
  await home.json('approve', id);
  await home.drain();

  const listed = await home.json('remember', '--list');
  const source = (kind) => ({ loop: id, kind, at: expect.stringMatching(/^\d{4}-/) });
  expect(listed.toSorted((one, other) => one.text.localeCompare(other.text))).toMatchObject([
    { text: expect.stringContaining(NOTE), workspace: 'app', source: source('note') },
    { text: 'Sam is vegetarian.' },
    { text: 'The tests are run with `make test`.', workspace: 'app', source: source('tests') },
  ]);
  const { stdout } = await home.loop('remember', '--list');
  expect(stdout).toMatch(/vegetarian\.\n +from you\n/);
  expect(stdout).toMatch(new RegExp(`make test\`\\.\\n +from a check that passed in loop ${id}, .*, for app\\n`));
  expect((await home.loop('show', id)).stdout).toMatch(/Learned\n {2}Kept as \w+: /);
  expect((await home.loop('log', id)).stdout).toContain('taught');
  expect(home.git('log', '-1', '--stat')).toMatch(/ Done, reviewed[\s\S]*Taught \w+: The tests[\s\S]*memory\/\w+\.md/);
  await home.expectSound();
});

test('the owner keeps or declines a proposal by its id', async () => {
  const home = codeHome(FIX_SUM);
  for (const name of ['one', 'two']) home.write(`state/memory/proposed/${name}.md`, `Fact ${name}.\n`);
  expect((await home.loop('status')).stdout).toContain('2 proposed facts wait');
  expect((await home.error(2, 'remember', '--keep', 'one', '--forget', 'two')).code).toBe('usage');
  expect((await home.error(1, 'remember', '--keep', 'three')).code).toBe('not_found');
  expect((await home.loop('remember', '--forget', 'two')).stdout).toMatch(/^two +declined/);
  const kept = await home.json('remember', '--keep', 'on');
  expect(kept).toEqual([
    { id: 'one', text: 'Fact one.', pinned: false, path: expect.stringMatching(/memory\/one\.md$/) },
  ]);
  expect(await home.json('remember', '--list')).toEqual(kept);
});

sampledTest('a kill at any write neither loses a fact nor doubles it', async () => {
  const home = heldHome();
  const { id } = await home.fix();
  await home.json('reject', id, NOTE);
  await atEachWrite(home, ['cancel', id], { size: 4 }, async (run) => {
    await run();
    await home.json('cancel', id);
    expect(await home.json('remember', '--list')).toMatchObject([{ text: expect.stringContaining(NOTE) }]);
    expect((await home.loop('log', id)).stdout.match(/taught/g)).toHaveLength(1);
    expect(home.read('state/memory/learned.txt').trim().split('\n')).toHaveLength(1);
  });
});
