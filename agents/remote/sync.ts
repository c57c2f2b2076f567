/** Brings the server and the home into agreement: submits what is missing, cancels what is unwanted, fetches what is done. */

import { join } from 'node:path';
import type { WorkflowExecutionDescription } from '@temporalio/client';
import type { Artifacts } from '../../executors/capabilities/artifacts.ts';
import { failed, Setback } from '../../executors/contract.ts';
import type {
  Action,
  Artifact,
  Failed,
  Heard,
  Outcome,
  RemoteConfig,
  RepliesJob,
  RepliesWorker,
} from '../../schemas/index.ts';
import { fits } from '../../schemas/index.ts';
import { LoopError, messageOf } from '../base/errors.ts';
import type { ReleasableScratch } from '../base/scratch.ts';
import { duration, MINUTE, SECOND } from '../base/time.ts';
import { lineage, requireAction } from '../loops/records.ts';
import { structureOfExchange } from '../policy/free-text.ts';
import type { TimeLimit } from '../policy/limits.ts';
import { attemptLimit, challengeLimit } from '../policy/limits.ts';
import { nameOfZone } from '../policy/zones.ts';
import type { Settings } from '../runtime/settings.ts';
import { createArtifacts } from '../store/artifacts.ts';
import { createScratchFor } from '../store/kept-folders.ts';
import { statePaths } from '../store/layout.ts';
import type { Store } from '../store/store.ts';
import { importTranscript } from '../store/transcripts.ts';
import { receiveCommits } from './bundles.ts';
import { readHandedChallenge } from './challenges.ts';
import { likelyHoldings, recordHolding } from './holdings.ts';
import { mayHavePaid, nameIn } from './identity.ts';
import { refuseLfs, sendRepository } from './repository.ts';
import type { Ending, Submission } from './submissions.ts';
import { awaitsWorker, endSubmission, recordWorker, resendSubmission, workflowIdOf } from './submissions.ts';
import { connectionOptions, failureOfTransfer, Link, TransferError } from './temporal.ts';
import { receiveArtifacts, sendArtifacts, withPathsMoved } from './transfer.ts';

/** A worker that has not asked for work for this long is taken to be gone. */
const WORKER_SILENT_MS = 2 * MINUTE;

/** After this many workers have lacked commits for a job, it is sent with the whole history, which none can lack. */
const MOST_REFUSALS = 3;
const MOST_RESENDS = MOST_REFUSALS + 3;

const NEVER_BEGUN = failed({
  code: 'not_begun',
  message: 'Workers kept taking it, and failing or being lost before they began it.',
  hint: 'See what `loop worker` prints there, and that it is of the same version as the home.',
  retryable: true,
});

const WORKER_LOST = failed({
  code: 'interrupted',
  message: 'The worker that was running it was lost.',
  retryable: true,
});

const queueOf = (config: RemoteConfig, { executor }: Action): string => config.queues[executor] ?? config.task_queue;

/** The identity of the worker that has taken the action, if one has. */
const takerOf = (found?: WorkflowExecutionDescription): string | undefined =>
  found?.raw.pendingActivities?.[0]?.lastWorkerIdentity || undefined;

/** Whether a worker may answer that submission with an outcome of this kind. */
function isAnswerTo({ challenge }: Submission, { kind }: RepliesWorker['outcome']): boolean {
  const own = challenge ? ['heard'] : ['produced', 'question'];
  return [...own, 'failed', 'blocked', 'lacks_commits'].includes(kind);
}

function parseWorkersReply(text: string, submission: Submission): RepliesWorker {
  let reply: unknown;
  try {
    reply = JSON.parse(text);
  } catch {
    reply = undefined;
  }
  if (!fits('replies-worker', reply)) throw new TransferError('What the worker sent back does not fit its schema.');
  if (reply.outcome.kind === 'children' || reply.outcome.kind === 'revised')
    throw new TransferError('A worker may not plan, or change what a loop is.');
  if (!isAnswerTo(submission, reply.outcome)) throw new TransferError('The worker did another job than it was given.');
  return reply;
}

/** A submission, with what it refers to. */
interface Job {
  id: string;
  workflowId: string;
  submission: Submission;
  action: Action;
  queue: string;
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

