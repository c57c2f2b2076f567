/** The commands that keep showing the home until they are stopped. */

import { once } from 'node:events';
import type { StatusView } from '../../../schemas/index.ts';
import { numberOption } from '../arguments.ts';
import { command } from '../command.ts';
import { stopOnSignals } from '../signals.ts';
import { renderTop, runTop, topView } from '../top.ts';

export const topCommand = command<StatusView | undefined>({
  usage: 'top',
  summary: 'a live view of what runs and what waits; one snapshot when piped',
  group: 'Look',
  view: 'status',
  examples: ['loop top'],
  async run({ open, json }) {
    const runtime = await open();
    if (json || !process.stdout.isTTY) return topView(runtime);
    stopOnSignals(runtime.stopping);
    await runTop(runtime);
    return undefined;
  },
  render: (view) => (view ? renderTop(view) : ''),
});

export const dashboardCommand = command<void, { port?: string }>({
  usage: 'dashboard',
  summary: 'serve a local page to look and decide from, until Ctrl-C',
  group: 'Look',
  view: 'dashboard',
  options: { '--port <number>': 'default: any that is free' },
  examples: ['loop dashboard', 'loop dashboard --port 4400'],
  async run({ open, options, json }) {
    const runtime = await open();
    const { serveDashboard } = await import('../../dashboard/server.ts');
    const { url, close } = await serveDashboard(runtime, numberOption('--port', options.port, 0));
    stopOnSignals(runtime.stopping);
    console.log(json ? JSON.stringify({ url }) : `${url}\nAnyone with this address can approve. Ctrl-C ends it.`);
    await once(runtime.stopping.signal, 'abort');
    close();
  },
  render: () => '',
});
