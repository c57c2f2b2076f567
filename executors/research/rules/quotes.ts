/** Chooses what to quote from the best passages. Each quote starts with a sentence that fits the question. */
import type { Finding, Sentence } from '../search/findings.ts';
import { bestSentenceOf } from '../search/findings.ts';
import type { Excerpt } from '../types.ts';

export const Q = { MAX: 600, REPEAT: 0.85, SAME: 1, FLOOR: 0.4 };
export const MAX_QUOTES = 5;
export const MAX_QUOTE_LENGTH = 600;

interface Start {
  finding: Finding;
  sentence: Sentence;
  score: number;
}

function startsIn(finding: Finding): Start[] {
  const best = bestSentenceOf(finding)?.score ?? 0;
  return finding.sentences.map((sentence) => ({
    finding,
    sentence,
    score: finding.score - Q.SAME * (best - sentence.score) * finding.prior,
  }));
}

/** The sentence, and those after it that fit in the quote and are in no other. */
function extend({ finding, sentence }: Start, quoted: Set<Sentence>): Sentence[] {
  const run = [sentence];
  for (const next of finding.sentences.slice(finding.sentences.indexOf(sentence) + 1)) {
    if (quoted.has(next) || next.end - sentence.start > Q.MAX) break;
    run.push(next);
  }
  return run;
}

/** `findings` must be best first, and so are the excerpts. */
export function chooseExcerpts(findings: Finding[], most = MAX_QUOTES): Excerpt[] {
  const leastScore = Q.FLOOR * (findings[0]?.score ?? 0);
  let starts = findings.flatMap(startsIn);
  const quoted = new Set<Sentence>();
  const excerpts: Excerpt[] = [];
  while (excerpts.length < most) {
    const [best] = starts.sort((a, b) => b.score - a.score);
    if (!best || best.score < leastScore) break;
    const run = extend(best, quoted);
    for (const sentence of run) quoted.add(sentence);
    excerpts.push({ document: best.finding.document, start: best.sentence.start, end: run.at(-1)?.end ?? 0 });
    starts = starts.filter(({ sentence }) => !quoted.has(sentence));
    for (const start of starts) {
      if (start.finding.source === best.finding.source) start.score *= Q.REPEAT;
    }
  }
  return excerpts;
}
