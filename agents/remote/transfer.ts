/** Artifacts and commits on their way between a home and a worker. */
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Artifacts } from '../../executors/capabilities/artifacts.ts';
import type { Scratch } from '../../executors/capabilities/scratch.ts';
import type { Action, RepliesJob } from '../../schemas/index.ts';
import { messageOf } from '../base/errors.ts';
import { createGit } from '../capabilities/git.ts';
import { artifactsIn } from '../store/artifacts.ts';
import { type Link, TransferError } from './temporal.ts';

export async function sendArtifacts(
  link: Link,
  artifacts: Artifacts,
  holder: unknown,
): Promise<RepliesJob['artifacts']> {
  const sent: RepliesJob['artifacts'] = [];
  for (const artifact of new Map(artifactsIn(holder).map((each) => [each.sha256, each])).values()) {
    const bytes = await artifacts.read(artifact).catch((error) => {
      throw new TransferError(`${artifact.name} could not be sent: ${messageOf(error)}`);
    });
    sent.push({ name: artifact.name, parts: await link.send(bytes) });
  }
  return sent;
}

/** Each is saved under the hash of what really came. */
export async function receiveArtifacts(link: Link, artifacts: Artifacts, sent: RepliesJob['artifacts']): Promise<void> {
  for (const { name, parts } of sent) await artifacts.save(name, await link.receive(parts));
}

/** Null if there is nothing in it. */
export async function sendBundle(
  link: Link,
  scratch: Scratch,
  repository: string,
  revisions: string[],
): Promise<string[] | null> {
  const file = join(scratch.folder(), 'bundle');
  const { ok, stderr } = await createGit().attempt(repository, ['bundle', 'create', '--quiet', file, ...revisions]);
  if (!ok && !/empty bundle/.test(stderr))
    throw new TransferError(`The repository could not be packed: ${stderr.trim()}`);
  return ok ? link.send(readFileSync(file)) : null;
}

/** The commits that the action starts from. A workspace that is not a repository does not travel. */
export async function sendRepository(
  link: Link,
  scratch: Scratch,
  { loop, workspace, plan, executor }: Action,
): Promise<Pick<RepliesJob, 'bundle' | 'prefix' | 'origin'>> {
  const git = createGit();
  const prefix =
    workspace && executor !== 'browser' ? await git.attempt(workspace.path, ['rev-parse', '--show-prefix']) : undefined;
  if (!workspace || !prefix?.ok) return { bundle: null, prefix: '', origin: null };
  const starts = { base: plan.base ?? 'HEAD', from: (plan.from as { commit?: string } | null)?.commit };
  const refs: string[] = [];
  for (const [name, commit] of Object.entries(starts).filter(([, each]) => each)) {
    refs.push(`refs/loop/${loop}/${name}`);
    await git.attempt(workspace.path, ['update-ref', `refs/loop/${loop}/${name}`, String(commit)]);
  }
  const remote = await git.attempt(workspace.path, ['remote', 'get-url', workspace.settings.remote]);
  return {
    bundle: await sendBundle(link, scratch, workspace.path, refs),
    prefix: prefix.stdout.trim(),
    origin: remote.stdout.trim().replace(/(?<=^https?:\/\/)[^/@]*@/, '') || null,
  };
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
  const { ok, stderr } = await createGit().attempt(repository, [
    '-c',
    'fetch.fsckObjects=true',
    'fetch',
    '--quiet',
    '--no-tags',
    '--no-write-fetch-head',
    file,
    refs,
  ]);
  if (!ok) throw new TransferError(`Its commits could not be taken in: ${stderr.trim()}`);
}
