/** One search: ranks the passages of a library against a question. */
import { setImmediate as yieldToEventLoop } from 'node:timers/promises';
import type { Library, Source } from '../sources/library.ts';
import type { Document, ResearchTools, Span } from '../types.ts';
import { holdsEnoughWords, isCloseEnough } from './evidence.ts';
import { examine, type Finding } from './findings.ts';
import type { Passage } from './passages.ts';
import type { Question } from './question.ts';
import { type Hit, Ranking } from './ranking.ts';

/** This many of the best passages are looked at sentence by sentence. */
const MAX_FINDINGS = 30;
const YIELD_INTERVAL_MS = 100;

export interface Scope {
  library: Library;
  newPassagesOf(document: Document): Iterable<Passage>;
}

export interface SearchResult {
  /** Best first. */
  findings: Finding[];
  /** Whether the best of them hold enough of the question to be offered as its answer. */
  isEvidence: boolean;
  /** The question's subjects that no passage holds, as they were typed. */
  absentWords: string[];
}

async function rank({ matcher }: Question, scope: Scope, tools: ResearchTools): Promise<Ranking> {
  const ranking = new Ranking(matcher);
  let lastYield = performance.now();
  for (const source of scope.library.sources) {
    const document = await scope.library.read(source);
    if (!document) continue;
    for (const _ of ranking.add(document, source.label, scope.newPassagesOf(document))) {
      if (performance.now() - lastYield < YIELD_INTERVAL_MS) continue;
      tools.progress(`searched ${scope.library.readCount} files`);
      await yieldToEventLoop();
      tools.signal.throwIfAborted();
      lastYield = performance.now();
    }
  }
  return ranking;
}

/** Best first. Each source is read once, however many of the hits are in it. */
async function examineAll(hits: Hit[], library: Library, { matcher }: Question, weights: number[]): Promise<Finding[]> {
  const findings: Finding[] = [];
  for (const name of new Set(hits.map(({ source }) => source))) {
    const source = library.find(name);
    const document = source && (await library.read(source));
    if (!source || !document) continue;
    const own = hits.filter((hit) => hit.source === name);
    findings.push(...own.map((hit) => examine(hit, document, source.label, matcher, weights)));
  }
  return findings.filter(({ sentences }) => sentences.length).sort((a, b) => b.score - a.score);
}

export async function search(question: Question, scope: Scope, tools: ResearchTools): Promise<SearchResult> {
  const ranking = await rank(question, scope, tools);
  const weights = ranking.weights();
  const allHits = ranking.hits();
  const hits = allHits.slice(0, MAX_FINDINGS);
  const byWords = await examineAll(hits, scope.library, question, weights);
  const absentWords = ranking.absentWords();
  const searched = { question, weights, passageCount: ranking.passageCount };
  const isEvidence = holdsEnoughWords(byWords, searched);
  if (!tools.embeddings.isConfigured || !ranking.passageCount) return { findings: byWords, isEvidence, absentWords, searched };

  const { compareAll, weighMeaning } = await import('./meaning.ts');
  const closeness = await compareAll(question, scope, hits, tools);
  const isSame = (a: Hit, b: Hit): boolean => a.source === b.source && a.start === b.start;
  const others = closeness.nearest
    .filter((near) => !hits.some((hit) => isSame(hit, near)))
    .map((near) => allHits.find((hit) => isSame(hit, near)) ?? near);
  const byMeaning = await examineAll(others, scope.library, question, weights);
  const findings = await weighMeaning([...byWords, ...byMeaning], closeness, question, scope, tools);
  return { findings, isEvidence: isEvidence || isCloseEnough(findings, searched), absentWords, searched, byWords };
}
