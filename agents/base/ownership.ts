/** A file that root makes in someone else's home is one that its owner's cycles can no longer write. */
import { lstatSync, statSync } from 'node:fs';
import { userInfo } from 'node:os';
import { join } from 'node:path';
import { tolerating } from '../../executors/shared/system-errors.ts';
import { ifPresent, namesIn } from './disk.ts';
import { usageError } from './errors.ts';
import { shellWord } from './text.ts';

/** The journal belongs to whoever runs the cycles, which the folder around it need not. */
function otherOwner(home: string): { uid: number; gid: number } | undefined {
  if (process.geteuid?.() !== 0) return undefined;
  const stats = ifPresent(() => statSync(join(home, 'state/journal')));
  return stats?.uid ? stats : undefined;
}

/** Under `sudo`, gives up root for good and goes on as the home's owner. */
export function becomeOwner(home: string): void {
  const owner = otherOwner(home);
  if (!owner) return;
  process.setgroups?.([owner.gid]);
  process.setgid?.(owner.gid);
  process.setuid?.(owner.uid);
  const account = tolerating(['ERR_SYSTEM_ERROR'], () => userInfo());
  if (account) Object.assign(process.env, { HOME: account.homedir, USER: account.username, LOGNAME: account.username });
}

/** For a program that embeds the loop, whose user is not ours to change. */
export function requireOwner(home: string): void {
  const owner = otherOwner(home);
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
  const found: string[] = [];
  for (const name of (stats.isDirectory() && tolerating(['EACCES'], () => namesIn(path))) || []) {
    found.push(...foreignFiles(join(path, name), most - found.length));
    if (found.length >= most) break;
  }
  return found;
}
