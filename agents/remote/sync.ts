/** Brings the server and the home into agreement: submits what is missing, cancels what is unwanted, fetches what is done. */
import type { WorkflowExecutionDescription } from '@temporalio/client';
import { failed } from '../../executors/contract.ts';
import {
  type Action,
  type Call,
  fits,
  type Outcome,
  type RemoteConfig,
  type RepliesJob,
  type Submissions,
} from '../../schemas/index.ts';
import { LoopError, messageOf } from '../base/errors.ts';
import { createScratch } from '../base/scratch.ts';
import { duration, MINUTE } from '../base/time.ts';
import { saveLoop } from '../loops/lifecycle.ts';
import { lineage } from '../loops/spending.ts';
import { structureOfExchange } from '../policy/free-text.ts';
import { timeouts } from '../policy/limits.ts';
import type { Runtime } from '../runtime/runtime.ts';
import { createArtifacts } from '../store/artifacts.ts';
import { statePaths } from '../store/layout.ts';
import { mayHavePaid, nameIn } from './identity.ts';
import { awaitsWorker, type Ending, endSubmission } from './submissions.ts';
import { Link, TransferError } from './temporal.ts';
import { receiveArtifacts, receiveBundle, sendArtifacts, sendRepository } from './transfer.ts';

type Submission = Submissions[string];

const queueOf = (config: RemoteConfig, { executor }: Action): string => config.queues[executor] ?? config.task_queue;

const takerOf = (found?: WorkflowExecutionDescription): string | undefined =>
  found?.raw.pendingActivities?.[0]?.lastWorkerIdentity || undefined;

class Sync {
  private readonly artifacts;
  readonly scratch;
  /** Task queues with work that no worker has taken. */
  readonly unserved = new Set<string>();

  constructor(
    private readonly runtime: Runtime,
    private readonly config: RemoteConfig,
    private readonly link: Link,
  ) {
    this.artifacts = createArtifacts(runtime.store.folder, runtime.secrets.redact);
    this.scratch = createScratch(runtime.store.folder);
  }

  async one(id: string, submission: Submission): Promise<void> {
    const {
      link,
      runtime: { store },
    } = this;
    const action = store.read(statePaths.record(submission.loop, submission.action, 'action')) as Action;
    const handle = link.client.workflow.getHandle(id);
    const found = await link.describe(id);
    if (!awaitsWorker(store.refresh().loop(action.loop), action.attempt)) {
      // Unlike a cancellation, this needs no worker to carry it out. One that has the action hears at its next heartbeat.
      if (found?.status.name === 'RUNNING') await link.call(() => handle.terminate());
      return this.end(id, undefined, await this.silentEnding(id));
    }
    try {
      if (!found) await this.submit(id, action, submission.call);
      else if (found.status.name === 'COMPLETED')
        return await this.fetch(id, action, await link.call(() => handle.result()));
      else if (found.status.name !== 'RUNNING') {
        const lost = failed({
          code: 'interrupted',
          message: 'The worker that was running it was lost.',
          retryable: true,
        });
        return await this.end(id, lost, await this.silentEnding(id));
      }
    } catch (error) {
      if (!(error instanceof TransferError)) throw error;
      const bad = failed({ code: 'bad_cargo', message: error.message, retryable: true });
      return this.end(id, bad, await this.silentEnding(id));
    }
    const worker = nameIn(takerOf(found) ?? '');
    if (!worker) return void this.unserved.add(queueOf(this.config, action));
    await store.transact((tx) => {
      const loop = tx.loop(action.loop);
      if (awaitsWorker(loop, action.attempt) && loop.worker !== worker)
        tx.log(
          'worker',
          saveLoop(tx, { ...loop, worker, why: `The worker ${worker} is running it.` }).id,
          `is with the worker ${worker}`,
        );
    });
  }

  /** With no reply, nothing was spent only if no worker took the action, or the one that did pays for nothing. */
  private async silentEnding(id: string): Promise<Ending> {
    const { link } = this;
    const found = await link.describe(id);
    const history = found && (await link.call((client) => client.workflow.getHandle(id).fetchHistory()));
    const started = history?.events?.find((event) => event.activityTaskStartedEventAttributes);
    const taker = takerOf(found) ?? started?.activityTaskStartedEventAttributes?.identity;
    if (!taker) return { calls: [] };
    return mayHavePaid(taker) ? {} : { calls: [{ usd: 0, tokens: null, cost: 'unpriced', model: null }] };
  }

