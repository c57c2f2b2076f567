/** A worker's side of remote work: one action, with this machine's own settings, over a state that is thrown away. */

import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Scratch } from '../../executors/capabilities/scratch.ts';
import { needsSetup } from '../../executors/contract.ts';
import type { Action, AgentsConfig, Outcome, RepliesJob, RepliesWorker } from '../../schemas/index.ts';
import { fits } from '../../schemas/index.ts';
import type { Env } from '../base/programs.ts';
import { isMetered } from '../capabilities/coding-agents/login.ts';
import { createGit } from '../capabilities/git.ts';
import { saveLoop } from '../loops/lifecycle.ts';
import { recordsOfKind } from '../loops/records.ts';
import type { Link } from '../remote/temporal.ts';
import { receiveArtifacts, receiveBundle, sendArtifacts, sendBundle, withPathsMoved } from '../remote/transfer.ts';
import type { ExecutorCall } from '../runtime/caller.ts';
import type { Runtime } from '../runtime/runtime.ts';
import { openRuntime } from '../runtime/runtime.ts';
import { createArtifacts } from '../store/artifacts.ts';
import { createScratchFor } from '../store/kept-folders.ts';
import { readTranscriptFiles } from '../store/transcripts.ts';

export { identityOf } from '../remote/identity.ts';
export { connectionOptions, importTemporal, Link } from '../remote/temporal.ts';

export interface Worker {
  home: string;
  name: string;
  link: Link;
  /** As it told the server when it started, and so as it must stay. */
  mayPay: boolean;
}

/** Whether any model or agent that is configured here costs money. */
export function canSpendMoney({ agents, models }: AgentsConfig, env: Env): boolean {
  return Object.keys(models).length > 0 || Object.values(agents).some((agent) => isMetered(agent, env));
}

/** The action as it is here: on a clone of what was sent, with the home's paths moved into that. */
async function unpackAction(job: RepliesJob, link: Link, scratch: Scratch): Promise<Action> {
  const { action, bundle, prefix, origin, shallow } = job;
  const { workspace, loop } = action;
  if (!workspace || !bundle) return { ...action, workspace: null };
  const git = createGit();
  const clone = scratch.folder();
  await git.run(clone, ['init', '--quiet', '--template=']);
  if (shallow) writeFileSync(join(clone, '.git/shallow'), `${shallow.join('\n')}\n`);
  await receiveBundle(link, scratch, clone, loop, bundle);
  await git.run(clone, ['checkout', '--quiet', '--detach', `refs/loop/${loop}/base`]);
  if (origin) await git.run(clone, ['remote', 'add', '--', workspace.settings.remote, origin]);
  // The files that `copy` names are not in git, and so did not travel.
  const withoutCopies = { ...action, workspace: { ...workspace, settings: { ...workspace.settings, copy: [] } } };
  return withPathsMoved(withoutCopies, workspace.path, join(clone, prefix).replace(/\/$/, ''));
}

/** Stores the job's loops as having spent all but what the home has reserved, so that the budget holds here too. */
async function storeLoops({ store, settings }: Runtime, job: RepliesJob, mayPay: boolean): Promise<void> {
  const reserved = mayPay ? job.budget_usd : 0;
  const spent_usd = Math.max(0, settings.config.policies.budget.per_loop_usd - reserved);
  await store.transact((tx) => {
    for (const loop of job.loops) saveLoop(tx, { ...loop, spent_usd });
  });
}

async function executeHere(
  { settings, callExecutor }: Runtime,
  worker: string,
  action: Action,
  limits: Pick<ExecutorCall, 'limit' | 'stop'>,
): Promise<Outcome> {
  const executor = settings.executors.get(action.executor);
  if (!executor || settings.config.policies.executors[action.executor]?.enabled === false) {
    const hint = 'Install or enable it there, or give it a task queue of its own.';
    return needsSetup(`The worker ${worker} has no ${action.executor} executor.`, hint);
  }
  return callExecutor({ executor, subject: action, ...limits }, (tools) => executor.execute(action, tools));
}

/** `parts` name the job on the server. Returns the parts that name the reply. */
export async function runJob(worker: Worker, parts: string[], timeoutMs: number, stop: AbortSignal): Promise<string[]> {
  const { home, name, link } = worker;
  const job = JSON.parse(String(await link.receive(parts)));
  if (!fits('replies-job', job))
    throw new Error('The job does not fit its schema. Are the home and the worker of one version?');
  const scratch = createScratchFor(join(home, 'state'));
  try {
    const state = scratch.folder();
    const runtime = await openRuntime(home, { scratchState: state });
    const { store, settings } = runtime;
    const artifacts = createArtifacts(state, settings.secrets.redact);
    await receiveArtifacts(link, artifacts, job.artifacts);
    await storeLoops(runtime, job, worker.mayPay);
    const action = await unpackAction(job, link, scratch);
    // The time is the home's, and not this machine's.
    const limit = { ms: timeoutMs, stage: 'The attempt', key: job.timeout_key };
    const outcome = await executeHere(runtime, name, action, { limit, stop });
    stop.throwIfAborted();

    const calls = recordsOfKind(store, action.loop, 'call');
    const newCommits = [`--glob=refs/loop/${action.loop}/*`, `^refs/loop/${action.loop}/base`];
    const reply: RepliesWorker = {
      worker: name,
      outcome,
      calls,
      untrusted: store.loop(action.loop)?.untrusted ?? false,
      state,
      artifacts: await sendArtifacts(link, artifacts, [outcome, calls]),
      transcripts: readTranscriptFiles(state, action.loop),
      bundle: action.workspace && (await sendBundle(link, scratch, action.workspace.path, newCommits)),
    };
    return await link.send(Buffer.from(JSON.stringify(reply)));
  } finally {
    await scratch.release();
  }
}
