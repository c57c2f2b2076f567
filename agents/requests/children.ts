/** Turns the steps that an executor has handed back into the loop's children. */

import type { Children, Loop, Step } from '../../schemas/index.ts';
import { loopId } from '../base/hashing.ts';
import { createLoop, requeue } from '../loops/lifecycle.ts';
import { mayHaveRunElsewhere } from '../policy/copies.ts';
import { takes } from '../policy/demands.ts';
import { asText, stepsBefore } from '../policy/references.ts';
import type { Routing } from '../policy/routing.ts';
import { executorOfStep } from '../policy/routing.ts';
import { withParameters } from '../policy/steps.ts';
import { titleOf } from '../policy/wording.ts';
import type { Transaction } from '../store/transaction.ts';
import { draftLoop } from './drafting.ts';

const childId = (parent: Loop, step: string): string => loopId(`${parent.id}/${parent.actions}/${step}`);

/** A model's checks for its own step are only suggestions. The owner's checks for the goal are binding. */
function bindingChecks({ executors }: Routing, parent: Loop, step: Step, isByModel: boolean): string[] {
  if (!isByModel) return step.checks ?? [];
  return executors.traitsOf(step.executor ?? '').getsPlanChecks ? parent.checks : [];
}

function draftChild(routing: Routing, tx: Transaction, parent: Loop, step: Step, isByModel: boolean): Loop {
  const { id: stepId, checks = [], ...asked } = step;
  const executor = executorOfStep(routing, step);
  const agent = takes(routing.executors.get(executor), 'agent') ? parent.agent : null;
  const after = stepsBefore(step).map((earlier) => childId(parent, earlier));
  const inherited = { priority: parent.priority, agent: agent ?? undefined, executor };
  const draft = draftLoop(routing, tx, {
    id: childId(parent, stepId),
    received_at: tx.at,
    origin: { source: 'parent', name: parent.id },
    request: { ...inherited, ...asked, checks: bindingChecks(routing, parent, step, isByModel), after },
    folder: parent.workspace ?? undefined,
  });
  return {
    ...draft,
    title: titleOf(asText(withParameters(draft.text, parent.input.params))),
    parent: parent.id,
    step: stepId,
    due: parent.due,
    follows: after.length ? null : parent.follows,
    from_copy: parent.from_copy && mayHaveRunElsewhere(tx.control(), '', draft.at),
    untrusted: parent.untrusted,
    local: parent.local,
    suggested_checks: isByModel ? checks : undefined,
  };
}

export function createChildren(routing: Routing, tx: Transaction, parent: Loop, { steps, by_model }: Children): Loop {
  for (const step of steps) createLoop(tx, draftChild(routing, tx, parent, step, Boolean(by_model)));
  const children = steps.map(({ id }) => childId(parent, id));
  return requeue(tx, { ...parent, children, failed_children: [] });
}
