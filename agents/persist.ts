/** Stage six: records the step's verdict or outcome with its notices, and schedules the git commit of state/. */

import { failed, Setback } from '../executors/contract.ts';
import type {
  Failed,
  Loop,
  Outcome,
  PoliciesConfig,
  Produced,
  Result,
  StepKind,
  StepReport,
} from '../schemas/index.ts';
import { digestOf } from './base/hashing.ts';
import { SECOND } from './base/time.ts';
import { reachesOwner } from './channels/index.ts';
import { abandonDelivery } from './effects.ts';
import { resultOf } from './execute.ts';
import { learnWhatIsDue } from './learning/due.ts';
import { dropPlan } from './loops/family.ts';
import { notify, pruneOutbox } from './loops/notices.ts';
import { askQuestion, blockLoop, foundByWorking, giveUp, repeatVerification, retryOrFail } from './loops/outcomes.ts';
import { gradeOf, isUnchanged, requireLoop } from './loops/records.ts';
import { recordVerdict } from './loops/verdicts.ts';
import type { ActionStep, PlannedStep, UnpreparedStep } from './plan.ts';
import { phaseOf } from './policy/phase.ts';
import { isNotWorthWaiting } from './policy/progress.ts';
import { changeClaimedLoop, changeLoop } from './requests/change-loop.ts';
import { createChildren } from './requests/children.ts';
import { reconcileFiles } from './requests/reconcile-files.ts';
import { reviseLoop } from './requests/revisions.ts';
import type { Runtime } from './runtime/runtime.ts';
import type { Settings } from './runtime/settings.ts';
import { hasDrifted } from './store/drift.ts';
import { recordHistory } from './store/history.ts';
import { statePaths } from './store/layout.ts';
import type { Transaction } from './store/transaction.ts';
import { planCommits } from './upkeep/history/plan.ts';
import { packAndReport } from './upkeep/packing.ts';
import type { Verification, Verified } from './verify.ts';
import { writeOverview } from './views/overview.ts';

type Ending = Exclude<Outcome, Produced>;

/** These outcomes give back the attempt that was counted when the loop was claimed. */
const FREE_OUTCOMES: Outcome['kind'][] = ['blocked', 'question', 'revised'];

/** `--json` names four kinds of step. Each of the others is a part of an attempt. */
const REPORTED_AS: Record<PlannedStep['kind'], StepKind> = {
  attempt: 'attempt',
  collect: 'attempt',
  verify: 'attempt',
  unprepared: 'attempt',
  'hand over': 'attempt',
  close: 'close',
  deliver: 'deliver',
  reconcile: 'reconcile',
};

/** Stores the result as it finally is, and returns the loop as it is with that action over. */
function endAction(tx: Transaction, loop: Loop, result: Result): Loop {
  const path = statePaths.record(loop.id, result.attempt, 'result');
  const recorded = tx.read(path);
  if (!recorded || digestOf(recorded) !== digestOf(result)) tx.put(path, result);
  const { outcome } = result;
  return {
    ...loop,
    attempts: FREE_OUTCOMES.includes(outcome.kind) ? loop.attempts - 1 : loop.attempts,
    untrusted: loop.untrusted || ('untrusted' in outcome && outcome.untrusted === true),
    local: loop.local || (outcome.kind === 'produced' && outcome.local) || undefined,
    incident: null,
    remote: undefined,
    unverified: undefined,
  };
}

function recordFailure(tx: Transaction, loop: Loop, failure: Failed, policies: PoliciesConfig): void {
  const next = failure.retryable ? retryOrFail(tx, loop, failure, policies) : giveUp(tx, loop, failure);
  if (next.status !== 'failed') dropPlan(tx, next);
}

/** Moves the loop on from an action that left nothing to verify. */
function applyEnding(settings: Settings, tx: Transaction, loop: Loop, ending: Ending): void {
  switch (ending.kind) {
    case 'failed':
      recordFailure(tx, loop, ending, settings.config.policies);
      break;
    case 'blocked':
      if (isNotWorthWaiting(loop, ending)) giveUp(tx, loop, { code: ending.waiting_for, message: ending.message });
      else blockLoop(tx, loop, ending);
      break;
    case 'question':
      if (isNotWorthWaiting(loop, ending))
        giveUp(tx, loop, { code: 'question', message: `It asked: ${ending.question}` });
      else askQuestion(tx, loop, ending.question);
      break;
    case 'children':
      createChildren(settings, tx, loop, ending);
      break;
    case 'revised':
      reviseLoop(settings.executors, tx, loop, ending);
  }
}

/** Returns true if it was only the verifying that was stopped, so that the recorded result can be verified later. */
function keepResultForLater(tx: Transaction, loop: Loop, ending: Ending, policies: PoliciesConfig): boolean {
  if (ending.kind === 'failed') return repeatVerification(tx, loop, ending, policies);
  if (ending.kind !== 'blocked' || phaseOf(loop).name !== 'verifying') return false;
  blockLoop(tx, loop, foundByWorking(ending));
  return true;
}

