import { Matcher, queryTerms } from '../../executors/shared/terms.ts';
import { sumOf } from '../base/lists.ts';

/**
 * The items that bear on a request, best first, by the rarity of the request's words that each holds. Sharing only
 * everyday words is not enough, and neither is scoring under half of the best.
 */
export function mostRelevant<Item>(
  request: string,
  items: Item[],
  textOf: (item: Item) => string,
  most: number,
): Item[] {
  if (!items.length) return [];
  const matcher = new Matcher(queryTerms(request));
  const searched = items.map((item) => ({ item, hits: new Set(matcher.hits(textOf(item))) }));
  const weights = matcher.terms.map(({ need }, term) => {
    const holders = searched.filter(({ hits }) => hits.has(term)).length;
    return need * Math.log(2 + items.length / (1 + holders));
  });
  const isTelling = (term: number): boolean => (matcher.terms[term]?.need ?? 0) >= 1;
  const scored = searched
    .filter(({ hits }) => [...hits].some(isTelling))
    .map(({ item, hits }) => ({ item, score: sumOf([...hits].map((term) => weights[term] ?? 0)) }))
    .sort((a, b) => b.score - a.score);
  const bestScore = scored[0]?.score ?? 0;
  const strong = scored.filter(({ score }) => score >= bestScore / 2);
  return strong.slice(0, most).map(({ item }) => item);
}

/** The usual constant of reciprocal rank fusion. It is so large that being in two rankings outweighs leading one. */
const RANK_OFFSET = 60;

/** The items of all the rankings, best first, by reciprocal rank fusion. In a tie, the earlier ranking wins. */
export function joinRankings<Item>(rankings: Item[][]): Item[] {
  const scores = new Map<Item, number>();
  for (const ranking of rankings) {
    for (const [rank, item] of ranking.entries()) scores.set(item, (scores.get(item) ?? 0) + 1 / (RANK_OFFSET + rank));
  }
  return [...scores].sort(([, a], [, b]) => b - a).map(([item]) => item);
}
