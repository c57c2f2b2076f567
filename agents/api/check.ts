import { environmentFault } from '../../executors/shared/environment-faults/index.ts';
import { tryBase } from '../../executors/shared/set-up/base-trial.ts';
import type { CheckView } from '../../schemas/index.ts';
import { LoopError, usageError } from '../base/errors.ts';
import { actionLimit } from '../policy/limits.ts';
import { resolveWorkspace } from '../requests/places.ts';
import type { ExecutorCall } from '../runtime/caller.ts';
import { subjectWithoutAttempt } from '../runtime/caller.ts';
import { requireWorkspace } from '../runtime/requirements.ts';
import type { Runtime } from '../runtime/runtime.ts';
import { checkOutBase, WORKSPACE_NEEDS } from '../sources/probes/base-checkout.ts';
import { lastTick } from '../upkeep/timer.ts';

const LONGEST_OUTPUT = 4000;

/** Runs a workspace's set-up and checks on its base, as an attempt under the timer would if nothing were remembered. */
export async function checkWorkspace(
  { store, settings, callExecutor }: Runtime,
  reference: string,
): Promise<CheckView> {
  const workspace = requireWorkspace(settings, resolveWorkspace(settings, reference, process.cwd()));
  if (!workspace) throw usageError('usage', 'No workspace was named.', 'Give its name or its folder.');
  process.env.PATH = lastTick(store).path ?? process.env.PATH;
  const call: ExecutorCall = {
    executor: { needs: WORKSPACE_NEEDS },
    subject: subjectWithoutAttempt('check', workspace),
    limit: actionLimit(settings.config.policies, settings.executors.requireDefaultFor('code change').name, 'Checking'),
  };
  const outcome = await callExecutor(call, async (tools) => {
    const { base, checks, checkout } = await checkOutBase(workspace, tools, true);
    const trial = await tryBase(checkout, checks);
    return { kind: 'tried' as const, base, ...trial, fault: environmentFault(trial, checkout) };
  });
  if (outcome.kind !== 'tried') throw new LoopError('cannot_check', outcome.message, outcome.hint ?? 'Try again.');
  const commands = outcome.ran.map(({ stage, command, finished: { exitCode, denied, output } }) => ({
    stage,
    command,
    exit_code: exitCode,
    denied,
    output: output.slice(-LONGEST_OUTPUT),
  }));
  const fault = outcome.fault ? { message: outcome.fault.message, hint: outcome.fault.hint } : undefined;
  return { ok: outcome.passed, fault, workspace: workspace.name ?? workspace.path, base: outcome.base, commands };
}
