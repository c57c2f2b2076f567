/** Turns the steps that an executor has handed back into the loop's children. */

import type { Executor } from '../../executors/contract.ts';
import { reads } from '../../executors/shared/attachments.ts';
import type { Children, Loop, Request, Step } from '../../schemas/index.ts';
import { loopId } from '../base/hashing.ts';
import { createLoop, requeue, saveLoop } from '../loops/lifecycle.ts';
import { requireLoop } from '../loops/records.ts';
import { mayHaveRunElsewhere } from '../policy/copies.ts';
import { takes } from '../policy/demands.ts';
import { withoutResult } from '../policy/phase.ts';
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

/** What a parent passes on to a step that does not say otherwise. Its budget is shared, and so is not among them. */
function inheritedBy(executor: Executor | undefined, parent: Loop, step: Step): Request {
  const { timeout, attempts, until, base, branch, agents } = parent.settings ?? {};
  const takesAgent = takes(executor, 'agent') && !step.agent && !step.agents;
  return {
    priority: parent.priority,
    timeout,
    attempts,
    until,
    ...(takes(executor, 'branch') && { base, branch }),
    ...(takesAgent && (agents ? { agents } : { agent: parent.agent ?? undefined })),
  };
}

function draftChild(routing: Routing, tx: Transaction, parent: Loop, step: Step, isByModel: boolean): Loop {
  const { id: stepId, checks = [], ...asked } = step;
  const executor = executorOfStep(routing, step);
  // An item's words are other people's, and are not read for references.
  const after = (parent.stack ? (step.after ?? []) : stepsBefore(step)).map((earlier) => childId(parent, earlier));
  const inherited = { ...inheritedBy(routing.executors.get(executor), parent, step), executor };
  const draft = draftLoop(routing, tx, {
    id: childId(parent, stepId),
    received_at: tx.at,
    origin: { source: 'parent', name: parent.id },
    request: { ...inherited, ...asked, checks: bindingChecks(routing, parent, step, isByModel), after },
    folder: parent.workspace ?? undefined,
  });
  // A step that looks something up must not fail over a picture that was for another step.
  const attachments = parent.attachments?.filter((file) => reads(routing.executors.traitsOf(executor), file));
  return {
    ...draft,
    title: titleOf(asText(withParameters(draft.text, parent.input.params))),
    parent: parent.id,
    step: stepId,
    due: parent.due,
    notes: parent.notes,
    follows: after.length ? null : parent.follows,
    from_copy: parent.from_copy && mayHaveRunElsewhere(tx.control(), '', draft.at),
    untrusted: parent.untrusted,
    local: parent.local,
    attachments: attachments?.length ? attachments : undefined,
    suggested_checks: isByModel ? checks : undefined,
  };
}

export function createChildren(routing: Routing, tx: Transaction, loop: Loop, planned: Children): Loop {
  const { steps, by_model, remarks = [] } = planned;
  const children = steps.map(({ id }) => childId(loop, id));
  const stack = routing.executors.traitsOf(loop.executor).stacks ? { items: [], turn: children[0] } : undefined;
  const allRemarks = [...(loop.remarks ?? []), ...remarks];
  // It is saved first, because an item of a stack looks at its parent to see whose turn it is.
  const parent = saveLoop(tx, {
    ...loop,
    children,
    failed_children: [],
    stack,
    forgiven: stack ? loop.attempts : loop.forgiven,
    contest: undefined,
    remarks: allRemarks.length ? allRemarks : undefined,
  });
  for (const step of steps) createLoop(tx, draftChild(routing, tx, parent, step, Boolean(by_model)));
  return requeue(tx, parent);
}

/** Gives a stack one more item, which comes last. The stack's verdict, and any request to approve it, are void. */
export function addItem(routing: Routing, tx: Transaction, parent: Loop, step: Step, notes: string[]): void {
  const draft = draftChild(routing, tx, parent, step, false);
  const grown = saveLoop(tx, {
    ...withoutResult(parent),
    children: [...parent.children, draft.id],
    forgiven: parent.attempts,
  });
  // It is moved once more, because it is a move of an item that has the stack choose whose turn it is.
  requeue(tx, createLoop(tx, { ...draft, notes }));
  requeue(tx, requireLoop(tx, grown.id), 'It has a new item.');
}
