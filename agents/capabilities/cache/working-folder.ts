/**
 * The folder that commands work in, and how it is put back as a listing describes it. A file is written again only if it
 * may have changed. Its inode and its change time show that, and no command can set those.
 */
import {
  chmodSync,
  lstatSync,
  mkdirSync,
  readdirSync,
  readlinkSync,
  renameSync,
  type Stats,
  statfsSync,
  symlinkSync,
  unlinkSync,
  utimesSync,
} from 'node:fs';
import { dirname, join } from 'node:path';
import { setImmediate as nextTurn } from 'node:timers/promises';
import type { Selector } from '../../../executors/capabilities/cache.ts';
import { bytesOf, textOf } from '../../../executors/shared/bytes.ts';
import { makeFolder, readCache, writeCache } from '../../base/disk.ts';
import { randomHex } from '../../base/hashing.ts';
import { bootId } from '../../base/processes.ts';
import { removeFolders } from '../../base/scratch.ts';
import type { Contents } from './contents.ts';

export type Entry =
  | { kind: 'file'; hash: string; size: number; mode: number; mtimeMs: number }
  | { kind: 'link'; target: string }
  | { kind: 'folder'; mode: number };

type FileEntry = Extract<Entry, { kind: 'file' }>;

/** By path within the folder. */
export type Listing = Map<string, Entry>;

/** What a file held when it had this inode and change time. */
type Sighting = [inode: number, ctimeMs: number, hash: string];

const TMPFS = 0x01021994;
const OWNER_HAS_ALL = 0o700;
const OWNER_READS = 0o400;
const PERMISSIONS = 0o777;
const USUAL_FOLDER: Entry = { kind: 'folder', mode: 0o755 };
const ENTRIES_BETWEEN_PAUSES = 500;

/** Only a name that is not UTF-8 needs the slower form. */
const onDisk = (path: string): string | Buffer => (path.isWellFormed() ? path : bytesOf(path));

function namesOf(folder: string): string[] {
  const names = readdirSync(onDisk(folder));
  return names.some((name) => name.includes('\ufffd')) ? readdirSync(onDisk(folder), 'buffer').map(textOf) : names;
}

/** The listings together, with the folders that lead to their entries. */
export function mergeListings(listings: Listing[]): Listing {
  const merged: Listing = new Map(listings.flatMap((listing) => [...listing]));
  for (const path of merged.keys()) {
    const parent = dirname(path);
    if (parent !== '.' && merged.get(parent)?.kind !== 'folder') merged.set(parent, USUAL_FOLDER);
  }
  return merged;
}

export class WorkingFolder {
  readonly path: string;
  private readonly trash: string;
  private readonly sightingsFile: string;
  private readonly sightings: Map<string, Sighting>;
  /** On tmpfs, a write through a mapping of the file need not change its times. */
  private readonly showsEveryWrite: boolean;
  private hasNewSightings = false;
  private entriesHandled = 0;

  constructor(
    slot: string,
    private readonly contents: Contents,
  ) {
    this.path = join(slot, 'work');
    this.trash = join(slot, 'trash');
    this.sightingsFile = join(slot, 'sightings.json');
    makeFolder(this.path);
    this.showsEveryWrite = statfsSync(this.path).type !== TMPFS;
    const { boot, files } = readCache<{ boot: string; files: [string, Sighting][] }>(this.sightingsFile);
    // After a power cut, a file's times may have reached the disk without its content.
    this.sightings = new Map(boot === bootId() ? files : []);
  }

  /** Lists what is selected, and stores the content of its files. Sockets and pipes are left out. */
  async list(select: Selector, signal: AbortSignal): Promise<Listing> {
    const listing: Listing = new Map();
    const stored = this.contents.hashes();
    await this.walk(signal, (path, stats) => {
      const choice = select(path, stats.isDirectory());
      const entry = choice === 'save' ? this.describe(path, stats, stored) : undefined;
      if (entry) listing.set(path, entry);
      return choice !== 'prune';
    });
    return listing;
  }

  /** Removes all that is not in the listing, or differs from it, and returns the paths that are left. */
  async prune(listing: Listing, signal?: AbortSignal): Promise<Set<string>> {
    const intact = new Set<string>();
    let hasTrash = false;
    await this.walk(signal, (path, stats) => {
      const full = onDisk(`${this.path}/${path}`);
      if (this.matches(path, stats, listing.get(path))) {
        intact.add(path);
        return true;
      }
      if (stats.isDirectory()) {
        makeFolder(this.trash);
        renameSync(full, join(this.trash, randomHex()));
        hasTrash = true;
      } else {
        unlinkSync(full);
      }
      return false;
    });
    if (hasTrash) await removeFolders([this.trash]);
    return intact;
  }

