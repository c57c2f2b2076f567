/** How a verified commit lands. Each way moves one ref from a known value, so that it can be asked whether it did. */
import { createHash } from 'node:crypto';
import type { Proposal } from '../../schemas/index.ts';
import { repositoryOf } from '../checks/checkout.ts';
import { type Delivery, type Happened, type Performed, Setback } from '../contract.ts';
import { ownBranch } from './attempt.ts';
import { Commits } from './commits.ts';
import { type CodeAction, type CodeResult, type CodeTools, workspaceOf } from './types.ts';

type Part = 'branch' | 'merge' | 'push' | 'push-branch' | 'pull-request';
type Landing = Delivery<CodeAction, CodeResult>;

const PATCH_SHOWN = 2500;

/** The same for the same change on another base, as long as the lines around it are the same. */
const changeDigest = (patch: string): string =>
  createHash('sha256')
    .update(patch.replace(/^index [\da-f.]+.*\n|^@@ .*/gm, ''))
    .digest('hex');

export async function describe(
  action: CodeAction,
  { output, attachment }: CodeResult,
  tools: CodeTools,
): Promise<Proposal> {
  const workspace = workspaceOf(action);
  const { land, remote, target = output.target } = workspace.settings;
  const commits = new Commits((await repositoryOf(workspace, tools)).root, tools);
  const [patch, branch] = [await commits.patch(output.base, output.commit), ownBranch(action)];
  const url =
    land === 'push' || land === 'pull-request'
      ? (await commits.git('remote', 'get-url', '--push', remote)).replace(/\/\/[^/@]*@/, '//')
      : null;
  const ways: Record<typeof land, [string, Part[]]> = {
    branch: [`Make the branch ${branch}`, ['branch']],
    merge: [`Merge into ${target}`, ['merge']],
    push: [`Push to ${target} at ${url}`, ['push']],
    'pull-request': [
      `Push ${branch} to ${url} and open a pull request against ${target}`,
      ['push-branch', 'pull-request'],
    ],
  };
  const [what, parts] = ways[land];
  const shown =
    patch.length > PATCH_SHOWN
      ? `${patch.slice(0, patch.lastIndexOf('\n', PATCH_SHOWN))}\n… \`loop show ${action.loop} --diff\` has all of it.`
      : patch.trimEnd();
  return {
    says: `${what}, in ${workspace.path}:\n\n${shown}`,
    binds: {
      land,
      repository: workspace.path,
      url,
      target: land === 'branch' ? branch : target,
      change: changeDigest(patch),
    },
    parts: parts.map((part) => ({ part })),
    approval: land === 'branch' ? 'auto' : 'required',
    changed: output.files,
    attachment,
  };
}

/** The ref that a part moves, what it must be beforehand, and how to look at it. */
interface Movement {
  part: Part;
  ref: string;
  expected: string;
  tipOf(name: string): Promise<string>;
  hasLanded(tip: string): Promise<boolean>;
  detail: { ref: string; commit: string };
}

function movement({ action, result: { output }, proposal, part: index }: Landing, { git }: CodeTools): Movement {
  const { path, settings } = workspaceOf(action);
  const part = proposal.parts[index]?.part as Part;
  const ontoTarget = part === 'merge' || part === 'push';
  const ref = `refs/heads/${ontoTarget ? output.target : ownBranch(action)}`;
  const tipOf = async (name: string): Promise<string> => {
    if (part === 'branch' || part === 'merge')
      return (await git.attempt(path, ['rev-parse', '--verify', '--quiet', name])).stdout.trim();
    return (await git.run(path, ['ls-remote', settings.remote, name])).split('\t')[0] ?? '';
  };
  const hasLanded = async (tip: string): Promise<boolean> => {
    if (!tip || tip === output.commit || tip === output.base) return tip === output.commit;
    if (part !== 'branch' && part !== 'merge') await git.fetch(path, settings.remote, [ref]);
    return (await git.attempt(path, ['merge-base', '--is-ancestor', output.commit, tip])).ok;
  };
  return {
    part,
    ref,
    expected: ontoTarget ? output.base : '',
    tipOf,
    hasLanded,
    detail: { ref, commit: output.commit },
  };
}

