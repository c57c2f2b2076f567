import { join } from 'node:path';
import { LoopError, messageOf } from '../../agents/base/errors.ts';
import { PACKAGE } from '../../agents/base/paths.ts';
import { SECOND } from '../../agents/base/time.ts';
import { isMetered } from '../../agents/capabilities/coding-agents/login.ts';
import { identityOf } from '../../agents/remote/identity.ts';
import { connectionOptions, Link, optional } from '../../agents/remote/temporal.ts';
import type { Runtime } from '../../agents/runtime/runtime.ts';
import type { RemoteConfig, WorkerView } from '../../schemas/index.ts';
import { runJob } from './job.ts';
import type { Limits } from './workflows.ts';

/** Takes actions from a task queue until it is stopped. A cancellation arrives in answer to a heartbeat. */
export async function serveWorker(
  runtime: Runtime,
  config: RemoteConfig,
  name: string,
  say: (line: string) => void,
): Promise<WorkerView> {
  const [temporal, { Context }] = await optional(() =>
    Promise.all([import('@temporalio/worker'), import('@temporalio/activity')]),
  );
  temporal.Runtime.install({ logger: new temporal.DefaultLogger('ERROR'), shutdownSignals: [] });
  const link = await Link.open(runtime, config).catch((error) => {
    throw new LoopError(
      'no_server',
      `The Temporal server at ${config.address} cannot be reached: ${messageOf(error)}`,
      'Check --address, and the remote settings in this home.',
    );
  });
  const connection = await temporal.NativeConnection.connect(connectionOptions(runtime, config));
  const { agents, models } = runtime.config.agents;
  const mayPay = Object.keys(models).length > 0 || Object.values(agents).some(isMetered);
  const view = { name, actions: 0 };

  async function work(job: string[], { workMs }: Limits): Promise<string[]> {
    const context = Context.current();
    const beat = setInterval(() => context.heartbeat(), SECOND);
    say(`Running ${context.info.workflowExecution?.workflowId}`);
    view.actions++;
    return runJob({ home: runtime.home, name, link, mayPay }, job, workMs, context.cancellationSignal).finally(() =>
      clearInterval(beat),
    );
  }

  try {
    const worker = await temporal.Worker.create({
      connection,
      identity: identityOf(name, mayPay),
      namespace: config.namespace,
      taskQueue: config.task_queue,
      workflowsPath: join(PACKAGE, 'dist/workflows.js'),
      activities: { work },
      maxConcurrentActivityTaskExecutions: runtime.config.policies.concurrency,
      maxHeartbeatThrottleInterval: 2 * SECOND,
      // A cached workflow would be tied to this worker, and wait for it if it were lost.
      maxCachedWorkflows: 0,
    });
    runtime.stopping.signal.addEventListener('abort', () => worker.shutdown());
    say(`${name} is listening on ${config.task_queue} at ${config.address}`);
    if (!runtime.stopping.signal.aborted) await worker.run();
  } finally {
    await Promise.all([link.close(), connection.close()]);
  }
  return view;
}
