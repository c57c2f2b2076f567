/** Artifacts and commits on their way between a home and a worker. */

import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Artifacts } from '../../executors/capabilities/artifacts.ts';
import type { Git } from '../../executors/capabilities/git.ts';
import type { Scratch } from '../../executors/capabilities/scratch.ts';
import { failed, Setback } from '../../executors/contract.ts';
import { readOrNull } from '../../executors/shared/disk.ts';
import { usesLfs } from '../../executors/shared/lfs.ts';
import { isInside } from '../../executors/shared/paths.ts';
import { Refs } from '../../executors/shared/refs.ts';
import type { Action, RepliesJob } from '../../schemas/index.ts';
import { messageOf } from '../base/errors.ts';
import { valueAt } from '../base/values.ts';
import { createGit } from '../capabilities/git.ts';
import { artifactsIn } from '../store/artifacts.ts';
import type { Link } from './temporal.ts';
import { TransferError } from './temporal.ts';

type SentArtifacts = RepliesJob['artifacts'];
type SentRepository = Pick<RepliesJob, 'bundle' | 'prefix' | 'origin' | 'shallow'>;

export const NO_REPOSITORY: SentRepository = { bundle: null, prefix: '', origin: null };

/** A copy of a JSON value, in which each string that is a path in the folder `from` is that path in `to`. */
export function withPathsMoved<Value>(value: Value, from: string, to: string): Value {
  const move = (_key: string, part: unknown): unknown =>
    typeof part === 'string' && isInside(part, from) ? to + part.slice(from.length) : part;
  return JSON.parse(JSON.stringify(value), move);
}

/** Sends each artifact that `holder` names, at any depth. */
export async function sendArtifacts(link: Link, artifacts: Artifacts, holder: unknown): Promise<SentArtifacts> {
  const byHash = new Map(artifactsIn(holder).map((artifact) => [artifact.sha256, artifact]));
  const sent: SentArtifacts = [];
  for (const artifact of byHash.values()) {
    const bytes = await artifacts.read(artifact).catch((error) => {
      throw new TransferError(`${artifact.name} could not be sent: ${messageOf(error)}`);
    });
    sent.push({ name: artifact.name, parts: await link.send(bytes) });
  }
  return sent;
}

/** Each is saved under the hash of what really came. */
export async function receiveArtifacts(link: Link, artifacts: Artifacts, sent: SentArtifacts): Promise<void> {
  for (const { name, parts } of sent) await artifacts.save(name, await link.receive(parts));
}

/** Null if the revisions hold no commit. */
export async function sendBundle(
  link: Link,
  scratch: Scratch,
  repository: string,
  revisions: string[],
): Promise<string[] | null> {
  const file = join(scratch.folder(), 'bundle');
  const { ok, stderr } = await createGit().attempt(repository, ['bundle', 'create', '--quiet', file, ...revisions]);
  if (ok) return link.send(readFileSync(file));
  if (/empty bundle/.test(stderr)) return null;
  throw new TransferError(`The repository could not be packed: ${stderr.trim()}`);
}

/** The commits that the action starts from: its plan's `base` or else HEAD, and any earlier work that it goes on from. */
function startingCommits({ plan }: Action): [name: string, commit: string][] {
  const commits: [string, string][] = [['base', String(plan.base ?? 'HEAD')]];
  for (const name of ['from', 'accepted']) {
    const earlier = valueAt(plan, `${name}.commit`);
    if (earlier) commits.push([name, String(earlier)]);
  }
  return commits;
}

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

/** A bundle does not say where a shallow history is cut off, and git refuses it unless it is told. */
async function readShallowCommits(folder: string, git: Git): Promise<string[] | undefined> {
  const { commonDir } = await Refs.open(folder, git);
  return readOrNull(join(commonDir, 'shallow'))?.toString().match(/\w+/g) ?? undefined;
}

/** A workspace that is not a repository does not travel. */
export async function sendRepository(link: Link, scratch: Scratch, action: Action): Promise<SentRepository> {
  const { loop, workspace } = action;
  if (!workspace) return NO_REPOSITORY;
  const git = createGit();
  const prefix = await git.attempt(workspace.path, ['rev-parse', '--show-prefix']);
  if (!prefix.ok) return NO_REPOSITORY;
  const refs: string[] = [];
  for (const [name, commit] of startingCommits(action)) {
    const ref = `refs/loop/${loop}/${name}`;
    await refuseLfs(workspace.path, commit);
    await git.attempt(workspace.path, ['update-ref', ref, commit]);
    refs.push(ref);
  }
  const remote = await git.attempt(workspace.path, ['remote', 'get-url', workspace.settings.remote]);
  const urlWithoutLogin = remote.stdout.trim().replace(/(?<=^https?:\/\/)[^/@]*@/, '');
  const bundle = await sendBundle(link, scratch, workspace.path, refs);
  const shallow = await readShallowCommits(workspace.path, git);
  return { bundle, prefix: prefix.stdout.trim(), origin: urlWithoutLogin || null, shallow };
}

/** Only the loop's own refs are taken from it, and each object is checked. */
export async function receiveBundle(
  link: Link,
  scratch: Scratch,
  repository: string,
  loop: string,
  parts: string[],
): Promise<void> {
  const file = join(scratch.folder(), 'bundle');
  writeFileSync(file, await link.receive(parts));
  const refs = `+refs/loop/${loop}/*:refs/loop/${loop}/*`;
  const fetch = ['-c', 'fetch.fsckObjects=true', 'fetch', '--quiet', '--no-tags', '--no-write-fetch-head'];
  const { ok, stderr } = await createGit().attempt(repository, [...fetch, file, refs]);
  if (!ok) throw new TransferError(`Its commits could not be taken in: ${stderr.trim()}`);
}
