/** Commits state/ to git. Git being absent, locked or slow delays history and nothing else. */

import type { Entry, Fact } from '../../schemas/index.ts';
import { cannotWrite } from '../base/disk.ts';
import { messageOf } from '../base/errors.ts';
import { MINUTE } from '../base/time.ts';
import { type Commit, type StagedFile, stageAll, unstage, writeCommits } from './commits.ts';
import {
  GitDidNotRun,
  hasRepository,
  headCommit,
  type RunGit,
  refuseUnfinishedCommand,
  removeStaleLocks,
  runStateGit,
  usesReftable,
} from './git.ts';
import { readCommittedSeq, repairRepository, surveyRepository } from './history-repair.ts';
import { ignoreBookkeeping, ignoreRunsWithNothingNew, isBookkeepingIgnored } from './ignored.ts';
import { isJournalDamage } from './journal.ts';
import { withProcessLock } from './process-lock.ts';
import type { Store } from './store.ts';

/** A fact, with the number and time of its journal entry. */
export type DatedFact = Fact & Pick<Entry, 'seq' | 'at'>;

/** What git does not have yet. */
export interface Uncommitted {
  files: StagedFile[];
  /** The latest entry when the files began to be staged. */
  seq: number;
  /** The entries up to `seq` that no earlier plan has seen, oldest first. */
  entries: Entry[];
  /** The entries that were added while the files were being staged. */
  newerEntries: Entry[];
  /** The `postponedFacts` of the last plan. */
  earlierFacts: DatedFact[];
}

export interface CommitPlan {
  /** A file that is in none of them stays uncommitted. */
  commits: Commit[];
  /** The facts that a later commit is to tell. */
  postponedFacts: DatedFact[];
}

interface Marker {
  /** The last journal entry that a plan has seen. */
  seq: number;
  postponedFacts: DatedFact[];
  /** The commit at which the files were last known to match the journal. */
  head: string;
  /** Loose objects that were left when git last packed. It keeps unreachable ones for two weeks. */
  unpacked: number;
  /** Why the last commit failed. Empty if it did not. */
  trouble: string;
}

const LOOSE_OBJECTS_PER_PACK = 400;
/** When history is further behind than this, what is older goes into one commit. */
const MOST_ENTRIES_READ = 5000;
const LOCK_PATIENCE_MS = 2000;

const readMarker = (store: Store): Partial<Marker> => store.cache.read<Marker>('history');

function updateMarker(store: Store, change: Partial<Marker>): void {
  store.cache.write('history', { ...readMarker(store), ...change });
}

/** Why history is behind, if it is. */
export const historyTrouble = (store: Store): string | undefined => readMarker(store).trouble || undefined;

/** True after a commit, revert or checkout that someone else made, until `acceptHead`. */
export const headMoved = (store: Store): boolean => headCommit(store.folder) !== (readMarker(store).head ?? '');

/** The marker is put behind the journal, so that the next `recordHistory` commits. */
export function acceptHead(store: Store): void {
  const { seq } = readMarker(store);
  updateMarker(store, { head: headCommit(store.folder), seq: seq && Math.min(seq, store.catalog.seq - 1) });
}

/** For a journal that is about to begin. The entries that older commits name are those of another. */
export function forgetOlderJournal(store: Store): void {
  updateMarker(store, { seq: 0, postponedFacts: [] });
}

export interface HistoryOptions {
  /** With false, the repository is made and the owner commits. */
  commit: boolean;
  /** Brings the derived files up to date with the journal. */
  derive(): Promise<void>;
  /** Sees the paths that are about to be committed. True if it changed any, so that they must be staged again. */
  vet(paths: string[]): Promise<boolean>;
  plan(uncommitted: Uncommitted): CommitPlan;
  /** Told where the damaged files of the repository are kept, once it has been repaired. */
  onRepair(keptIn: string): Promise<void>;
  /** Checks the whole repository for damage, and not only for its usual signs. */
  thoroughly?: boolean;
}

async function ensureRepository({ folder }: Store, run: RunGit): Promise<void> {
  if (usesReftable(folder)) await run(['refs', 'migrate', '--ref-format=files']);
  if (hasRepository(folder)) return;
  await run(['init', '--quiet', '--template=', '--initial-branch=main']);
  await run(['config', '--unset', 'core.worktree'], { accept: [5] });
}

/** Those that follow `after`, up to `last`. A damaged one is left out, so its facts are in no commit's message. */
function readEntries({ journal }: Store, after: number, last: number): Entry[] {
  const entries: Entry[] = [];
  for (let seq = Math.max(after, last - MOST_ENTRIES_READ) + 1; seq <= last; seq++) {
    try {
      entries.push(journal.read(seq));
    } catch (error) {
      if (!isJournalDamage(error)) throw error;
    }
  }
  return entries;
}

async function describeUncommitted(store: Store, run: RunGit, files: StagedFile[], seq: number): Promise<Uncommitted> {
  const { seq: marked, postponedFacts = [] } = readMarker(store);
  const known = marked ?? (await readCommittedSeq(run, headCommit(store.folder)));
  // A number that is ahead of the journal belongs to one that has been replaced.
  const seen = known <= seq ? known : 0;
  return {
    files,
    seq,
    entries: readEntries(store, seen, seq),
    newerEntries: readEntries(store, seq, store.refresh().catalog.seq),
    earlierFacts: postponedFacts.filter((fact) => fact.seq <= seen),
  };
}

async function commitFiles(store: Store, options: HistoryOptions, run: RunGit): Promise<void> {
  refuseUnfinishedCommand(store.folder);
  await ignoreBookkeeping(store.folder, run);
  if (!options.commit) return;
  // Entries may have been added during the wait for the lock.
  const { seq } = store.finish().catalog;
  ignoreRunsWithNothingNew(store);
  await options.derive();
  let files = await stageAll(run);
  const hasChangedFiles = await options.vet(files.map(({ path }) => path));
  if (hasChangedFiles) files = await stageAll(run);

  const { commits, postponedFacts } = options.plan(await describeUncommitted(store, run, files, seq));
  await writeCommits(store.folder, run, commits, store.present);
  const committed = new Set(commits.flatMap((commit) => commit.files));
  const postponed = files.filter((file) => !committed.has(file));
  await unstage(run, postponed);
  updateMarker(store, { seq, postponedFacts, head: headCommit(store.folder), trouble: '' });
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
  return commit ? readMarker(store).seq !== store.refresh().catalog.seq : !isBookkeepingIgnored(store.folder);
}

/** Catches git up with the journal, if it is behind. A failure of git is noted for `historyTrouble`, and not thrown. */
export async function recordHistory(store: Store, options: HistoryOptions): Promise<void> {
  const noteTrouble = (error: unknown): void => updateMarker(store, { trouble: describeTrouble(error) });
  try {
    // An owner who commits by hand has no use for those runs either.
    if (!options.commit) ignoreRunsWithNothingNew(store);
    if (!needsGit(store, options)) return;
    await withGitLock(store, LOCK_PATIENCE_MS, async (run) => {
      // The lock's last holder may have done the work.
      if (needsGit(store, options)) await catchUp(store, options, run).catch(noteTrouble);
    });
  } catch (error) {
    if (!cannotWrite(error)) throw error;
    noteTrouble(error);
  }
}
