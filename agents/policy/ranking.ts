import type { LoopsConfig, StepKind } from '../../schemas/index.ts';
import { DAY, HOUR } from '../base/time.ts';
import type { Summary } from './summary.ts';

export interface Ranked {
  loop: Summary;
  step: StepKind;
  score: number;
  parts: { priority: number; due: number; age: number; dependants: number };
}

/** Gives a ready loop's score, from the usual one. */
export type Rescore = (loop: Summary, score: number) => number;

/** The ready loops, first to go first. Age has no ceiling, so nothing starves. */
export function rankLoops(
  loops: Iterable<Summary>,
  weights: LoopsConfig['ranking'],
  now: number,
  rescore: Rescore = (_, score) => score,
): Ranked[] {
  const ready: Summary[] = [];
  const dependantCounts = new Map<string, number>();
  for (const loop of loops) {
    if (loop.status === 'open') ready.push(loop);
    for (const id of loop.after ?? []) dependantCounts.set(id, (dependantCounts.get(id) ?? 0) + 1);
  }
  const scored = ready.map((loop): Ranked => {
    const priority = weights.priority[loop.priority];
    const due = loop.due === undefined ? 0 : weights.due / (1 + Math.max(0, loop.due - now) / DAY);
    const age = (weights.age * Math.max(0, now - loop.since)) / HOUR;
    const dependants = weights.dependants * (dependantCounts.get(loop.id) ?? 0);
    const score = rescore(loop, priority + due + age + dependants);
    return { loop, step: loop.step ?? 'attempt', score, parts: { priority, due, age, dependants } };
  });
  scored.sort((a, b) => b.score - a.score);
  // Finishing work comes before starting more.
  const finishing = scored.filter(({ step }) => step !== 'attempt');
  const starting = scored.filter(({ step }) => step === 'attempt');
  return [...finishing, ...starting];
}

/** Whether a loop's next step may start beside those that are running. */
export function hasRoom(loop: Summary, running: Summary[], concurrency: number): boolean {
  // A step that is not an attempt is short, so one such step may run even when attempts have taken every place.
  if (loop.step) return running.length <= concurrency;
  const attempts = running.filter(({ step }) => !step);
  const mustBeAlone = loop.alone || attempts.some(({ alone }) => alone);
  return attempts.length < (mustBeAlone ? 1 : concurrency);
}

/** Which steps a cycle may take. */
export type Scope = (loop: Summary, step: StepKind) => boolean;

/** The first of the ranked steps that may start now. */
export function chooseStep(
  ranked: Ranked[],
  running: Summary[],
  limits: { concurrency: number; paused: boolean; scope: Scope },
): Ranked | undefined {
  let isAttemptWaiting = false;
  for (const candidate of ranked) {
    const { loop, step } = candidate;
    // Finding out what has already happened changes nothing, so it goes on during a pause.
    if (limits.paused && step !== 'reconcile') continue;
    if (!limits.scope(loop, step)) continue;
    // If later attempts could overtake, a loop that must run alone would never find the others finished.
    if (step === 'attempt' && isAttemptWaiting) continue;
    if (hasRoom(loop, running, limits.concurrency)) return candidate;
    if (step === 'attempt') isAttemptWaiting = true;
  }
  return undefined;
}

export function runningAmong(loops: Iterable<Summary>): Summary[] {
  const running: Summary[] = [];
  for (const loop of loops) if (loop.status === 'running') running.push(loop);
  return running;
}
