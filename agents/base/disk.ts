import {
  closeSync,
  existsSync,
  fsyncSync,
  lstatSync,
  mkdirSync,
  openSync,
  readdirSync,
  readFileSync,
  readSync,
  renameSync,
  rmSync,
  statSync,
  utimesSync,
  writeFileSync,
} from 'node:fs';
import { dirname, join } from 'node:path';
import { tolerating } from '../../executors/shared/system-errors.ts';
import { systemClock } from './clock.ts';
import { DISK_FULL, systemCode } from './errors.ts';
import { randomHex } from './hashing.ts';
import { runProgram, succeeded } from './programs.ts';

const NOT_THERE = ['ENOENT', 'ENOTDIR'];
/** Opening a socket gives ENXIO on Linux, and EOPNOTSUPP on macOS. */
const UNREADABLE = [...NOT_THERE, 'EACCES', 'EPERM', 'ELOOP', 'ENAMETOOLONG', 'ENXIO', 'EOPNOTSUPP'];

export const CANNOT_WRITE = [...DISK_FULL, 'EROFS', 'EACCES', 'EPERM'];

export const cannotWrite = (error: unknown): boolean => CANNOT_WRITE.includes(systemCode(error));

/** Undefined if the call fails because its path does not exist. */
export const ifPresent = <Value>(call: () => Value): Value | undefined => tolerating(NOT_THERE, call);

/** For a path that someone else made. Undefined if it is missing, forbidden, a loop of links or otherwise unreadable. */
export const ifReadable = <Value>(call: () => Value): Value | undefined => tolerating(UNREADABLE, call);

/** False if the call fails with one of these codes. Any other failure is thrown. */
export function succeeds(codes: readonly string[], call: () => void): boolean {
  try {
    call();
    return true;
  } catch (error) {
    if (codes.includes(systemCode(error))) return false;
    throw error;
  }
}

export const namesIn = (folder: string): string[] => ifPresent(() => readdirSync(folder)) ?? [];

export const isFolder = (path: string): boolean => ifPresent(() => statSync(path).isDirectory()) ?? false;

/** The top of the git repository that holds the folder, if one does. */
export function findRepositoryTop(folder: string): string | undefined {
  if (existsSync(join(folder, '.git'))) return folder;
  return dirname(folder) === folder ? undefined : findRepositoryTop(dirname(folder));
}

/** Also makes the folders above it. Node's own recursive mkdirSync reports a full or read-only disk as ENOENT. */
export function makeFolder(path: string, mode?: number): void {
  if (isFolder(path)) return;
  makeFolder(dirname(path), mode);
  try {
    mkdirSync(path, { mode });
  } catch (error) {
    // Another process may have made it meanwhile.
    if (!isFolder(path)) throw error;
  }
}

export const removeTree = (path: string): void => rmSync(path, { recursive: true, force: true, maxRetries: 3 });

/** Undefined if there is nothing at `path`. Null for what must not be read: a link, a folder, a pipe, or a file over the limit. */
export function readRegular(path: string, limit = 256 * 2 ** 20): Buffer | null | undefined {
  return ifPresent(() => {
    const stats = lstatSync(path);
    return stats.isFile() && stats.size <= limit ? readFileSync(path) : null;
  });
}

/** Up to `length` bytes of an open file, from `offset` on. */
export function readRange(descriptor: number, offset: number, length: number): Buffer {
  const buffer = Buffer.alloc(Math.max(0, length));
  return buffer.subarray(0, readSync(descriptor, buffer, 0, buffer.length, offset));
}

export function flush(path: string): void {
  const descriptor = openSync(path, 'r');
  try {
    fsyncSync(descriptor);
  } finally {
    closeSync(descriptor);
  }
}

/** Flushes all that has been written to the file system that holds this path. Node has no call for it. */
export async function flushFileSystem(path: string): Promise<void> {
  const args = process.platform === 'linux' ? ['-f', path] : [];
  const result = await runProgram('sync', args, { env: { PATH: `/usr/bin:/bin:${process.env.PATH}` } });
  if (!succeeded(result)) throw new Error(`${path} could not be flushed to the disk: ${result.stderr.trim()}`);
}

/** False if `from` has gone, as when another process got there first. */
export function moveFile(from: string, to: string): boolean {
  const rename = (): boolean => succeeds(NOT_THERE, () => renameSync(from, to));
  if (rename()) return true;
  if (!lstatSync(from, { throwIfNoEntry: false })) return false;
  makeFolder(dirname(to));
  return rename();
}

/** Sets a file's time to the present, by the clock that `fileAge` reads. False if there is no such file. */
export function touchFile(path: string): boolean {
  const now = new Date(systemClock.now());
  return succeeds(NOT_THERE, () => utimesSync(path, now, now));
}

/** Writes a temporary file beside `path`, and has `place` give it its name. Readers never see half of it. */
export function writeThrough(
  path: string,
  content: string | Uint8Array,
  place: (temporary: string, path: string) => void = renameSync,
  mode = 0o666,
): void {
  const temporary = `${path}.${randomHex()}.tmp`;
  makeFolder(dirname(path));
  try {
    writeFileSync(temporary, content, { mode });
    place(temporary, path);
  } finally {
    rmSync(temporary, { force: true });
  }
}

/** Replaces a file so that, after a power cut, it is either the old one or all of the new one. */
export function writeDurably(path: string, content: string | Uint8Array, mode?: number): void {
  const flushAndRename = (temporary: string): void => {
    flush(temporary);
    renameSync(temporary, path);
    flush(dirname(path));
  };
  writeThrough(path, content, flushAndRename, mode);
}

/** zlib is loaded on first use, since most commands never need it. */
export const compress = (content: string | Uint8Array): Buffer => process.getBuiltinModule('zlib').gzipSync(content);

/** Reads gzip, and the zlib format of git's objects. */
export const decompress = (bytes: Uint8Array): Buffer => process.getBuiltinModule('zlib').unzipSync(bytes);

/** A cache only saves work, so a JSON file that is missing or torn reads as empty. */
export function readCache<Content>(path: string): Partial<Content> {
  try {
    return JSON.parse(readFileSync(path, 'utf8')) ?? {};
  } catch {
    return {};
  }
}

/** Does nothing on a disk that is full or read-only. */
export function writeCache(path: string, content: object): void {
  tolerating(CANNOT_WRITE, () => writeThrough(path, JSON.stringify(content)));
}
