import type { Blocked } from '../../schemas/index.ts';
import type { Git } from '../capabilities/git.ts';
import { needsSetup } from '../contract.ts';

/** Before it, `git apply` cannot merge into an index alone, which is how a change is moved to a newer base. */
const OLDEST = { major: 2, minor: 32 };

/** Null if git is new enough, or does not say. `folder` may be any that exists. */
export async function findOldGit(folder: string, git: Git): Promise<Blocked | null> {
  const { stdout } = await git.attempt(folder, ['version']);
  const [version, major, minor] = /(\d+)\.(\d+)[.\d]*/.exec(stdout) ?? [];
  const isOld = Number(major) < OLDEST.major || (Number(major) === OLDEST.major && Number(minor) < OLDEST.minor);
  if (!isOld) return null;
  return needsSetup(
    `Code tasks need git ${OLDEST.major}.${OLDEST.minor} or later, and the one on PATH is ${version}.`,
    'Install a newer git, and run `loop timer install` again if it is in another folder.',
  );
}
