import { hostname } from 'node:os';
import { usageError } from '../../../agents/base/errors.ts';
import { plural } from '../../../agents/base/text.ts';
import { fits, type RemoteConfig, type WorkerView } from '../../../schemas/index.ts';
import { command, stopOnSignals } from '../command.ts';

export const workerCommand = command<WorkerView, { address?: string; taskQueue?: string; name?: string }>({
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
  async run({ open, options: { address, taskQueue, name = `${hostname()}-${process.pid}` }, say }) {
    const runtime = await open();
    // Validating fills in the defaults.
    const settings = {
      remote: {
        ...runtime.config.agents.remote,
        ...(address && { address }),
        ...(taskQueue && { task_queue: taskQueue }),
      },
    };
    if (!fits('agents-config', settings))
      throw usageError('usage', 'A worker needs a server.', 'Give --address HOST:PORT.');
    stopOnSignals(runtime.stopping);
    return (await import('../../worker/serve.ts')).serveWorker(runtime, settings.remote as RemoteConfig, name, say);
  },
  render: ({ name, actions }) => `${name} ran ${plural(actions, 'action')}.`,
});
