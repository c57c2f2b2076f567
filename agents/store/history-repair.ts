/**
 * Repairs state/.git after a power cut. Whatever is damaged is moved to rejected/, and the branch goes back to the latest
 * commit that is whole. The next commit then brings history up to date from the journal.
 */
import { createHash } from 'node:crypto';
import { existsSync, lstatSync, readdirSync, readFileSync } from 'node:fs';
import { join, relative } from 'node:path';
import { decompress, ifPresent, moveFile, writeDurably } from '../base/disk.ts';
import { MINUTE } from '../base/time.ts';
import { branchOf, type GitCall, GitDidNotRun, headCommit, type RunGit, readGitFile } from './git.ts';
import { createTag, shortTag } from './rejected.ts';

export interface Repair {
  /** Where the damaged files are now, inside state/. */
  keptIn: string;
  /** The last journal entry that the branch now holds, or 0 if that is not known. */
  seq: number;
}

/** How many commits back to look for a whole one, before starting history again. */
const MOST_CANDIDATES = 100;
const LOOSE_OBJECT = /^objects\/([0-9a-f]{2})\/([0-9a-f]{38,62})$/;
const COMMIT_ID = /^[0-9a-f]{40,64}$/;
const CHECKING: GitCall = { timeoutMs: 10 * MINUTE };

/** At any depth, as paths inside .git. */
function filesUnder(state: string, folder: string): string[] {
  const root = join(state, '.git');
  const entries = ifPresent(() => readdirSync(join(root, folder), { recursive: true, withFileTypes: true })) ?? [];
  return entries
    .filter((entry) => entry.isFile())
    .map(({ parentPath, name }) => relative(root, join(parentPath, name)));
}

const objectFiles = (state: string): string[] =>
  filesUnder(state, 'objects').filter((path) => LOOSE_OBJECT.test(path) || /\.(pack|idx)$/.test(path));

const refFiles = (state: string): string[] => filesUnder(state, 'refs').filter((path) => !path.endsWith('.lock'));

/**
 * A quick check, for before each commit. Git takes an empty object file for an object that it already has, so it would
 * commit on top of one and report no error.
 */
export function surveyRepository(state: string): { hasEmptyFiles: boolean; looseObjects: number } {
  const objects = objectFiles(state);
  const isEmpty = (path: string): boolean =>
    lstatSync(join(state, '.git', path), { throwIfNoEntry: false })?.size === 0;
  return {
    hasEmptyFiles: ['HEAD', 'index', ...refFiles(state), ...objects].some(isEmpty),
    looseObjects: objects.filter((path) => LOOSE_OBJECT.test(path)).length,
  };
}

function matchesItsName(state: string, path: string): boolean {
  const id = path.slice('objects/'.length).replace('/', '');
  const bytes = ifPresent(() => readFileSync(join(state, '.git', path)));
  if (!bytes) return true;
  const algorithm = id.length === 40 ? 'sha1' : 'sha256';
  try {
    return createHash(algorithm).update(decompress(bytes)).digest('hex') === id;
  } catch {
    return false;
  }
}

/** The files that can be seen to be damaged without starting git, which might refuse to run because of them. */
function unreadableFiles(state: string): string[] {
  const isReference = (path: string): boolean => {
    const text = readGitFile(state, path).trim();
    return COMMIT_ID.test(text) || text.startsWith('ref: refs/');
  };
  return [
    ...['HEAD', ...refFiles(state)].filter((path) => !isReference(path)),
    ...['config', 'packed-refs'].filter((path) => readGitFile(state, path).includes('\0')),
    ...objectFiles(state).filter((path) => LOOSE_OBJECT.test(path) && !matchesItsName(state, path)),
  ];
}

/** False only if git ran and objected. Git being absent or slow says nothing about the repository. */
async function gitAccepts(run: RunGit, args: string[]): Promise<boolean> {
  try {
    await run(args, CHECKING);
    return true;
  } catch (error) {
    if (error instanceof GitDidNotRun) throw error;
    return false;
  }
}

