/** The folders that all of this user's caches are in: who is using each, how large it is, and when it goes. */

import { existsSync, rmSync, statSync } from 'node:fs';
import { join } from 'node:path';
import type { Holder } from '../../../schemas/index.ts';
import { fileAge } from '../../base/clock.ts';
import { makeFolder, moveFile, namesIn, readCache, writeCache, writeThrough } from '../../base/disk.ts';
import { randomHex } from '../../base/hashing.ts';
import { sumOf } from '../../base/lists.ts';
import { holderOf, liveness } from '../../base/processes.ts';
import { cacheRoot, removeFolders } from '../../base/scratch.ts';
import { DAY } from '../../base/time.ts';
import { protectedNameIn, rescueFrom, unclaimedRescues } from './rescue.ts';

/** Less than the month after which systems commonly clear out /var/tmp, file by file. */
const LONGEST_UNUSED_MS = 14 * DAY;
/** Whether a process in another namespace lives cannot be known, so its claim lasts this long. */
const LONGEST_UNKNOWN_CLAIM_MS = 2 * DAY;

export const GIGABYTE = 1e9;

const SLOT_NAME = /^[\da-f]+-\d+$/;

export interface Claim {
  folder: string;
  release(): void;
}

function isInForce(file: string): boolean {
  const stats = statSync(file, { throwIfNoEntry: false });
  const holder = readCache<Holder>(file);
  if (!stats || !holder.pid) return false;
  const state = liveness(holder as Holder);
  return state === 'alive' || (state === 'unknown' && fileAge(stats.mtimeMs) < LONGEST_UNKNOWN_CLAIM_MS);
}

/** Each claimant writes its claim before it looks for others. So two may both give way, and never both go on. */
function tryToClaim(name: string): Claim | undefined {
  const claims = join(cacheRoot(), 'claims');
  const own = join(claims, `${name}.${randomHex()}.json`);
  const release = (): void => rmSync(own, { force: true });
  writeThrough(own, JSON.stringify(holderOf(process.pid)));
  const files = namesIn(claims).filter((file) => file.startsWith(`${name}.`) && file.endsWith('.json'));
  for (const other of files.map((file) => join(claims, file))) {
    if (other === own) continue;
    if (isInForce(other)) return void release();
    rmSync(other, { force: true });
  }
  const folder = join(cacheRoot(), name);
  rescueFrom(folder);
  return { folder, release };
}

/** Rescues the work of that name from whichever slot has it, unless the process that protected it still lives. */
export function rescueWork(name: string): void {
  for (const slot of namesIn(cacheRoot()).filter((each) => SLOT_NAME.test(each))) {
    if (protectedNameIn(join(cacheRoot(), slot)) === name) tryToClaim(slot)?.release();
  }
}

/** The first free slot of a workspace, so that the same few stay warm. `key` is in hex. */
export function claimSlot(key: string): Claim {
  for (let index = 0; ; index++) {
    const claim = tryToClaim(`${key}-${index}`);
    if (!claim) continue;
    makeFolder(claim.folder);
    return claim;
  }
}

/** `needs` is a folder without which the slot is of no use. */
export function recordUse(folder: string, bytes: number, needs: string): void {
  writeCache(join(folder, 'use.json'), { bytes, needs });
}

interface Use {
  name: string;
  bytes: number;
  idleMs: number;
}

function listSlots(): Use[] {
  const names = namesIn(cacheRoot()).filter((name) => SLOT_NAME.test(name));
  return names.map((name) => {
    const file = join(cacheRoot(), name, 'use.json');
    const stats = statSync(file, { throwIfNoEntry: false });
    const { bytes = 0, needs = '' } = readCache<{ bytes: number; needs: string }>(file);
    // A slot with no record was left by a process that was killed, unless it is in use.
    const idleMs = stats && existsSync(needs) ? fileAge(stats.mtimeMs) : Number.MAX_SAFE_INTEGER;
    return { name, bytes, idleMs };
  });
}

export const cacheBytes = (): number => sumOf(listSlots().map(({ bytes }) => bytes));

/** Removes the slots that are old or whose workspace has gone, and then the least recently used until the rest fit. One that is in use stays. */
export async function trimCache(mostBytes: number): Promise<void> {
  const slots = listSlots().sort((a, b) => b.idleMs - a.idleMs);
  const trash = join(cacheRoot(), 'trash');
  let total = sumOf(slots.map(({ bytes }) => bytes));
  for (const { name, bytes, idleMs } of slots) {
    if (total <= mostBytes && mostBytes > 0 && idleMs < LONGEST_UNUSED_MS) break;
    const claim = tryToClaim(name);
    if (!claim) continue;
    // It is moved first, so that a kill cannot leave half of it in place.
    moveFile(claim.folder, join(trash, randomHex()));
    claim.release();
    total -= bytes;
  }
  const discarded = [...namesIn(trash).map((name) => join(trash, name)), ...unclaimedRescues(LONGEST_UNUSED_MS)];
  if (discarded.length) await removeFolders(discarded);
}
