/** What would keep a change from being committed or delivered, found before an agent is paid for. */
import type { Blocked } from '../../schemas/index.ts';
import type { Git } from '../capabilities/git.ts';
import { needsSetup } from '../contract.ts';
import { findOldGit } from '../shared/git-version.ts';
import { INSTALL_LFS, lacksLfsFilter } from '../shared/lfs.ts';
import { findSigningProblem } from './signing.ts';

/** `folder` is in the repository, and `base` is the commit that work would start from. It moves no ref. */
export async function findGitProblem(folder: string, base: string, git: Git): Promise<Blocked | null> {
  const [oldGit, lacksLfs, signingProblem] = await Promise.all([
    findOldGit(folder, git),
    lacksLfsFilter(folder, base, git),
    findSigningProblem(folder, base, git),
  ]);
  if (oldGit) return oldGit;
  if (lacksLfs) return needsSetup(`${folder} uses Git LFS, and git-lfs is not on PATH.`, INSTALL_LFS);
  return signingProblem;
}
