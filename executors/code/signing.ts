/**
 * Signs an attempt's commits, if the owner's are signed. It is done at the home, once the result is recorded and before
 * it is verified. So no worker needs the key, and a key that is locked costs no work.
 */
import type { Blocked } from '../../schemas/index.ts';
import type { Git, GitResult } from '../capabilities/git.ts';
import { needsSetup, Setback } from '../contract.ts';
import { Refs } from '../shared/refs.ts';
import { repositoryOf } from '../shared/repository.ts';
import { workspaceOf } from './action.ts';
import { identityOptions, readFlag } from './commits.ts';
import { withCommit } from './outcome.ts';
import type { Draft } from './stored-commit.ts';
import { readCommit } from './stored-commit.ts';
import type { CodeAction, CodeResult, CodeTools } from './types.ts';

/** Long enough for a key that an agent holds. A dialog that asks for a passphrase is given up on after this. */
const SIGNING_TIMEOUT_MS = 30_000;

/** With these and no terminal, a key that wants its passphrase fails at once, unless gpg opens a dialog. */
const NO_PROMPT = { SSH_ASKPASS_REQUIRE: 'never', GPG_TTY: '' };

const REMEDIES = {
  ssh: 'Load the key with `ssh-add`, and run `loop timer install` again so that the timer finds that agent.',
  gpg: 'Check user.signingKey, and unlock the key by signing something. gpg-agent forgets the passphrase after its default-cache-ttl and max-cache-ttl.',
};

async function wantsSignatures(root: string, git: Git): Promise<boolean> {
  const [forLoops, forOwner] = await Promise.all([
    readFlag(root, 'fileloop.gpgSign', git),
    readFlag(root, 'commit.gpgSign', git),
  ]);
  return forLoops ?? forOwner ?? false;
}

async function trySigning(root: string, { tree, parents, message, dates }: Draft, git: Git): Promise<GitResult> {
  const identity = await identityOptions(root, git);
  const args = [...identity, 'commit-tree', '--gpg-sign', ...parents.flatMap((parent) => ['-p', parent]), tree];
  const env = { ...NO_PROMPT, ...dates };
  return git.attempt(root, args, { input: message, env, timeoutMs: SIGNING_TIMEOUT_MS });
}

async function explainFailure(root: string, { stderr, interrupted }: GitResult, git: Git): Promise<Blocked> {
  const { stdout: format } = await git.attempt(root, ['config', 'gpg.format']);
  const remedy = format.trim() === 'ssh' ? REMEDIES.ssh : REMEDIES.gpg;
  const said = stderr.split('\n').filter((line) => line && !line.startsWith('[GNUPG:]'));
  const cause = interrupted ? 'the signing program gave no answer, as when it waits for you.' : said.join(' ');
  return needsSetup(
    `Commits in ${root} are signed, and git cannot sign one unattended: ${cause}`,
    `${remedy} Or run \`git config fileloop.gpgSign false\` there, to leave only these commits unsigned.`,
  );
}

/** Signs a commit that no ref points to, to see whether it can be done. Null if it can, or need not be. */
export async function findSigningProblem(root: string, base: string, git: Git): Promise<Blocked | null> {
  if (!(await wantsSignatures(root, git))) return null;
  const signed = await trySigning(root, { tree: `${base}^{tree}`, parents: [], message: 'A trial of signing' }, git);
  return signed.ok ? null : explainFailure(root, signed, git);
}

/** Makes each unsigned commit in `range` again, in the owner's name, and returns the new id of `tip`. */
async function signRange(root: string, tip: string, range: string[], git: Git): Promise<string> {
  const listing = await git.run(root, ['rev-list', '--reverse', '--topo-order', ...range]);
  const newIds = new Map<string, string>();
  for (const id of listing.split('\n').filter(Boolean)) {
    const commit = await readCommit(root, id, git);
    if (commit.isSigned && !commit.parents.some((parent) => newIds.has(parent))) continue;
    const parents = commit.parents.map((parent) => newIds.get(parent) ?? parent);
    const signed = await trySigning(root, { ...commit, parents }, git);
    if (!signed.ok) throw new Setback(await explainFailure(root, signed, git));
    newIds.set(id, signed.stdout.trim());
  }
  return newIds.get(tip) ?? tip;
}

/**
 * Signs the commits up to `unsigned`, if the owner's are signed, and returns the new tip. What is in `delivered` stays as it
 * is, and so does the work that the loop builds on.
 */
export async function signCommits(
  action: CodeAction,
  unsigned: string,
  delivered: string[],
  tools: CodeTools,
): Promise<string> {
  const { git } = tools;
  const workspace = workspaceOf(action);
  if (!(await wantsSignatures(workspace.path, git))) return unsigned;
  const { root } = await repositoryOf(workspace, tools);
  const refs = await Refs.open(root, git);
  // No two signatures are alike, so a repeat must find the first one.
  const ref = `refs/loop/${action.loop}/signed-${unsigned}`;
  const earlier = await refs.tipOf(ref);
  if (earlier) return earlier;
  const accepted = action.plan.accepted?.map((work) => work.commit) ?? [];
  const signed = await signRange(root, unsigned, [unsigned, '--not', ...delivered, ...accepted], git);
  await refs.moveLoopRefs([[ref, signed]]);
  return signed;
}

/** The result with signed commits in place of its own. Their trees, messages and dates are the same. */
export async function sign(action: CodeAction, result: CodeResult, tools: CodeTools): Promise<CodeResult> {
  const { base, commit, pull } = result.output;
  const delivered = pull?.merged ? [base, pull.merged] : [base];
  return withCommit(result, await signCommits(action, commit, delivered, tools));
}
