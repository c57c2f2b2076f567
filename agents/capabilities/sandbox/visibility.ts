/** Decides which of the machine's files a sandboxed command can see. */

import { existsSync, readFileSync, realpathSync, statSync } from 'node:fs';
import { homedir, tmpdir, userInfo } from 'node:os';
import { dirname, join } from 'node:path';
import { isInside } from '../../../executors/shared/paths.ts';
import { tolerating } from '../../../executors/shared/system-errors.ts';
import { ifReadable } from '../../base/disk.ts';
import { privatePaths } from '../../base/paths.ts';
import { lastingRoot, scratchRoot } from '../../base/scratch.ts';

/** Programs make their sockets in these at any time, so on Linux a command gets an empty one of each, for itself. */
const TEMP_FOLDERS = ['/tmp', '/var/tmp'];
const RUNTIME_FOLDER = '/run';
const TOP_OF_TEMP_FOLDER = /(?<![\w./-])\/(?:var\/)?tmp\/[\w.@+-]+/g;

const ROOT = 0;

const LOGIN_FOLDERS = ['.ssh', '.aws', '.gnupg', '.config/gh'];

export interface Wishes {
  platform: NodeJS.Platform;
  loopHome: string;
  /** The owner's checkout, which is hidden unless it is `cwd`. */
  workspace: string | undefined;
  cwd: string;
  read: string[];
  write: string[];
  /** The command's TMPDIR, which holds the socket of its proxy. */
  temp: string;
  /** Hidden whatever else is wished for. */
  secrets: string[];
  /** The command and its variables. What they name in the machine's temp folders is shown. */
  mentions: string[];
}

export interface Visibility {
  denyRead: string[];
  /** The exceptions within `denyRead`. Everything outside it can be read anyway. */
  allowRead: string[];
  /** Whether a path exists, and cannot be seen from inside. */
  hides(path: string): boolean;
  /** The path by which a folder can be reached inside: its own, unless that leads through a link that is hidden. */
  reachable(folder: string): string;
}

const realPathOf = (path: string): string | undefined => ifReadable(() => realpathSync(path));

const existingRealPaths = (paths: string[]): string[] => [...new Set(paths.flatMap((path) => realPathOf(path) ?? []))];

/** HOME may have been changed, so the home folder in the user's account record counts as well. */
export function userHomes(): string[] {
  const accountHome = tolerating(['ERR_SYSTEM_ERROR'], () => userInfo().homedir);
  return existingRealPaths([homedir(), accountHome ?? homedir()]);
}

/** Other runs' files. A process with another TMPDIR has its own folder for them. */
function scratchRoots(): string[] {
  const elsewhere = [...TEMP_FOLDERS, tmpdir()].map((folder) => join(folder, `loop-${process.getuid?.()}`));
  return [scratchRoot(), lastingRoot(), ...elsewhere];
}

/** Any other user reaches inside what they reach outside. In the sandbox, root has only what a folder's mode gives it. */
function canEnter(folder: string): boolean {
  if (process.geteuid?.() !== ROOT) return true;
  const stats = statSync(folder, { throwIfNoEntry: false });
  if (!stats) return false;
  let permission = 0o001;
  if (process.getgroups?.().includes(stats.gid)) permission = 0o010;
  if (stats.uid === ROOT) permission = 0o100;
  return (stats.mode & permission) !== 0 && (folder === '/' || canEnter(dirname(folder)));
}

/** A read-only mount does not keep a command from connecting to a socket, so each that it could reach must be hidden. */
function socketsOfHost(): string[] {
  const table = ifReadable(() => readFileSync('/proc/net/unix', 'utf8')) ?? '';
  const paths = [...table.matchAll(/^(?:\S+ +){7}(\/.*)$/gm)].map(([, path = '']) => path);
  return existingRealPaths([...new Set(paths)]).filter(
    (path) => statSync(path, { throwIfNoEntry: false })?.isSocket() && canEnter(dirname(path)),
  );
}

/** The length of the deepest of these folders that holds the path, or -1. */
const depthWithin = (path: string, folders: string[]): number =>
  Math.max(-1, ...folders.filter((folder) => isInside(path, folder)).map(({ length }) => length));

export function decideVisibility(wishes: Wishes): Visibility {
  const { loopHome, workspace = loopHome, cwd, write } = wishes;
  const isLinux = wishes.platform === 'linux';
  const homes = userHomes();
  const hideable = (paths: string[]): string[] =>
    existingRealPaths(paths).filter((path) => path !== '/' && path !== cwd);
  const ownersFolders = hideable([...homes, ...scratchRoots(), '/run/user', '/run/secrets', wishes.workspace ?? '/']);
  const hidden = [...ownersFolders, ...hideable(isLinux ? [...TEMP_FOLDERS, RUNTIME_FOLDER] : [])];
  const logins = homes.flatMap((home) => LOGIN_FOLDERS.map((name) => join(home, name)));
  const sockets = isLinux ? socketsOfHost().filter((path) => !isInside(path, wishes.temp)) : [];
  const secrets = [...existingRealPaths([...privatePaths(loopHome), ...wishes.secrets, ...logins]), ...sockets];

  const named = [workspace, loopHome, ...wishes.mentions].flatMap((text) => text.match(TOP_OF_TEMP_FOLDER) ?? []);
  const neighbours = named.filter((path) => realPathOf(path) === path && !ownersFolders.includes(path));
  const wanted = [cwd, ...wishes.read, ...neighbours].filter((path) => existsSync(path));

  // On macOS, the right to write in a hidden folder does not bring the right to read.
  const shown = isLinux ? [] : [...write];
  const isVisible = (path: string): boolean => depthWithin(path, [...shown, ...write]) >= depthWithin(path, hidden);
  const outermostFirst = [...new Set([...wanted, ...existingRealPaths(wanted)])].sort((a, b) => a.length - b.length);
  for (const path of outermostFirst) {
    // A path that is visible already is left out, since nothing can be mounted on a link.
    if (!isVisible(path) && !secrets.some((secret) => isInside(path, secret))) shown.push(path);
  }

  const leadsToShown = (path: string): boolean => [...shown, ...write].some((other) => isInside(other, path));
  return {
    denyRead: [...hidden, ...secrets.filter((path) => !sockets.includes(path) || isVisible(path))],
    allowRead: shown,
    hides: (path) => existsSync(path) && !isVisible(path) && !leadsToShown(path),
    reachable: (folder) => (depthWithin(dirname(folder), hidden) < 0 ? folder : (realPathOf(folder) ?? folder)),
  };
}
