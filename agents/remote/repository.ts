/** What a job is sent of the home's repository. */

import { join } from 'node:path';
import type { Scratch } from '../../executors/capabilities/scratch.ts';
import { failed, Setback } from '../../executors/contract.ts';
import { readOrNull } from '../../executors/shared/disk.ts';
import { usesLfs } from '../../executors/shared/lfs.ts';
import { Refs } from '../../executors/shared/refs.ts';
import { resolveCommit } from '../../executors/shared/survey.ts';
import type { LoopRefs, RepliesJob, SentRepository } from '../../schemas/index.ts';
import { digestOf } from '../base/hashing.ts';
import { valueAt } from '../base/values.ts';
import { createGit } from '../capabilities/git.ts';
import { findSharedCommits, readLoopRefs, sendBundle, writeLoopRefs } from './bundles.ts';
import type { Carrier } from './temporal.ts';
import { TransferError } from './temporal.ts';

type Work = Pick<RepliesJob, 'action' | 'challenge'>;

const LFS_STAYS_HOME = failed({
  code: 'lfs_on_worker',
  message: 'The repository uses Git LFS, and files in LFS cannot travel between the home and a worker.',
  hint: 'Take this executor out of remote.executors in config/agents.yaml, and retry.',
  retryable: false,
});

/** A bundle holds only the pointers, so the other side would work on those, or deliver them with no content. */
export async function refuseLfs(repository: string, commit: string): Promise<void> {
  if (await usesLfs(repository, commit, createGit())) throw new Setback(LFS_STAYS_HOME);
}

/** Undefined if it names no commit of this repository. */
async function findCommit(repository: string, revision: unknown): Promise<string | undefined> {
  return typeof revision === 'string' ? resolveCommit(repository, revision, { git: createGit() }) : undefined;
}

/** The plan's `base` or else HEAD, and the `commit` of each field of the plan or item of a list there, and of a result that is challenged. */
async function findNamedCommits(repository: string, { action: { plan }, challenge }: Work): Promise<LoopRefs> {
  const start = plan.base ?? 'HEAD';
  const base = await findCommit(repository, start);
  if (!base) throw new TransferError(`The repository could not be packed: ${start} is not a commit in ${repository}.`);
  const named: LoopRefs = { base };
  const fields = challenge ? { ...plan, challenged: challenge.result.output } : plan;
  const values = Object.entries(fields).flatMap(([field, value]): [string, unknown][] =>
    Array.isArray(value) ? value.map((item, index) => [`${field}-${index}`, item]) : [[field, value]],
  );
  for (const [field, value] of values) {
    const commit = await findCommit(repository, valueAt(value, 'commit'));
    if (commit) named[field.replace(/\W/g, '-')] = commit;
  }
  return named;
}

/** What the loop's attempts have fetched, such as a pull request. The refs of their own commits are numbered. */
async function findFetchedCommits(repository: string, loop: string): Promise<LoopRefs> {
  const refs = Object.entries(await readLoopRefs(repository, loop));
  return Object.fromEntries(refs.filter(([name]) => !/^\d+$/.test(name)));
}

/**
 * Null for a workspace that is not a repository, which does not travel. `holdingsOf` gives the commits of each worker
 * that may take the job, and what all of them have is left out.
 */
export async function sendRepository(
  carrier: Carrier,
  scratch: Scratch,
  work: Work,
  holdingsOf: (key: string) => Promise<string[][]>,
): Promise<SentRepository | null> {
  const { loop, workspace } = work.action;
  if (!workspace) return null;
  const { path } = workspace;
  const git = createGit();
  const located = await git.attempt(path, ['rev-parse', '--show-object-format', '--show-prefix']);
  if (!located.ok) return null;
  const [format, prefix = ''] = located.stdout.split('\n');

  const named = await findNamedCommits(path, work);
  for (const commit of new Set(Object.values(named))) await refuseLfs(path, commit);
  await writeLoopRefs(path, loop, named);
  const refs = work.challenge ? await findFetchedCommits(path, loop) : named;

  // A bundle does not say where a shallow history is cut off, and git refuses it unless it is told.
  const { commonDir } = await Refs.open(path, git);
  const shallow = readOrNull(join(commonDir, 'shallow'))?.toString().match(/\w+/g) ?? [];
  // To have a commit is to have its history, so a history that is cut off elsewhere counts as another repository.
  const key = digestOf([commonDir, format, shallow]);
  const assumed = await findSharedCommits(path, Object.values(refs), await holdingsOf(key));
  const bundle = await sendBundle(carrier, scratch, path, { loop, names: Object.keys(refs), assumed });

  const remote = await git.attempt(path, ['remote', 'get-url', workspace.settings.remote]);
  const urlWithoutLogin = remote.stdout.trim().replace(/(?<=^https?:\/\/)[^/@]*@/, '');
  const object_format = format === 'sha256' ? format : 'sha1';
  return { key, prefix, origin: urlWithoutLogin || null, object_format, shallow, refs, assumed, bundle };
}
