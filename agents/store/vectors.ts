/**
 * state/.work/vectors/ caches what an embeddings model made of each text. A file is a row of records of one size, and
 * only the process that began it appends to it, so there is no lock. A record that is torn or damaged is passed over.
 *
 * A record is a checksum, a hash of the text, and one byte for each of the vector's numbers. A file's first record holds
 * the model's fingerprint. A file's time is when it was last of use.
 */

import { hash } from 'node:crypto';
import { appendFileSync, lstatSync } from 'node:fs';
import { join } from 'node:path';
import { setImmediate as letOthersRun } from 'node:timers/promises';
import { crc32 } from 'node:zlib';
import { tolerating } from '../../executors/shared/system-errors.ts';
import { fileAge } from '../base/clock.ts';
import { CANNOT_WRITE, makeFolder, namesIn, readRegular, removeTree, touchFile } from '../base/disk.ts';
import { randomHex, shortHash } from '../base/hashing.ts';
import { sumOf } from '../base/lists.ts';
import { DAY } from '../base/time.ts';

const KEY_START = 4;
const VECTOR_START = 16;
/** A file is read whole and removed whole, so none grows much beyond this. */
const FULL_FILE_BYTES = 4 * 2 ** 20;
const MOST_BYTES = 512 * 2 ** 20;
const KEPT_UNUSED_MS = 90 * DAY;
/** The least cosine of two fingerprints of one model. Its vectors differ a little from one request to the next. */
const SAME_MODEL = 0.99;
/** The folder may also be deleted at any moment. */
const CANNOT_KEEP = [...CANNOT_WRITE, 'ENOENT'];

/** Twelve bytes, in base64. */
const keyOf = (text: string): string => hash('sha256', text, 'base64').slice(0, 16);

const keyIn = (record: Buffer): string => record.toString('base64', KEY_START, VECTOR_START);

const checksumOf = (record: Buffer): number => crc32(record.subarray(KEY_START));

const isIntact = (record: Buffer): boolean => record.readUInt32LE() === checksumOf(record);

const vectorIn = (record: Buffer): Int8Array =>
  new Int8Array(record.buffer, record.byteOffset + VECTOR_START, record.length - VECTOR_START);

/** A cosine does not depend on a vector's length, so the vector is scaled to fill the range of a byte. */
function toRecord(text: string, vector: number[]): Buffer {
  const record = Buffer.alloc(VECTOR_START + vector.length);
  const scale = 127 / Math.max(...vector.map(Math.abs));
  record.write(keyOf(text), KEY_START, 'base64');
  vectorIn(record).set(vector.map((number) => Math.round(number * scale)));
  record.writeUInt32LE(checksumOf(record));
  return record;
}

/** `unit` has a length of 1. */
function cosine(record: Buffer, unit: number[]): number {
  const vector = vectorIn(record);
  let product = 0;
  let squares = 0;
  for (let index = 0; index < vector.length; index++) {
    const number = vector[index] as number;
    product += number * (unit[index] as number);
    squares += number * number;
  }
  return product / Math.sqrt(squares);
}

/** Every vector that it is given has a length of 1, and as many numbers as the fingerprint. */
export class VectorFiles {
  private readonly folder: string;
  /** The names of this model's files start with it. */
  private readonly prefix: string;
  private readonly used = new Set<string>();
  private current?: { path: string; bytes: number };

  constructor(
    work: string,
    model: string,
    private readonly fingerprint: number[],
  ) {
    this.folder = join(work, 'vectors');
    this.prefix = `${shortHash(model)}-${fingerprint.length}-`;
  }

  async compare(query: number[], texts: string[], signal: AbortSignal): Promise<(number | undefined)[]> {
    const keys = texts.map(keyOf);
    const unscored = new Set(keys);
    const scores = new Map<string, number>();
    for (const name of namesIn(this.folder)) {
      if (!name.startsWith(this.prefix) || !unscored.size) continue;
      const path = join(this.folder, name);
      for (const record of this.recordsIn(path)) {
        const key = keyIn(record);
        if (!unscored.has(key) || !isIntact(record)) continue;
        scores.set(key, cosine(record, query));
        unscored.delete(key);
        this.markUsed(path);
      }
      await letOthersRun();
      signal.throwIfAborted();
    }
    return keys.map((key) => scores.get(key));
  }

  add(text: string, vector: number[], query: number[]): number {
    const record = toRecord(text, vector);
    tolerating(CANNOT_KEEP, () => {
      const file = this.fileWithRoom();
      appendFileSync(file.path, record);
      file.bytes += record.length;
    });
    return cosine(record, query);
  }

  /** The files that this call has used are kept, even if they alone are over the limit. */
  prune(mostBytes = MOST_BYTES): void {
    const files = namesIn(this.folder).flatMap((name) => {
      const path = join(this.folder, name);
      const stats = lstatSync(path, { throwIfNoEntry: false });
      return stats ? [{ path, bytes: stats.size, usedAt: stats.mtimeMs }] : [];
    });
    let total = sumOf(files.map(({ bytes }) => bytes));
    for (const { path, bytes, usedAt } of files.toSorted((a, b) => a.usedAt - b.usedAt)) {
      const isUnwanted = total > mostBytes || fileAge(usedAt) > KEPT_UNUSED_MS;
      if (!isUnwanted || this.used.has(path)) continue;
      tolerating(CANNOT_KEEP, () => removeTree(path));
      total -= bytes;
    }
  }

  /** None if the file has another model's fingerprint. */
  private *recordsIn(path: string): Generator<Buffer> {
    const size = VECTOR_START + this.fingerprint.length;
    const bytes = tolerating(['EACCES'], () => readRegular(path));
    if (!bytes || bytes.length < size) return;
    const isSameModel = cosine(bytes.subarray(0, size), this.fingerprint) >= SAME_MODEL;
    if (!isSameModel) return;
    for (let end = 2 * size; end <= bytes.length; end += size) yield bytes.subarray(end - size, end);
  }

  private markUsed(path: string): void {
    if (this.used.has(path)) return;
    this.used.add(path);
    tolerating(CANNOT_KEEP, () => touchFile(path));
  }

  /** Begins another file if the current one is full, or has not the size that was written to it. */
  private fileWithRoom(): { path: string; bytes: number } {
    const { current } = this;
    const isWhole = current && lstatSync(current.path, { throwIfNoEntry: false })?.size === current.bytes;
    if (isWhole && current.bytes < FULL_FILE_BYTES) return current;
    const path = join(this.folder, `${this.prefix}${randomHex()}`);
    const header = toRecord('', this.fingerprint);
    makeFolder(this.folder);
    appendFileSync(path, header);
    this.used.add(path);
    this.current = { path, bytes: header.length };
    return this.current;
  }
}
