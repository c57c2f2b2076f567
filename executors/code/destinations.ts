/** The two places where a ref is moved: the owner's repository, and a remote. */
import { existsSync } from 'node:fs';
import { resolve } from 'node:path';
import { FLUSH_SETTINGS } from '../capabilities/git.ts';
import type { Performed } from '../contract.ts';
import { FastForward } from './fast-forward.ts';
import { type Obstacle, refusalBy } from './obstacles.ts';
import { Refs } from './refs.ts';
import type { CodeTools, Move } from './types.ts';
import { checkoutMarkedBy, checkoutOf } from './worktrees.ts';

export interface Destination {
  /** Empty if there is no such ref. */
  tipOf(ref: string): Promise<string>;
  /** Makes the ref's commits readable in the owner's repository. */
  fetch(): Promise<void>;
  /** Moves the ref, if it is at `from`. Null once that is on disk. */
  advance(from: string): Promise<Performed | null>;
  /** For a ref that is found to have the commit already. Null once that is right and on disk. */
  confirm(): Promise<Obstacle | null>;
  /** Undoes a half-done update of a checkout. Null if there is none left. */
  recover(): Promise<Obstacle | null>;
  /** Removes the locks of a git that was interrupted while it moved the ref. */
  unlock(): Promise<void>;
  /** What to say of an error that came before the ref was moved. */
  explain(error: Error): Obstacle;
}

/** `mayBeCheckedOut` is false for a branch that is yet to be made. */
export async function localDestination(
  move: Move,
  root: string,
  mayBeCheckedOut: boolean,
  tools: CodeTools,
): Promise<Destination> {
  const { loop, ref, commit } = move;
  const refs = await Refs.of(root, tools.git);
  const holder = mayBeCheckedOut ? await checkoutOf(ref, refs, tools.git) : null;
  const checkout = holder && (await FastForward.in(holder, move, tools));
  return {
    tipOf: (name) => refs.tipOf(name),
    fetch: async () => {},
    async advance(from) {
      if (checkout) return checkout.perform();
      try {
        await refs.move(ref, commit, { from, reason: `loop ${loop}` });
        return null;
      } catch (error) {
        return refusalBy(error as Error, `${ref} could not be moved`);
      }
    },
    async confirm() {
      refs.flush(ref);
      return checkout ? checkout.confirm() : null;
    },
    async recover() {
      const marked = await checkoutMarkedBy(loop, refs, tools.git);
      return marked && (await FastForward.in(marked, move, tools)).recover();
    },
    async unlock() {
      // A checked-out ref is moved only under a marker, and `recover` clears up where there is one.
      if (!checkout) await refs.unlockAfterInterruption(ref, commit);
    },
    explain: (error) => refusalBy(error, `${root} could not be read`),
  };
}

const NEEDS_OWNER =
  /Permission.* denied|Authentication failed|could not read (Username|Password)|Host key verification|error: 40[134]|not appear to be a git repo|[Rr]epository.* not found/;

/** A remote that is down is only tried again. One that turns us away needs the owner. */
function remoteRefusal(message: string): Obstacle {
  if (!NEEDS_OWNER.test(message)) return { kind: 'not_done', message };
  return { kind: 'not_done', message, hint: 'Check the remote’s address, and that git can push to it with no prompt.' };
}

/** The repository that a remote stands for, if it is a folder on this machine. */
async function remoteOnDisk(root: string, remote: string, { git }: CodeTools): Promise<Refs | null> {
  const url = await git.run(root, ['remote', 'get-url', '--push', remote]);
  const path = url.replace(/^file:\/\//, '');
  // To git, a colon before any slash means a protocol or a host.
  if (/^[^/]*:/.test(path)) return null;
  const folder = [path, `${path}.git`].map((name) => resolve(root, name)).find(existsSync);
  return folder ? Refs.of(folder, git).catch(() => null) : null;
}

export async function remoteDestination(
  { ref, commit }: Move,
  root: string,
  remote: string,
  tools: CodeTools,
): Promise<Destination> {
  const { git } = tools;
  const [refs, onDisk] = await Promise.all([Refs.of(root, git), remoteOnDisk(root, remote, tools)]);
  // A push also moves this, in the owner's repository.
  const tracking = ref.replace('refs/heads/', () => `refs/remotes/${remote}/`);

  /** git does not hand its settings on to the program that receives a push. */
  async function receiverOptions(): Promise<string[]> {
    if (!onDisk || (await git.attempt(root, ['config', `remote.${remote}.receivepack`])).ok) return [];
    return [`--receive-pack=git ${FLUSH_SETTINGS.map((setting) => `-c ${setting}`).join(' ')} receive-pack`];
  }

  async function confirm(): Promise<null> {
    onDisk?.flush(ref);
    refs.flush(tracking);
    return null;
  }

  return {
    tipOf: async (name) => (await git.run(root, ['ls-remote', remote, name])).split('\t')[0] ?? '',
    fetch: () => git.fetch(root, remote, [ref]),
    async advance(from) {
      onDisk?.flushObjects();
      const { ok, stdout, stderr } = await git.attempt(root, [
        'push',
        '--porcelain',
        '--no-verify',
        '--no-follow-tags',
        ...(await receiverOptions()),
        `--force-with-lease=${ref}:${from}`,
        remote,
        `${commit}:${ref}`,
      ]);
      if (ok) return confirm();
      const message = stderr.trim();
      if (stdout.includes('[remote rejected]'))
        return { kind: 'refused', code: 'push_rejected', message: `The remote refused it: ${message}` };
      return NEEDS_OWNER.test(message) ? remoteRefusal(message) : { kind: 'unknown', message };
    },
    confirm,
    recover: async () => null,
    explain: (error) => remoteRefusal(error.message),
    async unlock() {
      await onDisk?.unlockAfterInterruption(ref, commit);
      await refs.unlockAfterInterruption(tracking, commit);
    },
  };
}
