/** Commits state/ to git. Git being absent, locked or slow delays history and nothing else. */
import { join } from 'node:path';
import { cannotWrite, readRegular, writeDurably } from '../base/disk.ts';
import { messageOf } from '../base/errors.ts';
import { MINUTE } from '../base/time.ts';
import { composeCommitMessage } from './commit-message.ts';
import { GitDidNotRun, hasRepository, headCommit, removeStaleLocks, runStateGit, usesReftable } from './git.ts';
import { type RunGit, repairRepository, surveyRepository } from './history-repair.ts';
import { NOT_IN_GIT } from './layout.ts';
import { withProcessLock } from './process-lock.ts';
import type { Store } from './store.ts';

interface Marker {
  /** The last journal entry that git holds. */
  seq: number;
  /** The commit at which the files were last known to match the journal. */
  head: string;
  /** Loose objects that were left when git last packed. It keeps unreachable ones for two weeks. */
  unpacked: number;
  /** Why the last commit failed. Empty if it did not. */
  trouble: string;
}

const LOOSE_OBJECTS_PER_PACK = 400;
const LOCK_PATIENCE_MS = 2000;

const readMarker = (store: Store): Partial<Marker> => store.cache.read<Marker>('history');

function updateMarker(store: Store, change: Partial<Marker>): void {
  store.cache.write('history', { ...readMarker(store), ...change });
}

/** Why history is behind, if it is. */
export const historyTrouble = (store: Store): string | undefined => readMarker(store).trouble || undefined;

/** True after a commit, revert or checkout that someone else made, until `acceptHead`. */
export const headMoved = (store: Store): boolean => headCommit(store.folder) !== (readMarker(store).head ?? '');

/** The marker is put one entry behind the journal, so that the next `recordHistory` commits. */
export function acceptHead(store: Store): void {
  updateMarker(store, { head: headCommit(store.folder), seq: store.catalog.seq - 1 });
}

export interface HistoryOptions {
  /** With false, the repository is made and the owner commits. */
  commit: boolean;
  /** Brings the derived files up to date with the journal. */
  derive(): Promise<void>;
  /** Sees the paths that are about to be committed. True if it changed any, so that they must be staged again. */
  vet(paths: string[]): Promise<boolean>;
  /** Told where the damaged files of the repository are kept, once it has been repaired. */
  onRepair(keptIn: string): Promise<void>;
  /** Checks the whole repository for damage, and not only for its usual signs. */
  thoroughly?: boolean;
}

async function ensureRepository({ folder }: Store, run: RunGit): Promise<void> {
  const ignoreFile = join(folder, '.gitignore');
  if (!readRegular(ignoreFile)?.length) writeDurably(ignoreFile, NOT_IN_GIT);
  if (usesReftable(folder)) await run(['refs', 'migrate', '--ref-format=files']);
  if (hasRepository(folder)) return;
  await run(['init', '--quiet', '--template=', '--initial-branch=main']);
  await run(['config', '--unset', 'core.worktree'], { accept: [5] });
}

/** Returns the paths that it staged. */
async function stageAll(run: RunGit): Promise<string[]> {
  const output = await run(['add', '--all', '--verbose']);
  return Array.from(output.matchAll(/^\w+ '(.*)'$/gm), ([, path = '']) => path);
}

async function commitFiles(store: Store, { derive, vet }: HistoryOptions, run: RunGit): Promise<void> {
  const { seq: committed = 0 } = readMarker(store);
  store.finish();
  const { seq } = store.catalog;
  // Entries may have been added during the wait for the lock. This commit covers them, so its derived files must too.
  await derive();
  // A marker that is ahead of the journal belongs to one that has been replaced.
  const input = composeCommitMessage(store.journal, committed <= seq ? committed : 0, seq);
  const staged = await stageAll(run);
  const hasChangedFiles = await vet(staged);
  if (hasChangedFiles) await run(['add', '--all']);
  // Exit code 1 is "nothing to commit", and also a commit that failed, which then leaves changes staged.
  const before = headCommit(store.folder);
  await run(['commit', '--quiet', '--file=-'], { input, accept: [1] });
  if (headCommit(store.folder) === before) await run(['diff', '--cached', '--quiet']);
  updateMarker(store, { seq, head: headCommit(store.folder), trouble: '' });
}

