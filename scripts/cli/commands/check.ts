import type { CheckView } from '../../../schemas/index.ts';
import { command } from '../command.ts';
import { indent, lines } from '../layout.ts';
import { progressLine } from '../progress.ts';
import { paint } from '../terminal.ts';

const SHOWN_OUTPUT_LINES = 20;

function renderCommand({ stage, command, exit_code, denied, output }: CheckView['commands'][number]): string {
  const denials = denied.map((what) => paint('yellow', `  The sandbox denied ${what}.`));
  if (!exit_code) return lines(`${paint('green', '✓')} ${stage}: ${command}`, ...denials);
  const lastOutput = output.trim().split('\n').slice(-SHOWN_OUTPUT_LINES).join('\n');
  return lines(`${paint('red', '✗')} ${stage}: ${command} (exit ${exit_code})`, indent(lastOutput, '    '), ...denials);
}

function renderWorkspace({ workspace, base, commands, fault }: CheckView): string {
  const ranCheck = commands.some(({ stage }) => stage === 'check');
  const hasFailure = commands.some(({ exit_code }) => exit_code);
  return lines(
    `${workspace} at ${base.slice(0, 10)}`,
    ...commands.map(renderCommand),
    fault && paint('yellow', `Work here would wait for set-up. ${fault.message}\n${fault.hint}`),
    !ranCheck && !hasFailure && 'No check is configured or detected, so work here will be held for review.',
  );
}

export const checkCommand = command<CheckView>({
  usage: 'check [workspace]',
  summary: 'run a workspace’s set-up and checks in the sandbox, as the timer would',
  group: 'Set up',
  view: 'check',
  examples: ['loop check app', 'loop check .'],
  async run({ open, args: [reference = '.'] }) {
    const runtime = await open();
    runtime.activity.onProgress = (_, line) => progressLine.set(line);
    const { checkWorkspace } = await import('../../../agents/api/check.ts');
    return checkWorkspace(runtime, reference);
  },
  render: renderWorkspace,
  exitCode: ({ ok }) => (ok ? 0 : 1),
});
