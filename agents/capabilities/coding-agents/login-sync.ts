/**
 * Keeps a lent copy of a login file and the owner's original in step. A refresh token may work only once, so whichever
 * side renews it, the other must have the new one before it next needs it.
 */

import { realpathSync } from 'node:fs';
import { isDeepStrictEqual } from 'node:util';
import { ifPresent, readRegular, writeDurably, writeThrough } from '../../base/disk.ts';
import { isObject } from '../../base/values.ts';
import type { Foreign } from './adapter.ts';

const LARGEST_LOGIN = 2 ** 20;

/** The fields that a refresh changes. Nothing else is taken from a copy, since the agent can write anything in it. */
const RENEWED_FIELD = /token|^access$|refresh|expir|obtained|^agent_key/i;
const ADDRESS_FIELD = /ur[il]|endpoint|command/i;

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

/** The owner's login, with the tokens that only the copy has renewed since both were as `agreed`. */
export function withRenewals(owners: Foreign, agreed: Foreign, copy: Foreign): Foreign {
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
  const copysBytes = readRegular(copy, LARGEST_LOGIN);
  const owners = ownersFile && parseLogin(readRegular(ownersFile, LARGEST_LOGIN));
  const lent = parseLogin(copysBytes);
  if (!ownersFile || !owners || !copysBytes || !lent) return { agreed, wasRenewedElsewhere: false };

  const merged = withRenewals(owners, agreed, lent);
  const content = isDeepStrictEqual(merged, lent) ? copysBytes : JSON.stringify(merged, null, 2);
  if (!isDeepStrictEqual(merged, owners)) writeDurably(ownersFile, content, 0o600);
  const wasRenewedElsewhere = !isDeepStrictEqual(owners, agreed);
  if (wasRenewedElsewhere) writeThrough(copy, content, undefined, 0o600);
  return { agreed: merged, wasRenewedElsewhere };
}
