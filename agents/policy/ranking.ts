import type { LoopsConfig, StepKind } from '../../schemas/index.ts';
import { DAY, HOUR } from '../base/time.ts';
import type { Summary } from './summary.ts';

export interface Ranked {
  loop: Summary;
  step: StepKind;
  score: number;
  parts: { priority: number; due: number; age: number; dependants: number };
}

/** The open loops, first to go first. Age has no ceiling, so nothing starves. */
export function rank(
  loops: Iterable<Summary>,
  weights: LoopsConfig['ranking'],
  now: number,
  rescore = (_: Summary, score: number): number => score,
): Ranked[] {
  const ready: Summary[] = [];
  const dependants = new Map<string, number>();
  for (const loop of loops) {
    if (loop.status === 'open') ready.push(loop);
    for (const id of loop.after ?? []) dependants.set(id, (dependants.get(id) ?? 0) + 1);
  }
  const ranked = ready.map((loop): Ranked => {
    const priority = weights.priority[loop.priority];
    const due = loop.due === undefined ? 0 : weights.due / (1 + Math.max(0, loop.due - now) / DAY);
    const age = (weights.age * Math.max(0, now - loop.since)) / HOUR;
    const waiting = weights.dependants * (dependants.get(loop.id) ?? 0);
    return {
      loop,
      step: loop.step ?? 'attempt',
      score: rescore(loop, priority + due + age + waiting),
      parts: { priority, due, age, dependants: waiting },
    };
  });
  // Finishing work comes before starting more.
  return ranked.sort((a, b) => Number(a.step === 'attempt') - Number(b.step === 'attempt') || b.score - a.score);
}

/** Whether a step may start beside those that are running. Deliveries are short, and get one place more. */
export function hasRoom(loop: Summary, running: Summary[], concurrency: number): boolean {
  if (loop.step) return running.length <= concurrency;
  const attempts = running.filter(({ step }) => !step);
  return attempts.length < (loop.alone || attempts.some(({ alone }) => alone) ? 1 : concurrency);
}

export function runningAmong(loops: Iterable<Summary>): Summary[] {
  const running: Summary[] = [];
  for (const loop of loops) if (loop.status === 'running') running.push(loop);
  return running;
}
