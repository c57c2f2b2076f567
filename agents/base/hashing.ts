import { createHash, randomBytes } from 'node:crypto';
import { isObject } from './values.ts';

export const sha256 = (content: string | Uint8Array): string => createHash('sha256').update(content).digest('hex');

export const shortHash = (content: string | Uint8Array): string => sha256(content).slice(0, 16);

function withSortedKeys(_key: string, value: unknown): unknown {
  if (!isObject(value) || Array.isArray(value)) return value;
  const entries = Object.entries(value).sort(([a], [b]) => (a < b ? -1 : 1));
  return Object.fromEntries(entries);
}

/** The same text for equal values, whatever the order of their keys. */
export const canonical = (value: unknown): string => JSON.stringify(value, withSortedKeys);

export const digestOf = (value: unknown): string => sha256(canonical(value));

export const randomHex = (): string => randomBytes(6).toString('hex');

/** Sixteen letters, then sixteen more symbols, without those that are easily misread. */
const ALPHABET = 'abcdefghjkmnpqrstuvwxyz23456789i';

/** One symbol for each byte. The first two are always letters. */
function encodeId(bytes: Uint8Array): string {
  const symbols = Array.from(bytes, (byte, index) => {
    const choices = index < 2 ? 16 : 32;
    return ALPHABET[byte % choices];
  });
  return symbols.join('');
}

/** The same seed gives the same id, so that racing writers agree without a lock. */
export function loopId(seed?: string): string {
  if (seed === undefined) return encodeId(randomBytes(12));
  const digest = createHash('sha256').update(seed).digest();
  return encodeId(digest.subarray(0, 12));
}

/** It starts with a digit, so it is never the start of a loop's id. */
export function approvalId(): string {
  const digit = 2 + (randomBytes(1).readUInt8() % 8);
  return `${digit}${encodeId(randomBytes(5))}`;
}
