import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { statePaths } from '../../agents/store/layout.ts';
import { filesIn, Home, QUESTION, writeFiles } from '../support/home.js';
import { executorNamed, opened } from '../support/open.js';
import { codeHome, FIX_NOTE } from '../support/projects.js';
import { homeWithBot, TEAM } from '../support/telegram.js';

const SECRET = 'hunter2-0123456789';

test('variables named like secrets, whose values are today’s date, an id or a commit, change no structure', async () => {
  const home = codeHome(FIX_NOTE, { workspace: { land: 'merge', target: 'main' } });
  const today = new Date().toISOString().slice(0, 10);
  const id = await home.enqueue('fix the bug', '--due', today);
  Object.assign(home.env, { CACHE_KEY: today, BUILD_KEY: home.base, A_KEY: 'refs/heads/main', B_KEY: 'note.txt"' });
  await home.drain();
  await home.json('approve', id);
  await home.drain();
  expect(await home.show(id)).toMatchObject({
    status: 'done',
    due: `${today}T00:00:00.000Z`,
    output: { base: home.base, commit: home.repo('rev-parse', 'main') },
    receipt: { detail: { ref: 'refs/heads/main' } },
  });
  await home.expectSound();
});

test('nor do they change a workflow’s steps', async () => {
  const home = new Home();
  const workspace = writeFiles(join(home.root, 'proj-2026-12-27'), { 'a.md': 'Backups are rotated weekly.\n' });
  const steps = [{ id: 'on-2026-12-27', text: QUESTION, workspace }];
  const id = await (await opened(home)).enqueue({ steps });
  home.env.CACHE_KEY = '2026-12-27';
  await home.drain();
  const loops = await home.json('list', '--all');
  expect(loops).toMatchObject([
    { id, status: 'done' },
    { step: 'on-2026-12-27', status: 'done' },
  ]);
});

test('nor a recipient’s name', async () => {
  const { home, bot } = await homeWithBot({
    policies: { recipients: { 'night-1a': { chat_id: TEAM, approval: 'auto' } } },
  });
  home.env.SHIFT_KEY = 'night-1a';
  await home.json('run', '--executor', 'messaging', '--input', '{"to":"night-1a","text":"hello"}');
  expect(bot.texts(TEAM)).toEqual(['hello']);
});

test('a secret is struck from free text by whichever way it comes in', async () => {
  const home = new Home({
    loops: {
      workspaces: {
        app: { path: '../work', env: { TOKEN: SECRET }, remote: `https://x:${SECRET}@example.test/a.git` },
      },
    },
  });
  home.write('.env', `API_TOKEN=${SECRET}\n`);
  const { id } = await home.exits(3, 'run', QUESTION, '--at', '+9h');
  const failed = await home.exits(1, 'run', `Who keeps the giraffes of ${SECRET}?`);
  await home.json('retry', failed.id, '--note', `try ${SECRET}`);
  await home.enqueue(QUESTION, '--input', JSON.stringify({ sources: [`example.test/x?k=${SECRET}`] }));
  home.write('state/memory/mine.md', `The password is ${SECRET}\n`);
  await home.json('remember', '--forget', 'mine');
  home.edit(id, { text: `Lunch ${SECRET}?` });
  home.drop('good.md', `When is lunch, ${SECRET}?`);
  const { runtime, enqueue, drain } = await opened(home, {
    executors: [
      executorNamed('leaky', {
        execute: async () => ({ kind: 'produced', summary: SECRET, output: { code: [SECRET] }, evidence: [] }),
        verify: () => Promise.reject(new Error(SECRET)),
      }),
    ],
  });
  await enqueue({ text: 'x', executor: 'leaky', input: { id: SECRET } });
  await drain();
  expect(runtime.store.loop(id).text).toBe('Lunch [redacted API_TOKEN]?');
  expect(filesIn(home.state).filter((file) => readFileSync(file).includes(SECRET))).toEqual([]);
  expect(home.git('log', '--patch')).not.toContain(SECRET);
  await home.expectSound();
});

test('a check that holds a secret is not run in a garbled form', async () => {
  const home = codeHome(FIX_NOTE);
  home.env.API_TOKEN = SECRET;
  const { status, why, calls } = await home.fix('--check', `! grep ${SECRET} note.txt`);
  expect([status, why, calls]).toEqual(['failed', expect.stringContaining('holds the value of API_TOKEN'), []]);
});

test('what is checked is the bytes that would be committed', async () => {
  const { store } = (await opened(new Home())).runtime;
  const before = store.catalog.seq;
  const changedAfterPut = (tx) => {
    const control = { ...tx.control() };
    tx.put(statePaths.control, control);
    control.paused = 'yes';
  };
  await expect(store.transact(changedAfterPut)).rejects.toThrow(/control.json that does not fit/);
  await expect(store.transact((tx) => tx.log('note', 'not an id', 'x'))).rejects.toThrow(/entry that does not fit/);
  expect(store.refresh().catalog.seq).toBe(before);
});
