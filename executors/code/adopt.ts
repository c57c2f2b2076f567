/** Describes a commit that someone else made, so that it can be verified as an attempt's would be. */
import type { Workspace } from '../../schemas/index.ts';
import { type ForeignWork, failed, Setback } from '../contract.ts';
import { readable } from '../shared/bytes.ts';
import { repositoryOf } from '../shared/checkout.ts';
import { readChecks, resolveCommit } from '../shared/survey.ts';
import { Commits } from './commits.ts';
import { measureCommit } from './measure.ts';
import { savePatch } from './patches.ts';
import type { Code, CodeTools } from './types.ts';

const MOST_MESSAGES = 50;

const badInput = (message: string, hint: string): Setback =>
  new Setback(failed({ code: 'bad_input', message, hint, retryable: false }));

async function requireCommit({ path }: Workspace, name: string, tools: CodeTools): Promise<string> {
  const commit = await resolveCommit(path, name, tools);
  if (commit) return commit;
  throw badInput(
    `There is no commit at ${name} in ${path}.`,
    'Give a branch, a tag or a commit, and fetch it first if it is remote.',
  );
}

/** The branch that work in this workspace is meant for, as a commit. */
async function findMainLine({ path, settings }: Workspace, tools: CodeTools): Promise<string | undefined> {
  const { base, target, remote } = settings;
  for (const name of [base, target, `${remote}/HEAD`, 'main', 'master', `${remote}/main`, `${remote}/master`]) {
    const commit = name && (await resolveCommit(path, name, tools));
    if (commit) return commit;
  }
  return undefined;
}

/** Where the commit left the base, as a pull request is compared. A commit on the main line is compared with its parent. */
async function findBase(work: ForeignWork, commit: string, tools: CodeTools): Promise<string> {
  const { workspace, ref, base: named } = work;
  const tip = named ? await requireCommit(workspace, named, tools) : await findMainLine(workspace, tools);
  const found = tip && (await tools.git.attempt(workspace.path, ['merge-base', tip, commit]));
  if (found && !found.ok) {
    const hint = 'In a shallow clone, run `git fetch --unshallow`. Otherwise choose another --base.';
    throw badInput(`${ref} has no history in common with ${named ?? 'the main branch'}.`, hint);
  }
  const fork = found ? found.stdout.trim() : commit;
  if (fork !== commit) return fork;
  if (named) throw badInput(`${named} already holds ${ref}, so there is no change to verify.`, `Try --base ${ref}~1.`);
  const parent = await resolveCommit(workspace.path, `${commit}~1`, tools);
  if (parent) return parent;
  throw badInput(`${ref} has no parent to be compared with.`, 'In a shallow clone, run `git fetch --unshallow`.');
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
  const commits = new Commits((await repositoryOf(workspace, tools)).root, tools);
  await refuseRefAmongChecks(work, tools);
  const commit = await requireCommit(workspace, work.ref, tools);
  const base = await findBase(work, commit, tools);
  const { setup, checks } = await readChecks(workspace, base, work.checks, tools);
  const text = work.request ?? (await readRequest(commits, base, commit));
  const files = (await commits.changes(base, commit)).map(({ path }) => readable(path));
  // The verifier refuses a change that is past the limits, and its patch may be too large to read.
  const isTooLarge = await measureCommit(commits, base, commit, workspace.settings);
  const attachment = isTooLarge ? undefined : await savePatch(await commits.patchBytes(base, commit), tools);
  const output = { branch: work.ref, commit, files, base, target: null };
  const result = { kind: 'produced' as const, summary: text, output, evidence: [], attachment };
  const plan = { base, target: null, setup, from: null, adopted: true };
  return { kind: 'adopted', text, checks, plan, result, base, commit };
};
