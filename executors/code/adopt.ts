/** Describes a commit that someone else made, so that it can be verified as an attempt's would be. */
import type { Workspace } from '../../schemas/index.ts';
import type { ForeignWork } from '../contract.ts';
import { badInput } from '../shared/refusal.ts';
import { readChecks, resolveCommit } from '../shared/survey.ts';
import { measureCommit } from './change-size.ts';
import { Commits } from './commits.ts';
import { savePatch } from './patches.ts';
import type { Code, CodeTools } from './types.ts';

const MOST_MESSAGES = 50;

async function requireCommit({ path }: Workspace, name: string, tools: CodeTools): Promise<string> {
  const commit = await resolveCommit(path, name, tools);
  if (commit) return commit;
  throw badInput(
    `There is no commit at ${name} in ${path}.`,
    'Give a branch, a tag or a commit, and fetch it first if it is remote.',
  );
}

/** The tips of the branch that work in this workspace is meant for: here, and then at the remote. */
async function findMainLines({ path, settings }: Workspace, tools: CodeTools): Promise<string[]> {
  const { base, target, remote } = settings;
  const configured = base ?? target;
  const withRemote = (name: string): string[] => [name, `${remote}/${name}`];
  const groups = configured ? [withRemote(configured)] : [[`${remote}/HEAD`], withRemote('main'), withRemote('master')];
  for (const names of groups) {
    const found = await Promise.all(names.map((name) => resolveCommit(path, name, tools)));
    const tips = found.filter((tip) => tip !== undefined);
    if (tips.length) return tips;
  }
  throw badInput(`${path} has no ${configured ?? 'main or master'} branch to compare with.`, 'Give --base.');
}

/** Where the commit left the base, as a pull request is compared. A commit on the main line is compared with its parent. */
async function findBase(work: ForeignWork, commit: string, tools: CodeTools): Promise<string> {
  const { workspace, ref, base: named } = work;
  const tips = named ? [await requireCommit(workspace, named, tools)] : await findMainLines(workspace, tools);
  for (const tip of tips) {
    const { ok, stdout } = await tools.git.attempt(workspace.path, ['merge-base', tip, commit]);
    if (!ok) {
      const hint = 'In a shallow clone, run `git fetch --unshallow`. Otherwise choose another --base.';
      throw badInput(`${ref} has no history in common with ${named ?? 'the main branch'}.`, hint);
    }
    const fork = stdout.trim();
    if (fork !== commit) return fork;
  }
  if (named) throw badInput(`${named} already holds ${ref}, so there is no change to verify.`, `Try --base ${ref}~1.`);
  const parent = await resolveCommit(workspace.path, `${commit}~1`, tools);
  if (parent) return parent;
  throw badInput(`${ref} has no parent to be compared with.`, 'In a shallow clone, run `git fetch --unshallow`.');
}

async function noteUncommitted({ workspace, ref }: ForeignWork, { git }: CodeTools): Promise<string[]> {
  if (ref !== 'HEAD') return [];
  const { stdout } = await git.attempt(workspace.path, ['--no-optional-locks', 'status', '--porcelain', '-uno']);
  return stdout ? ['The checkout has uncommitted changes, which were not verified.'] : [];
}

/** In `--check "npm test" my-branch` the branch is read as a second check, and the wrong commit would be verified. */
async function refuseRefAmongChecks({ workspace, ref, checks }: ForeignWork, tools: CodeTools): Promise<void> {
  const last = checks.length > 1 ? checks.at(-1) : undefined;
  if (ref !== 'HEAD' || !last || /\s/.test(last) || !(await resolveCommit(workspace.path, last, tools))) return;
  throw badInput(`${last} names a commit, and was given as a check.`, 'Put it before --check.');
}

/** The commits' subjects on one line, oldest first, and then their bodies. */
async function readRequest(commits: Commits, base: string, commit: string): Promise<string> {
  const log = (format: string): Promise<string> =>
    commits.git(
      'log',
      '--no-show-signature',
      '--no-merges',
      '--reverse',
      `-${MOST_MESSAGES}`,
      `--format=${format}`,
      `${base}..${commit}`,
    );
  const subjects = (await log('%s')).split('\n').join('; ');
  return `${subjects}\n\n${await log('%b')}`.trim();
}

export const adopt: NonNullable<Code['adopt']> = async (work, tools) => {
  const { workspace } = work;
  const commits = await Commits.open(workspace, tools);
  await refuseRefAmongChecks(work, tools);
  const commit = await requireCommit(workspace, work.ref, tools);
  const base = await findBase(work, commit, tools);
  const { setup, checks } = await readChecks(workspace, base, work.checks, tools);
  const text = work.request ?? (await readRequest(commits, base, commit));
  const files = await commits.readablePaths(base, commit);
  // The verifier refuses a change that is past the limits, and its patch may be too large to read.
  const isTooLarge = await measureCommit(commits, base, commit, workspace.settings);
  const attachment = isTooLarge ? undefined : await savePatch(await commits.patchBytes(base, commit), tools);
  const output = { branch: work.ref, commit, files, base, target: null };
  const result = { kind: 'produced' as const, summary: text, output, evidence: [], attachment };
  const hasDetectedChecks = !work.checks.length && !workspace.settings.checks;
  const plan = { base, target: null, setup, from: null, hasDetectedChecks, adopted: true };
  return { kind: 'adopted', text, checks, plan, result, base, commit, notes: await noteUncommitted(work, tools) };
};
