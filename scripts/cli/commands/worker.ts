import { hostname } from 'node:os';
import { plural, usageError } from '../../../agents/api/basics.ts';
import { fits, type RemoteConfig, type WorkerView } from '../../../schemas/index.ts';
import { command } from '../command.ts';
import { stopOnSignals } from '../signals.ts';

interface WorkerOptions {
  address?: string;
  taskQueue?: string;
  name?: string;
}

function applyFlags(configured: RemoteConfig | undefined, { address, taskQueue }: WorkerOptions): RemoteConfig {
  const remote: Partial<RemoteConfig> = { ...configured };
  if (address) remote.address = address;
  if (taskQueue) remote.task_queue = taskQueue;
  const config: unknown = { remote };
  // Validating also fills in the defaults.
  if (fits('agents-config', config) && config.remote) return config.remote;
  throw usageError('usage', 'A worker needs a server.', 'Give --address HOST:PORT.');
}

export const workerCommand = command<WorkerView, WorkerOptions>({
  usage: 'worker',
  summary: 'run another home’s attempts, through a Temporal server',
  group: 'Work',
  view: 'worker',
  options: {
    '--address <host:port>': 'the server (default: remote.address)',
    '--task-queue <name>': 'default: fileloop',
    '--name <name>': 'what `loop show` calls it',
  },
  examples: ['loop worker --address 127.0.0.1:7233', 'loop worker --address temporal.lan:7233 --task-queue desk'],
  async run({ open, options, say }) {
    const name = options.name ?? `${hostname()}-${process.pid}`;
    const runtime = await open();
    const config = applyFlags(runtime.settings.config.agents.remote, options);
    stopOnSignals(runtime.stopping);
    const { serveWorker } = await import('../../worker/serve.ts');
    return serveWorker(runtime, config, name, say);
  },
  render: ({ name, actions }) => `${name} ran ${plural(actions, 'action')}.`,
});
