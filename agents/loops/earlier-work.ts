/** What a loop's earlier runs have left for its next one. */

import type { WorkSoFar } from '../../executors/contract.ts';
import type { Check, Data, Loop, Outcome, PoliciesConfig } from '../../schemas/index.ts';
import { firstFailure } from '../policy/checks.ts';
import { attemptsUsed, mostAttempts } from '../policy/limits.ts';
import { isDropped, madeProgress } from '../policy/progress.ts';
import { statePaths } from '../store/layout.ts';
import type { Snapshot } from '../store/reader.ts';
import { hasDelivered } from './items.ts';

/** An agent that has failed this often at one loop hands over. */
const FAILURES_BEFORE_HANDOVER = 2;

interface EarlierRun {
  number: number;
  /** Undefined if it was killed. */
  outcome?: Outcome;
  /** Undefined if it has no verdict. */
  checks?: Check[];
  heldBranch?: string;
}

function readRun(state: Snapshot, id: string, number: number): EarlierRun {
  const outcome = state.read(statePaths.record(id, number, 'result'))?.outcome;
  const verdict = state.read(statePaths.record(id, number, 'verdict'));
  return { number, outcome, checks: verdict?.checks, heldBranch: verdict?.held_branch };
}

const numbersOf = ({ actions }: Loop): number[] => Array.from({ length: actions }, (_, index) => index + 1);

const allRuns = (state: Snapshot, loop: Loop): EarlierRun[] =>
  numbersOf(loop).map((number) => readRun(state, loop.id, number));

/**
 * Oldest first. It leaves out the runs of other contenders, and those on another wording of the request unless the owner
 * has said how to go on.
 */
function ownRuns(state: Snapshot, loop: Loop): EarlierRun[] {
  return allRuns(state, loop).filter(({ number }) => {
    const action = state.read(statePaths.record(loop.id, number, 'action'));
    const isSameRequest = action?.text === loop.text || loop.notes.length > 0;
    return action?.executor === loop.executor && action.agent === loop.agent && isSameRequest;
  });
}

function workOf({ outcome }: EarlierRun): Data | undefined {
  if (outcome?.kind === 'produced') return outcome.output;
  return outcome && 'kept' in outcome ? outcome.kept : undefined;
}

/** The output or kept work of the latest action that left any, whatever came of it. */
export const latestWork = (state: Snapshot, loop: Loop): Data | undefined =>
  allRuns(state, loop).map(workOf).findLast(Boolean);

export type OwnWork = Pick<WorkSoFar, 'own' | 'claims' | 'best' | 'series' | 'interrupted'> & {
  /** Something may have been done since the last verdict. */
  mayBeUnverified: boolean;
};

function claimsOf({ outcome }: EarlierRun): WorkSoFar['claims'] {
  if (outcome?.kind !== 'produced') return { unfinished: true };
  return { account: outcome.account, unfinished: outcome.stopped ? true : outcome.unfinished };
}

const wasInterrupted = ({ outcome }: EarlierRun): boolean =>
  !outcome || (outcome.kind === 'failed' && outcome.code === 'interrupted');

/** Whether its work can be returned to. That of a stopped run with no progress may be half of an edit. */
function isSound({ outcome, checks }: EarlierRun): boolean {
  if (!checks || isDropped(checks)) return false;
  return madeProgress(checks) || !(outcome?.kind === 'produced' && outcome.stopped);
}

/** Dropping a run's work also drops that of any stopped runs just before it, since they were judged together. */
export function ownWork(state: Snapshot, loop: Loop): OwnWork {
  const runs = ownRuns(state, loop);
  const latest = runs.findLast(workOf);
  const kept = isDropped(latest?.checks ?? []) ? runs.findLast(isSound) : latest;
  const best = runs.findLast(({ checks = [] }) => madeProgress(checks));
  const interrupted = runs.filter((run) => run.number > (latest?.number ?? 0) && wasInterrupted(run));
  return {
    own: kept && workOf(kept),
    claims: kept && claimsOf(kept),
    best: best && workOf(best),
    series: best?.checks?.find(({ series }) => series)?.series,
    interrupted: interrupted.map(({ number }) => number).reverse(),
    mayBeUnverified: interrupted.length > 0 || (latest !== undefined && !latest.checks),
  };
}

/** The plan of the latest action that made children. */
export function openingPlanOf(state: Snapshot, loop: Loop): Data | undefined {
  const opening = allRuns(state, loop).findLast(({ outcome }) => outcome?.kind === 'children');
  return opening && state.read(statePaths.record(loop.id, opening.number, 'action'))?.plan;
}

/** What the agents of the loop's runs said of their work, oldest first. */
export function earlierAccounts(state: Snapshot, loop: Loop): string[] {
  return ownRuns(state, loop).flatMap(({ number, outcome, checks = [] }) => {
    if (!outcome || !('account' in outcome) || !outcome.account) return [];
    return [`Run ${number}${isDropped(checks) ? ', whose changes were dropped' : ''}: ${outcome.account}`];
  });
}

/** The branch that has the loop's latest work that was put on one, for as long as it is not delivered. */
export function heldBranchOf(state: Snapshot, loop: Loop): string | undefined {
  if (hasDelivered(loop)) return undefined;
  return allRuns(state, loop).findLast(({ heldBranch }) => heldBranch)?.heldBranch;
}

function agentThatFailed({ outcome, checks = [] }: EarlierRun): string | undefined {
  if (outcome?.kind === 'failed') return outcome.code === 'interrupted' ? undefined : outcome.agent;
  if (outcome?.kind !== 'produced' || madeProgress(checks)) return undefined;
  const hasFailed = outcome.stopped || outcome.unfinished || firstFailure(checks);
  return hasFailed ? outcome.agent : undefined;
}

/** The agents that should hand over. For the last attempt, one failure is enough. */
export function failingAgents(state: Snapshot, loop: Loop, policies: PoliciesConfig): string[] {
  const failures = ownRuns(state, loop).flatMap((run) => agentThatFailed(run) ?? []);
  const isLastAttempt = attemptsUsed(loop) + 1 >= mostAttempts(loop, policies);
  const enough = isLastAttempt ? 1 : FAILURES_BEFORE_HANDOVER;
  return [...new Set(failures)].filter((agent) => failures.filter((name) => name === agent).length >= enough);
}
