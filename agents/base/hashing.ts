import { createHash, randomBytes } from 'node:crypto';

export const sha256 = (content: string | Uint8Array): string => createHash('sha256').update(content).digest('hex');

export const shortHash = (content: string | Uint8Array): string => sha256(content).slice(0, 16);

const sortedKeys = (_key: string, value: unknown): unknown =>
  value && typeof value === 'object' && !Array.isArray(value)
    ? Object.fromEntries(Object.entries(value).sort(([a], [b]) => (a < b ? -1 : 1)))
    : value;

/** The same text for equal values, whatever the order of their keys. */
export const canonical = (value: unknown): string => JSON.stringify(value, sortedKeys);

export const digestOf = (value: unknown): string => sha256(canonical(value));

export const randomHex = (): string => randomBytes(6).toString('hex');

/** Sixteen letters, then sixteen more symbols, without those that are easily misread. */
const ALPHABET = 'abcdefghjkmnpqrstuvwxyz23456789i';

const spell = (bytes: Uint8Array): string =>
  Array.from(bytes, (byte, index) => ALPHABET[byte % (index < 2 ? 16 : 32)]).join('');

/** The same seed gives the same id, so that racing writers agree without a lock. */
export const loopId = (seed?: string): string =>
  spell(seed === undefined ? randomBytes(12) : createHash('sha256').update(seed).digest().subarray(0, 12));

/** It starts with a digit, so it is never the start of a loop's id. */
export const approvalId = (): string => `${2 + (randomBytes(1).readUInt8() % 8)}${spell(randomBytes(5))}`;
