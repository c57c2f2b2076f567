/** Parents and their children. Workflows and plans are both this. */

import type { Check, Children, Loop, Outcome } from '../../schemas/index.ts';
import { loopId } from '../base/hashing.ts';
import { clip, plural } from '../base/text.ts';
import { mayHaveRunElsewhere } from '../policy/copies.ts';
import { takes } from '../policy/demands.ts';
import { asText, fillIn, stepsBefore, valueAt } from '../policy/references.ts';
import { titleOf } from '../policy/routing.ts';
import { executorOfStep } from '../policy/steps.ts';
import { draftLoop } from '../requests/drafting.ts';
import type { Runtime } from '../runtime/runtime.ts';
import type { Snapshot } from '../store/reader.ts';
import type { Transaction } from '../store/transaction.ts';
import { createLoop, requeue } from './lifecycle.ts';
import { answerOf } from './records.ts';

/** Outputs are not known yet, so their references stay. */
const withParameters = (text: string, params: unknown): string =>
  asText(fillIn(text, (path) => valueAt({ params }, path) ?? `{{${path}}}`));

export function spawnChildren(runtime: Runtime, tx: Transaction, parent: Loop, { steps, by_model }: Children): Loop {
  const idOf = (step: string): string => loopId(`${parent.id}/${parent.actions}/${step}`);
  for (const planned of steps) {
    const { id: step, checks = [], ...rest } = planned;
    // The owner's checks on a goal are for the code that its plan writes.
    const owners = by_model ? (['code', 'planner'].includes(rest.executor ?? '') ? parent.checks : []) : checks;
    const executor = executorOfStep(runtime, planned);
    const agent = takes(runtime.executors.get(executor), 'agent') ? parent.agent : null;
    const inherited = { priority: parent.priority, agent: agent ?? undefined, executor };
    const request = { ...inherited, ...rest, checks: owners, after: stepsBefore(planned).map(idOf) };
    const origin = { source: 'parent', name: parent.id } as const;
    const draft = draftLoop(runtime, tx, {
      id: idOf(step),
      received_at: tx.at,
      origin,
      request,
      folder: parent.workspace ?? undefined,
    });
    createLoop(tx, {
      ...draft,
      title: titleOf(withParameters(draft.text, parent.input.params)),
      parent: parent.id,
      step,
      due: parent.due,
      follows: request.after.length ? null : parent.follows,
      from_copy: parent.from_copy && mayHaveRunElsewhere(tx.control(), '', draft.at),
      untrusted: parent.untrusted,
      local: parent.local,
      suggested_checks: by_model ? checks : undefined,
    });
  }
  return requeue(tx, { ...parent, children: steps.map(({ id }) => idOf(id)), failed_children: [] });
}

export const childrenOf = (state: Snapshot, parent: Loop): Loop[] =>
  parent.children.flatMap((id) => state.loop(id) ?? []);

/** A parent's outcome, once none of its children can move. */
export function gather(state: Snapshot, parent: Loop, replans: boolean): { outcome: Outcome; checks: Check[] } {
  const children = childrenOf(state, parent);
  const marks = { untrusted: children.some(({ untrusted }) => untrusted) };
  const unfinished = children.filter(({ status }) => status !== 'done');
  if (unfinished.length) {
    const causes = unfinished.filter(({ status }) => status !== 'waiting').slice(0, 5);
    const message = causes
      .map(
        ({ step, id, status, why }) => `Step ${step} (${id}) ${status === 'failed' ? status : `is ${status}`}: ${why}`,
      )
      .join('\n');
    // A step that the owner cancelled is not for a planner to work around.
    const retryable = replans && causes.every(({ status }) => status === 'failed');
    const finished = retryable
      ? children.flatMap((child) =>
          child.status === 'done'
            ? `\nStep ${child.step} is done (${child.title}): ${clip(answerOf(state, child)?.summary ?? '', 600)}`
            : [],
        )
      : [];
    return {
      outcome: { kind: 'failed', code: 'step_failed', message: message + finished.join(''), retryable, ...marks },
      checks: [],
    };
  }
  const needed = new Set(children.flatMap(({ after }) => after));
  const answers = children.map((child) => ({ child, answer: answerOf(state, child) }));
  const last = answers.filter(({ child }) => !needed.has(child.id));
  return {
    outcome: {
      kind: 'produced',
      summary: last.map(({ child, answer }) => `${child.step}: ${answer?.summary}`).join('\n\n'),
      output: { steps: Object.fromEntries(answers.map(({ child, answer }) => [child.step, answer?.output])) },
      evidence: [],
      ...marks,
      local: children.some(({ local }) => local),
    },
    checks: [
      { name: 'steps', outcome: 'pass', detail: `${plural(children.length, 'step')} done, each by its own checks.` },
    ],
  };
}
