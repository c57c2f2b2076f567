/** Git LFS keeps a file's content outside git, and commits a pointer to it. */
import type { Git } from '../capabilities/git.ts';

export const INSTALL_LFS = 'Install git-lfs. If it is installed, run `loop timer install` from a shell that finds it.';

/** Whether any .gitattributes in the commit sends files to LFS. */
export async function usesLfs(root: string, commit: string, git: Git): Promise<boolean> {
  const pattern = '^[^#]*[[:space:]]filter=lfs([[:space:]]|$)';
  const { ok } = await git.attempt(root, ['grep', '-qE', '-e', pattern, commit, '--', ':(top,glob)**/.gitattributes']);
  return ok;
}

export async function isLfsInstalled(root: string, git: Git): Promise<boolean> {
  const { ok } = await git.attempt(root, ['lfs', 'version']);
  return ok;
}

/** Whether git is set to run git-lfs for the commit's files, and cannot find it. */
export async function lacksLfsFilter(root: string, commit: string, git: Git): Promise<boolean> {
  const { ok: isConfigured } = await git.attempt(root, ['config', '--get-regexp', '^filter\\.lfs\\.']);
  return isConfigured && (await usesLfs(root, commit, git)) && !(await isLfsInstalled(root, git));
}