/** The only time that a checkout of the owner's is touched. */
async function fastForward(
  folder: string,
  { commit, target }: CodeResult['output'],
  { git }: CodeTools,
): Promise<Performed | undefined> {
  const hint = 'Commit or stash them, or check out another branch.';
  if (await git.run(folder, ['status', '--porcelain', '--untracked-files=no'])) {
    return {
      kind: 'not_done',
      message: `${target} is checked out in ${folder}, which is dirty: it has uncommitted changes.`,
      hint,
    };
  }
  const { ok, stderr } = await git.attempt(folder, [
    'merge',
    '--ff-only',
    '--quiet',
    '--no-autostash',
    '--no-overwrite-ignore',
    '--no-verify-signatures',
    commit,
  ]);
  return ok ? undefined : { kind: 'not_done', message: `${folder} could not be fast-forwarded: ${stderr.trim()}` };
}

async function checkedOutIn(folder: string, ref: string, { git }: CodeTools): Promise<string | undefined> {
  const worktrees = (await git.run(folder, ['worktree', 'list', '--porcelain']))
    .split('\n\n')
    .map((entry) => entry.split('\n'));
  return worktrees
    .find((lines) => lines.includes(`branch ${ref}`) && !lines.some((line) => line.startsWith('prunable')))?.[0]
    ?.slice('worktree '.length);
}

async function openPullRequest({ action, result }: Landing, { forge }: CodeTools): Promise<Performed> {
  const request = {
    title: action.text.split('\n')[0]?.slice(0, 200),
    head: ownBranch(action),
    base: result.output.target,
    body: `Checked by: ${action.checks.join(', ') || 'review'}\n\nLoop: ${action.loop}`,
  };
  try {
    const { html_url } = await forge.api<{ html_url: string }>(
      workspaceOf(action).path,
      'repos/{owner}/{repo}/pulls',
      request,
    );
    return { kind: 'done', detail: { url: html_url } };
  } catch (error) {
    if (error instanceof Setback && error.outcome.kind === 'failed' && !error.outcome.retryable)
      return { ...error.outcome, kind: 'refused' };
    throw error;
  }
}

export async function perform(landing: Landing, tools: CodeTools): Promise<Performed> {
  const { part, ref, expected, tipOf, hasLanded, detail } = movement(landing, tools);
  if (part === 'pull-request') return openPullRequest(landing, tools);
  const { path, settings } = workspaceOf(landing.action);
  const { output } = landing.result;
  const forestalled = async (): Promise<Performed | undefined> => {
    const tip = await tipOf(ref);
    if (await hasLanded(tip)) return { kind: 'done', detail };
    if (part !== 'branch' && (await tipOf(`refs/heads/${output.target}`)) !== output.base)
      return { kind: 'stale', message: `${output.target} has moved since this was verified.` };
    return tip === expected
      ? undefined
      : {
          kind: 'refused',
          code: 'branch_exists',
          message: `${ref} already exists, at another commit.`,
          hint: 'Delete or rename it.',
        };
  };
  const early = await forestalled().catch((error: Error): Performed => ({ kind: 'not_done', message: error.message }));
  if (early) return early;

  const checkout = part === 'merge' && (await checkedOutIn(path, ref, tools));
  if (checkout) {
    const obstacle = await fastForward(checkout, output, tools);
    return obstacle ? ((await forestalled()) ?? obstacle) : { kind: 'done', detail };
  }
  const local = ['update-ref', '-m', `loop ${landing.action.loop}`, ref, output.commit, expected];
  const remote = [
    'push',
    '--porcelain',
    '--no-verify',
    '--no-follow-tags',
    `--force-with-lease=${ref}:${expected}`,
    settings.remote,
    `${output.commit}:${ref}`,
  ];
  const { ok, stdout, stderr } = await tools.git.attempt(path, part.startsWith('push') ? remote : local);
  const late = ok ? { kind: 'done' as const, detail } : await forestalled();
  if (late) return late;
  if (stdout.includes('[remote rejected]'))
    return { kind: 'refused', code: 'push_rejected', message: `The remote refused it: ${stderr.trim()}` };
  return { kind: 'unknown', message: stderr.trim() };
}

export async function happened(landing: Landing, tools: CodeTools): Promise<Happened> {
  const { part, ref, tipOf, hasLanded, detail } = movement(landing, tools);
  if (part !== 'pull-request') return (await hasLanded(await tipOf(ref))) ? { kind: 'yes', detail } : { kind: 'no' };
  const query = `repos/{owner}/{repo}/pulls?state=all&head={owner}:${ownBranch(landing.action)}`;
  const [opened] = await tools.forge.api<{ html_url: string }[]>(workspaceOf(landing.action).path, query);
  return opened ? { kind: 'yes', detail: { url: opened.html_url } } : { kind: 'no' };
}
