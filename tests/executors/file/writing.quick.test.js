import * as fs from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { answer, approve, reject } from '../../../agents/api/acting.ts';
import { diffOf } from '../../../agents/api/views.ts';
import { createWriter } from '../../../agents/capabilities/writer/index.ts';
import { file } from '../../../executors/file/index.ts';
import { scratch, writeFiles } from '../../support/home.js';
import { json, withModel } from '../../support/models.js';
import { executorNamed } from '../../support/open.js';
import { stagedHome } from '../../support/stage-by-stage.js';

const FREE = { write_without_approval: ['**'] };

async function homeWith(files, { settings, policies, executors, agents } = {}) {
  const folder = writeFiles(scratch(), files);
  const loops = { default_workspace: 'own', workspaces: { own: { path: folder, ...settings } } };
  const home = await stagedHome({ executors }, { loops, policies, ...(agents && { agents }) });

  async function run(request) {
    const id = await home.add(request);
    await home.drain();
    return home.show(id);
  }

  async function reply(id, operation) {
    await home.act(id, operation);
    await home.drain();
    return home.show(id);
  }

  const write = (input, request) => run({ executor: 'file', input, ...request });
  const read = (path) => fs.readFileSync(join(folder, path), 'utf8');
  return { home, folder, run, reply, write, read };
}

const answering = (result) =>
  executorNamed('asker', {
    execute: async () => ({ kind: 'produced', summary: 'It is 42.', output: {}, evidence: [], ...result }),
  });

test('a write waits for approval, shows its difference, keeps the mode, and ends tested', async () => {
  const { folder, write, reply, read } = await homeWith({ 'notes.md': 'old' });
  fs.chmodSync(join(folder, 'notes.md'), 0o640);
  const { id, effect } = await write({ path: 'notes.md', append: '- milk\n' });
  expect(effect).toContain('+- milk');
  expect(read('notes.md')).toBe('old');
  expect(await reply(id, approve)).toMatchObject({ status: 'done', grade: 'tested' });
  expect(read('notes.md')).toBe('old\n- milk\n');
  expect(fs.statSync(join(folder, 'notes.md')).mode & 0o777).toBe(0o640);
  expect(fs.readdirSync(folder)).toEqual(['notes.md']);
});

test('a long difference is attached whole', async () => {
  const { home, write } = await homeWith({});
  const { id } = await write({ path: 'a/b/long.md', content: `${'line\n'.repeat(2000)}last\n` });
  const [notice] = home.notices();
  expect(notice.text).toContain('only the start');
  expect(notice.file.bytes).toBeGreaterThan(12_000);
  expect(diffOf(home.runtime, id).diff).toMatch(/\+last\n$/);
});

test('an approval is void once the file has changed', async () => {
  const { folder, write, reply, read } = await homeWith({ 'a.md': 'one\n' });
  const { id } = await write({ path: 'a.md', content: 'new\n' });
  writeFiles(folder, { 'a.md': 'one\nmine\n' });
  expect(await reply(id, approve)).toMatchObject({ waiting_for: 'approval', effect: expect.stringContaining('-mine') });
  expect(read('a.md')).toBe('one\nmine\n');
  await reply(id, approve);
  expect(read('a.md')).toBe('new\n');
});

test.each([
  [{ content: 'new\n' }, 'waiting', 'one\nmine\n'],
  [{ append: 'new\n' }, 'done', 'one\nmine\nnew\n'],
])('with no approval needed, %j loses nothing that the owner wrote meanwhile', async (input, status, text) => {
  const { home, folder, read } = await homeWith({ 'a.md': 'one\n' }, { settings: FREE });
  const id = await home.add({ executor: 'file', input: { path: 'a.md', ...input } });
  await home.cycle();
  writeFiles(folder, { 'a.md': 'one\nmine\n' });
  await home.drain();
  expect(home.show(id).status).toBe(status);
  expect(read('a.md')).toBe(text);
});

test('a listed path needs no approval, unless it is excluded, protected, ruled or follows text from outside', async () => {
  const settings = { write_without_approval: ['lists/', '!lists/not.md'], protect: ['lists/kept.md'] };
  const rules = [{ when: { changed: ['lists/ruled.md'] }, then: 'review' }];
  const executors = [answering({ untrusted: true })];
  const { run, write } = await homeWith({}, { settings, policies: { rules }, executors });
  expect(await write({ path: 'lists/a.md', content: 'a' })).toMatchObject({ status: 'done', grade: 'tested' });
  for (const path of ['b.md', 'lists/../b.md', 'lists/not.md', 'lists/kept.md', 'lists/ruled.md'])
    expect((await write({ path, content: 'a' })).waiting_for, path).toBe('approval');
  const { id: follow } = await run({ executor: 'asker' });
  expect((await write({ path: 'lists/c.md', content: 'a' }, { follow })).waiting_for).toBe('approval');
});