  private async submit(id: string, action: Action, call: Call | null): Promise<void> {
    const { link, runtime, config } = this;
    const cargo = {
      ...(await sendRepository(link, this.scratch, action)),
      artifacts: await sendArtifacts(link, this.artifacts, action.plan),
    };
    const job: RepliesJob = {
      action,
      loops: lineage(runtime.store, action.loop),
      budget_usd: call?.usd ?? 0,
      ...cargo,
    };
    const limits = {
      workMs: timeouts(runtime.config.policies, action.executor).action,
      heartbeatMs: duration(config.heartbeat_timeout),
    };
    await link.start('attempt', id, queueOf(config, action), [
      await link.send(Buffer.from(JSON.stringify(job))),
      limits,
    ]);
  }

  private async fetch(id: string, { loop, workspace }: Action, parts: unknown): Promise<void> {
    const { link } = this;
    let reply: unknown;
    const text = Array.isArray(parts) ? String(await link.receive(parts)) : '';
    try {
      reply = JSON.parse(text);
    } catch {}
    if (!fits('replies-worker', reply)) throw new TransferError('What the worker sent back does not fit its schema.');
    if (['children', 'revised'].includes(reply.outcome.kind))
      throw new TransferError('A worker may not plan, or change what a loop is.');
    await receiveArtifacts(link, this.artifacts, reply.artifacts);
    if (reply.bundle && workspace) await receiveBundle(link, this.scratch, workspace.path, loop, reply.bundle);
    const { state } = reply;
    const outcome = JSON.parse(JSON.stringify(reply.outcome), (_key, part) =>
      typeof part === 'string' && part.startsWith(`${state}/artifacts/`)
        ? this.runtime.store.folder + part.slice(state.length)
        : part,
    );
    const log = await this.artifacts.save('calls.json', JSON.stringify(reply.calls, null, 1));
    await this.end(id, outcome, { calls: reply.calls, log, from: reply });
  }

  /** As JSON, without secrets, and without what only an attempt on this machine may say. */
  private cleaned(id: string, outcome: Outcome): string {
    const { store, executors, secrets } = this.runtime;
    const loop = store.loop(store.read(statePaths.submissions)?.[id]?.loop ?? '');
    const isStructure = structureOfExchange(executors.values(), executors.get(loop?.executor ?? '')?.identifiers);
    return JSON.stringify({ ...secrets.scrub(outcome, isStructure), for_verifier: undefined, recheck: undefined });
  }

  private async end(id: string, outcome: Outcome | undefined, ending: Ending): Promise<void> {
    // Saved as bytes, because striking secrets from the whole text could change its ids.
    const reply = outcome && (await this.artifacts.save('outcome.json', Buffer.from(this.cleaned(id, outcome))));
    await this.runtime.store.transact((tx) => endSubmission(tx, id, { ...ending, reply }));
  }

  async hasWorker(name: string): Promise<boolean> {
    const { pollers } = await this.link.call((client) =>
      client.workflowService.describeTaskQueue({ namespace: this.config.namespace, taskQueue: { name } }),
    );
    return pollers.some(({ lastAccessTime }) => Date.now() - Number(lastAccessTime?.seconds) * 1000 < 2 * MINUTE);
  }
}

/** Returns what keeps remote work from moving, if anything does. */
export async function sync(runtime: Runtime): Promise<string | undefined> {
  const config = runtime.config.agents.remote;
  if (!config)
    return 'Loops wait for workers, and remote is no longer in config/agents.yaml. Put it back, or cancel and retry them.';
  let [link, run]: [Link?, Sync?] = [];
  try {
    link = await Link.open(runtime, config);
    run = new Sync(runtime, config, link);
    for (const [id, submission] of Object.entries(runtime.store.refresh().read(statePaths.submissions) ?? {}))
      await run.one(id, submission);
    for (const queue of run.unserved) {
      if (!(await run.hasWorker(queue)))
        return `No worker is listening on the task queue ${queue}. Start one with \`loop worker --address ${config.address}\`.`;
    }
    return undefined;
  } catch (error) {
    return error instanceof LoopError
      ? `${error.message} ${error.hint}`
      : `The Temporal server at ${config.address} cannot be used: ${messageOf(error)}`;
  } finally {
    await Promise.all([run?.scratch.release(), link?.close()]);
  }
}
