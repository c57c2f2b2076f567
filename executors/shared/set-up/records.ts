/** The set-ups that a slot remembers, and how much of one can be used for a commit. */
import { createHash } from 'node:crypto';
import type { Reads } from './reads.ts';

const DAY_MS = 24 * 60 * 60_000;
/** Packages that no lockfile pins are looked up again after this long. */
const LONGEST_REUSE_MS = 7 * DAY_MS;
const RECORDS_OF_EACH_KIND = 2;

/** The state of a slot after one set-up command. */
export interface Layer {
  command: string;
  reads: Reads;
  /** A digest of what the commit had for those reads. */
  inputs: string;
  /** The files of the commit that this command or an earlier one changed. The snapshot has them, unless they were deleted. */
  touched: string[];
  /** A snapshot of all that set-up has made so far, apart from caches. */
  products: string;
}

export interface SetUpRecord {
  /** A digest of the machine and the workspace's settings. */
  conditions: string;
  madeAt: number;
  /** Only the owner's own code has run in it. */
  isTrusted: boolean;
  layers: Layer[];
  /** A snapshot of the caches. */
  caches: string;
  /** A digest of the C and assembly files of the commit that filled them. */
  nativeSources: string;
}

interface Wanted {
  conditions: string;
  now: number;
  isTrusted: boolean;
  commands: string[];
  /** A digest of what the commit has for these reads. */
  inputsFor(reads: Reads): string;
}

/** The record to start from, and those of its layers that hold for the commit. */
export interface Start {
  record?: SetUpRecord;
  layers: Layer[];
}

export const digest = (value: unknown): string => createHash('sha256').update(JSON.stringify(value)).digest('hex');

function validLayers({ conditions, madeAt, layers }: SetUpRecord, wanted: Wanted): Layer[] {
  if (conditions !== wanted.conditions || Math.abs(wanted.now - madeAt) > LONGEST_REUSE_MS) return [];
  const differs = ({ command, reads, inputs }: Layer, index: number): boolean =>
    command !== wanted.commands[index] || inputs !== wanted.inputsFor(reads);
  const firstDifferent = layers.findIndex(differs);
  return firstDifferent < 0 ? layers : layers.slice(0, firstDifferent);
}

/**
 * `records` is newest first. A set-up that ran an agent's code could have put anything in the caches. So it is used only
 * for another of an agent's commits, and only where running set-up again would run all of that same code.
 */
export function chooseStart(records: SetUpRecord[], wanted: Wanted): Start {
  let best: Start = { layers: [] };
  for (const record of records) {
    if (wanted.isTrusted && !record.isTrusted) continue;
    const layers = validLayers(record, wanted);
    const isWhole = layers.length > 0 && layers.length === record.layers.length;
    if (!record.isTrusted && !isWhole) continue;
    const isTieWon = layers.length === best.layers.length && record.isTrusted && !best.record?.isTrusted;
    if (layers.length > best.layers.length || isTieWon) best = { record, layers };
  }
  return best;
}

/** Adds a record, in place of any for the same inputs, and drops the oldest of its kind. */
export function withRecord(records: SetUpRecord[], added: SetUpRecord): SetUpRecord[] {
  const identityOf = ({ conditions, isTrusted, layers }: SetUpRecord): string =>
    digest([conditions, isTrusted, layers.map(({ command, inputs }) => [command, inputs])]);
  const all = [added, ...records.filter((record) => identityOf(record) !== identityOf(added))];
  const newest = (isTrusted: boolean): SetUpRecord[] =>
    all.filter((record) => record.isTrusted === isTrusted).slice(0, RECORDS_OF_EACH_KIND);
  return [...newest(true), ...newest(false)];
}

export const snapshotsOf = ({ record, layers }: Start): string[] =>
  [record?.caches, layers.at(-1)?.products].flatMap((id) => id ?? []);
