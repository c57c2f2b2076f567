/** Decides whether a change is within its workspace's limits on size and file count, and which files are past them. */
import { posix } from 'node:path';
import type { Workspace } from '../../schemas/index.ts';
import { readable } from '../shared/bytes.ts';
import { some } from '../shared/check.ts';
import { isInside } from '../shared/paths.ts';
import type { FileChange } from './commits.ts';

const MB = 1_000_000;
// These are not schema defaults, because validation would write those into the records of earlier actions.
const DEFAULT_MB = 20;
const DEFAULT_FILES = 2000;
/** A diff holds the content of what is deleted, and git's output is read only up to a fixed size. */
const MOST_DELETED_BYTES = 100 * MB;

const STATUS_WORDS = { A: 'new', M: 'changed', T: 'changed', D: 'deleted' };

export type Limits = Pick<Workspace['settings'], 'max_change_mb' | 'max_change_files'>;

/** A changed file, with its size in bytes before and after the change. */
export interface SizedFile extends Pick<FileChange, 'path' | 'status'> {
  before: number;
  after: number;
}

/** The part of a change that is past the limits. */
export interface Excess {
  /** Without these, the change is within the limits. */
  paths: Set<string>;
  /** Says which limit is passed, by which files, and what to do. */
  message: string;
  /** Whether `paths` also has all the change's deletions, in case a new file in it is one half of a move. */
  withDeletions?: boolean;
}

/** Gives the length in bytes of one edited file's diff. */
type MeasureDiff = (path: string) => Promise<number>;

/** How much of one limit a file uses. */
interface Share {
  file: SizedFile;
  weight: number;
}

/** Files that are named together in a message: one file, or those of one status in one folder. */
type Group = [Share, ...Share[]];

/** One limit that is passed, and the files that must go to meet it. */
interface Violation {
  groups: Group[];
  message: string;
}

const totalOf = (shares: Share[]): number => shares.reduce((sum, { weight }) => sum + weight, 0);
const formatNumber = (number: number): string => number.toLocaleString('en');
const formatMegabytes = (bytes: number): string => `${formatNumber(Number((bytes / MB).toPrecision(3)))} MB`;

/** `.` for the top of the repository. */
function findCommonFolder(group: Group): string {
  let folder = posix.dirname(group[0].file.path);
  for (const { file } of group) {
    while (folder !== '.' && !isInside(file.path, folder)) folder = posix.dirname(folder);
  }
  return folder;
}

function describeGroup(group: Group): string {
  const { path, status } = group[0].file;
  if (group.length === 1) return path;
  const folder = findCommonFolder(group);
  const place = folder === '.' ? 'the top folder' : `${folder}/`;
  return `${formatNumber(group.length)} ${STATUS_WORDS[status]} files in ${place}`;
}

const listWithSizes = (groups: Group[]): string =>
  some(groups.map((group) => `${describeGroup(group)} (${formatMegabytes(totalOf(group))})`));

const adviseRaising = (setting: keyof Limits): string =>
  `If they belong in the change, raise the workspace’s ${setting} in config/loops.yaml.`;

const foldersOf = ({ file }: Share): string[] => file.path.split('/').slice(0, -1);

/** Groups files by their status and their first `depth` folders. A group that is over the limit is split further. */
function groupByFolder(shares: Share[], limit: number, depth: number): Group[] {
  const groups = new Map<string, Group>();
  for (const share of shares) {
    const folder = foldersOf(share).slice(0, depth).join('/');
    const key = `${STATUS_WORDS[share.file.status]} ${folder}`;
    const group = groups.get(key);
    if (group) group.push(share);
    else groups.set(key, [share]);
  }
  return [...groups.values()].flatMap((group) => splitGroup(group, limit, depth));
}

/** A group stays whole unless it is over the limit and one of its subfolders has more than half of its weight. */
function splitGroup(group: Group, limit: number, depth: number): Group[] {
  const total = totalOf(group);
  const hasSubfolders = group.some((share) => foldersOf(share).length > depth);
  if (total <= limit || !hasSubfolders) return [group];
  const parts = groupByFolder(group, limit, depth + 1);
  return parts.some((part) => totalOf(part) > total / 2) ? parts : [group];
}

