import type { CheckView } from '../../../schemas/index.ts';
import { command } from '../command.ts';
import { indent, lines, paint, progressLine } from '../terminal.ts';

const renderCommand = ({ stage, command, exit_code, denied, output }: CheckView['commands'][number]): string =>
  lines(
    `${exit_code ? paint('red', '✗') : paint('green', '✓')} ${stage}: ${command}${exit_code ? ` (exit ${exit_code})` : ''}`,
    exit_code && indent(output.trim().split('\n').slice(-20).join('\n'), '    '),
    ...denied.map((what) => paint('yellow', `  The sandbox denied ${what}.`)),
  );

export const checkCommand = command<CheckView>({
  usage: 'check [workspace]',
  summary: 'run a workspace’s set-up and checks in the sandbox, as the timer would',
  group: 'Set up',
  view: 'check',
  examples: ['loop check app', 'loop check .'],
  async run({ open, args: [reference = '.'] }) {
    const runtime = await open();
    runtime.onProgress = (_, line) => progressLine.set(line);
    return (await import('../../../agents/api/check.ts')).checkWorkspace(runtime, reference);
  },
  render: ({ workspace, base, commands }) =>
    lines(
      `${workspace} at ${base.slice(0, 10)}`,
      ...commands.map(renderCommand),
      !commands.some(({ stage, exit_code }) => stage === 'check' || exit_code) &&
        'No check is configured or detected, so work here will be held for review.',
    ),
  exitCode: ({ ok }) => (ok ? 0 : 1),
});
