/** Finds the commits that loops made in a stretch of history, and whether they still stand. */
import type { Commits } from './commits.ts';

const REVERTED = /\bThis reverts commit ([0-9a-f]{40,64})\b/g;

export interface LoggedCommit {
  id: string;
  /** The author's time and the committer's, in seconds. */
  written: string;
  committed: string;
  message: string;
  isReverted: boolean;
}

/** The commits in these revisions whose message has `trailer`, latest first. */
export async function findCommitsWith(trailer: string, revisions: string[], commits: Commits): Promise<LoggedCommit[]> {
  const search = ['--fixed-strings', `--grep=${trailer}: `, '--grep=This reverts commit '];
  const form = ['-z', '--topo-order', '--no-show-signature', '--format=%H %at %ct%n%B'];
  const log = await commits.git('log', ...search, ...form, ...revisions, '--');
  const found: LoggedCommit[] = [];
  const reverted = new Set<string>();
  // The latest comes first, so a revert that was itself reverted is known by the time that it is reached.
  for (const entry of log.split('\0')) {
    const [header = '', ...lines] = entry.split('\n');
    const [id = '', written = '', committed = ''] = header.split(' ');
    const message = lines.join('\n').trim();
    const isReverted = reverted.has(id);
    if (!isReverted) for (const [, commit = ''] of message.matchAll(REVERTED)) reverted.add(commit);
    if (message.includes(`${trailer}: `)) found.push({ id, written, committed, message, isReverted });
  }
  return found;
}
