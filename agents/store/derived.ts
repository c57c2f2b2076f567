/** Files that are made from the journal for people to read, and can always be made again. */
import { statfsSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { ifPresent, namesIn, readCache, readRegular, removeTree, writeCache } from '../base/disk.ts';
import { shortHash } from '../base/hashing.ts';
import { heldName, rejectFile } from './rejected.ts';
import type { Store } from './store.ts';

interface Marker {
  seq: number;
  /** For each file, the digests that we have given it: the latest first. */
  digests: Record<string, string[]>;
}

const SPARE_BYTES = 64 * 1024;

/** write-file-atomic ignores a short write, so on a nearly full disk it would put a truncated file in place. */
async function writeWhole(store: Store): Promise<(name: string, content: string) => void> {
  const { sync: writeAtomic } = (await import('write-file-atomic')).default;
  return (name, content) => {
    const [file, size] = [join(store.folder, name), Buffer.byteLength(content)];
    const { bavail, bsize, blocks } = statfsSync(store.folder);
    const roomy = !blocks || bavail * bsize > size + SPARE_BYTES;
    if (roomy) writeAtomic(file, content, { fsync: false });
    if (!roomy || statSync(file).size !== size)
      throw Object.assign(new Error(`no room for state/${name}`), { code: 'ENOSPC' });
  };
}

/** Renders and writes the files, unless they are already as the latest entry would have them. */
export async function writeDerived(store: Store, render: () => Record<string, string>): Promise<void> {
  const markerFile = join(store.work, 'derived.json');
  const onDisk = (name: string): string | undefined => {
    const bytes = readRegular(join(store.folder, name));
    return bytes === undefined ? undefined : shortHash(bytes ?? '');
  };
  const { seq, digests: known = {} } = readCache<Marker>(markerFile);
  if (seq === store.catalog.seq && Object.entries(known).every(([name, [latest]]) => onDisk(name) === latest)) return;

  const write = await writeWhole(store);
  await store.exclusively(() => {
    const { digests: before = {} } = readCache<Marker>(markerFile);
    const files = Object.entries(render()).map(([name, content]) => ({
      name,
      content,
      old: onDisk(name),
      digest: shortHash(content),
    }));
    const outdated = files.filter(({ old, digest }) => old !== digest);
    for (const { name, old } of outdated) {
      if (!old || !before[name] || before[name].includes(old)) continue;
      const held = { path: name, file: join(store.folder, name), tag: heldName(name) };
      rejectFile(store.folder, held, `state/${name} is made from the journal, so changes to it have no effect.`);
    }
    const digests = Object.fromEntries(files.map(({ name, old, digest }) => [name, [digest, old ?? digest]]));
    writeCache(markerFile, { seq: store.catalog.seq, digests });
    // A writer that was paused may find that a later one has cleared its temporary file, and written a newer picture.
    for (const { name, content } of outdated) ifPresent(() => write(name, content));
    for (const name of namesIn(store.folder)) if (/\.(json|md)\.\d+$/.test(name)) removeTree(join(store.folder, name));
  });
}
