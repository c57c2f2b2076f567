/** What a loop needs from the settings in order to run. Each throws a `Setback` that has the loop wait for set-up. */

import type { Executor, Need } from '../../executors/contract.ts';
import { needsSetup, Setback } from '../../executors/contract.ts';
import type { Blocked, Workspace } from '../../schemas/index.ts';
import type { LoopError } from '../base/errors.ts';
import type { HomeSecrets } from '../base/secrets.ts';
import { findWorkspace } from '../config/workspaces.ts';
import type { Settings } from './settings.ts';

/** The wait that all the loops of a broken executor share, with its incident. */
export const waitForBrokenExecutor = (secrets: HomeSecrets, name: string, { message, hint }: LoopError): Blocked => ({
  ...needsSetup(`The ${name} executor cannot be loaded: ${secrets.redact(message)}`, hint),
  subject: `executor ${name}`,
  recheck: 'prepare',
});

export function requireExecutor({ executors, config, secrets }: Settings, name: string): Executor {
  const executor = executors.forAction(name);
  const fault = executors.broken.get(name);
  if (!executor && fault) throw new Setback(waitForBrokenExecutor(secrets, name, fault));
  if (!executor) {
    const hint = 'Install it, or cancel the loop and enqueue it with another --executor.';
    throw new Setback(needsSetup(`The ${name} executor is not installed.`, hint));
  }
  if (config.policies.executors[name]?.enabled === false) {
    const hint = `Set executors.${name}.enabled to true in config/policies.yaml.`;
    throw new Setback(needsSetup(`The ${name} executor is turned off.`, hint));
  }
  return executor;
}

/** The workspace that a name or a path refers to, or the default one. Null if there is no reference and no default. */
export function workspaceFor({ home, config }: Settings, reference: string | null | undefined): Workspace | null {
  const chosen = reference ?? config.loops.default_workspace;
  return chosen ? findWorkspace(home, config.loops, chosen) : null;
}

/** As `workspaceFor`, except that a name which is not configured is an obstacle. */
export function requireWorkspace(settings: Settings, reference: string | null): Workspace | null {
  const workspace = workspaceFor(settings, reference);
  const name = reference ?? settings.config.loops.default_workspace;
  if (workspace || !name) return workspace;
  const hint = 'Add it under workspaces in config/loops.yaml.';
  throw new Setback(needsSetup(`There is no workspace named "${name}".`, hint));
}

/** An action's workspace with its settings as they are now. Two names may share a folder, so the name is tried first. */
export function reloadWorkspace(settings: Settings, recorded: Workspace): Workspace | null {
  const named = recorded.name ? workspaceFor(settings, recorded.name) : null;
  return named?.path === recorded.path ? named : workspaceFor(settings, recorded.path);
}

/** Whether any executor that is turned on needs this capability. */
export const isNeeded = ({ executors, config }: Settings, need: Need): boolean =>
  executors.all().some(({ name, needs }) => {
    const isOptional = executors.traitsOf(name).optionalNeeds?.includes(need);
    return needs.includes(need) && !isOptional && config.policies.executors[name]?.enabled !== false;
  });
