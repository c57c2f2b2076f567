/** Uploads the LFS objects that a change points to. git-lfs would do it from a hook, and no hook runs. */
import type { Git, GitResult } from '../capabilities/git.ts';
import { INSTALL_LFS, isLfsInstalled, usesLfs } from '../shared/lfs.ts';
import { type Obstacle, obstacle } from './obstacles.ts';
import type { Move } from './types.ts';

/** A pointer is smaller than this, by its specification. */
const POINTER_LIMIT = 1024;

/** A pointer as `git cat-file --batch` prints it. It captures the id of the content. */
const POINTER =
  / blob \d+\nversion https:\/\/git-lfs\.github\.com\/spec\/v1\r?\n(?:ext-.*\r?\n)*oid sha256:([0-9a-f]{64})/g;

/** Of every commit that the move adds. */
async function listNewObjects(root: string, { base, commit }: Move, git: Git): Promise<string[]> {
  const filter = `--filter=blob:limit=${POINTER_LIMIT}`;
  const ids = await git.run(root, ['rev-list', '--objects', '--no-object-names', filter, `${base}..${commit}`]);
  const contents = await git.run(root, ['cat-file', '--batch'], { input: `${ids}\n` });
  return [...contents.matchAll(POINTER)].flatMap(([, id]) => id ?? []);
}

/** Null once the remote has them all. Uploading an object again is harmless, so this may be repeated after a crash. */
export async function uploadLfsObjects(root: string, remote: string, move: Move, git: Git): Promise<Obstacle | null> {
  if (!(await usesLfs(root, move.commit, git))) return null;
  const objects = await listNewObjects(root, move, git);
  if (!objects.length) return null;
  if (!(await isLfsInstalled(root, git)))
    return obstacle(`${root} uses Git LFS, and git-lfs is not on PATH, so nothing was pushed.`, INSTALL_LFS);

  const push = (...args: string[]): Promise<GitResult> =>
    git.attempt(root, ['-c', 'lfs.allowIncompletePush=false', 'lfs', 'push', ...args]);
  // Given the commit, git-lfs would also want the files that others have pushed since the owner last fetched.
  const byId = await push('--object-id', remote, ...objects);
  if (byId.ok) return null;
  // A change may bring back an old file that only the remote has. Given the commit, git-lfs asks the remote for it.
  const isAbsentHere = /Unable to stat local media/i.test(byId.stderr);
  const { ok, stdout, stderr } = isAbsentHere ? await push(remote, move.commit) : byId;
  if (ok) return null;
  return obstacle(
    `The files in Git LFS could not be uploaded, so nothing was pushed: ${`${stderr}${stdout}`.trim()}`,
    `Check that \`git lfs push ${remote} ${move.commit}\` works there with no prompt.`,
  );
}
