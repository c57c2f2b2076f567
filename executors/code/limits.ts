/** Holds a change to its workspace's limits on size and on the number of files. */
import { join, posix } from 'node:path';
import type { Workspace } from '../../schemas/index.ts';
import { readable } from '../shared/bytes.ts';
import { some } from '../shared/check.ts';
import type { Checkout } from '../shared/checkout.ts';
import { type Commits, type FileChange, PLAIN, parseRawDiff } from './commits.ts';
import { lstatOrNull } from './disk.ts';

const MB = 1_000_000;
// These are not schema defaults, because validation would write those into the records of earlier actions.
const DEFAULT_MB = 20;
const DEFAULT_FILES = 2000;
/** A diff holds the content of what is deleted, and git's output is read only up to a fixed size. */
const MOST_DELETED_BYTES = 100 * MB;

type Limits = Pick<Workspace['settings'], 'max_change_mb' | 'max_change_files'>;

/** A changed file, with its size in bytes on each side. */
export interface SizedFile extends Pick<FileChange, 'path' | 'status'> {
  before: number;
  after: number;
}

export interface Excess {
  /** Without these, the change is within the limits. */
  paths: Set<string>;
  /** Says which limit is passed, by which files, and what to do. */
  message: string;
  /** Whether `paths` also has the change's deletions, because it has a new file. */
  withDeletions?: boolean;
}

/** How much of one limit a file uses. */
interface Share {
  file: SizedFile;
  weight: number;
}

const KINDS = { A: 'new', M: 'changed', T: 'changed', D: 'deleted' };

const totalOf = (shares: Share[]): number => shares.reduce((sum, { weight }) => sum + weight, 0);
const count = (number: number): string => number.toLocaleString('en');
const megabytes = (bytes: number): string => `${count(Number((bytes / MB).toPrecision(3)))} MB`;

function nameOf(group: Share[]): string {
  const { path, status } = (group[0] as Share).file;
  if (group.length === 1) return path;
  let folder = posix.dirname(path);
  for (const { file } of group) {
    while (folder !== '.' && !file.path.startsWith(`${folder}/`)) folder = posix.dirname(folder);
  }
  return `${count(group.length)} ${KINDS[status]} files in ${folder === '.' ? 'the top folder' : `${folder}/`}`;
}

/** Splits files by the folder that they are in, `depth` levels down, until a part is within the limit or is flat. */
function groupByFolder(shares: Share[], limit: number, depth: number): Share[][] {
  const groups = new Map<string, Share[]>();
  for (const share of shares) {
    const folder = share.file.path.split('/').slice(0, -1).slice(0, depth).join('/');
    const key = `${KINDS[share.file.status]} ${folder}`;
    const group = groups.get(key) ?? [];
    group.push(share);
    groups.set(key, group);
  }
  return [...groups.values()].flatMap((group) => {
    const deeper = group.filter(({ file }) => file.path.split('/').length > depth + 1);
    if (totalOf(group) <= limit || !deeper.length) return [group];
    const parts = groupByFolder(group, limit, depth + 1);
    // Where no one part is to blame, the folder is named as a whole.
    return parts.some((part) => totalOf(part) > totalOf(group) / 2) ? parts : [group];
  });
}

/** The heaviest files and folders, as many as must go for the rest to be within the limit. */
function heaviest(shares: Share[], limit: number): Share[][] {
  const isLarge = ({ weight }: Share): boolean => weight > Math.max(limit / 10, 1);
  const small = shares.filter((share) => share.weight && !isLarge(share));
  const groups = [...shares.filter(isLarge).map((share) => [share]), ...groupByFolder(small, limit, 1)];
  groups.sort((a, b) => totalOf(b) - totalOf(a));
  const chosen: Share[][] = [];
  let rest = totalOf(shares);
  for (const group of groups) {
    if (rest <= limit) break;
    chosen.push(group);
    rest -= totalOf(group);
  }
  return chosen;
}

/** A file counts by its size, and an edited one by its diff if that is smaller. A diff is made only if it matters. */
async function sizeShares(
  files: SizedFile[],
  limit: number,
  diffSize: (path: string) => Promise<number>,
): Promise<Share[]> {
  const shares = files.map((file) => ({ file, weight: file.after }));
  shares.sort((a, b) => b.weight - a.weight);
  let total = totalOf(shares);
  for (const share of shares) {
    if (total <= limit) break;
    const { path, status, before, after } = share.file;
    // A name that is not UTF-8 cannot be given to git as an argument.
    if (status !== 'M' || after - before > limit || readable(path) !== path) continue;
    share.weight = Math.min(after, await diffSize(path).catch(() => after));
    total -= after - share.weight;
  }
  return shares;
}

