import { once } from 'node:events';
import { readdirSync, symlinkSync } from 'node:fs';
import { createServer } from 'node:net';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { createScratchFor } from '../../../agents/store/kept-folders.ts';
import { Home, QUESTION, writeFiles } from '../../support/home.js';

test('what a killed write left is removed, and the owner’s numbered copies are not', async () => {
  const home = new Home();
  await home.json('run', QUESTION);
  const copies = ['control.json.1', 'notes.md.2026'];
  writeFiles(home.state, Object.fromEntries(['current.json.4711', ...copies].map((name) => [name, 'text'])));
  await home.json('run', QUESTION);
  expect(readdirSync(home.state).filter((name) => /\.\d+$/.test(name))).toEqual(copies);
});

test('a memory that is a link is named as unread', async () => {
  const home = new Home();
  await home.json('remember', 'Use tabs');
  expect((await home.json('status')).warnings).toEqual([]);
  symlinkSync(join(home.workspace, 'notes.md'), join(home.state, 'memory/pinned.md'));
  expect((await home.json('status')).warnings).toEqual([expect.stringContaining('state/memory/: pinned.md')]);
});

test('a working folder with a socket in it can be kept', async () => {
  const home = new Home();
  const server = createServer().listen(join(home.workspace, 'dev.sock'));
  onTestFinished(() => server.close());
  await once(server, 'listening');
  const copy = await createScratchFor(home.state).keep(home.workspace);
  expect(readdirSync(copy)).toEqual(['notes.md']);
});
