/**
 * A worker's clone of a home's repository. It is in a slot of the cache, which one job holds at a time, and which goes
 * when it is old or the cache is full. Only its objects, and a list of the commits that are whole, pass from one job to
 * the next. All else is made anew, so a job that is killed leaves no lock or ref in the way.
 */

import { writeFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import type { Scratch } from '../../executors/capabilities/scratch.ts';
import type { Holding, SentRepository } from '../../schemas/index.ts';
import { isFolder, makeFolder, namesIn, readCache, writeCache } from '../base/disk.ts';
import { shortHash } from '../base/hashing.ts';
import { runProgram } from '../base/programs.ts';
import { cacheRoot, removeFolders } from '../base/scratch.ts';
import type { Claim } from '../capabilities/cache/slots.ts';
import { claimSlot, GIGABYTE, recordUse, trimCache } from '../capabilities/cache/slots.ts';
import { createGit } from '../capabilities/git.ts';
import type { SentCommits } from './bundles.ts';
import { FETCH, hasCommits, readLoopRefs, sendBundle, takeInCommits } from './bundles.ts';
import type { Carrier } from './temporal.ts';

const MOST_LISTED = 32;
/** As many as a reply may hold. */
const MOST_REPORTED = 128;

const cloneIn = (slot: string): string => join(slot, 'clone');
const listIn = (slot: string): string => join(slot, 'commits.json');
const listedCommits = (slot: string): string[] => readCache<{ commits: string[] }>(listIn(slot)).commits ?? [];

const pathsIn = (folder: string, isWanted: (name: string) => boolean): string[] =>
  namesIn(folder)
    .filter(isWanted)
    .map((name) => join(folder, name));

async function measureFolder(folder: string): Promise<number> {
  const { stdout } = await runProgram('du', ['-sk', folder], { env: { PATH: '/usr/bin:/bin' } });
  return 1024 * (Number.parseInt(stdout.toString(), 10) || 0);
}

export class KeptClone {
  /** The folder that stands for the home's workspace. */
  readonly workspace: string;
  private readonly slotKey: string;
  private readonly slot: Claim;
  private readonly folder: string;

  /** `home` is the worker's own. Call `release` when the job ends. */
  constructor(
    private readonly home: string,
    private readonly loop: string,
    private readonly sent: SentRepository,
  ) {
    this.slotKey = shortHash(`clone\0${home}\0${sent.key}`);
    this.slot = claimSlot(this.slotKey);
    this.folder = cloneIn(this.slot.folder);
    this.workspace = resolve(this.folder, sent.prefix);
  }

  /** Takes in the job's commits, and checks out its base. Returns false if the home must send more. */
  async receive(carrier: Carrier, scratch: Scratch, remote: string): Promise<boolean> {
    // It is fetched first, so that trouble with the server is not taken for damage here.
    const bundle = this.sent.bundle && (await carrier.receive(this.sent.bundle));
    try {
      return await this.fill(bundle, scratch, remote);
    } catch {
      // What was kept may be damaged. If the fault is in what was sent, it shows again on an empty clone.
      await removeFolders([listIn(this.slot.folder), this.folder]);
      return this.sent.assumed.length ? false : this.fill(bundle, scratch, remote);
    }
  }

  /** The refs that the job has made or moved, and the commits of theirs that the home did not send. */
  async sendNewCommits(carrier: Carrier, scratch: Scratch): Promise<SentCommits> {
    const { folder, loop, sent } = this;
    const all = Object.entries(await readLoopRefs(folder, loop));
    const refs = Object.fromEntries(all.filter(([name, commit]) => sent.refs[name] !== commit));
    const names = Object.keys(refs);
    if (!names.length) return { bundle: null };
    this.list(Object.values(refs));
    const assumed = Object.values(sent.refs);
    return { refs, bundle: await sendBundle(carrier, scratch, folder, { loop, names, assumed }) };
  }

  async release(cacheGigabytes: number): Promise<void> {
    try {
      // Each job adds a pack. This joins the small ones, and leaves the large ones alone.
      if (isFolder(join(this.folder, '.git')))
        await createGit().attempt(this.folder, ['repack', '-d', '-q', '--geometric=2', '--no-write-bitmap-index']);
      recordUse(this.slot.folder, await measureFolder(this.slot.folder), this.home);
    } finally {
      this.slot.release();
    }
    await trimCache(cacheGigabytes * GIGABYTE);
  }

  /** What this worker has of the repository, in this slot or another. */
  holding(): Holding {
    const commits = new Set([this.slot.folder, ...this.otherSlots()].flatMap(listedCommits));
    return { key: this.sent.key, commits: [...commits].slice(0, MOST_REPORTED) };
  }

  /** Those of the jobs that have run beside another on this repository. */
  private otherSlots(): string[] {
    const slots = pathsIn(cacheRoot(), (name) => name.startsWith(`${this.slotKey}-`));
    return slots.filter((slot) => slot !== this.slot.folder);
  }

  private list(latest: string[]): void {
    const commits = new Set([...latest, ...listedCommits(this.slot.folder)]);
    writeCache(listIn(this.slot.folder), { commits: [...commits].slice(0, MOST_LISTED) });
  }

  private async fill(bundle: Buffer | null, scratch: Scratch, remote: string): Promise<boolean> {
    const { folder, loop, sent } = this;
    await this.reset();
    if (!(await this.gatherAssumed())) return false;
    await takeInCommits(scratch, folder, loop, sent.refs, bundle);
    const git = createGit();
    await git.run(folder, ['checkout', '--quiet', '--detach', `refs/loop/${loop}/base`]);
    // A checkout may report a file that it could not read, and still succeed.
    await git.run(folder, ['diff-files', '--quiet', '--diff-filter=D', '--ignore-submodules=all']);
    if (sent.origin) await git.run(folder, ['remote', 'add', '--', remote, sent.origin]);
    this.list(Object.values(sent.refs));
    return true;
  }

  private async reset(): Promise<void> {
    const { folder, sent } = this;
    const gitDir = join(folder, '.git');
    await removeFolders([
      ...pathsIn(folder, (name) => name !== '.git'),
      ...pathsIn(gitDir, (name) => name !== 'objects'),
      ...pathsIn(join(gitDir, 'objects/pack'), (name) => /^\.?tmp/.test(name)),
    ]);
    makeFolder(folder);
    await createGit().run(folder, ['init', '--quiet', '--template=', `--object-format=${sent.object_format}`]);
    if (sent.shallow.length) writeFileSync(join(gitDir, 'shallow'), `${sent.shallow.join('\n')}\n`);
    await this.markWhole(listedCommits(this.slot.folder));
  }

  /** git takes the history of a ref to be whole, and does not walk it again. */
  private async markWhole(commits: string[]): Promise<void> {
    const input = commits.map((commit) => `update refs/kept/${commit} ${commit}\n`).join('');
    await createGit().run(this.folder, ['update-ref', '--stdin'], { input });
  }

  /** Whether it has the commits that the home took it to have, once it has fetched what it can from the other slots. */
  private async gatherAssumed(): Promise<boolean> {
    const { folder, sent } = this;
    for (const slot of this.otherSlots()) {
      if (await hasCommits(folder, sent.assumed)) break;
      const commits = listedCommits(slot);
      if (!commits.length) continue;
      const { ok } = await createGit().attempt(folder, [...FETCH, cloneIn(slot), ...commits]);
      if (ok) await this.markWhole(commits);
    }
    return hasCommits(folder, sent.assumed);
  }
}
