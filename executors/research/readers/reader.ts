/** What every reader is given, and how it refuses a file. */
import type { Document, Reading } from '../types.ts';
import type { Budget } from './limits.ts';

export interface Input {
  source: string;
  name: string;
  bytes: Buffer;
  /** The encoding that an email declares for it. */
  charset?: string;
  budget: Budget;
  /** How many emails it is inside. */
  depth: number;
  /** Reads a file that is inside this one. */
  readInner(input: Input): Promise<Reading>;
}

/** It throws `Unreadable` if it knows the cause. Any other error is taken to mean that the file is damaged. */
export type Reader = (input: Input) => Document | Promise<Document>;

/** Its message is a `Reading`'s problem. */
export class Unreadable extends Error {}

export const DAMAGED = 'it is damaged or cut short';
export const LOCKED = 'it is locked with a password';
