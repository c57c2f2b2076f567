import { execFileSync } from 'node:child_process';
import { chmodSync, cpSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { Home, QUESTION, ROOT, scratch, writeFiles } from '../support/home.js';
import { Disk, powerTest } from '../support/power.js';
import { sampledTest } from '../support/sampling.js';
import { homeWithBot, TEAM } from '../support/telegram.js';

const NOBODY = 65534;
const failures = (bot) => bot.texts().filter((text) => text.startsWith('Cycles are failing'));
const problemsOf = async (home) =>
  JSON.parse((await home.loop('doctor', '--json')).stdout).findings.filter(({ level }) => level === 'problem');
const QUICK_DOCTOR = { sandbox: { mode: 'off' }, executors: { browser: { enabled: false } } };

const OBSTACLES = {
  full: {
    begin: ({ folder }) => execFileSync('sh', ['-c', 'cat /dev/zero > "$0/filler" 2>/dev/null; sync -f "$0"', folder]),
    end: ({ folder }) => rmSync(join(folder, 'filler')),
  },
  'read-only': {
    begin: ({ folder }) => execFileSync('mount', ['-o', 'remount,ro', folder]),
    end: ({ folder }) => execFileSync('mount', ['-o', 'remount,rw', folder]),
  },
};

for (const [name, { begin, end }] of Object.entries(OBSTACLES)) {
  powerTest(`when the disk is ${name}, status and doctor say so, and the owner gets one alert`, async () => {
    const { home, bot } = await homeWithBot({ policies: QUICK_DOCTOR });
    const disk = new Disk();
    disk.hold(home);
    const id = await home.enqueue();
    begin(disk);
    for (const _ of [1, 2]) expect((await home.loop('cycle')).code).toBe(1);
    expect(failures(bot)).toEqual([expect.stringContaining(`is ${name}`)]);
    expect((await home.json('status')).warnings[0]).toContain(`is ${name}`);
    expect((await problemsOf(home))[0]).toMatchObject({ area: 'cycles', message: expect.stringContaining(name) });
    const { file } = await home.json('backup', scratch());
    const restored = new Home();
    await restored.json('restore', file);
    expect((await restored.show(id)).status).toBe('queued');
    end(disk);
    await home.drain();
    expect([(await home.show(id)).status, (await home.json('status')).warnings]).toEqual(['done', []]);
  });
}

test('a damaged journal makes one alert, and so does the next breakdown after it is mended', async () => {
  const { home, bot } = await homeWithBot();
  await home.json('init');
  const entry = 'state/journal/000000001.json';
  const good = home.read(entry);
  for (const alerts of [1, 2]) {
    home.write(entry, '{');
    for (const _ of [1, 2]) await home.error(1, 'cycle');
    expect(failures(bot)).toHaveLength(alerts);
    home.write(entry, good);
    expect((await home.json('status')).warnings).toEqual([expect.stringMatching(/have been failing.*not JSON/)]);
    await home.drain();
  }
});

describe.skipIf(process.getuid() !== 0)('a home that belongs to another user (these need root)', () => {
  async function homeOfNobody() {
    const { home, bot } = await homeWithBot({ policies: QUICK_DOCTOR });
    await home.json('run', QUESTION);
    // This checkout may be where that user cannot read it.
    for (const name of ['dist', 'prompts']) cpSync(join(ROOT, name), join(home.root, name), { recursive: true });
    home.cli = join(home.root, 'dist/loop.cjs');
    await home.enqueue();
    chmodSync(home.root, 0o755);
    execFileSync('chown', ['-R', `${NOBODY}:${NOBODY}`, home.root]);
    return { home, bot };
  }

  test('is left all that user’s by a cycle that root runs', async () => {
    const { home } = await homeOfNobody();
    expect((await home.drain()).steps).toMatchObject([{ status: 'done' }]);
    expect(execFileSync('find', [home.dir, '!', '-uid', `${NOBODY}`], { encoding: 'utf8' })).toBe('');
  });

  test('and has a memory that only root may read says so in its status', async () => {
    const { home } = await homeOfNobody();
    writeFiles(home.state, { 'memory/pinned.md': 'Use tabs' });
    chmodSync(join(home.state, 'memory/pinned.md'), 0o600);
    expect((await home.json('status')).warnings).toEqual([expect.stringContaining('state/memory/: pinned.md')]);
  });

  test('and has files of root’s in it fails doctor, with the command that mends it', async () => {
    const { home, bot } = await homeOfNobody();
    execFileSync('chown', ['-R', '0:0', join(home.state, '.work')]);
    expect((await home.loop('cycle')).code).toBe(1);
    expect(failures(bot)).toEqual([expect.stringContaining(`chown -R ${NOBODY}`)]);
    expect((await problemsOf(home)).map(({ area }) => area)).toEqual(expect.arrayContaining(['cycles', 'ownership']));
    execFileSync('chown', ['-R', `${NOBODY}:${NOBODY}`, home.dir]);
    expect((await home.drain()).steps).toMatchObject([{ status: 'done' }]);
  });
});

sampledTest.each([
  ['removed', (file) => rmSync(file)],
  ['emptied', (file) => writeFileSync(file, '')],
])('a signing key that is %s is named by doctor, and can be given up', async (_, lose) => {
  const { home, bot } = await homeWithBot({ policies: QUICK_DOCTOR });
  await home.json('run', 'tell me: first');
  const { id } = await home.exits(3, 'run', 'tell team: second');
  await home.json('approve', id);
  lose(join(home.dir, 'secrets/signing.key'));
  await home.drain();
  expect(bot.texts(TEAM)).toEqual([]);
  expect(await problemsOf(home)).toContainEqual(expect.objectContaining({ area: 'signing key' }));
  expect((await home.exits(1, 'audit')).faults[0].message).toContain('audit --repair');

  expect((await home.json('audit', '--repair')).notes).toEqual([expect.stringContaining('2 signatures')]);
  home.clockShiftMs = 600_000;
  await home.drain();
  await home.json('approve', id);
  await home.drain();
  expect(bot.texts(TEAM)).toEqual(['second']);
  expect((await home.json('audit')).checked.signatures).toBe(2);
});