/** The heaviest files and folders, as many as must go for the rest to be within the limit. */
function findHeaviest(shares: Share[], limit: number): Group[] {
  const isLarge = ({ weight }: Share): boolean => weight > Math.max(limit / 10, 1);
  const large = shares.filter(isLarge).map((share): Group => [share]);
  const small = shares.filter((share) => share.weight > 0 && !isLarge(share));
  const groups = [...large, ...groupByFolder(small, limit, 1)];
  groups.sort((a, b) => totalOf(b) - totalOf(a));
  const heaviest: Group[] = [];
  let rest = totalOf(shares);
  for (const group of groups) {
    if (rest <= limit) break;
    heaviest.push(group);
    rest -= totalOf(group);
  }
  return heaviest;
}

/**
 * A file's weight is its size. For an edited file, it is the size of its diff if that is smaller. Diffs are slow, so
 * they are made only while the total is over the limit.
 */
async function weighBySize(files: SizedFile[], limit: number, measureDiff: MeasureDiff): Promise<Share[]> {
  const shares = files.map((file) => ({ file, weight: file.after }));
  shares.sort((a, b) => b.weight - a.weight);
  let total = totalOf(shares);
  for (const share of shares) {
    if (total <= limit) break;
    const { path, status, before, after } = share.file;
    if (status !== 'M' || after - before > limit) continue;
    // A name that is not UTF-8 cannot be given to git as an argument.
    if (readable(path) !== path) continue;
    const diffSize = await measureDiff(path).catch(() => after);
    share.weight = Math.min(after, diffSize);
    total -= after - share.weight;
  }
  return shares;
}

function checkFileCount(files: SizedFile[], limit: number): Violation | null {
  const shares = files.map((file) => ({ file, weight: 1 }));
  const groups = findHeaviest(shares, limit);
  if (!groups.length) return null;
  const problem = `The change has ${formatNumber(files.length)} files, and the limit is ${formatNumber(limit)}.`;
  const listed = some(groups.map(describeGroup));
  return { groups, message: `${problem} Past it: ${listed}. ${adviseRaising('max_change_files')}` };
}

async function checkAddedSize(
  files: SizedFile[],
  limitMb: number,
  measureDiff: MeasureDiff,
): Promise<Violation | null> {
  const shares = await weighBySize(files, limitMb * MB, measureDiff);
  const groups = findHeaviest(shares, limitMb * MB);
  if (!groups.length) return null;
  const problem = `The change adds ${formatMegabytes(totalOf(shares))}, and the limit is ${limitMb} MB.`;
  return { groups, message: `${problem} Past it: ${listWithSizes(groups)}. ${adviseRaising('max_change_mb')}` };
}

function checkDeletedSize(files: SizedFile[]): Violation | null {
  const shares = files.filter(({ status }) => status === 'D').map((file) => ({ file, weight: file.before }));
  const groups = findHeaviest(shares, MOST_DELETED_BYTES);
  if (!groups.length) return null;
  const limit = formatMegabytes(MOST_DELETED_BYTES);
  const problem = `The change deletes ${formatMegabytes(totalOf(shares))}, and a diff can hold ${limit}.`;
  const advice = 'If they should go, delete them yourself.';
  return { groups, message: `${problem} Past it: ${listWithSizes(groups)}. ${advice}` };
}

/** Null if the change is within the limits. A file that is past one limit does not count towards the next. */
export async function findExcess(
  files: SizedFile[],
  { max_change_mb = DEFAULT_MB, max_change_files = DEFAULT_FILES }: Limits,
  measureDiff: MeasureDiff,
): Promise<Excess | null> {
  const paths = new Set<string>();
  const messages: string[] = [];
  const remaining = (): SizedFile[] => files.filter(({ path }) => !paths.has(path));
  const record = (violation: Violation | null): void => {
    if (!violation) return;
    messages.push(violation.message);
    for (const { file } of violation.groups.flat()) paths.add(file.path);
  };
  record(checkFileCount(files, max_change_files));
  record(await checkAddedSize(remaining(), max_change_mb, measureDiff));
  record(checkDeletedSize(remaining()));
  return paths.size ? { paths, message: readable(messages.join(' ')) } : null;
}
