/** Commits state/ to git. Git being absent, locked or slow delays history and nothing else. */
import { join } from 'node:path';
import type { Fact } from '../../schemas/index.ts';
import { cannotWrite, readCache, readRegular, writeCache, writeDurably } from '../base/disk.ts';
import { messageOf } from '../base/errors.ts';
import { oneLine, printable } from '../base/text.ts';
import { MINUTE } from '../base/time.ts';
import { GitDidNotRun, hasRepository, headCommit, removeStaleLocks, runStateGit } from './git.ts';
import { type RunGit, repairRepository, surveyRepository } from './history-repair.ts';
import { NOT_IN_GIT } from './layout.ts';
import { withProcessLock } from './process-lock.ts';
import type { Store } from './store.ts';

interface Marker {
  /** The last journal entry that git holds. */
  seq: number;
  /** The commit under which the files were last known to be ours. */
  head: string;
  /** Loose objects that were left when git last packed. It keeps unreachable ones for two weeks. */
  unpacked: number;
  trouble: string;
}

const LOOSE_OBJECTS_PER_PACK = 400;
const FACTS_IN_MESSAGE = 200;
/** What a subject line should name, most telling first. */
const HEADLINES = [
  'adopted',
  'copied',
  'repaired',
  'uncertain',
  'failed',
  'done',
  'cancelled',
  'damaged',
  'edited',
  'waiting',
];

const markerFile = (store: Store): string => join(store.work, 'history.json');
const readMarker = (store: Store): Partial<Marker> => readCache<Marker>(markerFile(store));
const mark = (store: Store, change: Partial<Marker>): void =>
  writeCache(markerFile(store), { ...readMarker(store), ...change });

export const historyTrouble = (store: Store): string | undefined => readMarker(store).trouble || undefined;

/** True after a commit, revert or checkout that was not ours, until `acceptHead`. */
export const headMoved = (store: Store): boolean => headCommit(store.folder) !== (readMarker(store).head ?? '');

export const acceptHead = (store: Store): void =>
  mark(store, { head: headCommit(store.folder), seq: store.catalog.seq - 1 });

function commitMessage(store: Store, after: number): string {
  const facts: Fact[] = [];
  for (let seq = store.catalog.seq; seq > after && facts.length < FACTS_IN_MESSAGE; seq--) {
    facts.unshift(...store.journal.read(seq).facts);
  }
  const line = ({ loop, says }: Fact, length: number): string =>
    printable(oneLine(loop ? `${loop} ${says}` : says, length));
  const headline = HEADLINES.map((type) => facts.findLast((fact) => fact.type === type)).find(Boolean) ?? facts.at(-1);
  if (!headline) return 'Bring the files up to date\n';
  const others = new Set(facts.flatMap(({ loop }) => (loop && loop !== headline.loop ? loop : []))).size;
  const body = facts.slice(-FACTS_IN_MESSAGE).map((fact) => `- ${line(fact, 300)}`);
  return `${line(headline, 90)}${others ? ` (and ${others} more)` : ''}\n\n${body.join('\n')}\n`;
}

export interface HistoryOptions {
  /** With false, the repository is made and the owner commits. */
  commit: boolean;
  /** Sees the paths that are about to be committed. True if it changed any, so that they must be staged again. */
  vet(paths: string[]): Promise<boolean>;
  /** Told where the damaged files of the repository are kept, once it has been repaired. */
  onRepair(keptIn: string): Promise<void>;
  /** Checks the whole repository for damage, and not only for its usual signs. */
  thoroughly?: boolean;
}

async function createRepository({ folder }: Store, run: RunGit): Promise<void> {
  if (!readRegular(join(folder, '.gitignore'))?.length) writeDurably(join(folder, '.gitignore'), NOT_IN_GIT);
  if (hasRepository(folder)) return;
  await run(['init', '--quiet', '--template=', '--initial-branch=main']);
  await run(['config', '--unset', 'core.worktree'], { accept: [5] });
}

async function commitFiles(store: Store, { vet }: HistoryOptions, run: RunGit): Promise<void> {
  const { seq: committed = 0 } = readMarker(store);
  const seq = store.finish().catalog.seq;
  const input = `${commitMessage(store, committed <= seq ? committed : 0)}\nJournal-Entry: ${seq}\n`;
  const staged = [...(await run(['add', '--all', '--verbose'])).matchAll(/^\w+ '(.*)'$/gm)].map(
    ([, path = '']) => path,
  );
  if (await vet(staged)) await run(['add', '--all']);
  // Exit code 1 is "nothing to commit", and also a commit that failed, which then leaves changes staged.
  const before = headCommit(store.folder);
  await run(['commit', '--quiet', '--file=-'], { input, accept: [1] });
  if (headCommit(store.folder) === before) await run(['diff', '--cached', '--quiet']);
  mark(store, { seq, head: headCommit(store.folder), trouble: '' });
}

/** New objects go into a pack of their own, and after every tenth such pack git makes one of them all. */
async function packObjects(store: Store, run: RunGit): Promise<void> {
  const call = { timeoutMs: 10 * MINUTE };
  await run(['repack', '-d', '-n', '--quiet'], call);
  await run(['-c', 'gc.autoPackLimit=10', 'gc', '--auto', '--quiet'], call);
  mark(store, { unpacked: surveyRepository(store.folder).looseObjects });
}

/** False if nothing was damaged. */
async function repair(store: Store, { onRepair }: HistoryOptions, run: RunGit): Promise<boolean> {
  const repaired = await repairRepository(store.folder, run);
  if (!repaired) return false;
  mark(store, { seq: repaired.seq, unpacked: 0 });
  await onRepair(repaired.keptIn);
  return true;
}

const describeTrouble = (error: unknown): string =>
  `History is behind, and each cycle tries to catch it up: ${messageOf(error)}`;

/** Looking for damage reads all of history, so the same failure is looked into only once. */
const mayBeDamage = (store: Store, error: unknown): boolean =>
  !(error instanceof GitDidNotRun) && describeTrouble(error) !== historyTrouble(store);

async function catchUp(store: Store, options: HistoryOptions, run: RunGit): Promise<void> {
  await createRepository(store, run);
  const { hasEmptyFiles, looseObjects } = surveyRepository(store.folder);
  if (hasEmptyFiles || options.thoroughly) await repair(store, options, run);
  if (!options.commit) return;
  try {
    await commitFiles(store, options, run);
    if (looseObjects >= (readMarker(store).unpacked ?? 0) + LOOSE_OBJECTS_PER_PACK) await packObjects(store, run);
  } catch (error) {
    if (!mayBeDamage(store, error) || !(await repair(store, options, run))) throw error;
    await commitFiles(store, options, run);
  }
}

/** Git is run on state/ by one process at a time. Undefined if the turn did not come. */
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

/** Catches git up with the journal, if it is behind. */
export async function recordHistory(store: Store, options: HistoryOptions): Promise<void> {
  const isWanted = (): boolean =>
    options.thoroughly ||
    !hasRepository(store.folder) ||
    (options.commit && readMarker(store).seq !== store.refresh().catalog.seq);
  if (!isWanted()) return;
  const noteTrouble = (error: unknown): void => mark(store, { trouble: describeTrouble(error) });
  try {
    await withGitLock(store, 2000, async (run) => isWanted() && catchUp(store, options, run).catch(noteTrouble));
  } catch (error) {
    if (!cannotWrite(error)) throw error;
    noteTrouble(error);
  }
}
