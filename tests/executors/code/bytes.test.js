import { execFileSync } from 'node:child_process';
import { createHash } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { changeDigest } from '../../../executors/code/patches.ts';
import { bytesOf, textOf } from '../../../executors/shared/bytes.ts';
import { filesIn, writeFiles } from '../../support/home.js';
import { codeHome, commitAll, FIX_NOTE } from '../../support/projects.js';
import { SEED, sampledTest } from '../../support/sampling.js';

const latin1 = (text) => Buffer.from(text, 'latin1');
const patchAdding = (line) => `diff --git a/a b/a\nindex 12..34 100644\n--- a/a\n+++ b/a\n@@ -0,0 +1 @@\n+${line}\n`;

test('any bytes survive being held as text, and UTF-8 reads as itself', () => {
  const piece = fc.oneof(
    fc.uint8Array({ maxLength: 4 }),
    fc.string({ unit: 'binary', maxLength: 3 }).map((text) => Buffer.from(text)),
    fc.constantFrom('\xed\xb3\xa9', '\xc0\x80', '\xf4\x90\x80\x80', '\xef\xbb\xbf', '\xf0\x90\x82\x80').map(latin1),
  );
  const survives = (pieces) => bytesOf(textOf(Buffer.concat(pieces))).equals(Buffer.concat(pieces));
  fc.assert(fc.property(fc.array(piece), survives), { seed: SEED, numRuns: 1000 });
  expect(textOf(Buffer.concat([latin1('\xe9'), Buffer.from('é😀')]))).toBe('\udce9é😀');
  const long = 'é😀\n'.repeat(20_000);
  expect(textOf(Buffer.concat([Buffer.from(long), latin1('\xe9')]))).toBe(`${long}\udce9`);
});

test('changes that differ in any byte have different digests', () => {
  const lines = ['\xe9', '\xe8', '\xef\xbf\xbd', 'a\r', 'a\r@@ one', 'a\r@@ two', 'a\rindex 1', 'a\rindex 2'];
  lines.push('\xe2\x80\xa8@@ one', '\xe2\x80\xa8@@ two');
  expect(new Set(lines.map((line) => changeDigest(latin1(patchAdding(line))))).size).toBe(lines.length);
});

test('a UTF-8 patch has the digest that standing approvals hold', () => {
  const bound = 'diff --git a/a b/a\n--- a/a\n+++ b/a\n\n+café\r\n';
  expect(changeDigest(Buffer.from(patchAdding('café\r')))).toBe(createHash('sha256').update(bound).digest('hex'));
});

sampledTest('bytes and names that are not UTF-8 land as approved after a rebase, whatever apply.* says', async () => {
  const script = String.raw`printf 'fixed caf\351 \r\n' > note.txt; mkdir tests; printf '\350' > "$(printf 'tests/\351.sh')"`;
  const home = codeHome(script, { workspace: { land: 'merge', target: 'main' } });
  home.repo('config', 'apply.whitespace', 'fix');
  home.repo('config', 'apply.ignoreWhitespace', 'change');
  const { id, output, checks } = await home.exits(3, 'run', 'fix the bug');
  expect(output.files).toEqual(['note.txt', String.raw`tests/\xe9.sh`]);
  expect(checks[0].detail).toContain(String.raw`tests/\xe9.sh`);
  expect((await home.json('show', id, '--diff')).diff).toContain(String.raw`+fixed caf\xe9`);
  await home.json('approve', id);
  const moved = commitAll(writeFiles(home.workspace, { 'other.txt': 'two\n' }));
  await home.drain();

  expect(await home.show(id)).toMatchObject({ status: 'done', output: { base: moved } });
  const landed = execFileSync('git', ['-C', home.workspace, 'show', 'main:note.txt']);
  expect(landed).toEqual(latin1('fixed caf\xe9 \r\n'));
  expect(readFileSync(latin1(join(home.workspace, 'tests/\xe9.sh')))).toEqual(latin1('\xe8'));
  expect(home.repo('status', '--porcelain')).toBe('');
});

test('the saved patch keeps its bytes, less the home’s secrets', async () => {
  const home = codeHome(String.raw`${FIX_NOTE}; printf 'caf\351 hunter2-%s\n' hunter2 > key.txt`);
  home.write('.env', 'APP_TOKEN=hunter2-hunter2\n');
  expect((await home.fix()).status).toBe('failed');
  const [patch] = filesIn(join(home.state, 'artifacts')).filter((path) => path.endsWith('.patch'));
  expect(readFileSync(patch, 'latin1')).toContain('+caf\xe9 [redacted APP_TOKEN]\n');
});

test('a secret is found although a bare carriage return comes before what looks like the next file’s header', async () => {
  const home = codeHome(String.raw`${FIX_NOTE}; printf 'a\rdiff --git \nhunter2-%s\n' hunter2 > z.txt`);
  home.write('.env', 'APP_TOKEN=hunter2-hunter2\n');
  expect((await home.fix()).checks).toContainEqual(
    expect.objectContaining({ outcome: 'fail', detail: expect.stringContaining('z.txt') }),
  );
});