  async syncSubmission(id: string): Promise<void> {
    const { link, store } = this;
    const submission = store.refresh().read(statePaths.submissions)?.[id];
    if (!submission) return;
    const action = requireAction(store, submission.loop, submission.action);
    const workflowId = workflowIdOf(id, submission);
    const job = { id, workflowId, submission, action, queue: queueOf(this.config, action) };
    const found = await link.describe(workflowId);
    if (!awaitsWorker(store.refresh().loop(action.loop), action.attempt)) {
      // Unlike a cancellation, this needs no worker to carry it out. One that has the action hears at its next heartbeat.
      if (found?.status.name === 'RUNNING')
        await link.call((client) => client.workflow.getHandle(workflowId).terminate());
      await this.endWithoutReply(job);
      return;
    }
    try {
      await this.advance(job, found);
    } catch (error) {
      if (error instanceof Setback && error.outcome.kind === 'failed') return this.endWithoutReply(job, error.outcome);
      if (!(error instanceof TransferError)) throw error;
      await this.endWithoutReply(job, failureOfTransfer(error));
    }
  }

  /** The names of those that have lately asked the queue for work. */
  async listeningWorkers(queue: string): Promise<string[]> {
    const { pollers } = await this.link.call((client) =>
      client.workflowService.describeTaskQueue({ namespace: this.config.namespace, taskQueue: { name: queue } }),
    );
    const now = this.store.clock.now();
    return pollers
      .filter(({ lastAccessTime }) => now - Number(lastAccessTime?.seconds) * SECOND < WORKER_SILENT_MS)
      .map(({ identity }) => nameIn(identity ?? ''));
  }

  private async advance(job: Job, found?: WorkflowExecutionDescription): Promise<void> {
    if (found?.status.name === 'COMPLETED') return this.fetchReply(job);
    if (found && (await this.isLost(found))) return this.recoverFromLoss(job);
    if (!found) await this.submit(job);
    const worker = nameIn(takerOf(found) ?? '');
    if (worker) await this.store.transact((tx) => recordWorker(tx, job.submission, worker));
    else this.unservedQueues.add(job.queue);
  }

  /** Only a worker can end a workflow, so one whose activity has failed stays running if no worker is left. */
  private async isLost({ workflowId, status, raw }: WorkflowExecutionDescription): Promise<boolean> {
    if (status.name !== 'RUNNING') return true;
    if (raw.pendingActivities?.length) return false;
    const { events } = await this.link.call((client) => client.workflow.getHandle(workflowId).fetchHistory());
    return (events ?? []).some(
      (event) => event.activityTaskTimedOutEventAttributes ?? event.activityTaskFailedEventAttributes,
    );
  }

  private async recoverFromLoss(job: Job): Promise<void> {
    const fate = await this.link.decideFate(job.workflowId, 'withdrawn');
    return fate === 'withdrawn' ? this.resend(job) : this.endWithoutReply(job, WORKER_LOST);
  }

  private async resend(job: Job, held?: string[]): Promise<void> {
    const { id, submission } = job;
    if ((submission.resent ?? 0) >= MOST_RESENDS) return this.endWithoutReply(job, NEVER_BEGUN);
    await this.store.transact((tx) => resendSubmission(tx, id, submission, held));
    await this.syncSubmission(id);
  }

  /** For each worker that may take the job, the commits that it has. */
  private async expectedHoldings({ queue, submission }: Job, key: string): Promise<string[][]> {
    const { refusals = [] } = submission;
    if (refusals.length >= MOST_REFUSALS) return [];
    return [...refusals, ...likelyHoldings(this.store.cache, queue, key, await this.listeningWorkers(queue))];
  }

  private limitOf({ action, submission }: Job): TimeLimit {
    const { policies } = this.settings.config;
    return submission.challenge ? challengeLimit(policies) : attemptLimit(policies, action);
  }

  private async submit(job: Job): Promise<void> {
    const { link, scratch, settings, config } = this;
    const { action, submission } = job;
    const handed = submission.challenge && (await readHandedChallenge(this.artifacts, submission.challenge));
    if (submission.challenge && !handed) throw new TransferError('What was to be challenged has been lost.');
    const challenge = handed?.challenge;
    const { ignoresWorkspace } = settings.executors.traitsOf(action.executor);
    const holdingsOf = (key: string): Promise<string[][]> => this.expectedHoldings(job, key);
    const limit = this.limitOf(job);
    const sent: RepliesJob = {
      action,
      loops: lineage(this.store, action.loop),
      budget_usd: submission.call?.usd ?? 0,
      timeout_key: limit.key,
      timezone: nameOfZone(settings.zone),
      repository: ignoresWorkspace ? null : await sendRepository(link, scratch, { action, challenge }, holdingsOf),
      challenge,
      artifacts: await sendArtifacts(link, this.artifacts, [action.plan, action.attachments, challenge]),
    };
    const limits = { workMs: limit.ms, heartbeatMs: duration(config.heartbeat_timeout) };
    const parts = await link.send(Buffer.from(JSON.stringify(sent)));
    await link.start('attempt', job.workflowId, job.queue, [parts, limits]);
  }

