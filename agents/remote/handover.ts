/** The home's side of remote work that needs no network: handing an action over, and taking up the reply. */
import { join } from 'node:path';
import { failed, Setback } from '../../executors/contract.ts';
import type { Action, Artifact, Loop, Outcome } from '../../schemas/index.ts';
import { readCache, writeCache } from '../base/disk.ts';
import { SECOND } from '../base/time.ts';
import { moveLoop } from '../loops/lifecycle.ts';
import { blockLoop } from '../loops/outcomes.ts';
import { reserveCall } from '../loops/spending.ts';
import type { Runtime } from '../runtime/runtime.ts';
import { createArtifacts } from '../store/artifacts.ts';
import { statePaths } from '../store/layout.ts';
import type { Transaction } from '../store/transaction.ts';

export const goesToWorker = ({ config, options }: Runtime, executor: string): boolean =>
  !options.rehearsal && (config.agents.remote?.executors.includes(executor) ?? false);

/** Recorded first and submitted after, under an id that makes submitting again harmless. No lease is held meanwhile. */
export function handOver(runtime: Runtime, tx: Transaction, loop: Loop, action: Action, prompt: Artifact): Loop {
  const mayPay = runtime.executors.get(action.executor)?.needs.some((need) => need === 'agents' || need === 'model');
  const planned = {
    loop: loop.id,
    action: action.attempt,
    kind: 'agent',
    name: 'a worker',
    model: null,
    role: null,
    prompt,
    needs: { share: 1 },
  } as const;
  try {
    const call = mayPay ? reserveCall(tx, planned, runtime.config.policies) : null;
    tx.put(statePaths.submissions, {
      ...tx.read(statePaths.submissions),
      [`${loop.id}-${action.attempt}`]: { loop: loop.id, action: action.attempt, call },
    });
  } catch (error) {
    if (!(error instanceof Setback) || error.outcome.kind !== 'blocked') throw error;
    const isHeld = Object.values(tx.read(statePaths.submissions) ?? {}).some(({ call }) => call?.usd);
    if (!isHeld) return blockLoop(tx, loop, error.outcome);
    // Most of a reservation usually comes back, so this is no incident yet.
    const why = 'What is left of the budget is reserved for actions that workers have.';
    return moveLoop(
      tx,
      { ...loop, incident: null },
      { type: 'wait', for: 'budget', why, hint: `It goes on when one ends. ${error.outcome.hint}` },
    );
  }
  tx.put(statePaths.record(loop.id, action.attempt, 'action'), action);
  const marks = { untrusted: action.untrusted, local: action.local ?? loop.local, incident: null };
  const handed = {
    ...(tx.loop(loop.id) as Loop),
    ...marks,
    attempts: loop.attempts + 1,
    actions: action.attempt,
    remote: {},
    worker: undefined,
  };
  return moveLoop(tx, handed, {
    type: 'wait',
    for: 'worker',
    why: `Attempt ${handed.attempts} is for a worker.`,
    hint: 'A later cycle collects it.',
  });
}

export async function collected({ store, secrets }: Runtime, reply: Artifact): Promise<Outcome> {
  const outcome = await createArtifacts(store.folder, secrets.redact)
    .read(reply)
    .then(
      (bytes) => JSON.parse(String(bytes)),
      () => null,
    );
  return (
    outcome ?? failed({ code: 'bad_output', message: 'What the worker sent back has been lost.', retryable: true })
  );
}

const healthFile = ({ store }: Runtime): string => join(store.work, 'remote.json');

const submissionIds = ({ store }: Runtime): string[] => Object.keys(store.read(statePaths.submissions) ?? {});

export const remoteTrouble = (runtime: Runtime): string | undefined =>
  submissionIds(runtime).length ? readCache<{ trouble: string }>(healthFile(runtime)).trouble : undefined;

const tried = new WeakMap<Runtime, Set<string>>();

/** Talks to the server beside the cycles: at once for a new action, and otherwise each second. */
export function observeWorkers(runtime: Runtime): void {
  const ids = submissionIds(runtime);
  if (!ids.length) return;
  const isNew = ids.some((id) => !tried.get(runtime)?.has(id));
  runtime.chores.start('remote', isNew ? 0 : SECOND, async () => {
    tried.set(runtime, new Set(ids));
    writeCache(healthFile(runtime), { trouble: await (await import('./sync.ts')).sync(runtime) });
  });
}
