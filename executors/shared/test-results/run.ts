/** The results of one start of one test runner, of which a check may have several. */
import type { Outcome } from './hooks/protocol.ts';
import { NAME_SEPARATOR, type TestResults } from './types.ts';

export interface Run extends TestResults {
  runner: string;
}

export const newRun = (runner: string): Run => ({
  runner,
  passed: [],
  failed: [],
  passedCount: 0,
  failedCount: 0,
  broken: [],
});

export const joinName = (parts: string[]): string => parts.join(NAME_SEPARATOR);

/** Lists a result, and counts it. */
export function addResult(run: Run, outcome: Outcome, parts: string[]): void {
  run[outcome].push(joinName(parts));
  if (outcome === 'passed') run.passedCount++;
  if (outcome === 'failed') run.failedCount++;
}

export const hasFailure = ({ failedCount, broken }: TestResults): boolean => failedCount > 0 || broken.length > 0;

export const isEmpty = (run: TestResults): boolean => run.passedCount === 0 && !hasFailure(run);
