/**
 * Keeps a lent copy of a login file and the owner's original in step. A refresh token may work only once, so whichever
 * side renews it, the other must have the new one before it next needs it.
 */

import { closeSync, constants, fstatSync, openSync, realpathSync } from 'node:fs';
import { isDeepStrictEqual } from 'node:util';
import { ifPresent, ifReadable, readRange, writeDurably, writeThrough } from '../../base/disk.ts';
import { isObject } from '../../base/values.ts';
import type { Foreign } from './adapter.ts';

const LARGEST_LOGIN = 2 ** 20;

/** The fields that a refresh changes. Nothing else is taken from a copy, since the agent can write anything in it. */
const RENEWED_FIELD = /token|^access$|refresh|expir|obtained|^agent_key/i;
const ADDRESS_FIELD = /ur[il]|endpoint|command/i;

/** The agent may put a link or a pipe in the file's place at any moment, so what is checked is the file once it is open. */
export function readLoginFile(path: string): Buffer | undefined {
  const flags = constants.O_RDONLY | constants.O_NOFOLLOW | constants.O_NONBLOCK;
  const descriptor = ifReadable(() => openSync(path, flags));
  if (descriptor === undefined) return undefined;
  try {
    const stats = fstatSync(descriptor);
    if (!stats.isFile() || stats.size > LARGEST_LOGIN) return undefined;
    return readRange(descriptor, 0, stats.size);
  } finally {
    closeSync(descriptor);
  }
}

/** Undefined unless the bytes are a JSON object. A file that is being written is not one yet. */
export function parseLogin(bytes: Buffer | null | undefined): Foreign | undefined {
  try {
    const value = JSON.parse(new TextDecoder().decode(bytes ?? undefined));
    return isObject(value) ? value : undefined;
  } catch {
    return undefined;
  }
}

function isRenewal(field: string, value: unknown): boolean {
  const isFilled = (typeof value === 'string' || typeof value === 'number') && value !== '';
  return isFilled && RENEWED_FIELD.test(field) && !ADDRESS_FIELD.test(field);
}

/** Undefined unless exactly one entry of the list has that id. */
function entryWithId(list: unknown, id: unknown): Foreign | undefined {
  const matches = Array.isArray(list) ? list.filter((entry) => isObject(entry) && entry.id === id) : [];
  return id !== undefined && matches.length === 1 ? matches[0] : undefined;
}

/** An agent may reorder or prune a list, so its entries are paired by their ids. One that has no pair stays as it is. */
function listWithRenewals(owners: Foreign[], agreed: unknown, copy: unknown): Foreign[] {
  return owners.map((entry) => {
    const agreedEntry = entryWithId(agreed, entry?.id);
    const copysEntry = entryWithId(copy, entry?.id);
    return agreedEntry && copysEntry ? withRenewals(entry, agreedEntry, copysEntry) : entry;
  });
}

/** The owner's login, with the tokens that only the copy has renewed since both were as `agreed`. */
export function withRenewals(owners: Foreign, agreed: Foreign, copy: Foreign): Foreign {
  if (Array.isArray(owners)) return listWithRenewals(owners, agreed, copy);
  const merged = structuredClone(owners);
  for (const [field, value] of Object.entries(copy)) {
    const isNested = Object.hasOwn(owners, field) && isObject(owners[field]);
    if (isNested && isObject(value) && isObject(agreed[field])) {
      merged[field] = withRenewals(owners[field], agreed[field], value);
    } else if (isRenewal(field, value) && owners[field] === agreed[field]) {
      merged[field] = value;
    }
  }
  return merged;
}

export interface SyncResult {
  agreed: Foreign;
  /** The original had changed, and so the copy was replaced. */
  wasRenewedElsewhere: boolean;
}

/** One step. It does nothing while either file is missing or incomplete, so a logout is never undone. */
export function syncLogin(original: string, copy: string, agreed: Foreign): SyncResult {
  const ownersFile = ifPresent(() => realpathSync(original));
  const copysBytes = readLoginFile(copy);
  const owners = ownersFile && parseLogin(readLoginFile(ownersFile));
  const lent = parseLogin(copysBytes);
  if (!ownersFile || !owners || !copysBytes || !lent) return { agreed, wasRenewedElsewhere: false };

  const merged = withRenewals(owners, agreed, lent);
  const content = isDeepStrictEqual(merged, lent) ? copysBytes : JSON.stringify(merged, null, 2);
  if (!isDeepStrictEqual(merged, owners)) writeDurably(ownersFile, content, 0o600);
  const wasRenewedElsewhere = !isDeepStrictEqual(owners, agreed);
  if (wasRenewedElsewhere) writeThrough(copy, content, undefined, 0o600);
  return { agreed: merged, wasRenewedElsewhere };
}
