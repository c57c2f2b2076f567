/** Writes one file of a workspace, if it is still as it was when it was read. */

import {
  accessSync,
  closeSync,
  constants,
  fchmodSync,
  fchownSync,
  fsyncSync,
  openSync,
  readFileSync,
  renameSync,
  rmSync,
  type Stats,
  writeFileSync,
} from 'node:fs';
import { basename, dirname, join, relative } from 'node:path';
import lockfile from 'proper-lockfile';
import type { WritableFile, Writer } from '../../../executors/capabilities/writer.ts';
import { needsSetup, Setback } from '../../../executors/contract.ts';
import { refuse } from '../../../executors/shared/refusal.ts';
import { findRepositoryTop, flush, isFolder, makeFolder, succeeds } from '../../base/disk.ts';
import { systemCode } from '../../base/errors.ts';
import { sha256 } from '../../base/hashing.ts';
import { SECOND } from '../../base/time.ts';
import { type Location, locate } from './bounds.ts';

const MAX_MEGABYTES = 8;
const MAX_BYTES = MAX_MEGABYTES * 2 ** 20;
const DENIED = ['EACCES', 'EPERM', 'EROFS'];
const OWNER_MAY_WRITE = 0o200;
const PERMISSION_BITS = 0o7777;
/** The wait outlasts the lock of a process that was killed. */
const LOCKING = { stale: 5 * SECOND, retries: { retries: 70, factor: 1, minTimeout: 100 }, realpath: false };

const nearestFolder = (path: string): string => (isFolder(path) ? path : nearestFolder(dirname(path)));

const mayAccess = (path: string, mode: number): boolean => succeeds(DENIED, () => accessSync(path, mode));

/** A rename would replace even a read-only file, so its mode is looked at here. */
function requireWritable({ absolute, path, stats }: Location): void {
  const hint = 'Change its permissions, or name another file.';
  if (stats && !(stats.mode & OWNER_MAY_WRITE && mayAccess(absolute, constants.R_OK | constants.W_OK)))
    throw refuse('read_only', `${path} is read-only.`, hint);
  const folder = nearestFolder(dirname(absolute));
  if (!mayAccess(folder, constants.W_OK)) throw refuse('read_only', `The folder ${folder} is read-only.`, hint);
}

function readBytes({ absolute, path, stats }: Location): Buffer | null {
  if (!stats) return null;
  if (stats.size > MAX_BYTES)
    throw refuse('too_large', `${path} is over ${MAX_MEGABYTES} MB, the limit for a file.`, 'Name a smaller file.');
  const descriptor = openSync(absolute, constants.O_RDONLY | constants.O_NOFOLLOW | constants.O_NONBLOCK);
  try {
    return readFileSync(descriptor);
  } finally {
    closeSync(descriptor);
  }
}

/** Makes the missing folders so that they outlast a power cut. */
function makeFoldersDurably(folder: string): void {
  if (isFolder(folder)) return;
  makeFoldersDurably(dirname(folder));
  makeFolder(folder);
  flush(dirname(folder));
}

/** `original` is the file that it will replace, whose mode and owner it gets. */
function writeDraft(draft: string, bytes: Buffer, original: Stats | undefined): void {
  const descriptor = openSync(draft, 'wx', original ? 0o600 : 0o666);
  try {
    writeFileSync(descriptor, bytes);
    if (original) {
      // Only root may give a file to another user.
      succeeds(['EPERM', 'EINVAL'], () => fchownSync(descriptor, original.uid, original.gid));
      fchmodSync(descriptor, original.mode & PERMISSION_BITS);
    }
    fsyncSync(descriptor);
  } finally {
    closeSync(descriptor);
  }
}

/** Returns how to release the lock, or undefined if another process keeps it. */
async function tryToLock(draft: string): Promise<(() => Promise<void>) | undefined> {
  try {
    return await lockfile.lock(draft, { ...LOCKING, onCompromised() {} });
  } catch (error) {
    if (systemCode(error) === 'ELOCKED') return undefined;
    throw error;
  }
}

export function createWriter(home: string, workspace: string | undefined): Writer {
  function locateWritable(path: string): Location {
    if (!workspace || !isFolder(workspace)) {
      const message = workspace ? `The workspace ${workspace} is not a folder.` : 'There is no workspace to write in.';
      throw new Setback(needsSetup(message, 'Set default_workspace in config/loops.yaml, to a folder that exists.'));
    }
    try {
      const location = locate(workspace, home, path);
      requireWritable(location);
      return location;
    } catch (error) {
      if (systemCode(error) !== 'ENAMETOOLONG') throw error;
      throw refuse('bad_input', 'The file’s name is too long for the disk.', 'Choose a shorter one.');
    }
  }

  function open(path: string): WritableFile {
    const location = locateWritable(path);
    const bytes = readBytes(location);
    const top = findRepositoryTop(dirname(location.absolute));
    const pathInRepository = top ? relative(top, location.absolute) : location.path;
    return { path: location.path, pathInRepository, bytes, sha256: bytes && sha256(bytes) };
  }

  async function replace(path: string, expected: string | null, bytes: Buffer): ReturnType<Writer['replace']> {
    const { absolute } = locateWritable(path);
    const folder = dirname(absolute);
    makeFoldersDurably(folder);
    // A file's draft always has the same name, so the next write clears away what a kill has left.
    const draft = join(folder, `.loop-${sha256(basename(absolute)).slice(0, 12)}`);
    const release = await tryToLock(draft);
    if (!release) return 'busy';
    try {
      const { stats } = locateWritable(path);
      rmSync(draft, { force: true });
      writeDraft(draft, bytes, stats);
      // The owner's editor takes no lock, so the path and the bytes are checked at the last moment.
      if (open(path).sha256 !== expected) return 'changed';
      renameSync(draft, absolute);
      flush(folder);
      return 'written';
    } finally {
      rmSync(draft, { force: true });
      await release();
    }
  }

  return { open: async (path) => open(path), replace, maxBytes: MAX_BYTES };
}
