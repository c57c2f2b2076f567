/** A backup is a gzipped tar file of the whole home, as it was at one journal entry, with a manifest. */

import { createWriteStream, existsSync, realpathSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { pipeline } from 'node:stream/promises';
import { create } from 'tar';
import { isInside } from '../../executors/shared/paths.ts';
import type { BackupManifest, BackupView } from '../../schemas/index.ts';
import { linkOnce } from '../base/create-once.ts';
import { cannotWrite, ifPresent, isFolder, namesIn, removeTree } from '../base/disk.ts';
import { usageError } from '../base/errors.ts';
import { randomHex } from '../base/hashing.ts';
import { newScratchFolder } from '../base/scratch.ts';
import { instant } from '../base/time.ts';
import { checkStateFiles } from '../requests/reconcile-files.ts';
import type { Runtime } from '../runtime/runtime.ts';
import { copyState, copyTree } from '../store/backup-copy.ts';
import { FORMAT } from '../store/format.ts';
import type { Store } from '../store/store.ts';

export const MANIFEST = 'fileloop-backup.json';

/** What may lie in a home without being part of it: its log, earlier backups, and a checkout's own files. */
const NOT_BACKED_UP = /^(timer\.log.*|fileloop-.*\.tar\.gz|replaced-.*|\.(restoring|drill)-.*|node_modules|\.git)$/;

/** These are often links into a folder of dotfiles, and a backup must hold what they lead to. */
const isFollowed = (name: string): boolean => /^(\.env|secrets|prompts|executors|config(\/[^/]+)?)$/.test(name);

export const stampForNames = (now: number): string => instant(now).slice(0, 19).replace(/[-:]/g, '').replace('T', '-');

function fileFor(destination: string, { folder: state, clock }: Store): string {
  const file = isFolder(destination) ? join(destination, `fileloop-${stampForNames(clock.now())}.tar.gz`) : destination;
  if (existsSync(file)) throw usageError('exists', `${file} exists, and was left as it is.`, 'Give another name.');
  if (!isFolder(dirname(file))) throw usageError('usage', `There is no folder ${dirname(file)}.`, 'Make it first.');
  if (isInside(realpathSync(dirname(file)), realpathSync(state)))
    throw usageError('usage', 'A backup holds the home’s secrets, and state/ goes into git.', 'Name another folder.');
  return file;
}

function copyOwnersFiles(home: string, name: string, target: string): void {
  const path = join(home, name);
  if (name === 'config') {
    for (const file of namesIn(path)) copyOwnersFiles(home, `config/${file}`, target);
    return;
  }
  copyTree((isFollowed(name) && ifPresent(() => realpathSync(path))) || path, join(target, name));
}

/** It holds the home's secrets, so only its owner may read it. It appears under its name once it is whole. */
async function writeArchive(folder: string, file: string): Promise<void> {
  const temporary = `${file}.${randomHex()}.tmp`;
  try {
    const names = [MANIFEST, ...namesIn(folder).filter((name) => name !== MANIFEST)].map((name) => `./${name}`);
    const archive = create({ cwd: folder, gzip: true, strict: true }, names);
    await pipeline(archive, createWriteStream(temporary, { mode: 0o600 }));
    if (!linkOnce(temporary, file)) throw usageError('exists', `${file} exists.`, 'Give another name.');
  } finally {
    rmSync(temporary, { force: true });
  }
}

/** `destination` is the file to write, or a folder to write it in. */
export async function backup(home: string, destination: string, open: () => Promise<Runtime>): Promise<BackupView> {
  // Opening it would make a new home, and a mistyped path would then give empty backups for ever.
  if (!existsSync(join(home, 'state/journal')))
    throw usageError('usage', `There is no home at ${home}.`, 'Name yours with --home or LOOP_HOME.');
  const runtime = await open();
  const { store, settings, clock } = runtime;
  const file = fileFor(destination, store);
  // The copy is made from the journal, so an edit by hand must be in there first.
  if (!settings.error) {
    await checkStateFiles(runtime).catch((error) => {
      if (!cannotWrite(error)) throw error;
    });
  }
  const folder = newScratchFolder();
  try {
    const { seq, hash } = await copyState(store, join(folder, 'state'));
    const names = namesIn(home).filter((name) => name !== 'state');
    for (const name of names.filter((each) => !NOT_BACKED_UP.test(each))) copyOwnersFiles(home, name, folder);
    const manifest: BackupManifest = { format: FORMAT, created_at: instant(clock.now()), seq, hash };
    writeFileSync(join(folder, MANIFEST), `${JSON.stringify(manifest, null, 2)}\n`);
    await writeArchive(folder, file);
    return {
      file,
      bytes: statSync(file).size,
      entries: seq,
      left_out: names.filter((name) => NOT_BACKED_UP.test(name)),
    };
  } finally {
    removeTree(folder);
  }
}
