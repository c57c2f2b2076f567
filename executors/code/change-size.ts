/** Measures a change, in a checkout or as a commit, against its workspace's limits. */
import { join } from 'node:path';
import type { Checkout } from '../shared/checkout/index.ts';
import { lstatOrNull } from '../shared/disk.ts';
import { type Commits, DIFF_OPTIONS, parseRawDiff } from './commits.ts';
import { type Excess, findExcess, type Limits, type SizedFile } from './limits.ts';

/** The arguments that restrict a diff to one file. */
const onlyFile = (path: string): string[] => ['--', `:(top,literal)${path}`];

/** A move is an addition and a deletion. To leave out only the addition would lose the file. */
function includeDeletions(excess: Excess, files: SizedFile[]): Excess {
  const deleted = files.filter(({ status }) => status === 'D').map(({ path }) => path);
  const leavesOutNewFile = files.some(({ path, status }) => status === 'A' && excess.paths.has(path));
  if (!deleted.length || !leavesOutNewFile) return excess;
  return { ...excess, paths: new Set([...excess.paths, ...deleted]), withDeletions: true };
}

/** The files that an agent has changed, and those past the limits. It writes no git object. */
export async function measureCheckout(
  checkout: Checkout,
  commits: Commits,
  isLeftover: (path: string) => boolean,
  limits: Limits,
): Promise<{ files: SizedFile[]; excess: Excess | null }> {
  // Without this, a file that was only touched would count as changed.
  await checkout.git(['update-index', '-q', '--ignore-submodules', '--refresh']);
  const diffFiles = (...args: string[]): Promise<Buffer> =>
    checkout.gitBytes(['diff-files', ...DIFF_OPTIONS, '--ignore-submodules=all', ...args]);
  const [tracked, untracked] = await Promise.all([diffFiles('-z').then(parseRawDiff), checkout.untracked()]);
  const blobSizes = await commits.sizesOf(tracked.map(({ oldBlob }) => oldBlob));
  const sizeOnDisk = (path: string): number => lstatOrNull(join(checkout.folder, path))?.size ?? 0;

  const changed: SizedFile[] = [];
  for (const { path, status, oldBlob } of tracked) {
    const after = status === 'D' ? 0 : sizeOnDisk(path);
    changed.push({ path, status, before: blobSizes.get(oldBlob) ?? 0, after });
  }
  for (const path of untracked) changed.push({ path, status: 'A', before: 0, after: sizeOnDisk(path) });
  // A name that ends in a slash is a nested repository.
  const files = changed.filter(({ path }) => !path.endsWith('/') && !isLeftover(path));

  const excess = await findExcess(files, limits, async (path) => {
    const patch = await diffFiles('--patch', '--binary', ...onlyFile(path));
    return patch.length;
  });
  if (!excess) return { files, excess: null };
  return { files, excess: includeDeletions(excess, files) };
}

/** Null if the change from `base` to `head` is within the limits. */
export async function measureCommit(
  commits: Commits,
  base: string,
  head: string,
  limits: Limits,
): Promise<Excess | null> {
  const changes = await commits.changes(base, head);
  const blobSizes = await commits.sizesOf(changes.flatMap(({ oldBlob, newBlob }) => [oldBlob, newBlob]));
  const files = changes.map(({ path, status, oldBlob, newBlob }) => ({
    path,
    status,
    before: blobSizes.get(oldBlob) ?? 0,
    after: blobSizes.get(newBlob) ?? 0,
  }));
  return findExcess(files, limits, async (path) => {
    const patch = await commits.diffTree('--patch', '--binary', base, head, ...onlyFile(path));
    return patch.length;
  });
}