  private async fetchReply(job: Job): Promise<void> {
    const { link, store } = this;
    const { id, workflowId, action, submission } = job;
    const parts: unknown = await link.call((client) => client.workflow.getHandle(workflowId).result());
    const reply = parseWorkersReply(Array.isArray(parts) ? String(await link.receive(parts)) : '', submission);
    if (reply.holding) recordHolding(store.cache, job.queue, reply.worker, reply.holding);
    if (reply.outcome.kind === 'lacks_commits') return this.resend(job, reply.holding?.commits ?? []);

    await receiveArtifacts(link, this.artifacts, reply.artifacts);
    const origin = { loop: action.loop, action: action.attempt, worker: reply.worker };
    for (const sent of reply.transcripts ?? [])
      importTranscript(store.folder, origin, sent, this.settings.secrets.redact);
    if (action.workspace && !submission.challenge && (reply.refs || reply.bundle)) {
      await receiveCommits(link, this.scratch, action.workspace.path, action.loop, reply);
      await refuseLfs(action.workspace.path, `refs/loop/${action.loop}/${action.attempt}`);
    }
    const outcome = withPathsMoved(reply.outcome, join(reply.state, 'artifacts'), join(store.folder, 'artifacts'));
    const log = await this.artifacts.save('calls.json', JSON.stringify(reply.calls, null, 1));
    const saved = await this.saveOutcome(job, outcome);
    await store.transact((tx) => endSubmission(tx, id, { reply: saved, calls: reply.calls, log, from: reply }));
  }

  /** Saves it without secrets, and without the fields that only an attempt on this machine may set. */
  private saveOutcome({ action, submission }: Job, outcome: Outcome | Heard): Promise<Artifact> {
    const { executors, secrets } = this.settings;
    const isStructure = structureOfExchange(executors.all(), executors.get(action.executor)?.identifiers);
    const cleaned = { ...secrets.scrub(outcome, isStructure), for_verifier: undefined, recheck: undefined };
    const saved = submission.challenge ? { handed: submission.challenge, answer: cleaned } : cleaned;
    // It is saved as bytes, because striking secrets from the whole text could change its ids.
    return this.artifacts.save('outcome.json', Buffer.from(JSON.stringify(saved)));
  }

  private async endWithoutReply(job: Job, failure?: Failed): Promise<void> {
    const calls = await this.callsWithoutReply(job.workflowId);
    const reply = failure && (await this.saveOutcome(job, failure));
    await this.store.transact((tx) => endSubmission(tx, job.id, { reply, calls }));
  }

  /** Nothing was spent if no worker began the job, or the one that did pays for nothing. Otherwise it is not known. */
  private async callsWithoutReply(workflowId: string): Promise<Ending['calls']> {
    const { link } = this;
    const found = await link.describe(workflowId);
    const history = found && (await link.call((client) => client.workflow.getHandle(workflowId).fetchHistory()));
    const started = history?.events?.find((event) => event.activityTaskStartedEventAttributes);
    const taker = takerOf(found) ?? started?.activityTaskStartedEventAttributes?.identity;
    if (!taker || (await link.decideFate(workflowId, 'withdrawn')) === 'withdrawn') return [];
    return mayHavePaid(taker) ? undefined : [{ usd: 0, tokens: null, cost: 'unpriced', model: null }];
  }
}

async function syncSubmissions(store: Store, sync: Sync, config: RemoteConfig): Promise<string | undefined> {
  const submissions = store.refresh().read(statePaths.submissions) ?? {};
  for (const id of Object.keys(submissions)) await sync.syncSubmission(id);
  for (const queue of sync.unservedQueues) {
    const workers = await sync.listeningWorkers(queue);
    if (workers.length) continue;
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
