import {
  closeSync,
  fsyncSync,
  lstatSync,
  mkdirSync,
  openSync,
  readdirSync,
  readFileSync,
  renameSync,
  rmSync,
  statSync,
  writeFileSync,
} from 'node:fs';
import { dirname } from 'node:path';
import { tolerating } from '../../executors/shared/system-errors.ts';
import { DISK_FULL, systemCode } from './errors.ts';
import { randomHex } from './hashing.ts';
import { runProgram, succeeded } from './programs.ts';

export const ifPresent = <Value>(call: () => Value): Value | undefined => tolerating(['ENOENT', 'ENOTDIR'], call);

export const namesIn = (folder: string): string[] => ifPresent(() => readdirSync(folder)) ?? [];

export const isFolder = (path: string): boolean => ifPresent(() => statSync(path).isDirectory()) ?? false;

/** With the folders above it. Node's own recursive mkdirSync reports a full or read-only disk as ENOENT. */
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

/** Null for what must not be read: a link, a folder, a pipe, or a file over the limit. */
export function readRegular(path: string, limit = 256 * 2 ** 20): Buffer | null | undefined {
  return ifPresent(() => {
    const stats = lstatSync(path);
    return stats.isFile() && stats.size <= limit ? readFileSync(path) : null;
  });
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
  const moved = (): boolean =>
    ifPresent(() => {
      renameSync(from, to);
      return true;
    }) ?? false;
  if (moved()) return true;
  if (!lstatSync(from, { throwIfNoEntry: false })) return false;
  makeFolder(dirname(to));
  return moved();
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

/** A hint only saves work, so one that is missing or torn is no hint. */
export function readCache<Hint>(path: string): Partial<Hint> {
  try {
    return JSON.parse(readFileSync(path, 'utf8')) ?? {};
  } catch {
    return {};
  }
}

export const CANNOT_WRITE = [...DISK_FULL, 'EROFS', 'EACCES', 'EPERM'];

export const cannotWrite = (error: unknown): boolean => CANNOT_WRITE.includes(systemCode(error));

export const writeCache = (path: string, hint: object): void =>
  tolerating(CANNOT_WRITE, () => writeThrough(path, JSON.stringify(hint)));
