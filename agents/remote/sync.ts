/** Brings the server and the home into agreement: submits what is missing, cancels what is unwanted, fetches what is done. */

import { join } from 'node:path';
import type { WorkflowExecutionDescription } from '@temporalio/client';
import type { Artifacts } from '../../executors/capabilities/artifacts.ts';
import { failed, Setback } from '../../executors/contract.ts';
import type {
  Action,
  Artifact,
  Call,
  Failed,
  Outcome,
  RemoteConfig,
  RepliesJob,
  RepliesWorker,
  Submissions,
} from '../../schemas/index.ts';
import { fits } from '../../schemas/index.ts';
import { LoopError, messageOf } from '../base/errors.ts';
import type { ReleasableScratch } from '../base/scratch.ts';
import { duration, MINUTE, SECOND } from '../base/time.ts';
import { lineage, requireAction } from '../loops/records.ts';
import { structureOfExchange } from '../policy/free-text.ts';
import { actionLimit } from '../policy/limits.ts';
import type { Settings } from '../runtime/settings.ts';
import { createArtifacts } from '../store/artifacts.ts';
import { createScratchFor } from '../store/kept-folders.ts';
import { statePaths } from '../store/layout.ts';
import type { Store } from '../store/store.ts';
import { importTranscript } from '../store/transcripts.ts';
import { mayHavePaid, nameIn } from './identity.ts';
import type { Ending } from './submissions.ts';
import { awaitsWorker, endSubmission, recordWorker } from './submissions.ts';
import { connectionOptions, Link, TransferError } from './temporal.ts';
import {
  NO_REPOSITORY,
  receiveArtifacts,
  receiveBundle,
  refuseLfs,
  sendArtifacts,
  sendRepository,
  withPathsMoved,
} from './transfer.ts';

type Submission = Submissions[string];

/** A worker that has not asked for work for this long is taken to be gone. */
const WORKER_SILENT_MS = 2 * MINUTE;

const WORKER_LOST = failed({
  code: 'interrupted',
  message: 'The worker that was running it was lost.',
  retryable: true,
});

const queueOf = (config: RemoteConfig, { executor }: Action): string => config.queues[executor] ?? config.task_queue;

/** The identity of the worker that has taken the action, if one has. */
const takerOf = (found?: WorkflowExecutionDescription): string | undefined =>
  found?.raw.pendingActivities?.[0]?.lastWorkerIdentity || undefined;

function parseWorkersReply(text: string): RepliesWorker {
  let reply: unknown;
  try {
    reply = JSON.parse(text);
  } catch {
    reply = undefined;
  }
  if (!fits('replies-worker', reply)) throw new TransferError('What the worker sent back does not fit its schema.');
  if (reply.outcome.kind === 'children' || reply.outcome.kind === 'revised')
    throw new TransferError('A worker may not plan, or change what a loop is.');
  return reply;
}

/** One pass over the submissions, on one connection. */
class Sync {
  /** Task queues with work that no worker has taken. */
  readonly unservedQueues = new Set<string>();
  readonly scratch: ReleasableScratch;
  private readonly artifacts: Artifacts;

  constructor(
    private readonly store: Store,
    private readonly settings: Settings,
    private readonly config: RemoteConfig,
    private readonly link: Link,
  ) {
    this.artifacts = createArtifacts(store.folder, settings.secrets.redact);
    this.scratch = createScratchFor(store.folder);
  }

  async syncSubmission(id: string, submission: Submission): Promise<void> {
    const { link, store } = this;
    const action = requireAction(store, submission.loop, submission.action);
    const found = await link.describe(id);
    if (!awaitsWorker(store.refresh().loop(action.loop), action.attempt)) {
      // Unlike a cancellation, this needs no worker to carry it out. One that has the action hears at its next heartbeat.
      if (found?.status.name === 'RUNNING') await link.call((client) => client.workflow.getHandle(id).terminate());
      await this.endWithoutReply(id, action);
      return;
    }
    try {
      await this.advance(id, action, submission.call, found);
    } catch (error) {
      if (error instanceof Setback && error.outcome.kind === 'failed')
        return this.endWithoutReply(id, action, error.outcome);
      if (!(error instanceof TransferError)) throw error;
      await this.endWithoutReply(id, action, failed({ code: 'bad_cargo', message: error.message, retryable: true }));
    }
  }

  async hasWorker(queue: string): Promise<boolean> {
    const { pollers } = await this.link.call((client) =>
      client.workflowService.describeTaskQueue({ namespace: this.config.namespace, taskQueue: { name: queue } }),
    );
    const now = this.store.clock.now();
    return pollers.some(({ lastAccessTime }) => now - Number(lastAccessTime?.seconds) * SECOND < WORKER_SILENT_MS);
  }

  private async advance(
    id: string,
    action: Action,
    call: Call | null,
    found?: WorkflowExecutionDescription,
  ): Promise<void> {
    if (found?.status.name === 'COMPLETED') return this.fetchReply(id, action);
    if (found && found.status.name !== 'RUNNING') return this.endWithoutReply(id, action, WORKER_LOST);
    if (!found) await this.submit(id, action, call);
    const worker = nameIn(takerOf(found) ?? '');
    if (worker) await this.store.transact((tx) => recordWorker(tx, action, worker));
    else this.unservedQueues.add(queueOf(this.config, action));
  }

