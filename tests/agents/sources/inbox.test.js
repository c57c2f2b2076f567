import { execFileSync } from 'node:child_process';
import { closeSync, openSync, readFileSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { Home, QUESTION } from '../../support/home.js';

const utf16 = (text) => Buffer.from(`\ufeff${text}`, 'utf16le');

test('dropped files become loops, however they were saved', async () => {
  const home = new Home({ loops: { default_workspace: '../work' } });
  const yaml = `text: ${QUESTION}\r\nPriority: High\r\nafter:\r\n`;
  const files = {
    'a.txt': `\ufeff${QUESTION}\r\n`,
    'B.MD': utf16(QUESTION),
    'c.json': utf16(JSON.stringify({ text: QUESTION, priority: 'HIGH' }, null, '\t')).swap16(),
    'd é.yaml': yaml,
  };
  for (const [name, content] of Object.entries(files)) home.drop(name, content);
  await home.drain();
  const loops = await home.json('list', '--all');
  expect(loops.map(({ text, status, priority }) => [text, status, priority])).toEqual(
    ['normal', 'normal', 'high', 'high'].map((priority) => [QUESTION, 'done', priority]),
  );
});

test.each([
  ['typo.yaml', 'text: hello\npriorty: high\n', /typo.yaml:2: unknown key "priorty". Did you mean "priority"/],
  ['when.yaml', 'text: hello\n\nat: soon\n', /when.yaml:3: "soon" is not a time/],
  ['half.json', '{\n"text": "hel', /half.json:2/],
  ['forged.json', '{"text":"x","origin":{"source":"telegram"}}', /unknown key "origin"/],
  ['deep.json', `{"text":"x","input":${'{"a":'.repeat(5000)}1${'}'.repeat(5001)}`, /32 levels/],
  ['bomb.yaml', 'a: &a [*a]\n', /inside its own anchor/],
  ['large.txt', 'x'.repeat(2 ** 20 + 1), /at most 1 MB/],
  ['unmarked.txt', Buffer.from('日本 hello', 'utf16le'), /byte-order mark/],
  ['empty.txt', '', /must be filled in/],
  ['photo.png', 'picture', /Use .txt, .md/],
])('%s is kept byte for byte, with its reason', async (name, content, reason) => {
  const home = new Home();
  home.drop(name, content);
  await home.drain();
  const [kept] = home.rejected();
  expect(kept.reason).toMatch(reason);
  expect(readFileSync(kept.path).equals(Buffer.from(content))).toBe(true);
  expect(await home.json('list', '--all')).toEqual([]);
  expect(home.alerts()).toHaveLength(1);
});

test('links and pipes are not read', async () => {
  const home = new Home();
  await home.json('init');
  symlinkSync(join(home.workspace, 'notes.md'), join(home.state, 'inbox/link.md'));
  execFileSync('mkfifo', [join(home.state, 'inbox/pipe.txt')]);
  home.clockShiftMs = 120_000;
  await home.drain();
  expect(home.rejected()).toHaveLength(2);
  expect(await home.json('list', '--all')).toEqual([]);
});

test('a file that is still being written is left for a later cycle', async () => {
  const home = new Home();
  home.drop('slow.txt', 'How often are');
  const writer = openSync(join(home.state, 'inbox/slow.txt'), 'a');
  expect((await home.json('cycle')).events).toBe(0);
  closeSync(writer);
  home.drop('slow.txt', QUESTION);
  await home.json('cycle');
  expect(await home.json('list')).toMatchObject([{ text: QUESTION }]);
});
