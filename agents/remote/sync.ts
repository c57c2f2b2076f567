/** Brings the server and the home into agreement: submits what is missing, cancels what is unwanted, fetches what is done. */
import { failed } from '../../executors/contract.ts';
import {
  type Action,
  type Call,
  fits,
  type Loop,
  type Outcome,
  type RemoteConfig,
  type RepliesJob,
  type RepliesWorker,
  type Submissions,
} from '../../schemas/index.ts';
import { createGit } from '../capabilities/git.ts';
import { createScratch } from '../capabilities/scratch.ts';
import { LoopError, messageOf } from '../errors.ts';
import { move, save } from '../loops/lifecycle.ts';
import { lineage, settleCall } from '../loops/spending.ts';
import { addTokens, NO_TOKENS } from '../policy/budget.ts';
import { timeouts } from '../policy/limits.ts';
import type { Runtime } from '../runtime.ts';
import { createArtifacts } from '../store/artifacts.ts';
import { places } from '../store/layout.ts';
import type { Transaction } from '../store/transaction.ts';
import { duration, MINUTE } from '../time.ts';
import { receiveArtifacts, receiveBundle, sendArtifacts, sendBundle } from './cargo.ts';
import { BadCargo, Link } from './temporal.ts';

type Submission = Submissions[string];

const queueOf = (config: RemoteConfig, { executor }: Action): string => config.queues[executor] ?? config.task_queue;

const awaitsWorker = (loop: Loop | undefined, action: number): loop is Loop =>
  loop?.waiting_for === 'worker' && loop.actions === action;

function forget(tx: Transaction, id: string): void {
  const { [id]: gone, ...others } = tx.read(places.submissions) ?? {};
  if (gone) tx.put(places.submissions, others);
}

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
    const action = store.read(places.record(submission.loop, submission.action, 'action')) as Action;
    const handle = link.client.workflow.getHandle(id);
    const found = await link
      .call(() => handle.describe())
      .catch((error: Error) => (error.name === 'WorkflowNotFoundError' ? undefined : Promise.reject(error)));
    if (!awaitsWorker(store.refresh().loop(action.loop), action.attempt)) {
      if (found?.status.name === 'RUNNING') await link.call(() => handle.cancel());
      return store.transact((tx) => forget(tx, id));
    }
    try {
      if (!found) await this.submit(id, action, submission.call);
      else if (found.status.name === 'COMPLETED')
        return await this.fetch(id, submission, action, await link.call(() => handle.result()));
      else if (found.status.name !== 'RUNNING')
        return await this.deliver(
          id,
          submission,
          failed({ code: 'interrupted', message: 'The worker that was running it was lost.', retryable: true }),
        );
    } catch (error) {
      if (!(error instanceof BadCargo)) throw error;
      return this.deliver(id, submission, failed({ code: 'bad_cargo', message: error.message, retryable: true }));
    }
    const worker = found?.raw.pendingActivities?.[0]?.lastWorkerIdentity;
    if (!worker) return void this.unserved.add(queueOf(this.config, action));
    await store.transact((tx) => {
      const loop = tx.loop(action.loop);
      if (awaitsWorker(loop, action.attempt) && loop.worker !== worker)
        tx.say(
          'worker',
          save(tx, { ...loop, worker, why: `The worker ${worker} is running it.` }).id,
          `is with the worker ${worker}`,
        );
    });
  }

  /** The commits that the action starts from. A workspace that is not a repository does not travel. */
  private async packRepository({
    loop,
    workspace,
    plan,
    executor,
  }: Action): Promise<Pick<RepliesJob, 'bundle' | 'prefix' | 'origin'>> {
    const git = createGit();
    const prefix =
      workspace && executor !== 'browser'
        ? await git.attempt(workspace.path, ['rev-parse', '--show-prefix'])
        : undefined;
    if (!workspace || !prefix?.ok) return { bundle: null, prefix: '', origin: null };
    const starts = { base: plan.base ?? 'HEAD', from: (plan.from as { commit?: string } | null)?.commit };
    const refs = Object.entries(starts).flatMap(([name, commit]) =>
      commit ? [[`refs/loop/${loop}/${name}`, String(commit)] as const] : [],
    );
    for (const [ref, commit] of refs) await git.attempt(workspace.path, ['update-ref', ref, commit]);
    const origin = (await git.attempt(workspace.path, ['remote', 'get-url', workspace.settings.remote])).stdout
      .trim()
      .replace(/(?<=^https?:\/\/)[^/@]*@/, '');
    return {
      bundle: await sendBundle(
        this.link,
        this.scratch,
        workspace.path,
        refs.map(([ref]) => ref),
      ),
      prefix: prefix.stdout.trim(),
      origin: origin || null,
    };
  }

  private async submit(id: string, action: Action, call: Call | null): Promise<void> {
    const { link, runtime, config } = this;
    const cargo = {
      ...(await this.packRepository(action)),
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

  private async fetch(id: string, submission: Submission, { loop, workspace }: Action, parts: unknown): Promise<void> {
    const { link } = this;
    let reply: unknown;
    const text = Array.isArray(parts) ? String(await link.receive(parts)) : '';
    try {
      reply = JSON.parse(text);
    } catch {}
    if (!fits('replies-worker', reply)) throw new BadCargo('What the worker sent back does not fit its schema.');
    if (['children', 'revised'].includes(reply.outcome.kind))
      throw new BadCargo('A worker may not plan, or change what a loop is.');
    await receiveArtifacts(link, this.artifacts, reply.artifacts);
    if (reply.bundle && workspace) await receiveBundle(link, this.scratch, workspace.path, loop, reply.bundle);
    const { state } = reply;
    const outcome = JSON.parse(JSON.stringify(reply.outcome), (_key, part) =>
      typeof part === 'string' && part.startsWith(`${state}/artifacts/`)
        ? this.runtime.store.folder + part.slice(state.length)
        : part,
    );
    await this.deliver(id, submission, outcome, reply);
  }

  /** With no reply, what was spent is not known, and the reservation stands. */
  private async deliver(
    id: string,
    { loop: loopId, action, call }: Submission,
    outcome: Outcome,
    from?: RepliesWorker,
  ): Promise<void> {
    const reply = await this.artifacts.save('outcome.json', JSON.stringify(outcome));
    const calls = from && (await this.artifacts.save('calls.json', JSON.stringify(from.calls, null, 1)));
    await this.runtime.store.transact((tx) => {
      if (!tx.read(places.submissions)?.[id]) return;
      forget(tx, id);
      const usd = from?.calls.reduce((sum, each) => sum + each.usd, 0);
      const tokens = from?.calls.reduce((sum, each) => addTokens(sum, each.tokens ?? NO_TOKENS), NO_TOKENS) ?? null;
      const unpriced = usd === 0 && from?.calls.some(({ cost }) => cost === 'unpriced');
      if (call)
        settleCall(
          tx,
          action,
          call,
          { model: from?.calls[0]?.model ?? null, tokens, usd, reply: calls ?? null },
          unpriced,
        );
      const loop = tx.loop(loopId);
      if (!awaitsWorker(loop, action)) return;
      const heard = {
        ...loop,
        remote: { reply },
        worker: from?.worker ?? loop.worker,
        untrusted: loop.untrusted || from?.untrusted === true,
      };
      move(tx, heard, { type: 'ready', why: 'Its worker has finished, and the result is to be verified.' });
    });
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
    for (const [id, submission] of Object.entries(runtime.store.refresh().read(places.submissions) ?? {}))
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
