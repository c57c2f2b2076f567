import { statSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { findExcess } from '../../../executors/code/limits.ts';
import { FULL, filesIn, writeFiles } from '../../support/home.js';
import { codeHome, commitAll, FIX_NOTE } from '../../support/projects.js';
import { sampledTest } from '../../support/sampling.js';

const MB = 1e6;
const file = (path, status, before, after) => ({ path, status, before, after });
const many = (count, make) => Array.from({ length: count }, (_, index) => make(index));
const excessOf = (files, diffSize = () => 100) => findExcess(files, {}, async (path) => diffSize(path));

sampledTest(
  'a huge file is named and stays out of the repository and the home, and the next attempt goes on',
  async () => {
    const script = `if grep -q 'dump.bin (300 MB)'; then echo two > other.txt; else ${FIX_NOTE}; truncate -s 300MB dump.bin; fi`;
    const home = codeHome(script);
    const { id, failure } = await home.fix();
    expect(failure).toMatchObject({
      code: 'too_large',
      message: expect.stringMatching(/limit is 20 MB.*dump\.bin \(300 MB\).*max_change_mb/s),
    });
    const sizes = home.repo('cat-file', '--batch-all-objects', '--batch-check=%(objectsize)').split('\n');
    expect(Math.max(...sizes)).toBeLessThan(MB);
    expect(Math.max(...filesIn(home.dir).map((path) => statSync(path).size))).toBeLessThan(MB);

    await home.json('retry', id);
    await home.drain();
    expect(await home.show(id)).toMatchObject({ status: 'done', output: { files: ['note.txt', 'other.txt'] } });
  },
);

test('a move that is past the limit is left out whole, so the file is not lost', async () => {
  const home = codeHome(`${FIX_NOTE}; mv assets media`, { workspace: { max_change_mb: 0.01 } });
  const base = commitAll(writeFiles(home.workspace, { 'assets/video.bin': 'x'.repeat(20_000) }));
  const { id, failure } = await home.fix();
  expect(failure.message).toContain('So were all deletions');
  expect(home.repo('diff', '--name-only', base, `refs/loop/${id}/1`)).toBe('note.txt');
});

test.runIf(FULL)('too many files are named by their folder', async () => {
  const home = codeHome(`${FIX_NOTE}; mkdir -p out/cache; cd out/cache; seq 100000 | xargs touch`);
  const { id, failure } = await home.fix();
  expect(failure.message).toContain('100,000 new files in out/cache/');
  expect(failure.message).toContain('max_change_files');
  expect(home.repo('diff', '--name-only', home.base, `refs/loop/${id}/1`)).toBe('note.txt');
});

test.runIf(FULL)('a small edit to a big file, and files that were only touched, are within the limits', async () => {
  const home = codeHome(`${FIX_NOTE}; echo more >> big.txt; touch -d yesterday other.txt`, {
    workspace: { max_change_mb: 0.01, max_change_files: 2 },
  });
  commitAll(writeFiles(home.workspace, { 'big.txt': many(20_000, String).join('\n') }));
  expect(await home.fix()).toMatchObject({ status: 'done', output: { files: ['big.txt', 'note.txt'] } });
});

sampledTest('the verifier holds the whole commit to the limits, wherever its parts were made', async () => {
  const home = codeHome(`${FIX_NOTE}; mktemp -p .`, { workspace: { max_change_files: 2 } });
  const first = await home.fix();
  expect(first.status).toBe('done');
  const { checks } = await home.fix('--follow', first.id);
  expect(checks).toMatchObject([{ name: 'size', outcome: 'fail', detail: expect.stringContaining('3 files') }]);
  expect(filesIn(join(home.workspace, '.git/refs/heads/loop'))).toHaveLength(1);
});

test('a big file counts by its diff, unless it has plainly grown past the limit', async () => {
  const big = file('data.csv', 'M', 50 * MB, 50 * MB);
  expect(await excessOf([big])).toBeNull();
  expect((await excessOf([big], () => 100 * MB)).message).toContain('data.csv (50 MB)');
  expect((await excessOf([{ ...big, after: 90 * MB }])).paths).toEqual(new Set(['data.csv']));
});

test('deletions count as files, and by size only where no diff could hold them', async () => {
  expect(await excessOf([file('old.bin', 'D', 60 * MB, 0)])).toBeNull();
  expect((await excessOf([file('old.bin', 'D', 300 * MB, 0)])).message).toMatch(/old\.bin \(300 MB\).*yourself/s);
  const removed = many(3000, (index) => file(`vendor/${index % 3}/${index}`, 'D', 10, 0));
  const { message, paths } = await excessOf([file('vendor/list', 'M', 1, 1), ...removed]);
  expect(message).toContain('3,000 deleted files in vendor/');
  expect(paths.has('vendor/list')).toBe(false);
});

test('many small files that are too large together are named by their folder', async () => {
  const built = many(300, (index) => file(`build/${index}.o`, 'A', 0, MB / 10));
  const { message, paths } = await excessOf([file('src/new.c', 'A', 0, 100), ...built]);
  expect(message).toContain('300 new files in build/ (30 MB)');
  expect(paths.size).toBe(300);
});
