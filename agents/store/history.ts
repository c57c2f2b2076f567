/** Commits state/ to git. Git being absent, locked or slow delays history and nothing else. */
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import type { Fact } from '../../schemas/index.ts';
import { messageOf } from '../errors.ts';
import { MINUTE } from '../time.ts';
import { oneLine, printable } from '../words.ts';
import { readHint, writeHint, writeThrough } from './disk.ts';
import { type GitCall, git, hasRepository, headCommit, removeLocks } from './git.ts';
import { NOT_IN_GIT } from './layout.ts';
import type { Store } from './store.ts';
import { inTurn } from './turns.ts';

interface Marker {
  /** The last journal entry that git holds. */
  seq: number;
  /** The commit under which the files were last known to be ours. */
  head: string;
  /** Commits since git last tidied its objects. */
  untidied: number;
  trouble: string;
}

const COMMITS_PER_TIDY = 100;
const FACTS_IN_MESSAGE = 200;
/** What a subject line should name, most telling first. */
const HEADLINES = ['adopted', 'uncertain', 'failed', 'done', 'cancelled', 'damaged', 'edited', 'waiting'];

const markerFile = (store: Store): string => join(store.work, 'history.json');
const readMarker = (store: Store): Partial<Marker> => readHint<Marker>(markerFile(store));
const mark = (store: Store, change: Partial<Marker>): void =>
  writeHint(markerFile(store), { ...readMarker(store), ...change });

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
  if (!headline) return 'Bring the files up to date';
  const others = new Set(facts.flatMap(({ loop }) => (loop && loop !== headline.loop ? loop : []))).size;
  const body = facts.slice(-FACTS_IN_MESSAGE).map((fact) => `- ${line(fact, 300)}`);
  return `${line(headline, 90)}${others ? ` (and ${others} more)` : ''}\n\n${body.join('\n')}\n`;
}

export interface HistoryOptions {
  /** With false, the repository is made and the owner commits. */
  commit: boolean;
  /** Sees the paths that are about to be committed. True if it changed any, so that they must be staged again. */
  vet(paths: string[]): Promise<boolean>;
}

async function record(store: Store, { commit, vet }: HistoryOptions, onSpawn: GitCall['onSpawn']): Promise<void> {
  const run = (args: string[], call?: GitCall): Promise<string> => git(store.folder, args, { ...call, onSpawn });
  if (!existsSync(join(store.folder, '.gitignore'))) writeThrough(join(store.folder, '.gitignore'), NOT_IN_GIT);
  if (!hasRepository(store.folder)) {
    await run(['init', '--quiet', '--template=', '--initial-branch=main']);
    await run(['config', '--unset', 'core.worktree'], { accept: [5] });
  }
  if (!commit) return;
  const { seq: committed = 0, untidied = 0 } = readMarker(store);
  const seq = store.finish().catalog.seq;
  const input = commitMessage(store, committed <= seq ? committed : 0);
  const staged = [...(await run(['add', '--all', '--verbose'])).matchAll(/^\w+ '(.*)'$/gm)].map(
    ([, path = '']) => path,
  );
  if (await vet(staged)) await run(['add', '--all']);
  // Exit code 1 is "nothing to commit".
  await run(['commit', '--quiet', '--file=-'], { input, accept: [1] });
  mark(store, { seq, head: headCommit(store.folder), untidied: (untidied + 1) % COMMITS_PER_TIDY, trouble: '' });
  if (untidied + 1 === COMMITS_PER_TIDY)
    await run(['-c', 'gc.auto=1000', 'gc', '--auto', '--quiet'], { timeoutMs: 10 * MINUTE });
}

/** Catches git up with the journal, if it is behind. */
export async function recordHistory(store: Store, options: HistoryOptions): Promise<void> {
  const behind = (): boolean =>
    !hasRepository(store.folder) || (options.commit && readMarker(store).seq !== store.refresh().catalog.seq);
  if (!behind()) return;
  await inTurn(store.work, 'git', 2000, async ({ inherited, onSpawn }) => {
    try {
      if (inherited) removeLocks(store.folder);
      if (behind()) await record(store, options, onSpawn);
    } catch (error) {
      mark(store, { trouble: `History is behind, and will catch up by itself: ${messageOf(error)}` });
    }
  });
}
