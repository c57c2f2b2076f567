/** Files that are made from the journal for people to read, and can always be made again. */
import { statfsSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { ifPresent, namesIn, readRegular, removeTree } from '../base/disk.ts';
import { shortHash } from '../base/hashing.ts';
import { displacedName, rejectFile } from './rejected.ts';
import type { Store } from './store.ts';

interface Marker {
  /** The entry that the files were made from. */
  seq: number;
  /** For each file, its new digest and then the one that it had before, in case the write did not happen. */
  digests: Record<string, string[]>;
}

interface DerivedFile {
  name: string;
  content: string;
  digest: string;
  /** That of the file which is there now, if there is one. */
  oldDigest: string | undefined;
}

type WriteAtomic = (file: string, content: string, options: { fsync: boolean }) => void;

const MARKER = 'derived';
const SPARE_BYTES = 64 * 1024;

/** When write-file-atomic is killed, it leaves the file's name with a number after it. */
const isTemporaryFor = (file: string, name: string): boolean => /^(.+)\.\d+$/.exec(name)?.[1] === file;

function readDigest(store: Store, name: string): string | undefined {
  const bytes = readRegular(join(store.folder, name));
  return bytes === undefined ? undefined : shortHash(bytes ?? '');
}

function isUpToDate(store: Store): boolean {
  const { seq, digests = {} } = store.cache.read<Marker>(MARKER);
  if (seq !== store.catalog.seq) return false;
  return Object.entries(digests).every(([name, [latest]]) => readDigest(store, name) === latest);
}

const noRoomFor = (name: string): Error => Object.assign(new Error(`no room for state/${name}`), { code: 'ENOSPC' });

/** write-file-atomic ignores a short write, so on a nearly full disk it would put a truncated file in place. */
function writeWhole(store: Store, { name, content }: DerivedFile, writeAtomic: WriteAtomic): void {
  const file = join(store.folder, name);
  const size = Buffer.byteLength(content);
  const { bavail, bsize, blocks } = statfsSync(store.folder);
  const isSpaceKnown = blocks > 0;
  if (isSpaceKnown && bavail * bsize <= size + SPARE_BYTES) throw noRoomFor(name);
  writeAtomic(file, content, { fsync: false });
  if (statSync(file).size !== size) throw noRoomFor(name);
}

/** Moves a file that someone has changed to rejected/, so that writing over it loses nothing. */
function rejectIfEdited(store: Store, { name, oldDigest }: DerivedFile, written: string[] | undefined): void {
  if (!oldDigest || !written || written.includes(oldDigest)) return;
  const edited = { path: name, file: join(store.folder, name), tag: displacedName(name, store.clock.now()) };
  rejectFile(store.folder, edited, `state/${name} is made from the journal, so changes to it have no effect.`);
}

function replaceFiles(store: Store, contents: Record<string, string>, writeAtomic: WriteAtomic): void {
  const { digests: written = {} } = store.cache.read<Marker>(MARKER);
  const files = Object.entries(contents).map(([name, content]): DerivedFile => {
    return { name, content, digest: shortHash(content), oldDigest: readDigest(store, name) };
  });
  const outdated = files.filter(({ digest, oldDigest }) => digest !== oldDigest);
  for (const file of outdated) rejectIfEdited(store, file, written[file.name]);

  const marker: Marker = { seq: store.catalog.seq, digests: {} };
  for (const { name, digest, oldDigest } of files) marker.digests[name] = [digest, oldDigest ?? digest];
  store.cache.write(MARKER, marker);

  // A writer that was paused may find that a later one has removed its temporary file, and written newer content.
  for (const file of outdated) ifPresent(() => writeWhole(store, file, writeAtomic));
  const leftOver = namesIn(store.folder).filter((name) => files.some((file) => isTemporaryFor(file.name, name)));
  for (const name of leftOver) removeTree(join(store.folder, name));
}

/** Renders and writes the files, unless they are already as the latest entry would have them. */
export async function writeDerived(store: Store, render: () => Record<string, string>): Promise<void> {
  if (isUpToDate(store)) return;
  const { sync: writeAtomic } = (await import('write-file-atomic')).default;
  await store.exclusively(() => replaceFiles(store, render(), writeAtomic));
}
