/** When the access token in a login file ends. */

import { SECOND } from '../../base/time.ts';
import type { Foreign } from './adapter.ts';

/** A time since 1970 that is smaller than this is in seconds. */
const SMALLEST_IN_MS = 1e11;

function expiryOfJwt(token: unknown): number | undefined {
  try {
    const [, claims = ''] = String(token).split('.');
    return JSON.parse(Buffer.from(claims, 'base64url').toString()).exp;
  } catch {
    return undefined;
  }
}

/** `entry` is the object that holds the token. The result is in milliseconds since 1970. */
export function expiryOf(entry: Foreign | undefined): number | undefined {
  const stated =
    entry?.expiresAt ?? entry?.expires_at_ms ?? entry?.expires_at ?? entry?.expires ?? expiryOfJwt(entry?.access_token);
  if (typeof stated === 'string') return Date.parse(stated) || undefined;
  if (typeof stated !== 'number' || !stated) return undefined;
  return stated < SMALLEST_IN_MS ? stated * SECOND : stated;
}
