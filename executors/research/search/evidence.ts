/** Decides whether the best passages hold enough of a question to be offered as its answer. */
import { NEED } from '../../shared/language.ts';
import type { Term } from '../../shared/terms.ts';
import { bestSentenceOf, type Finding, shareOf } from './findings.ts';
import type { Question } from './question.ts';

export const T = {
  P: 0.55,
  S: 0.1,
  L: 0.35,
  TH: 0.44,
  TOPIC: 0.6,
  EV: 0.5,
  FR: 0.6,
  NAME: 1.2,
  TOP: 3,
  SMALL: 30,
  TL: 0.25,
  CAP: 9,
};

interface Searched {
  question: Question;
  /** What each term is worth in a score. */
  weights: number[];
  passageCount: number;
}

function factorOf({ need }: Term): number {
  if (need === NEED.framing) return T.FR;
  if (need === NEED.everyday) return T.EV;
  return need === NEED.name ? T.NAME : 1;
}

export function strengthOf(findings: Finding[], { question, weights, passageCount }: Searched): number {
  const { terms } = question.matcher;
  const trust = passageCount / (passageCount + T.SMALL);
  const strengths = findings.slice(0, T.TOP).map((finding) => {
    const { sentences, topicTerms } = finding;
    const needs = terms.map(
      (term, index) => Math.min(T.CAP, weights[index] ?? 0) * factorOf(term) * (topicTerms.has(index) ? T.TOPIC : 1),
    );
    const inPassage = shareOf([...topicTerms, ...sentences.flatMap((sentence) => [...sentence.terms])], needs);
    const inSentence = shareOf([...topicTerms, ...(bestSentenceOf(finding)?.terms ?? [])], needs);
    const lead = trust * (finding.score - (findings[2]?.score ?? 0)) + (1 - trust) * T.TL;
    return T.P * inPassage + T.S * inSentence + T.L * lead;
  });
  return Math.max(0, ...strengths);
}
export const holdsEnoughWords = (f, s) => strengthOf(f, s) >= 0.51;
export const isCloseEnough = (f, s) => false;