  private async submit(id: string, action: Action, call: Call | null): Promise<void> {
    const { link, settings, config } = this;
    const { ignoresWorkspace } = settings.executors.traitsOf(action.executor);
    const repository = ignoresWorkspace ? NO_REPOSITORY : await sendRepository(link, this.scratch, action);
    const artifacts = await sendArtifacts(link, this.artifacts, action.plan);
    const loops = lineage(this.store, action.loop);
    const limit = actionLimit(settings.config.policies, action.executor);
    const job: RepliesJob = {
      action,
      loops,
      budget_usd: call?.usd ?? 0,
      timeout_key: limit.key,
      ...repository,
      artifacts,
    };
    const limits = {
      workMs: limit.ms,
      heartbeatMs: duration(config.heartbeat_timeout),
    };
    const parts = await link.send(Buffer.from(JSON.stringify(job)));
    await link.start('attempt', id, queueOf(config, action), [parts, limits]);
  }

  private async fetchReply(id: string, action: Action): Promise<void> {
    const { link, store } = this;
    const parts: unknown = await link.call((client) => client.workflow.getHandle(id).result());
    const reply = parseWorkersReply(Array.isArray(parts) ? String(await link.receive(parts)) : '');
    await receiveArtifacts(link, this.artifacts, reply.artifacts);
    const origin = { loop: action.loop, action: action.attempt, worker: reply.worker };
    for (const sent of reply.transcripts ?? [])
      importTranscript(store.folder, origin, sent, this.settings.secrets.redact);
    if (reply.bundle && action.workspace) {
      await receiveBundle(link, this.scratch, action.workspace.path, action.loop, reply.bundle);
      await refuseLfs(action.workspace.path, `refs/loop/${action.loop}/${action.attempt}`);
    }
    const outcome = withPathsMoved(reply.outcome, join(reply.state, 'artifacts'), join(store.folder, 'artifacts'));
    const log = await this.artifacts.save('calls.json', JSON.stringify(reply.calls, null, 1));
    const saved = await this.saveOutcome(action, outcome);
    await store.transact((tx) => endSubmission(tx, id, { reply: saved, calls: reply.calls, log, from: reply }));
  }

  /** Saves it without secrets, and without the fields that only an attempt on this machine may set. */
  private saveOutcome(action: Action, outcome: Outcome): Promise<Artifact> {
    const { executors, secrets } = this.settings;
    const isStructure = structureOfExchange(executors.all(), executors.get(action.executor)?.identifiers);
    const cleaned = { ...secrets.scrub(outcome, isStructure), for_verifier: undefined, recheck: undefined };
    // It is saved as bytes, because striking secrets from the whole text could change its ids.
    return this.artifacts.save('outcome.json', Buffer.from(JSON.stringify(cleaned)));
  }

  private async endWithoutReply(id: string, action: Action, failure?: Failed): Promise<void> {
    const calls = await this.callsWithoutReply(id);
    const reply = failure && (await this.saveOutcome(action, failure));
    await this.store.transact((tx) => endSubmission(tx, id, { calls, reply }));
  }

  /** Nothing was spent if no worker took the action, or the one that did pays for nothing. Otherwise it is not known. */
  private async callsWithoutReply(id: string): Promise<Ending['calls']> {
    const { link } = this;
    const found = await link.describe(id);
    const history = found && (await link.call((client) => client.workflow.getHandle(id).fetchHistory()));
    const started = history?.events?.find((event) => event.activityTaskStartedEventAttributes);
    const taker = takerOf(found) ?? started?.activityTaskStartedEventAttributes?.identity;
    if (!taker) return [];
    return mayHavePaid(taker) ? undefined : [{ usd: 0, tokens: null, cost: 'unpriced', model: null }];
  }
}

async function syncSubmissions(store: Store, sync: Sync, config: RemoteConfig): Promise<string | undefined> {
  const submissions = store.refresh().read(statePaths.submissions) ?? {};
  for (const [id, submission] of Object.entries(submissions)) await sync.syncSubmission(id, submission);
  for (const queue of sync.unservedQueues) {
    if (await sync.hasWorker(queue)) continue;
    return `No worker is listening on the task queue ${queue}. Start one with \`loop worker --address ${config.address}\`.`;
  }
  return undefined;
}

/** Returns what keeps remote work from moving, if anything does. */
export async function syncWithServer(store: Store, settings: Settings): Promise<string | undefined> {
  const config = settings.config.agents.remote;
  if (!config)
    return 'Loops wait for workers, and remote is no longer in config/agents.yaml. Put it back, or cancel and retry them.';
  let link: Link | undefined;
  let sync: Sync | undefined;
  try {
    link = await Link.open(connectionOptions(settings, config), config.namespace, store.clock);
    sync = new Sync(store, settings, config, link);
    return await syncSubmissions(store, sync, config);
  } catch (error) {
    if (error instanceof LoopError) return `${error.message} ${error.hint}`;
    return `The Temporal server at ${config.address} cannot be used: ${messageOf(error)}`;
  } finally {
    await Promise.all([sync?.scratch.release(), link?.close()]);
  }
}
