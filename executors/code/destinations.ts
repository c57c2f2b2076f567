/** The two places where a ref is moved: the owner's repository, and a remote. */

import { existsSync } from 'node:fs';
import { resolve } from 'node:path';
import { FLUSH_SETTINGS, type GitResult } from '../capabilities/git.ts';
import type { Performed } from '../contract.ts';
import { messageOf } from '../shared/error-message.ts';
import { INSTALL_LFS, lacksLfsFilter } from '../shared/lfs.ts';
import { Refs } from '../shared/refs.ts';
import { pushAddressOf, tipOnRemote } from '../shared/remotes.ts';
import { FastForward } from './fast-forward.ts';
import { uploadLfsObjects } from './lfs-upload.ts';
import { reflogReasonOf } from './named-branch.ts';
import { type Obstacle, obstacle, obstacleFromError } from './obstacles.ts';
import type { CodeTools, Move } from './types.ts';
import { findCheckoutOf, findInterruptedCheckout } from './worktrees.ts';

export interface Destination {
  /** Empty if there is no such ref. */
  tipOf(ref: string): Promise<string>;
  /** Makes the ref's commits readable in the owner's repository. */
  fetch(): Promise<void>;
  /** Moves the ref, if it is at `from`. Null once that is on disk. */
  advance(from: string): Promise<Performed | null>;
  /** Call it if the ref already has the commit. Null once the ref and any working files are right and on disk. */
  confirm(): Promise<Obstacle | null>;
  /** Undoes an interrupted update of a checkout. Null if there was none, or it has been undone. */
  recover(): Promise<Obstacle | null>;
  /** Removes the locks that git left if it was interrupted while moving the ref. */
  unlock(): Promise<void>;
  /** Turns an error that was thrown before the ref was moved into an obstacle. */
  explainError(error: unknown): Obstacle;
}

/** `mayBeCheckedOut` is false for a branch that does not exist yet. */
export async function openLocalDestination(
  move: Move,
  root: string,
  mayBeCheckedOut: boolean,
  tools: CodeTools,
): Promise<Destination> {
  const { loop, ref, commit } = move;
  const refs = await Refs.open(root, tools.git);
  const checkout = mayBeCheckedOut ? await findCheckoutOf(ref, refs, tools.git) : null;
  const fastForward = checkout ? await FastForward.open(checkout, move, tools) : null;

  async function findLfsObstacle(): Promise<Obstacle | null> {
    if (!(await lacksLfsFilter(root, commit, tools.git))) return null;
    return obstacle(`${root} uses Git LFS, and git-lfs is not on PATH, so its files cannot be updated.`, INSTALL_LFS);
  }

  return {
    tipOf: (name) => refs.tipOf(name),
    fetch: async () => {},
    async advance(from) {
      if (fastForward) return (await findLfsObstacle()) ?? fastForward.perform();
      try {
        await refs.move(ref, commit, { from, reason: reflogReasonOf(loop) });
        return null;
      } catch (error) {
        return obstacleFromError(error, `${ref} could not be moved`);
      }
    },
    async confirm() {
      refs.flush(ref);
      return fastForward ? fastForward.confirm() : null;
    },
    async recover() {
      const interrupted = await findInterruptedCheckout(loop, refs, tools.git);
      if (!interrupted) return null;
      const halfDone = await FastForward.open(interrupted, move, tools);
      return halfDone.recover();
    },
    async unlock() {
      // For a ref that is checked out, `recover` removes the locks, and only if the landing's marker is there.
      if (!fastForward) await refs.unlockAfterInterruption(ref, commit);
    },
    explainError: (error) => obstacleFromError(error, `${root} could not be read`),
  };
}

const NEEDS_OWNER =
  /Permission.* denied|Authentication failed|could not read (Username|Password)|Host key verification|error: 40[134]|not appear to be a git repo|[Rr]epository.* not found/;

/** A remote that is down is only tried again. One that denies access, or does not exist, needs the owner. */
function obstacleFromRemote(message: string): Obstacle {
  if (!NEEDS_OWNER.test(message)) return { kind: 'not_done', message };
  return { kind: 'not_done', message, hint: 'Check the remote’s address, and that git can push to it with no prompt.' };
}

function explainFailedPush({ stdout, stderr }: GitResult): Performed {
  const message = stderr.trim();
  if (stdout.includes('[remote rejected]'))
    return { kind: 'refused', code: 'push_rejected', message: `The remote refused it: ${message}` };
  if (NEEDS_OWNER.test(message)) return obstacleFromRemote(message);
  return { kind: 'unknown', message };
}

/** The remote's own repository, if it is a folder on this machine. */
async function openRemoteOnDisk(root: string, remote: string, { git }: CodeTools): Promise<Refs | null> {
  const url = await pushAddressOf(root, remote, git);
  const path = url.replace(/^file:\/\//, '');
  // To git, a colon before any slash means a protocol or a host.
  if (/^[^/]*:/.test(path)) return null;
  const folder = [path, `${path}.git`].map((name) => resolve(root, name)).find(existsSync);
  if (!folder) return null;
  return Refs.open(folder, git).catch(() => null);
}

/**
 * The options for a push that make a remote on this machine flush what it receives, since git does not pass its own
 * settings on. There are none if the owner has configured the receiving program.
 */
async function flushingPushOptions(root: string, remote: string, { git }: CodeTools): Promise<string[]> {
  const { ok: isConfigured } = await git.attempt(root, ['config', `remote.${remote}.receivepack`]);
  if (isConfigured) return [];
  const settings = FLUSH_SETTINGS.map((setting) => `-c ${setting}`).join(' ');
  return [`--receive-pack=git ${settings} receive-pack`];
}

/** `remote` is a remote's name, or an address. */
export async function openRemoteDestination(
  move: Move,
  root: string,
  remote: string,
  tools: CodeTools,
): Promise<Destination> {
  const { ref, commit } = move;
  const { git } = tools;
  const [refs, onDisk] = await Promise.all([Refs.open(root, git), openRemoteOnDisk(root, remote, tools)]);
  // A push also moves the remote-tracking ref in the owner's repository.
  const tracking = ref.replace('refs/heads/', () => `refs/remotes/${remote}/`);

  async function confirm(): Promise<null> {
    onDisk?.flush(ref);
    refs.flush(tracking);
    return null;
  }

  return {
    tipOf: (name) => tipOnRemote(root, remote, name, git),
    fetch: () => git.fetch(root, remote, [ref]),
    async advance(from) {
      const notUploaded = await uploadLfsObjects(root, remote, move, git);
      if (notUploaded) return notUploaded;
      onDisk?.flushObjects();
      const flushing = onDisk ? await flushingPushOptions(root, remote, tools) : [];
      const pushed = await git.attempt(root, [
        'push',
        '--porcelain',
        '--no-verify',
        '--no-follow-tags',
        ...flushing,
        `--force-with-lease=${ref}:${from}`,
        remote,
        `${commit}:${ref}`,
      ]);
      return pushed.ok ? confirm() : explainFailedPush(pushed);
    },
    confirm,
    recover: async () => null,
    explainError: (error) => obstacleFromRemote(messageOf(error)),
    async unlock() {
      await onDisk?.unlockAfterInterruption(ref, commit);
      await refs.unlockAfterInterruption(tracking, commit);
    },
  };
}
