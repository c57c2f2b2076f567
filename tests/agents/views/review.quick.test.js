/** What the owner is shown of a change, and when they may not approve it. */

import * as fs from 'node:fs';
import { expect, test, vi } from 'vitest';
import { approve, approveAsSeen, reject } from '../../../agents/api/acting.ts';
import { outlineReview, readComments, rejectWithComments, review } from '../../../agents/api/review.ts';
import { diffOf, readEvidence } from '../../../agents/api/views.ts';
import { saveLoop } from '../../../agents/loops/lifecycle.ts';
import { latestResult } from '../../../agents/loops/records.ts';
import { EXECUTORS } from '../../../executors/index.ts';
import { textOf } from '../../../executors/shared/bytes.ts';
import { renderPatch } from '../../../scripts/cli/render-patch.ts';
import { loopPage } from '../../../scripts/dashboard/loop-routes.ts';
import { scratch, writeFiles } from '../../support/home.js';
import { executorNamed } from '../../support/open.js';
import { effectOn, stagedHome } from '../../support/stage-by-stage.js';

vi.mock('../../../scripts/cli/terminal.ts', () => ({ paint: (style, text) => `${style}:${text}` }));

const patchFor = (path) =>
  `diff --git a/${path} b/${path}\n--- a/${path}\n+++ b/${path}\n@@ -1,2 +1 @@\n--- old\n-x\n+++ new\n`;

/** A loop that waits for approval of this patch, and whose result says that it changes these files. */
async function waitingWith(patch, files = ['a'], methods = {}) {
  const executor = executorNamed('patcher', {
    needs: ['artifacts'],
    traits: { patchName: 'change.patch', quotesPatch: true },
    output: { type: 'object' },
    async execute(_, { artifacts }) {
      const attachment = await artifacts.save('change.patch', patch);
      return { kind: 'produced', summary: 'Done.', output: { files }, evidence: [attachment], attachment };
    },
    async verify(_action, _result, { artifacts }) {
      return [
        { name: 'run', outcome: 'pass', detail: 'It ran.', log: await artifacts.save('output.txt', 'All of it.') },
      ];
    },
    effect: effectOn([], {
      describe: async (_, { attachment }) => ({
        says: 'Land it:\n\nIts start',
        binds: {},
        parts: [{}],
        approval: 'required',
        attachment,
      }),
    }),
    ...methods,
  });
  const home = await stagedHome({ executors: [executor] });
  const id = await home.add({ executor: 'patcher' });
  await home.drain();
  return { home, id, view: () => review(home.runtime, id) };
}

test('the view names the approval that covers it, and none once the change is rejected', async () => {
  const { home, id, view } = await waitingWith(patchFor('a'));
  const { approval } = home.show(id);
  expect(await view()).toMatchObject({
    attempt: 1,
    approval: approval.id,
    is_superseded: false,
    landing: 'Land it.',
    unseen: undefined,
    commits: [{ files: [{ path: 'a', added: 1, removed: 2 }] }],
  });
  await home.act(id, reject('Again.'));
  expect(await view()).toMatchObject({ attempt: 1, approval: null, is_superseded: true });
  await home.drain();
  expect(await view()).toMatchObject({ attempt: 2, approval: home.show(id).approval.id, is_superseded: false });
});

test.each([
  ['ends inside a hunk', patchFor('a').slice(0, -9), ['a'], 'cannot be read'],
  ['ends between two files', patchFor('a'), ['a', 'b'], 'only 1 of its 2 files'],
  ['is no patch', 'Some words.\n', ['a'], 'names no file'],
  [
    'has a file only in encoded form',
    'diff --git a/a b/a\nGIT binary patch\nliteral 0\nHcmV?d00001\n',
    ['a'],
    '1 binary file',
  ],
])('a patch that %s is not offered for approval', async (_, patch, files, message) => {
  const { view } = await waitingWith(patch, files);
  expect((await view()).unseen.message).toContain(message);
});

test.each([
  ['no longer in', (path) => fs.rmSync(path)],
  ['cut to 9 of its', (path) => fs.truncateSync(path, 9)],
  ['damaged', (path) => fs.writeFileSync(path, patchFor('b'))],
])(
  'a stored patch that is %s… is refused by every way in, until the owner says that they have seen it',
  async (words, spoil) => {
    const { home, id, view } = await waitingWith(patchFor('a'));
    spoil(home.show(id).evidence[0].path);
    expect(await view()).toMatchObject({ commits: [], unseen: { message: expect.stringContaining(words) } });
    expect(diffOf(home.runtime, id)).toEqual({ diff: null, diff_problem: expect.stringContaining(words) });
    await expect(home.act(id, approve)).rejects.toMatchObject({ code: 'change_unseen' });
    expect((await home.act(id, approveAsSeen)).approval.state).toBe('granted');
  },
);

test('if the commits cannot be read, the stored patch is shown, with the cause', async () => {
  const present = () => Promise.reject(new Error('The repository is gone.'));
  const { remark, unseen, commits } = await (await waitingWith(patchFor('a'), ['a'], { present })).view();
  expect([remark, unseen, commits[0].files[0].path]).toEqual([expect.stringContaining('is gone'), undefined, 'a']);
});

test('a check’s log is given whole', async () => {
  const { home, id, view } = await waitingWith(patchFor('a'));
  const [{ log }] = (await view()).checks;
  expect(String(await readEvidence(home.runtime, id, log.sha256))).toBe('All of it.');
});

