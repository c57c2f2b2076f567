/** Tells which earlier requests are about the same thing as a new one. */

import { isSubject, Matcher, queryTerms, type Term } from '../../executors/shared/terms.ts';

/** An earlier request, and what came of it. */
export interface Precedent {
  request: string;
  outcome: string;
}

/** The share of a request's subjects that another must have, to be about the same thing. */
const LEAST_SHARE = 0.5;

/** How many of the matcher's terms the text holds. */
const countHeld = (matcher: Matcher, text: string): number => new Set(matcher.hits(text)).size;

const subjectsOf = (text: string): Term[] => queryTerms(text).filter(isSubject);

/** Zero unless the two are about the same thing. A long request may hold a short one, so the share counts either way. */
function likeness(matcher: Matcher, { request, outcome }: Precedent): number {
  const subjects = matcher.terms.length;
  // An outcome holds many words by the way, so those count only once the requests have one in common.
  const inRequest = countHeld(matcher, request);
  if (!inRequest) return 0;
  const inEither = countHeld(matcher, `${request}\n${outcome}`);
  if (inEither < Math.min(2, subjects)) return 0;
  const ofEarlier = inRequest > 1 ? inRequest / subjectsOf(request).length : 0;
  const share = Math.max(inEither / subjects, ofEarlier);
  return share >= LEAST_SHARE ? share + inRequest : 0;
}

/**
 * The precedents that are about the same thing as the request, best first. This is stricter than `mostRelevant`: the
 * owner chose each fact and skill, and a history holds whatever was ever asked. One shared word is enough only if
 * the request has no other subject.
 */
export function closestPrecedents<Item extends Precedent>(request: string, precedents: Item[], most: number): Item[] {
  const matcher = new Matcher(subjectsOf(request));
  const scored = precedents.map((precedent) => ({ precedent, score: likeness(matcher, precedent) }));
  const alike = scored.filter(({ score }) => score > 0).sort((a, b) => b.score - a.score);
  return alike.slice(0, most).map(({ precedent }) => precedent);
}