  /** False if the content of a file is missing or damaged. */
  async restore(listing: Listing, signal: AbortSignal): Promise<boolean> {
    const intact = await this.prune(listing, signal);
    const missing = [...listing].filter(([path]) => !intact.has(path));
    for (const [path, entry] of missing.sort(([a], [b]) => a.length - b.length)) {
      const full = onDisk(`${this.path}/${path}`);
      if (entry.kind === 'folder') mkdirSync(full, entry.mode);
      else if (entry.kind === 'link') symlinkSync(bytesOf(entry.target), full);
      else if (!this.writeFile(path, entry)) return false;
      if (this.isTimeToPause()) await nextTurn(undefined, { signal });
    }
    return true;
  }

  /** Lets the next process trust the files of this listing that have not changed. */
  saveSightings(listing: Listing): void {
    if (!this.hasNewSightings) return;
    const files = [...this.sightings].filter(([path]) => listing.has(path));
    writeCache(this.sightingsFile, { boot: bootId(), files });
  }

  /** The work is synchronous because that is several times faster, so it must let the rest of the process run. */
  private isTimeToPause(): boolean {
    return ++this.entriesHandled % ENTRIES_BETWEEN_PAUSES === 0;
  }

  /** It follows no link. `visit` returns whether to look inside a folder. */
  private async walk(signal: AbortSignal | undefined, visit: (path: string, stats: Stats) => boolean): Promise<void> {
    const prefixes = [''];
    for (const prefix of prefixes) {
      for (const name of namesOf(`${this.path}/${prefix}`)) {
        const path = prefix + name;
        const full = onDisk(`${this.path}/${path}`);
        const stats = lstatSync(full);
        // Some toolchains leave read-only folders.
        if (stats.isDirectory() && (stats.mode & OWNER_HAS_ALL) !== OWNER_HAS_ALL)
          chmodSync(full, stats.mode | OWNER_HAS_ALL);
        if (visit(path, stats) && stats.isDirectory()) prefixes.push(`${path}/`);
        if (this.isTimeToPause()) await nextTurn(undefined, { signal });
      }
    }
  }

  /** Undefined if the file may have changed since it was last seen. */
  private knownHash(path: string, { ino, ctimeMs }: Stats): string | undefined {
    const [inode, changedAt, hash] = this.sightings.get(path) ?? [];
    // A file system that keeps whole seconds cannot tell two writes in one second apart.
    const isPrecise = this.showsEveryWrite && ctimeMs % 1000 !== 0;
    return isPrecise && inode === ino && changedAt === ctimeMs ? hash : undefined;
  }

  private noteSighting(path: string, { ino, ctimeMs }: Stats, hash: string): void {
    this.sightings.set(path, [ino, ctimeMs, hash]);
    this.hasNewSightings = true;
  }

  private matches(path: string, stats: Stats, entry: Entry | undefined): boolean {
    if (entry?.kind === 'folder')
      return stats.isDirectory() && ((stats.mode & PERMISSIONS) | OWNER_HAS_ALL) === entry.mode;
    if (entry?.kind === 'link') return stats.isSymbolicLink() && this.targetOf(path) === entry.target;
    if (!entry || !stats.isFile() || this.knownHash(path, stats) !== entry.hash) return false;
    return (stats.mode & PERMISSIONS) === entry.mode && Math.abs(stats.mtimeMs - entry.mtimeMs) < 1;
  }

  private targetOf(path: string): string {
    return textOf(readlinkSync(onDisk(`${this.path}/${path}`), 'buffer'));
  }

  private describe(path: string, stats: Stats, stored: Set<string>): Entry | undefined {
    const mode = stats.mode & PERMISSIONS;
    if (stats.isDirectory()) return { kind: 'folder', mode: mode | OWNER_HAS_ALL };
    if (stats.isSymbolicLink()) return { kind: 'link', target: this.targetOf(path) };
    if (!stats.isFile()) return undefined;
    const full = onDisk(`${this.path}/${path}`);
    if (!(mode & OWNER_READS)) chmodSync(full, mode | OWNER_READS);
    let hash = this.knownHash(path, stats);
    if (!hash || !stored.has(hash)) {
      hash = this.contents.add(full);
      this.noteSighting(path, stats, hash);
    }
    return { kind: 'file', hash, size: stats.size, mode, mtimeMs: stats.mtimeMs };
  }

  private writeFile(path: string, { hash, mode, mtimeMs }: FileEntry): boolean {
    const full = onDisk(`${this.path}/${path}`);
    if (!this.contents.copyTo(hash, full, mode)) return false;
    // Build tools compare these times.
    utimesSync(full, mtimeMs / 1000, mtimeMs / 1000);
    this.noteSighting(path, lstatSync(full), hash);
    return true;
  }
}
