/** Stages the changes in state/, and makes several commits of them with one run of git. */
import { MINUTE, offsetAt, type Present, SECOND } from '../base/time.ts';
import { branchOf, headCommit, type RunGit } from './git.ts';

/** A file's mode and object id, as `100644 ID`. Both are all zeros if there is no such file. */
type Version = string;

export interface StagedFile {
  path: string;
  /** The path as git writes and reads it: in quotes and with escapes, if it has unusual characters. */
  quotedPath: string;
  change: 'added' | 'changed' | 'removed';
  committed: Version;
  staged: Version;
}

export interface Commit {
  /** When it happened, which may be well before it is committed. */
  at: string;
  message: string;
  files: StagedFile[];
}

const CHANGES: Record<string, StagedFile['change']> = { A: 'added', D: 'removed' };

function parseRawDiff(output: string): StagedFile[] {
  const lines = output.matchAll(/^:(\d+) (\d+) (\w+) (\w+) (\w)\t(.+)$/gm);
  return Array.from(lines, ([, oldMode, newMode, oldId, newId, letter = '', quotedPath = '']) => ({
    path: quotedPath.replace(/^"(.*)"$/, '$1'),
    quotedPath,
    change: CHANGES[letter] ?? 'changed',
    committed: `${oldMode} ${oldId}`,
    staged: `${newMode} ${newId}`,
  }));
}

/** Returns the files that now differ from the last commit. */
export async function stageAll(run: RunGit): Promise<StagedFile[]> {
  await run(['add', '--all']);
  // Escapes carry a name that is not UTF-8 through unchanged.
  const diff = await run(['-c', 'core.quotePath=true', 'diff', '--cached', '--raw', '--no-abbrev', '--no-renames']);
  return parseRawDiff(diff);
}

/** The owner's `git diff` then shows these files' changes, as it would if nothing had been staged. */
export async function unstage(run: RunGit, files: StagedFile[]): Promise<void> {
  if (!files.length) return;
  const input = files.map(({ committed, quotedPath }) => `${committed}\t${quotedPath}\n`).join('');
  await run(['update-index', '--index-info'], { input });
}

/** As git stores it: a name, seconds since 1970, and the zone's offset. */
function signature({ now, zone }: Present): string {
  const offset = offsetAt(now, zone) / MINUTE;
  const hoursAndMinutes = Math.trunc(Math.abs(offset) / 60) * 100 + (Math.abs(offset) % 60);
  const sign = offset < 0 ? '-' : '+';
  return `fileloop <fileloop@localhost> ${Math.floor(now / SECOND)} ${sign}${String(hoursAndMinutes).padStart(4, '0')}`;
}

/** Removals come first, since a file may take the place of a folder. */
function fileCommands(files: StagedFile[]): string[] {
  const removed = files.filter(({ change }) => change === 'removed');
  const written = files.filter(({ change }) => change !== 'removed');
  return [
    ...removed.map(({ quotedPath }) => `D ${quotedPath}`),
    ...written.map(({ staged, quotedPath }) => `M ${staged} ${quotedPath}`),
  ];
}

/** The branch moves once, after the last commit, and only if nobody else has moved it meanwhile. */
export async function writeCommits(state: string, run: RunGit, commits: Commit[], present: Present): Promise<void> {
  if (!commits.length) return;
  const branch = branchOf(state) ?? 'HEAD';
  const parent = headCommit(state);
  const commands = commits.flatMap(({ at, message, files }, index) => [
    `commit ${branch}`,
    `author ${signature({ ...present, now: Date.parse(at) })}`,
    `committer ${signature(present)}`,
    `data ${Buffer.byteLength(message)}\n${message}`,
    ...(index === 0 && parent ? [`from ${parent}`] : []),
    ...fileCommands(files),
  ]);
  // With `--done`, input that a kill has cut short is refused.
  await run(['fast-import', '--quiet', '--done'], { input: `${commands.join('\n')}\ndone\n` });
}