function recordEnding(runtime: Runtime, step: ActionStep, ending: Ending): Promise<void> {
  const { settings } = runtime;
  return changeClaimedLoop(runtime, step, (tx, loop) => {
    const isResultKept = keepResultForLater(tx, loop, ending, settings.config.policies);
    if (isResultKept) return;
    const ended = endAction(tx, loop, resultOf(step.action, ending, tx.at));
    applyEnding(settings, tx, ended, ending.kind === 'blocked' ? foundByWorking(ending) : ending);
  });
}

/** No action was begun, so there is no result to store. A failure still uses an attempt, or it would recur for ever. */
function recordUnprepared(runtime: Runtime, { loop }: UnpreparedStep, ending: Ending): Promise<void> {
  const usesAttempt = ending.kind === 'failed' && ending.code !== 'out_of_time';
  const attempts = usesAttempt ? loop.attempts + 1 : loop.attempts;
  return changeLoop(runtime, loop.id, (tx) => {
    if (isUnchanged(tx, loop)) applyEnding(runtime.settings, tx, { ...loop, attempts }, ending);
  });
}

function recordVerified(runtime: Runtime, { step, result, verdict }: Verified): Promise<void> {
  const { settings, signer } = runtime;
  return changeClaimedLoop(runtime, step, (tx, loop) => {
    recordVerdict(tx, endAction(tx, loop, result), verdict, { policies: settings.config.policies, signer });
  });
}

/** Schedules a git commit, unless the loop is ready for another step. That keeps the history to one commit an outcome. */
function finishStep(runtime: Runtime, step: PlannedStep): StepReport {
  const { store, activity, chores } = runtime;
  const loop = requireLoop(store, step.loop.id);
  const { id, title, status, waiting_for, why, hint } = loop;
  activity.end(id);
  if (status !== 'open') chores.schedule(COMMITTING, COMMIT_REST_MS, () => commitHistory(runtime));
  const standing = { status, waiting_for, phase: phaseOf(loop).name, grade: gradeOf(store, loop) };
  return { step: REPORTED_AS[step.kind], id, title, ...standing, why, hint };
}

/** Nothing is recorded if the loop has moved on without the step: cancelled, reworded, or taken from a late holder. */
export async function persist(runtime: Runtime, verification: Verification): Promise<StepReport> {
  if (verification.kind === 'verified') await recordVerified(runtime, verification);
  if (verification.kind === 'ended') {
    const { step, outcome } = verification;
    await (step.kind === 'unprepared'
      ? recordUnprepared(runtime, step, outcome)
      : recordEnding(runtime, step, outcome));
  }
  // The very next brief may need what this loop has taught.
  await learnWhatIsDue(runtime);
  return finishStep(runtime, verification.step);
}

/** An exception in executing, verifying or recording a step is the failure of that loop alone. */
export async function persistFault(runtime: Runtime, step: PlannedStep, error: unknown): Promise<StepReport> {
  const { faults } = runtime;
  if (step.kind === 'deliver' || step.kind === 'reconcile') {
    await abandonDelivery(runtime, step, faults.describe(error));
    return finishStep(runtime, step);
  }
  const retryable = step.kind !== 'close';
  const outcome =
    error instanceof Setback ? error.outcome : failed({ code: 'crashed', ...faults.describe(error), retryable });
  return persist(runtime, step.kind === 'hand over' ? { kind: 'finished', step } : { kind: 'ended', step, outcome });
}

/** The name of the chore that runs `commitHistory`. Outcomes within its rest are committed by one run of git. */
export const COMMITTING = 'committing to git';
export const COMMIT_REST_MS = SECOND;

async function reportRepair({ store, warnings }: Runtime, keptIn: string): Promise<void> {
  const text = `The git history of state/ was damaged, as by a power cut, and has been repaired from the journal. The damaged files are kept in state/${keptIn}.`;
  warnings.add(text);
  await store.transact((tx) => {
    tx.log('repaired', null, 'Repaired the git history from the journal');
    notify(tx, { kind: 'alert', text });
  });
}

/** Brings the memory and the derived files up to date, and commits state/. With nothing new, it does nothing. */
export async function commitHistory(runtime: Runtime, { thoroughly = false } = {}): Promise<void> {
  const { store, settings, faults } = runtime;
  await learnWhatIsDue(runtime);
  await store.transact((tx) => pruneOutbox(tx, settings.channels.some(reachesOwner)));
  await faults.guard('packing old files', () => packAndReport(store));
  await writeOverview(store);
  await recordHistory(store, {
    // Whether the owner wants commits is not known while the configuration is unreadable.
    commit: !settings.error && settings.config.policies.history === 'auto',
    derive: () => writeOverview(store),
    async vet(paths) {
      const suspects = paths.filter((path) => path.startsWith('records/') && hasDrifted(store, path));
      return suspects.length > 0 && reconcileFiles(runtime, suspects);
    },
    plan: (uncommitted) => planCommits(store, uncommitted),
    onRepair: (keptIn) => reportRepair(runtime, keptIn),
    thoroughly,
  });
}
