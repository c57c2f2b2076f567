/** Puts a backup in a home's place. The backup is checked whole first, and nothing that was in the home is removed. */

import { existsSync, mkdtempSync, realpathSync, renameSync, rmSync, statSync, symlinkSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { extract, type ReadEntry } from 'tar';
import { isInside } from '../../executors/shared/paths.ts';
import { type BackupManifest, fits, type RestoreView } from '../../schemas/index.ts';
import { systemClock } from '../base/clock.ts';
import {
  cannotWrite,
  flush,
  flushFileSystem,
  makeFolder,
  moveFile,
  namesIn,
  readCache,
  removeTree,
} from '../base/disk.ts';
import { LoopError, messageOf, usageError } from '../base/errors.ts';
import type { Runtime } from '../runtime/runtime.ts';
import { refuseNewer } from '../store/format.ts';
import { Store } from '../store/store.ts';
import { MANIFEST, stampForNames } from './backup.ts';

const badBackup = (file: string, cause: string): LoopError =>
  new LoopError(
    'bad_backup',
    `${file} is not a whole backup: ${cause}`,
    'Nothing was changed. Give a file that `loop backup` made. An archive that you made yourself needs only unpacking.',
  );

const inTheWay = (message: string): LoopError =>
  usageError(
    'home_exists',
    message,
    'Add --replace, which keeps the present files in a folder of the home. Or name another with --home.',
  );

/** The library refuses a link that leads out of the folder. Made last, such a link can lead no other file astray. */
async function extractWithLinks(file: string, folder: string): Promise<void> {
  const links = new Map<string, string>();
  const filter = (path: string, entry: object): boolean => {
    const { type, linkpath = '' } = entry as ReadEntry;
    if (type === 'SymbolicLink') links.set(path, linkpath);
    return type !== 'SymbolicLink';
  };
  await extract({ file, cwd: folder, strict: true, preserveOwner: false, filter });
  const top = realpathSync(folder);
  for (const [name, target] of links) {
    const path = join(top, name);
    if (!isInside(realpathSync(dirname(path)), top)) throw new Error(`${name} is outside the home`);
    symlinkSync(target, path);
  }
}

async function unpack(file: string, folder: string): Promise<BackupManifest> {
  try {
    await extractWithLinks(file, folder);
  } catch (error) {
    throw cannotWrite(error) ? error : badBackup(file, `${messageOf(error)}.`);
  }
  const manifest = readCache<BackupManifest>(join(folder, MANIFEST));
  refuseNewer(manifest.format);
  if (!fits('backup-manifest', manifest)) throw badBackup(file, `it has no ${MANIFEST}.`);
  rmSync(join(folder, MANIFEST));
  return manifest;
}

/** Opening a store that has no hints reads every entry, and so checks the whole chain. */
function requireWholeJournal(file: string, folder: string, manifest: BackupManifest): void {
  let hash: string | null;
  try {
    hash = new Store(join(folder, 'state'), systemClock).catalog.hash;
  } catch (error) {
    throw badBackup(file, messageOf(error));
  }
  if (hash !== manifest.hash) throw badBackup(file, `its journal does not end at entry ${manifest.seq}.`);
}

/** The old state/ leaves first and the new one comes last, so that no cycle runs on a mixture of the two homes. */
function moveIntoPlace(folder: string, home: string, aside: string): void {
  const others = namesIn(folder).filter((name) => name !== 'state');
  for (const name of ['state', ...others]) moveFile(join(home, name), join(aside, name));
  for (const name of others) renameSync(join(folder, name), join(home, name));
  // A timer may have started an empty state/ in this moment.
  moveFile(join(home, 'state'), join(aside, 'state.new'));
  renameSync(join(folder, 'state'), join(home, 'state'));
  flush(home);
}

export async function restore(
  home: string,
  file: string,
  replace: boolean,
  open: () => Promise<Runtime>,
): Promise<RestoreView> {
  if (!statSync(file, { throwIfNoEntry: false })?.isFile())
    throw usageError('usage', `There is no file ${file}.`, 'Give a file that `loop backup` made.');
  if (existsSync(join(home, 'state/journal')) && !replace) throw inTheWay(`${home} is already a home.`);
  makeFolder(home, 0o700);
  const folder = mkdtempSync(join(home, '.restoring-'));
  const aside = join(home, `replaced-${stampForNames(systemClock.now())}${folder.slice(-7)}`);
  let manifest: BackupManifest;
  try {
    manifest = await unpack(file, folder);
    const taken = namesIn(folder).filter((name) => namesIn(home).includes(name));
    if (taken.length && !replace) throw inTheWay(`${home} already has ${taken.join(', ')}.`);
    requireWholeJournal(file, folder, manifest);
    await flushFileSystem(folder);
    moveIntoPlace(folder, home, aside);
  } finally {
    removeTree(folder);
  }
  const { store } = await open();
  const uncertain = [...store.refresh().summaries()].filter(({ status }) => status === 'uncertain');
  return {
    home,
    created_at: manifest.created_at,
    entries: manifest.seq,
    uncertain: uncertain.map(({ id }) => id),
    replaced: existsSync(aside) ? aside : null,
  };
}
