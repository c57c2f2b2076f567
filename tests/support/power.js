/**
 * Power cuts on a real file system. A copy of a mounted image holds only what the kernel has written to the device,
 * which is what a machine finds when it starts again.
 */
import { execFileSync, spawnSync } from 'node:child_process';
import * as fs from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { onTestFinished, test } from 'vitest';
import { scratch, until } from './home.js';
import { countWrites, multiplesOf, runTrial, sample, untilStopped } from './sampling.js';

const IMAGE_BYTES = 16 * 2 ** 20;
const env = { PATH: `${process.env.PATH}:/usr/sbin:/sbin` };

const run = (program, ...args) => execFileSync(program, args, { env, stdio: 'pipe' });

function makeImage(image) {
  fs.writeFileSync(image, '');
  fs.truncateSync(image, IMAGE_BYTES);
  run('mkfs.ext4', '-q', '-b', '4096', '-I', '256', '-N', '4096', '-E', 'lazy_itable_init=0', image);
}

/** The journal is not committed by the clock, so that what survives does not depend on how fast the test runs. */
const mount = (image, folder) => run('mount', '-o', 'loop,commit=600', image, folder);

function tryMounting() {
  const folder = fs.mkdtempSync(join(tmpdir(), 'fl-'));
  const image = `${folder}.img`;
  try {
    makeImage(image);
    mount(image, folder);
    run('umount', folder);
    return true;
  } catch {
    return false;
  } finally {
    fs.rmSync(image, { force: true });
    fs.rmSync(folder, { recursive: true, force: true });
  }
}

export const canMount = tryMounting();

/** Like `test`, but where no image can be mounted it is skipped, and says so. */
export function powerTest(name, body, timeout) {
  if (canMount) return test(name, body, timeout);
  console.warn(`Skipped, because it takes root, mkfs.ext4 and a loop device to mount an image: ${name}`);
  return test.skip(name, body);
}

/** An ext4 image, mounted at `folder` until the test ends. */
export class Disk {
  constructor() {
    const root = scratch();
    this.image = join(root, 'image');
    this.folder = join(root, 'mounted');
    fs.mkdirSync(this.folder);
    makeImage(this.image);
    mount(this.image, this.folder);
    this.isMounted = true;
    onTestFinished(() => this.unmount());
  }

  /** Moves a home and its workspace here. Call it before the home's first command, so that its state is made here. */
  hold(home) {
    run('mv', home.dir, home.workspace, this.folder);
    home.dir = join(this.folder, 'home');
    home.state = join(home.dir, 'state');
    home.workspace = join(this.folder, 'work');
    home.env.LOOP_HOME = home.dir;
    this.home = home;
    this.flush();
    return home;
  }

  flush() {
    run('sync', '--file-system', this.folder);
  }

  /** Returns the whole image, flushed, for `restore`. */
  save() {
    this.flush();
    return this.readImage();
  }

  async restore(bytes) {
    await this.unmount();
    fs.rmSync(this.image);
    fs.writeFileSync(this.image, bytes);
    mount(this.image, this.folder);
    this.isMounted = true;
  }

  /**
   * Cuts the power and starts again. `running` is a command from `home.start` with a SIGSTOP fault: the cut comes when
   * it stops or ends. With `journal`, the file system first commits its journal, as it does every few seconds: names
   * then survive, and the files that were not flushed are empty. Without it, unflushed names are lost too.
   */
  async cut({ running, journal = false } = {}) {
    if (running) await untilStopped(running);
    if (journal) fs.writeFileSync(join(this.folder, 'journal'), String(Math.random()), { flush: true });
    const bytes = this.readImage();
    running?.child.kill('SIGKILL');
    await running;
    await this.restore(bytes);
    this.home?.reboot();
  }

  /** Two reads that agree were not torn by a write in between. */
  readImage() {
    let bytes = fs.readFileSync(this.image);
    for (;;) {
      const again = fs.readFileSync(this.image);
      if (again.equals(bytes)) return bytes;
      bytes = again;
    }
  }

  /** A child of a killed command may keep the disk busy for a moment. */
  async unmount() {
    if (!this.isMounted) return;
    await until(() => spawnSync('umount', [this.folder], { env }).status === 0);
    this.isMounted = false;
  }
}

/**
 * Counts the writes that a command makes. Then, for each, and for the moment after it ends, puts the disk back as it
 * was, and calls `trial` with a function that runs the command and cuts the power there. `every` thins out the
 * writes, even in the full suite.
 */
export async function atEachCut(disk, home, args, { size, every = 1, reset = () => {} }, trial) {
  const saved = disk.save();
  await reset();
  const writes = await countWrites(home, args);
  const cuts = multiplesOf(every, writes + 1).flatMap((at) => [
    { at, journal: false },
    { at, journal: true },
  ]);
  for (const cut of sample(cuts, size)) {
    const { at, journal } = cut;
    await disk.restore(saved);
    await reset();
    const runAndCut = () => disk.cut({ running: home.start(args, { fault: { at, action: 'SIGSTOP' } }), journal });
    await runTrial(`Cut at write ${at} of ${writes}, journal ${journal}`, () => trial(runAndCut, cut));
  }
}
