/** Views of loops. Like all views, they change no state. */
import { join } from 'node:path';
import { readable, textOf } from '../../executors/shared/bytes.ts';
import type {
  Artifact,
  Call,
  ListView,
  Loop,
  LoopSummary,
  Outcome,
  PlanView,
  Receipt,
  ShowView,
} from '../../schemas/index.ts';
import { leaseState } from '../base/leases.ts';
import { instant } from '../base/time.ts';
import { childrenOf } from '../loops/family.ts';
import { nextMove } from '../loops/readiness.ts';
import { answerOf, verifiedAttemptOf } from '../loops/records.ts';
import { rank } from '../policy/ranking.ts';
import { summarize } from '../policy/summary.ts';
import { isClosed, transition } from '../policy/transitions.ts';
import { draftLoop } from '../requests/drafting.ts';
import { findLoop } from '../requests/lookup.ts';
import type { Runtime } from '../runtime/runtime.ts';
import { artifactPath, artifactsIn, createArtifacts, unpackArtifact } from '../store/artifacts.ts';
import { isArchive, statePaths } from '../store/layout.ts';
import type { Store } from '../store/store.ts';

/** Why it is not moving, where the reason lies outside its file. */
export function standing(store: Store, loop: Loop): Pick<Loop, 'why' | 'hint'> {
  if (loop.status === 'open' && store.control().paused)
    return { why: 'The home is paused.', hint: 'Run `loop resume`.' };
  if (loop.lease && leaseState(loop.lease) === 'dead')
    return { why: 'The process that was running it has gone.', hint: 'The next `loop cycle` recovers it.' };
  if (loop.status === 'open')
    return { why: loop.why, hint: loop.hint ?? '`loop cycle` runs it; `loop plan` shows its place.' };
  return { why: loop.why, hint: loop.hint };
}

function summaryOf(store: Store, loop: Loop): LoopSummary {
  const { id, title, text, status, waiting_for, executor, priority, attempts, parent, step, after } = loop;
  return {
    id,
    title,
    text,
    status,
    waiting_for,
    executor,
    priority,
    attempts,
    parent,
    step,
    after,
    ...standing(store, loop),
  };
}

function queuedLoops(runtime: Runtime): Loop[] {
  const events = runtime.inbox.events();
  const store = runtime.store.refresh();
  return events.filter(({ id }) => !store.loop(id)).map((event) => draftLoop(runtime, store, event));
}

export function list(runtime: Runtime, all: boolean): ListView {
  const { store } = runtime;
  const queued = queuedLoops(runtime);
  const open = [...store.catalog.loops.keys()].flatMap((id) => store.loop(id) ?? []);
  const loops = [...(all ? store.closedLoops() : []), ...open, ...queued];
  return loops
    .sort((a, b) => Date.parse(a.created_at) - Date.parse(b.created_at))
    .map((loop) => summaryOf(store, loop));
}

function recordPath({ store, inbox }: Runtime, loop: Loop): string {
  if (loop.status === 'queued') return inbox.folder;
  const closed = store.stored(statePaths.closed(loop.id));
  const archive = closed?.digest === null && store.journal.read(closed.seq).changes.find(({ path }) => isArchive(path));
  if (archive) return join(store.folder, archive.path);
  return join(store.folder, loop.actions || isClosed(loop.status) ? `records/${loop.id}` : statePaths.open(loop.id));
}

const evidenceIn = (outcome?: Outcome): Artifact[] => (outcome && 'evidence' in outcome && outcome.evidence) || [];

/** The patch of the latest action that left one. */
export async function patchOf({ store, secrets }: Runtime, id: string): Promise<string | null> {
  for (let action = store.loop(id)?.actions ?? 0; action > 0; action--) {
    const patch = evidenceIn(store.read(statePaths.record(id, action, 'result'))?.outcome).find(({ name }) =>
      name.endsWith('.patch'),
    );
    if (patch)
      return createArtifacts(store.folder, secrets.redact)
        .read(patch)
        .then(
          (bytes) => readable(textOf(bytes)),
          () => null,
        );
  }
  return null;
}

export function show(runtime: Runtime, typed: string): ShowView {
  const { store } = runtime;
  const loop = findLoop(runtime, typed);
  const product = verifiedAttemptOf(store, loop);
  const stands = loop.status === 'done' || loop.delivery || loop.approval ? product : undefined;
  const result = answerOf(store, loop) ?? stands?.result;
  const records = [...store.records(loop.id)];
  for (const artifact of artifactsIn(records.map(([, { document }]) => document)))
    unpackArtifact(store.folder, artifact);
  const receipts = records
    .filter(([path]) => path.includes('.receipt-'))
    .map(([, { document }]) => document as Receipt);
  const latest = receipts.filter(({ attempt }) => attempt === loop.actions);
  const { input, origin, untrusted, at, due, created_at } = loop;
  return {
    ...summaryOf(store, loop),
    workspace: loop.workspace,
    input,
    origin,
    untrusted,
    at,
    due,
    created_at,
    summary: result?.summary ?? null,
    output: result?.output ?? null,
    checks: [...(product?.verdict.checks ?? []), ...latest.flatMap(({ checks }) => checks)],
    failure: loop.last_failure,
    effect: stands?.proposal?.says ?? null,
    approval: loop.approval,
    receipt: latest.find(({ part, parts }) => part === parts) ?? null,
    receipts,
    children: childrenOf(store, loop).map((child) => summaryOf(store, child)),
    evidence: evidenceIn(store.read(statePaths.record(loop.id, loop.actions, 'result'))?.outcome).map((artifact) => ({
      name: artifact.name,
      path: artifactPath(store.folder, artifact),
    })),
    cost_usd: loop.spent_usd ?? 0,
    remarks: loop.remarks ?? [],
    worker: loop.worker ?? null,
    calls: records.filter(([path]) => path.includes('.call-')).map(([, { document }]) => document as Call),
    record: recordPath(runtime, loop),
  };
}

/** As the next cycle would rank them, once it has taken in the inbox and ended the waits that are over. */
export function rankedQueue(runtime: Runtime): PlanView {
  const { store } = runtime;
  const now = Date.now();
  const queued = queuedLoops(runtime);
  const woken = [...store.summaries()].filter(
    ({ wake, waiting }) => waiting !== 'approval' && wake !== undefined && wake <= now,
  );
  const arriving = [...queued, ...woken.flatMap(({ id }) => store.loop(id) ?? [])];
  const projected = new Map(
    arriving.map((loop) => [loop.id, transition(loop, nextMove(store, loop, now), instant(now))]),
  );
  const summaries = [
    ...[...store.summaries()].filter(({ id }) => !projected.has(id)),
    ...[...projected.values()].map(summarize),
  ];
  const rounded = (points: number): number => Math.round(points * 100) / 100;
  return rank(summaries, runtime.config.loops.ranking, now).map(({ loop: { id }, step, score, parts }) => {
    const { title, executor } = projected.get(id) ?? (store.loop(id) as Loop);
    return {
      id,
      title,
      executor,
      step,
      score: rounded(score),
      parts: { ...parts, due: rounded(parts.due), age: rounded(parts.age) },
    };
  });
}