test('what may not be written is refused with its cause', async () => {
  const outside = writeFiles(scratch(), { 'a.md': 'theirs' });
  const files = { 'sub/a.md': '', 'fixed.md': '', 'huge.md': Buffer.alloc(8 * 2 ** 20 + 1, 'a') };
  const { folder, write } = await homeWith(files, { settings: FREE });
  fs.symlinkSync(outside, join(folder, 'out'));
  fs.symlinkSync(join(outside, 'new.md'), join(folder, 'dangling.md'));
  fs.chmodSync(join(folder, 'fixed.md'), 0o444);
  const causes = {
    '../a.md': 'not a path inside',
    '~/a.md': 'not a path inside',
    [join(outside, 'a.md')]: 'not a path inside',
    'out/a.md': 'is a link',
    'dangling.md': 'is a link',
    'sub/.GIT/config': 'version control',
    '.env': 'for secrets',
    sub: 'is a folder',
    'sub/a.md/b.md': 'not a folder',
    'fixed.md': 'read-only',
    'huge.md': 'over 8 MB',
    ['n'.repeat(300)]: 'too long',
  };
  for (const [path, cause] of Object.entries(causes))
    expect(await write({ path, append: 'x' })).toMatchObject({ status: 'failed', why: expect.stringContaining(cause) });
  expect(fs.readdirSync(outside)).toEqual(['a.md']);
  await expect(write({ path: 'a.md', content: 'a', append: 'b' })).rejects.toThrow('both content and append');
});

test('the home’s own files are refused when the workspace holds the home', async () => {
  const folder = writeFiles(scratch(), { 'home/config/agents.yaml': '', 'dotfiles/loops.yaml': '' });
  fs.symlinkSync(join(folder, 'dotfiles/loops.yaml'), join(folder, 'home/config/loops.yaml'));
  const writer = createWriter(join(folder, 'home'), folder);
  for (const path of ['home/config/a', 'home/prompts/a', 'home/state/a', 'home/executors/a/b', 'dotfiles/loops.yaml'])
    await expect(writer.open(path)).rejects.toThrow('home’s own');
  expect((await writer.open('home/notes.md')).bytes).toBe(null);
});

test('a folder that becomes a link after the approval is not written through', async () => {
  const outside = scratch();
  const { folder, write, reply } = await homeWith({});
  const { id } = await write({ path: 'sub/a.md', content: 'a' });
  fs.symlinkSync(outside, join(folder, 'sub'));
  expect((await reply(id, approve)).status).toBe('failed');
  expect(fs.readdirSync(outside)).toEqual([]);
});

test('of two writers that read the same bytes, one writes', async () => {
  const folder = writeFiles(scratch(), { 'a.md': 'one' });
  const writer = createWriter(scratch(), folder);
  const { sha256 } = await writer.open('a.md');
  const outcomes = await Promise.all(['x', 'y'].map((text) => writer.replace('a.md', sha256, Buffer.from(text))));
  expect(outcomes.sort()).toEqual(['changed', 'written']);
  expect(fs.readdirSync(folder)).toEqual(['a.md']);
});

test('only perform can write', async () => {
  const execute = (_action, { writer }) => writer.replace('a.md', null, Buffer.from('a'));
  const { folder, run } = await homeWith({}, { executors: [executorNamed('eager', { needs: ['writer'], execute })] });
  expect((await run({ executor: 'eager' })).why).toContain('only its effect’s perform');
  expect(fs.readdirSync(folder)).toEqual([]);
});

test.each([
  ['after the write', true, undefined, { status: 'done', grade: 'tested' }, 'one\nnew\n'],
  ['before the write', false, undefined, { status: 'done', grade: 'tested' }, 'one\nnew\n'],
  ['and the owner edits the file', true, 'mine\n', { status: 'uncertain' }, 'mine\n'],
])('if perform is cut short %s, the file tells what happened', async (_, writes, ownersText, outcome, text) => {
  let calls = 0;
  async function perform(delivery, tools) {
    calls++;
    if (calls > 1) return file.effect.perform(delivery, tools);
    if (writes) await file.effect.perform(delivery, tools);
    if (ownersText) writeFiles(folder, { 'a.md': ownersText });
    return { kind: 'unknown', message: 'Cut short.' };
  }
  const executors = [{ ...file, effect: { ...file.effect, perform } }];
  const { home, folder, write, read } = await homeWith({ 'a.md': 'one\n' }, { settings: FREE, executors });
  const { id } = await write({ path: 'a.md', append: 'new\n' });
  home.pass(5000);
  await home.drain();
  expect(home.show(id)).toMatchObject(outcome);
  expect(read('a.md')).toBe(text);
});

