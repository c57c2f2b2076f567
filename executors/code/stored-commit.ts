/** Reads a commit in the form in which it can be made again, signed or with another message. */
import type { Git } from '../capabilities/git.ts';

export interface Draft {
  tree: string;
  parents: string[];
  message: string;
  /** When it was written and when it was committed, in a form that git takes. */
  dates?: { GIT_AUTHOR_DATE: string; GIT_COMMITTER_DATE: string };
}

export interface StoredCommit extends Required<Draft> {
  isSigned: boolean;
}

export async function readCommit(root: string, id: string, git: Git): Promise<StoredCommit> {
  const text = String(await git.runForBytes(root, ['cat-file', 'commit', id]));
  const end = text.indexOf('\n\n');
  const headers = text.slice(0, end);
  const dateOf = (role: string): string =>
    `@${new RegExp(`^${role} .*> (\\d+ [+-]\\d{4})$`, 'm').exec(headers)?.[1] ?? '0 +0000'}`;
  return {
    tree: `${id}^{tree}`,
    parents: headers.match(/(?<=^parent )\w+/gm) ?? [],
    message: text.slice(end + 2),
    dates: { GIT_AUTHOR_DATE: dateOf('author'), GIT_COMMITTER_DATE: dateOf('committer') },
    isSigned: /^gpgsig/m.test(headers),
  };
}
