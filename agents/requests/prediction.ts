/** For a dry run of a workflow: the order of its steps, and which of them will wait for the owner's approval. */

import type { EnqueueView } from '../../schemas/index.ts';
import { valueAt } from '../base/values.ts';
import { decideApproval } from '../policy/approvals.ts';
import { fillIn, inOrder, stepsBefore } from '../policy/references.ts';
import { executorOfStep } from '../policy/routing.ts';
import { applyRules } from '../policy/rules.ts';
import type { ListedSteps } from '../policy/steps.ts';
import { inputOfStep } from '../policy/steps.ts';
import { workspaceFor } from '../runtime/requirements.ts';
import type { Settings } from '../runtime/settings.ts';

type Prediction = NonNullable<EnqueueView['steps']>[number];

/** A review that depends on a step's result, such as a rule about changed paths, cannot be predicted. */
export function predictApprovals(
  settings: Settings,
  { steps, params = {} }: ListedSteps,
  parentWorkspace: string | null,
  now: number,
): Prediction[] {
  const { rules, recipients } = settings.config.policies;
  const untrustedSteps = new Set<string>();
  const predictions: Prediction[] = [];
  for (const step of inOrder(steps)) {
    const executor = executorOfStep(settings, step);
    const after = stepsBefore(step);
    const input = fillIn(inputOfStep(settings, step, now), (path) => valueAt({ params }, path) ?? '');
    const workspace = workspaceFor(settings, step.workspace ?? parentWorkspace);
    const foreseen = settings.executors.get(executor)?.foresee?.(input, workspace, recipients) ?? {};
    const untrusted = foreseen.untrusted === true || after.some((id) => untrustedSteps.has(id));
    if (untrusted) untrustedSteps.add(step.id);

    const { recipient } = foreseen;
    const effect = foreseen.effect ? { approval: foreseen.effect, recipient } : null;
    const decision = decideApproval({ effect, untrusted, checks: applyRules(rules, executor, { recipient }) });
    predictions.push({ id: step.id, executor, after, approval: decision.kind === 'needed' });
  }
  return predictions;
}
