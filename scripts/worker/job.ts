/** Runs one action with this machine's own configuration and credentials, over a state that is thrown away. */
import { join } from 'node:path';
import { createScratch } from '../../agents/base/scratch.ts';
import { createGit } from '../../agents/capabilities/git.ts';
import { saveLoop } from '../../agents/loops/lifecycle.ts';
import type { Link } from '../../agents/remote/temporal.ts';
import { receiveArtifacts, receiveBundle, sendArtifacts, sendBundle } from '../../agents/remote/transfer.ts';
import { supervised } from '../../agents/runtime/caller.ts';
import { Runtime } from '../../agents/runtime/runtime.ts';
import { createArtifacts } from '../../agents/store/artifacts.ts';
import type { Scratch } from '../../executors/capabilities/scratch.ts';
import { needsSetup } from '../../executors/contract.ts';
import { type Action, type Call, fits, type RepliesJob, type RepliesWorker } from '../../schemas/index.ts';

export interface Station {
  home: string;
  name: string;
  link: Link;
  /** As it told the server when it started, and so as it must stay. */
  mayPay: boolean;
}

/** The action as it is here: on a clone, with the home's paths moved into that. */
async function unpack({ action, bundle, prefix, origin }: RepliesJob, link: Link, scratch: Scratch): Promise<Action> {
  const { workspace, loop } = action;
  if (!workspace || !bundle) return { ...action, workspace: null };
  const [git, clone] = [createGit(), scratch.folder()];
  await git.run(clone, ['init', '--quiet', '--template=']);
  await receiveBundle(link, scratch, clone, loop, bundle);
  await git.run(clone, ['checkout', '--quiet', '--detach', `refs/loop/${loop}/base`]);
  if (origin) await git.run(clone, ['remote', 'add', '--', workspace.settings.remote, origin]);
  const path = join(clone, prefix).replace(/\/$/, '');
  const moved = (_key: string, part: unknown): unknown =>
    typeof part === 'string' && `${part}/`.startsWith(`${workspace.path}/`)
      ? path + part.slice(workspace.path.length)
      : part;
  return JSON.parse(
    JSON.stringify({ ...action, workspace: { ...workspace, settings: { ...workspace.settings, copy: [] } } }),
    moved,
  );
}

export async function runJob(
  { home, name, link, mayPay }: Station,
  parts: string[],
  timeoutMs: number,
  stop: AbortSignal,
): Promise<string[]> {
  const job = JSON.parse(String(await link.receive(parts)));
  if (!fits('replies-job', job))
    throw new Error('The job does not fit its schema. Are the home and the worker of one version?');
  const scratch = createScratch(join(home, 'state'));
  try {
    const state = scratch.folder();
    const runtime = await Runtime.open(home, { rehearsal: state });
    const { store, secrets } = runtime;
    const artifacts = createArtifacts(state, secrets.redact);
    await receiveArtifacts(link, artifacts, job.artifacts);
    // What the home has reserved is all that is left of the loop's budget here.
    const spent_usd = Math.max(0, runtime.config.policies.budget.per_loop_usd - (mayPay ? job.budget_usd : 0));
    await store.transact((tx) => job.loops.map((loop) => saveLoop(tx, { ...loop, spent_usd })));

    const action = await unpack(job, link, scratch);
    const executor =
      runtime.config.policies.executors[action.executor]?.enabled === false
        ? undefined
        : runtime.executors.get(action.executor);
    const outcome = executor
      ? await supervised(runtime, { executor, subject: action, timeoutMs, stop }, (tools) =>
          executor.execute(action, tools),
        )
      : needsSetup(
          `The worker ${name} has no ${action.executor} executor.`,
          'Install or enable it there, or give it a task queue of its own.',
        );
    stop.throwIfAborted();

    const calls = [...store.records(action.loop)].flatMap(([path, { document }]) =>
      path.includes('.call-') ? (document as Call) : [],
    );
    const made = [`--glob=refs/loop/${action.loop}/*`, `^refs/loop/${action.loop}/base`];
    const cargo = {
      artifacts: await sendArtifacts(link, artifacts, [outcome, calls]),
      bundle: action.workspace && (await sendBundle(link, scratch, action.workspace.path, made)),
    };
    const reply: RepliesWorker = {
      worker: name,
      outcome,
      calls,
      untrusted: store.loop(action.loop)?.untrusted ?? false,
      state,
      ...cargo,
    };
    return await link.send(Buffer.from(JSON.stringify(reply)));
  } finally {
    await scratch.release();
  }
}
