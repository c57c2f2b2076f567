/** One search: ranks the passages of a library against a question. */
import { setImmediate as yieldToEventLoop } from 'node:timers/promises';
import type { Library } from '../sources/library.ts';
import type { Document, ResearchTools } from '../types.ts';
import { holdsEnoughWords, isCloseEnough, type Searched } from './evidence.ts';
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

/** The best of all, and the best of each source that the owner named, so that a comparison has something of every side. */
function chooseBest(hits: Hit[], library: Library): Hit[] {
  const named = library.sources.filter(({ isNamed }) => isNamed);
  const leaders = named.flatMap(({ name }) => hits.find(({ source }) => source === name) ?? []);
  return [...new Set([...hits.slice(0, MAX_FINDINGS), ...leaders])];
}

/** Best first. Each source is read once, however many of the hits are in it. */
async function examineAll(hits: Hit[], library: Library, { question, weights }: Searched): Promise<Finding[]> {
  const findings: Finding[] = [];
  for (const name of new Set(hits.map(({ source }) => source))) {
    const source = library.find(name);
    const document = source && (await library.read(source));
    if (!source || !document) continue;
    const own = hits.filter((hit) => hit.source === name);
    findings.push(...own.map((hit) => examine(hit, document, source.label, question.matcher, weights)));
  }
  return findings.filter(({ sentences }) => sentences.length).sort((a, b) => b.score - a.score);
}

export async function search(question: Question, scope: Scope, tools: ResearchTools): Promise<SearchResult> {
  const ranking = await rank(question, scope, tools);
  const { passageCount } = ranking;
  const weights = ranking.weights();
  const absentWords = ranking.absentWords();
  const searched = { question, weights, passageCount, absentWords };
  const allHits = ranking.hits();
  const bestHits = chooseBest(allHits, scope.library);
  const byWords = await examineAll(bestHits, scope.library, searched);
  const isEvidence = holdsEnoughWords(byWords, searched);
  if (!tools.embeddings.isConfigured || !passageCount) return { findings: byWords, isEvidence, absentWords };

  const { MeaningSearch } = await import('./meaning.ts');
  const meaning = new MeaningSearch(question, scope, tools.embeddings);
  const others = await examineAll(await meaning.findOthers(bestHits, allHits), scope.library, searched);
  const findings = await meaning.weigh([...byWords, ...others]);
  return { findings, isEvidence: isEvidence || isCloseEnough(findings, searched), absentWords };
}
