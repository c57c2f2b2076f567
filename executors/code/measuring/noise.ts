/** Tells a real improvement from the way that a number varies by itself. */
import { medianOf } from '../../shared/median.ts';
import type { Measure } from './samples.ts';

export const spreadOf = (values: number[]): number => Math.max(...values) - Math.min(...values);

/**
 * Every new sample has to be better than every old one, and the medians must be further apart than the samples of the
 * steadier side are. One slow outlier on the old side therefore hides no gain.
 */
export function isImprovement(before: number[], after: number[], direction: Measure['direction']): boolean {
  const [larger, smaller] = direction === 'smaller' ? [before, after] : [after, before];
  const areApart = Math.max(...smaller) < Math.min(...larger);
  return areApart && medianOf(larger) - medianOf(smaller) > Math.min(spreadOf(before), spreadOf(after));
}
