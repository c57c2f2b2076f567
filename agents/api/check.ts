import { code } from '../../executors/code/index.ts';
import { Checkout, repositoryOf } from '../../executors/shared/checkout.ts';
import { survey } from '../../executors/shared/survey.ts';
import { runTrial } from '../../executors/shared/trial.ts';
import type { CheckView, Workspace } from '../../schemas/index.ts';
import { LoopError } from '../base/errors.ts';
import { workspaceOf } from '../briefs/task.ts';
import { timeouts } from '../policy/limits.ts';
import { resolveWorkspace } from '../requests/checking.ts';
import { supervised } from '../runtime/caller.ts';
import type { Runtime } from '../runtime/runtime.ts';
import { lastTick } from '../upkeep/heartbeat.ts';

/** Runs a workspace's set-up and checks on its base, as an attempt under the timer would. */
export async function checkWorkspace(runtime: Runtime, reference: string): Promise<CheckView> {
  const workspace = workspaceOf(runtime, {
    workspace: resolveWorkspace(runtime, reference, process.cwd()),
  }) as Workspace;
  process.env.PATH = lastTick(runtime).path ?? process.env.PATH;
  const subject = { loop: 'check', attempt: 0, input: {}, workspace, untrusted: false };
  const outcome = await supervised(
    runtime,
    { executor: code, subject, timeoutMs: timeouts(runtime.config.policies, code.name).action },
    async (tools) => {
      const { base, setup, checks } = await survey(workspace, [], tools);
      const checkout = await Checkout.of(base, await repositoryOf(workspace, tools), workspace, tools);
      return { kind: 'tried' as const, base, ...(await runTrial(checkout, setup, checks)) };
    },
  );
  if (outcome.kind !== 'tried') throw new LoopError('cannot_check', outcome.message, outcome.hint ?? 'Try again.');
  const commands = outcome.ran.map(({ stage, command, finished: { exitCode, denied, output } }) => ({
    stage,
    command,
    exit_code: exitCode,
    denied,
    output: output.slice(-4000),
  }));
  return { ok: outcome.passed, workspace: workspace.name ?? workspace.path, base: outcome.base, commands };
}