/** Null if the change is within the limits. `diffSize` gives the length of one edited file's diff. */
export async function findExcess(
  files: SizedFile[],
  { max_change_mb = DEFAULT_MB, max_change_files = DEFAULT_FILES }: Limits,
  diffSize: (path: string) => Promise<number>,
): Promise<Excess | null> {
  const paths = new Set<string>();
  const sentences: string[] = [];
  const remaining = (): SizedFile[] => files.filter(({ path }) => !paths.has(path));
  const leaveOut = (groups: Share[][]): void => {
    for (const { file } of groups.flat()) paths.add(file.path);
  };
  const withSizes = (groups: Share[][]): string =>
    some(groups.map((group) => `${nameOf(group)} (${megabytes(totalOf(group))})`));
  const remedy = (setting: string): string =>
    `If they belong in the change, raise the workspace’s ${setting} in config/loops.yaml.`;

  const counted = files.map((file) => ({ file, weight: 1 }));
  const tooMany = heaviest(counted, max_change_files);
  if (tooMany.length) {
    sentences.push(`The change has ${count(files.length)} files, and the limit is ${count(max_change_files)}.`);
    sentences.push(`Past it: ${some(tooMany.map(nameOf))}. ${remedy('max_change_files')}`);
    leaveOut(tooMany);
  }

  const sized = await sizeShares(remaining(), max_change_mb * MB, diffSize);
  const tooLarge = heaviest(sized, max_change_mb * MB);
  if (tooLarge.length) {
    sentences.push(`The change adds ${megabytes(totalOf(sized))}, and the limit is ${max_change_mb} MB.`);
    sentences.push(`Past it: ${withSizes(tooLarge)}. ${remedy('max_change_mb')}`);
    leaveOut(tooLarge);
  }

  const deleted = remaining().map((file) => ({ file, weight: file.status === 'D' ? file.before : 0 }));
  const tooMuchDeleted = heaviest(deleted, MOST_DELETED_BYTES);
  if (tooMuchDeleted.length) {
    const most = megabytes(MOST_DELETED_BYTES);
    sentences.push(`The change deletes ${megabytes(totalOf(deleted))}, and a diff can hold ${most}.`);
    sentences.push(`Past it: ${withSizes(tooMuchDeleted)}. If they should go, delete them yourself.`);
    leaveOut(tooMuchDeleted);
  }
  return paths.size ? { paths, message: readable(sentences.join(' ')) } : null;
}

/** A move is an addition and a deletion. To leave out only the addition would lose the file. */
function keepingMovesWhole(excess: Excess, files: SizedFile[]): Excess {
  const deleted = files.filter(({ status }) => status === 'D').map(({ path }) => path);
  const leavesOutNewFile = files.some(({ path, status }) => status === 'A' && excess.paths.has(path));
  if (!deleted.length || !leavesOutNewFile) return excess;
  return { ...excess, paths: new Set([...excess.paths, ...deleted]), withDeletions: true };
}

const onlyFile = (path: string): string[] => ['--', `:(top,literal)${path}`];

/** The files that an agent has changed, and those past the limits. It writes no object. */
export async function measureCheckout(
  checkout: Checkout,
  commits: Commits,
  isLitter: (path: string) => boolean,
  limits: Limits,
): Promise<{ files: SizedFile[]; excess: Excess | null }> {
  // Without this, a file that was only touched would count as changed.
  await checkout.git(['update-index', '-q', '--ignore-submodules', '--refresh']);
  const diffFiles = (...args: string[]): Promise<Buffer> =>
    checkout.gitBytes(['diff-files', ...PLAIN, '--ignore-submodules=all', ...args]);
  const [tracked, untracked] = await Promise.all([diffFiles('-z').then(parseRawDiff), checkout.untracked()]);
  const sizes = await commits.sizesOf(tracked.map(({ oldBlob }) => oldBlob));
  const sizeNow = (path: string): number => lstatOrNull(join(checkout.folder, path))?.size ?? 0;

  const files: SizedFile[] = [];
  for (const { path, status, oldBlob } of tracked)
    files.push({ path, status, before: sizes.get(oldBlob) ?? 0, after: status === 'D' ? 0 : sizeNow(path) });
  for (const path of untracked) files.push({ path, status: 'A', before: 0, after: sizeNow(path) });
  // A name that ends in a slash is a nested repository.
  const work = files.filter(({ path }) => !path.endsWith('/') && !isLitter(path));
  const diffSize = async (path: string): Promise<number> =>
    (await diffFiles('--patch', '--binary', ...onlyFile(path))).length;
  const excess = await findExcess(work, limits, diffSize);
  return { files: work, excess: excess && keepingMovesWhole(excess, work) };
}

export async function measureCommit(
  commits: Commits,
  base: string,
  head: string,
  limits: Limits,
): Promise<Excess | null> {
  const changes = await commits.changes(base, head);
  const sizes = await commits.sizesOf(changes.flatMap(({ oldBlob, newBlob }) => [oldBlob, newBlob]));
  const files = changes.map(({ path, status, oldBlob, newBlob }) => ({
    path,
    status,
    before: sizes.get(oldBlob) ?? 0,
    after: sizes.get(newBlob) ?? 0,
  }));
  const diffSize = async (path: string): Promise<number> =>
    (await commits.gitBytes('diff-tree', ...PLAIN, '--patch', '--binary', base, head, ...onlyFile(path))).length;
  return findExcess(files, limits, diffSize);
}
