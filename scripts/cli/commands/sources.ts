/** The commands for the sources of work other than the inbox: the chat and probes. */

import { plural } from '../../../agents/api/basics.ts';
import { pollOnce } from '../../../agents/api/polling.ts';
import type { PollView, ProbeView } from '../../../schemas/index.ts';
import { command } from '../command.ts';
import { lines } from '../layout.ts';

export const pollCommand = command<PollView>({
  usage: 'poll',
  summary: 'take in Telegram’s updates, once',
  group: 'Work',
  view: 'poll',
  examples: ['loop poll'],
  run: async ({ open }) => pollOnce(await open()),
  render: ({ polled, enqueued, ignored, approvals }) =>
    `${plural(polled, 'update')}: ${enqueued} enqueued, ${plural(approvals, 'approval')}, ${ignored} ignored.`,
});

function renderProbe({ name, proposed, problem }: ProbeView[number]): string {
  const proposals = `${plural(proposed.length, 'new proposal')} ${proposed.join(' ')}`;
  return `${name}: ${problem ?? proposals}`;
}

export const probeCommand = command<ProbeView>({
  usage: 'probe [name]',
  summary: 'look for work to propose, now',
  group: 'Work',
  view: 'probe',
  examples: ['loop probe', 'loop probe todos'],
  async run({ open, args: [name] }) {
    const { probeNow } = await import('../../../agents/api/probes.ts');
    return probeNow(await open(), name);
  },
  render: (view) => lines(...view.map(renderProbe)) || 'No probes. Add them to config/loops.yaml.',
  exitCode: (view) => (view.some(({ problem }) => problem) ? 1 : 0),
});
