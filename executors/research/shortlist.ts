/** Decides which of the ranked passages are good enough to cite. */
import type { Hit } from './ranking.ts';

const MAX_CITATIONS = 5;
/** A passage is evidence if it holds this share of the question. */
const EVIDENCE_COVERAGE = 0.45;
/** Nothing is cited unless one of this many best passages is evidence. */
const TOP_HITS = 10;
/** This many sources have their best passage cited before any has a second. */
const LEADING_SOURCES = 3;
/** The share of the best score that a leading passage must exceed, and that any other must. */
const LEADER_SCORE_SHARE = 0.4;
const FOLLOWER_SCORE_SHARE = 0.75;

export const isEvidence = ({ coverage }: Hit): boolean => coverage >= EVIDENCE_COVERAGE;

function firstOfEachSource(hits: Hit[]): Hit[] {
  const firsts = new Map<string, Hit>();
  for (const hit of hits) {
    if (!firsts.has(hit.source)) firsts.set(hit.source, hit);
  }
  return [...firsts.values()];
}

/** `hits` must be best first. */
export function selectBest(hits: Hit[]): Hit[] {
  if (!hits.slice(0, TOP_HITS).some(isEvidence)) return [];
  const bestScore = hits[0]?.score ?? 0;
  const relevant = hits.filter(
    ({ score, coverage }) => score > LEADER_SCORE_SHARE * bestScore && coverage >= EVIDENCE_COVERAGE / 2,
  );
  const leaders = firstOfEachSource(relevant).slice(0, LEADING_SOURCES);
  const followers = relevant.filter((hit) => !leaders.includes(hit) && hit.score > FOLLOWER_SCORE_SHARE * bestScore);
  return [...leaders, ...followers].slice(0, MAX_CITATIONS);
}