test('an executor that declares nothing has its patch shown, beside the whole of its proposal', async () => {
  const { home, id, view } = await waitingWith(patchFor('a'), ['a'], { traits: undefined });
  expect(diffOf(home.runtime, id)).toEqual({ diff: patchFor('a') });
  expect(await view()).toMatchObject({ commits: [{ files: [{ path: 'a' }] }], landing: 'Land it:\n\nIts start' });
});

test.each(['messaging', 'browser', 'research', 'page'])('%s takes no file for its own change', (name) => {
  expect(EXECUTORS.find((executor) => executor.name === name).traits.patchName).toBe(false);
});

test.each([{ patchName: false }, { patchName: 'other.patch' }])(
  'with the traits %j, a patch that is only sent is no change',
  async (traits) => {
    const { home, id, view } = await waitingWith(patchFor('a'), ['a'], { traits });
    expect([outlineReview(home.runtime, id).hasChange, diffOf(home.runtime, id)]).toEqual([false, { diff: null }]);
    expect(await view()).toMatchObject({ commits: [], landing: 'Land it:\n\nIts start' });
  },
);

test('a change is the loop’s own although the same bytes came with its request, and while it is made again', async () => {
  const { home, id } = await waitingWith(patchFor('a'));
  const { attachment } = latestResult(home.store, home.store.loop(id)).effect;
  await home.store.transact((tx) => saveLoop(tx, { ...tx.loop(id), attachments: [attachment] }));
  const isReviewed = () => loopPage({ runtime: home.runtime, params: { id } }).hasChange;
  expect(isReviewed()).toBe(true);
  await home.act(id, reject('Again.'));
  expect(isReviewed()).toBe(true);
});

test.each([
  ['may say more than its patch', patchFor('a'), { traits: { patchName: 'change.patch' } }],
  ['has a patch that cannot be shown', 'Some words.\n', {}],
])('a proposal that %s is given whole', async (_, patch, methods) => {
  const { view } = await waitingWith(patch, ['a'], methods);
  expect((await view()).landing).toBe('Land it:\n\nIts start');
});

const PNG = '\x89PNG\0';
const SCRIPT = '// \0\xe9';

test.each([
  ['tool.js', SCRIPT, '100644', undefined],
  ['tool.js', PNG, '100644', undefined],
  ['posing.png', SCRIPT, '100644', undefined],
  ['runs.png', PNG, '100755', undefined],
  ['logo.PNG', PNG, '100644', 'picture'],
  ['data.tgz', '\x1f\x8b\0', '100644', 'archive'],
])(
  'a large binary %s that starts %j, with mode %s, is approvable only as data: %s',
  async (path, start, mode, format) => {
    const header = `diff --git a/${path} b/${path}\nnew file mode ${mode}\n--- /dev/null\n+++ b/${path}\n@@ -0,0 +1 @@\n`;
    const patch = textOf(Buffer.from(`${header}+${start.padEnd(300_000, 'x')}\n`, 'latin1'));
    const present = async () => ({ commits: [{ id: 'c0ffee', message: 'Add it', patch }] });
    const { commits, unseen } = await (await waitingWith(patchFor(path), [path], { present })).view();
    expect(commits[0].files[0].omitted).toEqual({ bytes: 300_000, quoted_path: path, format });
    expect(unseen?.message).toEqual(format ? undefined : expect.stringContaining(`could hold code: ${path}.`));
  },
);

test('a comment names the attempt that it was written on', async () => {
  const { home, id } = await waitingWith(patchFor('a'));
  await home.act(id, reject('Again.'));
  await home.drain();
  const comment = { path: 'a', side: 'new', line: 1, quote: 'q', text: 'Why?' };
  await home.act(id, rejectWithComments(home.runtime.settings, undefined, [{ ...comment, attempt: 1 }, comment]));
  expect(home.store.loop(id).notes.slice(1)).toEqual(
    [1, 2].map((n) => `On a, line 1 as of attempt ${n}:\n  > q\n  Why?`),
  );
});

test.each([
  ['short', 1],
  ['long', 900],
])('a %s write to a file is shown as lines, with its hold, and takes no comments', async (_, count) => {
  const folder = writeFiles(scratch(), { 'é list.md': '-- one\n' });
  const loops = { default_workspace: 'own', workspaces: { own: { path: folder, protect: ['*.md'] } } };
  const home = await stagedHome({}, { loops });
  const id = await home.add({ executor: 'file', input: { path: 'é list.md', content: '++ two\n'.repeat(count) } });
  await home.drain();
  const { landing, commits, checks, unseen } = await review(home.runtime, id);
  expect([landing, unseen]).toEqual([`Replace é list.md, in ${folder}.`, undefined]);
  expect(commits).toMatchObject([{ takes_comments: false, files: [{ path: 'é list.md', added: count, removed: 1 }] }]);
  expect(checks.at(-1)).toMatchObject({ outcome: 'review', places: [{ path: 'é list.md' }] });
});

test.each(
  [
    {},
    [null],
    [{ path: 'a', side: 'left', line: 1, quote: '', text: 'x' }],
    [{ path: 'a', side: 'new', line: 1, quote: '', text: ' ' }],
  ].map((each) => [each]),
)('%j is no list of comments', (given) => expect(() => readComments(given)).toThrow('not a list of comments'));

test('a terminal colours a removed line that starts with -- as removed, and shows what is invisible', () => {
  expect(
    renderPatch(`${patchFor('a')}${patchFor('b\u200b')}`)
      .split('\n')
      .slice(1, 8),
  ).toEqual([
    'bold:--- a/a',
    'bold:+++ b/a',
    'cyan:@@ -1,2 +1 @@',
    'red:--- old',
    'red:-x',
    'green:+++ new',
    'bold:diff --git a/b<U+200B> b/b<U+200B>',
  ]);
});