async function damagedPacks(state: string, run: RunGit): Promise<string[]> {
  const damaged: string[] = [];
  const indexes = objectFiles(state).filter((path) => path.endsWith('.idx'));
  for (const index of indexes) {
    const isWhole = await gitAccepts(run, ['verify-pack', join(state, '.git', index)]);
    if (!isWhole) damaged.push(index, index.replace(/idx$/, 'pack'));
  }
  return damaged;
}

/** Empty if no commit that the branch has lately named is whole. */
async function latestWholeCommit(state: string, run: RunGit, branch: string): Promise<string> {
  const logged = readGitFile(state, `logs/${branch}`)
    .split('\n')
    .map((line) => line.split(' ')[1] ?? '')
    .reverse();
  // With its own file gone, the branch reads as its packed value, which may be much older than its log.
  const newestFirst = [readGitFile(state, branch).trim(), ...logged.slice(0, MOST_CANDIDATES), headCommit(state)];
  for (const commit of new Set(newestFirst.filter((id) => COMMIT_ID.test(id)))) {
    const isWhole = await gitAccepts(run, ['-c', 'core.commitGraph=false', 'rev-list', '--objects', '--quiet', commit]);
    if (isWhole) return commit;
  }
  return '';
}

function ensureHead(state: string): void {
  const head = join(state, '.git/HEAD');
  if (!existsSync(head)) writeDurably(head, 'ref: refs/heads/main\n');
}

/** An index that another git has locked cannot be checked, and is left alone. */
async function isIndexDamaged(state: string, run: RunGit): Promise<boolean> {
  if (existsSync(join(state, '.git/index.lock'))) return false;
  const isWhole = await gitAccepts(run, ['write-tree']);
  return !isWhole;
}

/** The journal entry that the message of this commit names, or of the latest before it that names one. Otherwise 0. */
export async function readCommittedSeq(run: RunGit, commit: string): Promise<number> {
  if (!commit) return 0;
  const message = await run(['log', '--max-count=1', '--grep=^Journal-Entry: ', '--format=%B', commit]);
  return Number(/^Journal-Entry: (\d+)$/m.exec(message)?.[1] ?? 0);
}

/** Undefined if nothing is damaged. The caller must hold the git lock. */
export async function repairRepository(state: string, run: RunGit, now: number): Promise<Repair | undefined> {
  const keptIn = `rejected/${shortTag(createTag(now))}-git.large`;
  let isDamaged = false;
  const setAside = (paths: string[]): void => {
    for (const path of paths.filter((each) => existsSync(join(state, '.git', each)))) {
      if (!isDamaged) writeDurably(join(state, `${keptIn}.reason.txt`), 'These files of state/.git were damaged.\n');
      isDamaged = true;
      moveFile(join(state, '.git', path), join(state, keptIn, path));
    }
  };

  setAside(unreadableFiles(state));
  ensureHead(state);
  // The owner may have checked out a commit, and not a branch.
  const branch = branchOf(state) ?? 'HEAD';
  // If git cannot open the repository for some other reason, its refusals below would be taken for damage.
  await run(['rev-parse', '--git-dir']);
  setAside(await damagedPacks(state, run));

  const commit = await latestWholeCommit(state, run, branch);
  if (commit !== headCommit(state)) {
    // The logs name the lost commits, which would stop git from ever packing.
    setAside([branch, 'logs', 'objects/info/commit-graph']);
    if (commit) writeDurably(join(state, '.git', branch), `${commit}\n`);
    else setAside(['packed-refs']);
    ensureHead(state);
    isDamaged = true;
  }
  // The index may name lost objects, and git would not write those again while their files look unchanged.
  if (isDamaged || (await isIndexDamaged(state, run))) setAside(['index']);
  if (!isDamaged) return undefined;
  return { keptIn, seq: await readCommittedSeq(run, commit) };
}
