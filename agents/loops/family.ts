/** Parents and their children. Workflows and plans are both this. */
import type { Check, Loop, Outcome, Step } from '../../schemas/index.ts';
import { loopId } from '../hashing.ts';
import type { Runtime } from '../runtime.ts';
import type { Snapshot } from '../store/reader.ts';
import type { Transaction } from '../store/transaction.ts';
import { count } from '../words.ts';
import { draftLoop } from './drafting.ts';
import { create, release } from './lifecycle.ts';
import { answerOf } from './records.ts';

export function spawnChildren(runtime: Runtime, tx: Transaction, parent: Loop, steps: Step[]): Loop {
  const idOf = (step: string): string => loopId(`${parent.id}/${parent.actions}/${step}`);
  for (const { id: step, after = [], ...rest } of steps) {
    const request = { priority: parent.priority, agent: parent.agent ?? undefined, ...rest, after: after.map(idOf) };
    const origin = { source: 'parent', name: parent.id } as const;
    const draft = draftLoop(runtime, tx, {
      id: idOf(step),
      received_at: tx.at,
      origin,
      request,
      folder: parent.workspace ?? undefined,
    });
    create(tx, { ...draft, parent: parent.id, step, due: parent.due, untrusted: parent.untrusted });
  }
  return release(tx, { ...parent, children: steps.map(({ id }) => idOf(id)), failed_children: [] });
}

export const childrenOf = (state: Snapshot, parent: Loop): Loop[] =>
  parent.children.flatMap((id) => state.loop(id) ?? []);

/** A parent's outcome, once none of its children can move. */
export function gather(state: Snapshot, parent: Loop): { outcome: Outcome; checks: Check[] } {
  const children = childrenOf(state, parent);
  const unfinished = children.filter(({ status }) => status !== 'done');
  if (unfinished.length) {
    const causes = unfinished.filter(({ status }) => status !== 'waiting').slice(0, 5);
    const message = causes
      .map(
        ({ step, id, status, why }) => `Step ${step} (${id}) ${status === 'failed' ? status : `is ${status}`}: ${why}`,
      )
      .join('\n');
    return { outcome: { kind: 'failed', code: 'step_failed', message, retryable: false }, checks: [] };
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
      untrusted: children.some(({ untrusted }) => untrusted),
    },
    checks: [
      { name: 'steps', outcome: 'pass', detail: `${count(children.length, 'step')} done, each by its own checks.` },
    ],
  };
}
