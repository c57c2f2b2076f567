/** What git is told to leave out of the history of state/. */
import { join } from 'node:path';
import { readRegular, writeDurably } from '../base/disk.ts';
import type { RunGit } from './git.ts';
import type { Store } from './store.ts';

const NOT_STATE = `/inbox/
/journal/
/artifacts/
/.work/
/rejected/*.large
/current.json.*
/recent_changes.md.*
*.tmp
*.sw?
*~
.#*
.DS_Store
`;

/** A .gitignore that lacks this line is from format 1. */
const BOOKKEEPING_HEADING = '# Bookkeeping. A clone does without it.';

const BOOKKEEPING = `
${BOOKKEEPING_HEADING}
/current.json
/recent_changes.md
/schedules.json.*
/ledger/
/outbox/
/sources/*
!/sources/watch-*
/records/*/*.call-*.json
/records/archive/nothing-new-*
`;

/** Git goes on tracking a file that it is later told to ignore. */
async function untrackBookkeeping(run: RunGit): Promise<void> {
  const excludes = BOOKKEEPING.split('\n').filter((line) => /^[/!]/.test(line));
  const flags = excludes.map((pattern) => `--exclude=${pattern}`);
  const input = await run(['ls-files', '-z', '--cached', '--ignored', ...flags]);
  if (input) await run(['update-index', '--force-remove', '-z', '--stdin'], { input });
}

const readIgnoreFile = (state: string): string => readRegular(join(state, '.gitignore'))?.toString() || NOT_STATE;

export const isBookkeepingIgnored = (state: string): boolean => readIgnoreFile(state).includes(BOOKKEEPING_HEADING);

/** Lines that the owner has added or taken out are left as they are. */
export async function ignoreBookkeeping(state: string, run: RunGit): Promise<void> {
  if (isBookkeepingIgnored(state)) return;
  // This comes first, because it is not repeated once the file has the heading.
  await untrackBookkeeping(run);
  writeDurably(join(state, '.gitignore'), readIgnoreFile(state) + BOOKKEEPING);
}

/** No pattern tells these runs from others, so a .gitignore of their own names each. */
export function ignoreRunsWithNothingNew({ folder, catalog }: Store): void {
  const file = join(folder, 'records/.gitignore');
  const before = readRegular(file)?.toString();
  if (!catalog.nothingNew.size && before === undefined) return;
  const folders = [...catalog.nothingNew].map((id) => `/${id}/\n`);
  const text = `# Scheduled runs that found nothing new. fileloop rewrites this file.\n/.gitignore\n${folders.join('')}`;
  if (text !== before) writeDurably(file, text);
}