test('a list in words is found, or started once the owner says yes', async () => {
  const { run, reply, read } = await homeWith(
    { 'Shopping List.txt': '1. tea\n', 'TODO.md': '- [x] a\n' },
    { settings: FREE },
  );
  await run({ text: 'put eggs and bread on the shopping list' });
  expect(read('Shopping List.txt')).toBe('1. tea\n2. eggs\n3. bread\n');
  await run({ text: "add 'call Bob' to todo.md" });
  expect(read('TODO.md')).toBe('- [x] a\n- [ ] call Bob\n');
  const { id, why } = await run({ text: 'Add socks to my packing list' });
  expect(why).toContain('Shall I start packing-list.md?');
  await reply(id, answer('yes'));
  expect(read('packing-list.md')).toBe('- socks\n');
});

test('a no to a list that is only similar brings the offer to start one', async () => {
  const { run, reply, read } = await homeWith({ 'christmas-shopping.md': '- tree\n' }, { settings: FREE });
  const { id } = await run({ text: 'add milk to my shopping list' });
  expect((await reply(id, answer('no'))).why).toContain('Shall I start shopping-list.md?');
  await reply(id, answer('yes'));
  expect([read('shopping-list.md'), read('christmas-shopping.md')]).toEqual(['- milk\n', '- tree\n']);
});

test.each([
  [{ text: 'add milk to my shopping list' }, 'oat milk and eggs', 'shopping.md', '- tea\n- oat milk\n- eggs\n'],
  [{ text: 'add milk to my shopping list' }, 'add buy milk to todo.md', 'todo.md', '- buy milk\n'],
  [{ text: 'append one to shopping.md' }, '"two"', 'shopping.md', '- tea\ntwo\n'],
  [{ executor: 'file', input: { path: 'shopping.md', content: 'one' } }, 'two', 'shopping.md', 'two\n'],
])('once %j is rejected with a reason, %j is written instead', async (request, instead, path, text) => {
  const { run, reply, read } = await homeWith({ 'shopping.md': '- tea\n' });
  const { id } = await run(request);
  expect((await reply(id, reject('Not that.'))).why).toContain('What should I write instead?');
  expect((await reply(id, answer(instead))).waiting_for).toBe('approval');
  expect((await reply(id, approve)).status).toBe('done');
  expect(read(path)).toBe(text);
});

test('each rejection asks again, keeps the file that was chosen, and can end with nothing written', async () => {
  const { run, reply, read } = await homeWith({ 'groceries.md': '- tea\n' });
  const { id } = await run({ text: 'add milk to my shopping list' });
  await reply(id, answer('yes'));
  await reply(id, reject('Not that.'));
  expect((await reply(id, answer('eggs'))).effect).toMatch(/groceries\.md.*\+- eggs/s);
  await reply(id, reject('Nor that.'));
  expect(await reply(id, answer('Nothing.'))).toMatchObject({ status: 'failed', failure: { code: 'declined' } });
  expect(read('groceries.md')).toBe('- tea\n');
});

test('a model’s plan replaces no file unasked, even on a path that needs no approval', async () => {
  const steps = [{ id: 'a', text: 'Write it.', executor: 'file', input: { path: 'notes.md', content: 'new\n' } }];
  const { settings: agents } = await withModel({ planner: [json({ steps })] });
  const { home, run, read } = await homeWith({ 'notes.md': 'years of notes\n' }, { settings: FREE, agents });
  const { id } = await run({ text: 'Note it down.', executor: 'planner' });
  expect(read('notes.md')).toBe('years of notes\n');
  expect(home.show(home.store.loop(id).children[0]).effect).toContain('It exists already.');
});

test('"that" is the answer of the loop that is followed, and is asked for without one', async () => {
  const { run, reply, read } = await homeWith({ 'ideas.md': 'one\n' }, { settings: FREE, executors: [answering()] });
  const { id: follow } = await run({ executor: 'asker' });
  await run({ text: 'write that up as report.md', follow });
  expect(read('report.md')).toBe('It is 42.\n');
  await run({ text: 'save that to ideas.md', follow });
  expect(read('ideas.md')).toBe('one\n\nIt is 42.\n');
  expect((await run({ text: 'save that as ideas.md', follow })).waiting_for).toBe('approval');
  const { id } = await run({ text: 'save that as other.md' });
  await reply(id, answer('My words'));
  expect(read('other.md')).toBe('My words\n');
});

test('an owner’s executor keeps the name file, and requests in words still find the built-in one', async () => {
  const { home, run } = await homeWith({ 'shopping.md': '' }, { settings: FREE });
  home.files.write('executors/file/executor.yaml', 'description: Mine.\nexecute: [cat]\nverify: [cat]\n');
  expect(await run({ text: 'add milk to my shopping list' })).toMatchObject({
    executor: 'builtin-file',
    status: 'done',
  });
  const { executors } = home.runtime.settings;
  expect(executors.get('file').description).toBe('Mine.');
  expect(executors.traitsOf('file')).toEqual({});

  const embedded = await homeWith({}, { executors: [executorNamed('file')] });
  expect((await embedded.run({ executor: 'file' })).summary).toBe('Made.');
  expect(embedded.home.runtime.settings.executors.traitsOf('file')).toEqual({});
});
