/** A worker's side of remote work: one action or challenge, with this machine's own settings, over a state that is thrown away. */

import { join } from 'node:path';
import type { Scratch } from '../../executors/capabilities/scratch.ts';
import { needsSetup } from '../../executors/contract.ts';
import type { AgentsConfig, Heard, Outcome, RepliesJob, RepliesWorker, Workspace } from '../../schemas/index.ts';
import { fits } from '../../schemas/index.ts';
import type { Env } from '../base/programs.ts';
import { isMetered } from '../capabilities/coding-agents/login.ts';
import { saveLoop } from '../loops/lifecycle.ts';
import { recordsOfKind } from '../loops/records.ts';
import { withOwnLimits } from '../policy/limits.ts';
import { KeptClone } from '../remote/kept-clone.ts';
import type { Link } from '../remote/temporal.ts';
import { failureOfTransfer, TransferError } from '../remote/temporal.ts';
import { receiveArtifacts, sendArtifacts, withPathsMoved } from '../remote/transfer.ts';
import { inviteChallenger } from '../runtime/challenging.ts';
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

/** One job, as Temporal gave it to this worker. */
export interface Assignment {
  /** The id of its workflow. */
  id: string;
  /** They name the job on the server. */
  parts: string[];
  timeoutMs: number;
  stop: AbortSignal;
  /** Called once the worker has all that it needs, and starts the work. */
  onBegin(): void;
}

/** What running a job works with. `runtime` is over a state that is thrown away. */
interface JobContext {
  worker: Worker;
  assignment: Assignment;
  runtime: Runtime;
  scratch: Scratch;
}

type JobResult = Pick<RepliesWorker, 'outcome' | 'refs' | 'bundle' | 'holding'>;

/** The job with the home's workspace moved to `folder`. The files that `copy` names are not in git, and did not travel. */
function withWorkspaceAt(job: RepliesJob, workspace: Workspace, folder: string): RepliesJob {
  const action = { ...job.action, workspace: { ...workspace, settings: { ...workspace.settings, copy: [] } } };
  return withPathsMoved({ ...job, action }, workspace.path, folder);
}

/** Stores the job's loops as having spent all but what the home has reserved, so that the budget holds here too. */
async function storeLoops({ store, settings }: Runtime, job: RepliesJob, mayPay: boolean): Promise<void> {
  const reserved = mayPay ? job.budget_usd : 0;
  const spent_usd = Math.max(0, settings.config.policies.budget.per_loop_usd - reserved);
  await store.transact((tx) => {
    for (const loop of job.loops) {
      const withoutBudget = loop.settings && { ...loop.settings, budget: undefined };
      saveLoop(tx, { ...loop, settings: withoutBudget, stack: undefined, spent_usd });
    }
  });
}

async function executeHere({ worker, assignment, runtime }: JobContext, job: RepliesJob): Promise<Outcome | Heard> {
  const { settings, callExecutor } = runtime;
  const { action, challenge } = job;
  const { id, timeoutMs, stop } = assignment;
  const fate = await worker.link.decideFate(id, 'begun');
  if (fate === 'withdrawn') throw new Error('The home has withdrawn the job.');
  stop.throwIfAborted();
  assignment.onBegin();

  const executor = settings.executors.get(action.executor);
  const lacking = (what: string): Outcome =>
    needsSetup(
      `The worker ${worker.name} has no ${what}.`,
      'Install or enable it there, or give it a task queue of its own.',
    );
  if (!executor || settings.config.policies.executors[action.executor]?.enabled === false)
    return lacking(`${action.executor} executor`);
  // The time is the home's, and not this machine's.
  const limit = { ms: timeoutMs, stage: challenge ? 'The challenge' : 'The attempt', key: job.timeout_key };
  const call = { subject: action, stop };
  // The job may have waited for a worker, and its `until` has come closer meanwhile.
  const ownLimit = withOwnLimits(limit, action, runtime.store.present);
  if (!challenge)
    return callExecutor({ ...call, executor, limit: ownLimit }, (tools) => executor.execute(action, tools));
  if (!executor.challenge) return lacking(`${action.executor} executor that can be challenged`);
  const { challengers } = challenge;
  if (!challengers.some((name) => Object.hasOwn(settings.config.agents.agents, name))) {
    const hint = 'Set one up there, or correct roles.challenger in the home’s config/agents.yaml.';
    return needsSetup(`The worker ${worker.name} has no agent named ${challengers.join(' or ')}.`, hint);
  }
  return inviteChallenger({ callExecutor, call, executor, action }, executor.challenge, challenge, limit);
}

async function executeInClone(
  context: JobContext,
  job: RepliesJob,
  workspace: Workspace,
  clone: KeptClone,
): Promise<JobResult> {
  const { worker, scratch } = context;
  const isComplete = await clone.receive(worker.link, scratch, workspace.settings.remote);
  if (!isComplete) return { outcome: { kind: 'lacks_commits' }, bundle: null };
  const outcome = await executeHere(context, withWorkspaceAt(job, workspace, clone.workspace));
  context.assignment.stop.throwIfAborted();
  // Only its objections may outlast a challenge.
  if (job.challenge) return { outcome, bundle: null };
  return { outcome, ...(await clone.sendNewCommits(worker.link, scratch)) };
}

async function executeJob(context: JobContext, job: RepliesJob): Promise<JobResult> {
  const { home, config } = context.runtime.settings;
  const { action, repository } = job;
  if (!action.workspace || !repository)
    return { outcome: await executeHere(context, { ...job, action: { ...action, workspace: null } }), bundle: null };

  const clone = new KeptClone(home, action.loop, repository);
  let result: JobResult;
  try {
    result = await executeInClone(context, job, action.workspace, clone);
  } catch (error) {
    if (!(error instanceof TransferError)) throw error;
    result = { outcome: failureOfTransfer(error), bundle: null };
  } finally {
    await clone.release(config.policies.retention.cache_gb);
  }
  return { ...result, holding: clone.holding() };
}

/** Returns the parts that name the reply. */
export async function runJob(worker: Worker, assignment: Assignment): Promise<string[]> {
  const { home, name, link } = worker;
  const job = JSON.parse(String(await link.receive(assignment.parts)));
  if (!fits('replies-job', job))
    throw new Error('The job does not fit its schema. Are the home and the worker of one version?');
  const scratch = createScratchFor(join(home, 'state'));
  try {
    const state = scratch.folder();
    const runtime = await openRuntime(home, { scratchState: state, timezone: job.timezone });
    const { store, settings } = runtime;
    const artifacts = createArtifacts(state, settings.secrets.redact);
    await receiveArtifacts(link, artifacts, job.artifacts);
    await storeLoops(runtime, job, worker.mayPay);
    const result = await executeJob({ worker, assignment, runtime, scratch }, job);
    assignment.stop.throwIfAborted();

    const { loop } = job.action;
    const calls = recordsOfKind(store, loop, 'call');
    const reply: RepliesWorker = {
      ...result,
      worker: name,
      calls,
      untrusted: store.loop(loop)?.untrusted ?? false,
      state,
      artifacts: await sendArtifacts(link, artifacts, [result.outcome, calls]),
      transcripts: readTranscriptFiles(state, loop),
    };
    return await link.send(Buffer.from(JSON.stringify(reply)));
  } finally {
    await scratch.release();
  }
}
