/** Makes a verified commit again, with the same tree and parents, and with its verdict in its message. */
import type { Produced } from '../../../schemas/index.ts';
import type { Git } from '../../capabilities/git.ts';
import { Refs } from '../../shared/refs.ts';
import { repositoryOf } from '../../shared/repository.ts';
import { keptRefOf, workspaceOf } from '../action.ts';
import { Commits, identityOptions, readFlag } from '../commits.ts';
import { withCommit } from '../outcome.ts';
import { startOfOwnChange } from '../rounds/merging.ts';
import { sign } from '../signing.ts';
import type { StoredCommit } from '../stored-commit.ts';
import { readCommit } from '../stored-commit.ts';
import type { CodeAction, CodeResult, CodeTools } from '../types.ts';
import { type Findings, formatEvidence, readEvidence } from './evidence.ts';
import { findIssuesToClose } from './issues.ts';
import { formatMessage, parseMessage, trailersOf } from './message.ts';

const LONGEST_LINE = 280;

/** A sign-off is a statement in the owner's name, so it is made only if they have asked git for one. */
async function signOffs(root: string, git: Git): Promise<string[]> {
  if (!(await readFlag(root, 'format.signOff', git))) return [];
  const identity = await git.run(root, [...(await identityOptions(root, git)), 'var', 'GIT_COMMITTER_IDENT']);
  return [`Signed-off-by: ${identity.slice(0, identity.lastIndexOf('>') + 1)}`];
}

/** It keeps the draft's dates, so the same message gives the same commit. */
function reword(commits: Commits, { tree, parents, dates }: StoredCommit, message: string): Promise<string> {
  return commits.commit(tree, parents, message, dates);
}

/**
 * The attempt's ref, which hints name, moves to the new commit. Both commits also get a ref that never moves: the
 * recorded result names the draft until the verdict is stored, and a held branch is removed only if its commit is kept.
 */
async function keepBoth({ loop, attempt }: CodeAction, draft: string, annotated: string, refs: Refs): Promise<void> {
  await refs.moveLoopRefs([
    [`refs/loop/${loop}/draft-${draft}`, draft],
    [`refs/loop/${loop}/annotated-${annotated}`, annotated],
    [keptRefOf(loop, attempt), annotated],
  ]);
}

/** As on a code host, a renamed file counts once, and a binary file has no lines. No limit is held to these figures. */
export async function measureSize(commits: Commits, output: CodeResult['output']): Promise<Produced['size']> {
  const start = await startOfOwnChange(commits, output);
  const listing = String(await commits.diffTree('--numstat', '--find-renames', start, output.commit));
  const size = { files: 0, added: 0, removed: 0 };
  for (const line of listing.split('\n').filter(Boolean)) {
    const [added, removed] = line.split('\t');
    size.files += 1;
    size.added += Number(added) || 0;
    size.removed += Number(removed) || 0;
  }
  return size;
}

export async function annotate(
  action: CodeAction,
  result: CodeResult,
  verdict: Findings,
  tools: CodeTools,
): Promise<CodeResult> {
  const { git, secrets } = tools;
  const { root } = await repositoryOf(workspaceOf(action), tools);
  const commits = new Commits(root, tools);
  const [draft, size, closes, signedOff] = await Promise.all([
    readCommit(root, result.output.commit, git),
    measureSize(commits, result.output),
    result.unfinished || result.stopped ? [] : findIssuesToClose(action, tools),
    signOffs(root, git),
  ]);
  const evidence = readEvidence(verdict, { commands: action.checks, longestLine: LONGEST_LINE, secrets });
  const message = formatMessage({
    ...parseMessage(draft.message, secrets),
    evidence: formatEvidence(evidence),
    closes,
    trailers: [...trailersOf(action), ...signedOff],
  });
  if (message === draft.message) return { ...result, size };

  const reworded = withCommit(result, await reword(commits, draft, message));
  const annotated = await sign(action, reworded, tools);
  await keepBoth(action, result.output.commit, annotated.output.commit, await Refs.open(root, git));
  const kept_at = result.kept_at?.replace(/\([0-9a-f]{10}\)/, `(${annotated.output.commit.slice(0, 10)})`);
  return { ...annotated, kept_at, size };
}