/** New objects go into a pack of their own, and after every tenth such pack git makes one of them all. */
async function packObjects(store: Store, run: RunGit): Promise<void> {
  const call = { timeoutMs: 10 * MINUTE };
  await run(['repack', '-d', '-n', '--quiet'], call);
  await run(['-c', 'gc.autoPackLimit=10', 'gc', '--auto', '--quiet'], call);
  updateMarker(store, { unpacked: surveyRepository(store.folder).looseObjects });
}

/** False if nothing was damaged. */
async function repairIfDamaged(store: Store, { onRepair }: HistoryOptions, run: RunGit): Promise<boolean> {
  const repaired = await repairRepository(store.folder, run, store.clock.now());
  if (!repaired) return false;
  updateMarker(store, { seq: repaired.seq, unpacked: 0 });
  await onRepair(repaired.keptIn);
  return true;
}

const describeTrouble = (error: unknown): string =>
  `History is behind, and each cycle tries to catch it up: ${messageOf(error)}`;

/** Looking for damage reads all of history, so the same failure is looked into only once. */
const mayBeDamage = (store: Store, error: unknown): boolean =>
  !(error instanceof GitDidNotRun) && describeTrouble(error) !== historyTrouble(store);

async function catchUp(store: Store, options: HistoryOptions, run: RunGit): Promise<void> {
  await ensureRepository(store, run);
  const { hasEmptyFiles, looseObjects } = surveyRepository(store.folder);
  if (hasEmptyFiles || options.thoroughly) await repairIfDamaged(store, options, run);
  if (!options.commit) return;
  try {
    await commitFiles(store, options, run);
    const { unpacked = 0 } = readMarker(store);
    if (looseObjects >= unpacked + LOOSE_OBJECTS_PER_PACK) await packObjects(store, run);
  } catch (error) {
    if (!mayBeDamage(store, error)) throw error;
    const wasDamaged = await repairIfDamaged(store, options, run);
    if (!wasDamaged) throw error;
    await commitFiles(store, options, run);
  }
}

/** Git is run on state/ by one process at a time. Undefined if the lock was not free within `patienceMs`. */
export function withGitLock<Value>(
  store: Store,
  patienceMs: number,
  body: (run: RunGit) => Promise<Value>,
): Promise<Value | undefined> {
  return withProcessLock(store.work, 'git', patienceMs, ({ inherited, onSpawn }) => {
    removeStaleLocks(store.folder, inherited);
    return body((args, call) => runStateGit(store.folder, args, { ...call, onSpawn }));
  });
}

function needsGit(store: Store, { thoroughly, commit }: HistoryOptions): boolean {
  if (thoroughly || !hasRepository(store.folder)) return true;
  return commit && readMarker(store).seq !== store.refresh().catalog.seq;
}

/** Catches git up with the journal, if it is behind. A failure of git is noted for `historyTrouble`, and not thrown. */
export async function recordHistory(store: Store, options: HistoryOptions): Promise<void> {
  if (!needsGit(store, options)) return;
  const noteTrouble = (error: unknown): void => updateMarker(store, { trouble: describeTrouble(error) });
  try {
    await withGitLock(store, LOCK_PATIENCE_MS, async (run) => {
      // The lock's last holder may have done the work.
      if (needsGit(store, options)) await catchUp(store, options, run).catch(noteTrouble);
    });
  } catch (error) {
    if (!cannotWrite(error)) throw error;
    noteTrouble(error);
  }
}
