/** Keeps root from making files in another user's home, since that user's cycles could not write them. */
import { lstatSync, statSync } from 'node:fs';
import { userInfo } from 'node:os';
import { join } from 'node:path';
import { shellWord } from '../../executors/shared/shell-word.ts';
import { tolerating } from '../../executors/shared/system-errors.ts';
import { ifPresent, namesIn } from './disk.ts';
import { usageError } from './errors.ts';

/**
 * The home's owner, if this process is root and the owner is not. The journal is what is looked at, because it belongs
 * to whoever runs the cycles, and the folder around it may not.
 */
function findOtherOwner(home: string): { uid: number; gid: number } | undefined {
  if (process.geteuid?.() !== 0) return undefined;
  const stats = ifPresent(() => statSync(join(home, 'state/journal')));
  return stats?.uid === 0 ? undefined : stats;
}

/** Under `sudo`, gives up root for good and goes on as the home's owner. */
export function becomeOwner(home: string): void {
  const owner = findOtherOwner(home);
  if (!owner) return;
  process.setgroups?.([owner.gid]);
  process.setgid?.(owner.gid);
  process.setuid?.(owner.uid);
  const account = tolerating(['ERR_SYSTEM_ERROR'], () => userInfo());
  if (!account) return;
  process.env.HOME = account.homedir;
  process.env.USER = account.username;
  process.env.LOGNAME = account.username;
}

/** Refuses root in another user's home. It is for a program that embeds the loop, whose user must not be changed. */
export function requireOwner(home: string): void {
  const owner = findOtherOwner(home);
  if (!owner) return;
  const message = `The home ${home} belongs to user ${owner.uid}, who could not use files that root wrote there.`;
  throw usageError('wrong_user', message, `Run this as that user, or give the home to root with \`chown -R\`.`);
}

export const chownHint = (home: string): string =>
  `Run \`sudo chown -R ${process.getuid?.()}:${process.getgid?.()} ${shellWord(home)}\`.`;

/** The first few paths at or under this one that belong to another user. It looks at every file. */
export function foreignFiles(path: string, most: number): string[] {
  const stats = lstatSync(path, { throwIfNoEntry: false });
  if (!stats) return [];
  if (stats.uid !== process.getuid?.()) return [path];
  if (!stats.isDirectory()) return [];
  const names = tolerating(['EACCES'], () => namesIn(path)) ?? [];
  const found: string[] = [];
  for (const name of names) {
    found.push(...foreignFiles(join(path, name), most - found.length));
    if (found.length >= most) break;
  }
  return found;
}
