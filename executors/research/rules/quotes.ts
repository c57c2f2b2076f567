/** Chooses what to quote from the best passages. Each quote starts with a sentence that fits the question. */
import { bestSentenceOf, type Finding, type Sentence } from '../search/findings.ts';
import type { Excerpt } from '../types.ts';

export const MAX_QUOTES = 5;
export const MAX_QUOTE_LENGTH = 600;
/** The share of the best score that any other quote must have. */
const LEAST_SCORE_SHARE = 0.5;
/** Each quote from a source takes a little off the scores of its others, so that a second source gets its turn. */
const REPEAT_FACTOR = 0.9;

/** A sentence at which a quote could start. */
interface Start {
  finding: Finding;
  sentence: Sentence;
  score: number;
}

/** A sentence that holds nothing of the question can only follow another, unless its passage has no better. */
function startsIn(finding: Finding): Start[] {
  const best = bestSentenceOf(finding);
  const fitting = finding.sentences.filter(
    (sentence) => sentence === best || sentence.terms.size > 0 || finding.closeness !== undefined,
  );
  return fitting.map((sentence) => {
    const shortfall = ((best?.score ?? 0) - sentence.score) * finding.prior;
    return { finding, sentence, score: finding.score - shortfall };
  });
}

/** The sentence, and those after it that fit in the quote and are in no other. A table's row stands alone. */
function extend({ finding, sentence }: Start, quoted: Set<Sentence>): Sentence[] {
  const run = [sentence];
  for (const next of finding.sentences.slice(finding.sentences.indexOf(sentence) + 1)) {
    if (quoted.has(next) || next.end - sentence.start > MAX_QUOTE_LENGTH || (sentence.isRow && next.isRow)) break;
    run.push(next);
  }
  return run;
}

/** `findings` must be best first, and so are the excerpts. */
export function chooseExcerpts(findings: Finding[], most: number): Excerpt[] {
  const leastScore = LEAST_SCORE_SHARE * (findings[0]?.score ?? 0);
  let starts = findings.flatMap(startsIn).filter(({ score }) => score >= leastScore);
  const quoted = new Set<Sentence>();
  const excerpts: Excerpt[] = [];
  while (excerpts.length < most) {
    const [best] = starts.sort((a, b) => b.score - a.score);
    if (!best) break;
    const run = extend(best, quoted);
    for (const sentence of run) quoted.add(sentence);
    const { end } = run.at(-1) ?? best.sentence;
    const { document, headings } = best.finding;
    excerpts.push({ document, start: best.sentence.start, end, heading: headings.at(-1) });
    starts = starts.filter(({ sentence }) => !quoted.has(sentence));
    for (const start of starts) {
      if (start.finding.source === best.finding.source) start.score *= REPEAT_FACTOR;
    }
  }
  return excerpts;
}
