import { copyFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { ifPresent } from '../base/disk.ts';
import { randomHex } from '../base/hashing.ts';
import { runStateGit } from './git.ts';

/** The changes in state/ that git has not committed, new files included. The owner's own index is not touched. */
export async function uncommittedDiff(state: string, paths: string[]): Promise<string> {
  const index = join(state, '.work', `index-${randomHex()}`);
  const env = { GIT_INDEX_FILE: index };
  try {
    ifPresent(() => copyFileSync(join(state, '.git/index'), index));
    await runStateGit(state, ['add', '--all'], { env });
    return await runStateGit(state, ['diff', '--cached', '--no-color', '--', ...paths], { env });
  } finally {
    rmSync(index, { force: true });
  }
}
