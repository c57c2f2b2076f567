import * as fs from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import { expect, test, vi } from 'vitest';
import { cacheRoot } from '../../../agents/base/scratch.ts';
import { cacheBytes, claimSlot, recordUse, trimCache } from '../../../agents/capabilities/cache/slots.ts';
import { openSlot } from '../../support/cache.js';
import { DAY, scratch, writeFiles } from '../../support/home.js';
import { SEED } from '../../support/seed.js';

const everything = () => 'save';

function describeFolder(folder, prefix = '') {
  return fs.readdirSync(join(folder, prefix)).flatMap((name) => {
    const path = join(folder, prefix, name);
    const stats = fs.lstatSync(path);
    if (stats.isSymbolicLink()) return [`${prefix}${name} -> ${fs.readlinkSync(path)}`];
    if (stats.isDirectory()) return [`${prefix}${name}/`, ...describeFolder(folder, `${prefix}${name}/`)];
    return [`${prefix}${name} ${stats.mode} ${Math.round(stats.mtimeMs)} ${fs.readFileSync(path)}`];
  });
}

const FILES = { 'a/one': 'first', 'a/deep/two': 'other', 'b/one': 'third', top: 'again' };
const PATHS = [...Object.keys(FILES), 'a', 'a/deep', 'b', 'link', 'new', 'a/new'];

/** What a command could do to a path. `outside` is a folder that a restore must not be led into. */
const DAMAGE = {
  disguise(path) {
    const { mtime, size } = fs.lstatSync(path);
    fs.writeFileSync(path, 'x'.repeat(size), { flag: fs.constants.O_WRONLY | fs.constants.O_NOFOLLOW });
    fs.utimesSync(path, mtime, mtime);
  },
  remove: (path) => fs.rmSync(path, { recursive: true }),
  swap: (path, other) => fs.renameSync(other, path),
  chmod: (path) => fs.lstatSync(path).isSymbolicLink() || fs.chmodSync(path, 0o500),
  folder: (path) => fs.mkdirSync(path),
  link(path, _other, outside) {
    fs.rmSync(path, { recursive: true, force: true });
    fs.symlinkSync(outside, path);
  },
};

test('whatever is done to a slot’s folder, a restore leaves exactly what was saved, and writes nowhere else', async () => {
  const home = scratch();
  const outside = scratch();
  const first = openSlot(home);
  for (const name of Object.keys(FILES))
    fs.utimesSync(join(writeFiles(first.folder, { [name]: FILES[name] }), name), 1e9, 1e9);
  fs.symlinkSync('a/one', join(first.folder, 'link'));
  const saved = describeFolder(first.folder);
  const snapshot = await first.save(everything);
  await first.close();

  const step = fc.tuple(fc.constantFrom(...Object.keys(DAMAGE)), fc.constantFrom(...PATHS), fc.constantFrom(...PATHS));
  const property = fc.asyncProperty(fc.array(step, { maxLength: 5 }), fc.boolean(), async (steps, isClosed) => {
    for (const [kind, ...paths] of steps) {
      const [path, other] = paths.map((name) => join(first.folder, name));
      try {
        const leadsOut = [path, other].some((each) => fs.realpathSync(join(each, '..')).startsWith(outside));
        if (!leadsOut) DAMAGE[kind](path, other, outside);
      } catch {
        // Not every step fits what the steps before it have left.
      }
    }
    const slot = openSlot(home);
    await slot.restore([snapshot]);
    expect([describeFolder(slot.folder), fs.readdirSync(outside)]).toEqual([saved, []]);
    if (isClosed) await slot.close();
  });
  await fc.assert(property, { seed: SEED, numRuns: 60 });
});

test('a file that nothing has touched is not written again, and a name need not be UTF-8', async () => {
  const slot = openSlot();
  const odd = Buffer.from(`${slot.folder}/caf\xe9`, 'latin1');
  writeFiles(slot.folder, FILES);
  fs.writeFileSync(odd, 'bytes');
  const snapshot = await slot.save(everything);
  const { ctimeMs } = fs.statSync(join(slot.folder, 'top'));
  fs.rmSync(odd);
  await slot.restore([snapshot]);
  expect([fs.statSync(join(slot.folder, 'top')).ctimeMs, fs.readFileSync(odd, 'utf8')]).toEqual([ctimeMs, 'bytes']);
});

test.each([
  ['emptied by a power cut', (file) => fs.truncateSync(file)],
  ['removed by a cleaner of temporary files', (file) => fs.rmSync(file)],
])('a snapshot whose content was %s is not used', async (_, damage) => {
  const home = scratch();
  const slot = openSlot(home);
  writeFiles(slot.folder, FILES);
  const snapshot = await slot.save(everything);
  for (const name of fs.readdirSync(join(home, 'contents'))) damage(join(home, 'contents', name));
  fs.rmSync(join(slot.folder, 'top'));
  expect([await slot.restore([snapshot]), fs.readdirSync(slot.folder)]).toEqual([undefined, []]);
});

test('a slot has one user at a time, and the first is used again once it is free', () => {
  vi.stubEnv('TMPDIR', scratch());
  const [first, second] = [claimSlot('ab'), claimSlot('ab')];
  expect(second.folder).not.toBe(first.folder);
  first.release();
  expect(claimSlot('ab').folder).toBe(first.folder);
});

test('the cache is cut to its limit, oldest first, but never under a call that is using it', async () => {
  vi.stubEnv('TMPDIR', scratch());
  const workspace = scratch();
  const ages = { a1: 5, a2: 4, a3: 3, a4: 2, a5: 20 };
  for (const [key, days] of Object.entries({ ...ages, a6: 1 })) {
    const claim = claimSlot(key);
    recordUse(claim.folder, 100, key === 'a6' ? join(workspace, 'gone') : workspace);
    const then = new Date(Date.now() - days * DAY);
    fs.utimesSync(join(claim.folder, 'use.json'), then, then);
    if (key !== 'a1') claim.release();
  }
  const slots = () => fs.readdirSync(cacheRoot()).filter((name) => name.endsWith('-0'));
  await trimCache(1000);
  expect(slots()).toEqual(['a1-0', 'a2-0', 'a3-0', 'a4-0']);
  await trimCache(250);
  expect([slots(), cacheBytes()]).toEqual([['a1-0', 'a4-0'], 200]);
});
