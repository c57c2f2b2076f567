/** Each model has a scale of cosines of its own, so a fact counts as close only if it stands out from other texts. */

import type { Embeddings } from '../capabilities/embeddings.ts';
import type { Fact } from '../capabilities/memory.ts';
import { medianOf } from '../shared/median.ts';
import { UNRELATED_TEXTS } from '../shared/unrelated-texts.ts';

/** In standard deviations above the median. */
const LEAST_LEAD = 3;
/** For a normal distribution, the standard deviation is this many times the median absolute deviation. */
const DEVIATIONS_PER_MAD = 1.4826;

/** The score that a text must pass. It goes by medians, so that several close texts do not hide each other. */
function thresholdOf(scores: number[]): number {
  const median = medianOf(scores, 0);
  const distances = scores.map((score) => Math.abs(score - median));
  const deviation = DEVIATIONS_PER_MAD * medianOf(distances, 0);
  // The highest of very many unrelated texts leads by about this much through chance alone.
  const leadByChance = Math.sqrt(2 * Math.log(scores.length));
  return median + deviation * Math.max(LEAST_LEAD, leadByChance);
}

/** The closest comes first. `problem` is set if any could not be compared. */
export async function closestFacts(
  request: string,
  facts: Fact[],
  embeddings: Pick<Embeddings, 'compare'>,
): Promise<{ facts: Fact[]; problem?: string }> {
  const { scores, problem } = await embeddings.compare(request, [...UNRELATED_TEXTS, ...facts.map(({ text }) => text)]);
  const threshold = thresholdOf(scores.filter((score) => score !== undefined));
  const close = facts
    .map((fact, index) => ({ fact, score: scores[UNRELATED_TEXTS.length + index] ?? -Infinity }))
    .filter(({ score }) => score > threshold)
    .sort((a, b) => b.score - a.score);
  return { facts: close.map(({ fact }) => fact), problem };
}
