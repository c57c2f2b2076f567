/** Joins the ranking by words with one by an embeddings model, which also finds other words and other languages. */
import { BASELINE } from '../../shared/baseline.ts';
import type { ResearchTools } from '../types.ts';
import { type Finding } from './findings.ts';
import type { Scope } from './index.ts';
import { priorOfFile } from './priors.ts';
import type { Question } from './question.ts';
import type { Hit } from './ranking.ts';

export const M = { W: 2, SW: 2, MIX: 0.5 };
/** This many passages are found by meaning alone. */
const MAX_NEAREST = 15;
/** This many of the best passages have each sentence compared. */
const MAX_REREAD = 6;

export interface Closeness {
  /** The passages that are nearest in meaning, whether or not they hold a word of the question. */
  nearest: Hit[];
  of(hit: Hit): number;
}

const keyOf = ({ source, start }: Hit): string => `${start} ${source}`;

/**
 * For each text, from 0 for an unrelated one to 1 for the question itself. Each model has a scale of cosines of its own,
 * so they are measured from those of sentences on other subjects.
 */
async function compare(question: Question, texts: string[], scope: Scope, tools: ResearchTools): Promise<(number | undefined)[]> {
  const { scores, problem } = await tools.embeddings.compare(question.text, [...BASELINE, ...texts]);
  if (problem) scope.library.meaningProblem ??= problem;
  const unrelated = scores.slice(0, BASELINE.length).filter((score) => score !== undefined);
  const floor = unrelated.toSorted((a, b) => a - b)[Math.floor(unrelated.length / 2)] ?? 0;
  return scores.slice(BASELINE.length).map((score) => score && Math.max(0, (score - floor) / (1 - floor)));
}

/** There may be no time to index all the sources, so they go in this order: those that the words found, then prose. */
async function listPassages(question: Question, scope: Scope, byWords: Hit[]): Promise<{ hit: Hit; text: string }[]> {
  const found = new Set(byWords.map(({ source }) => source));
  const files: { rank: number; passages: { hit: Hit; text: string }[] }[] = [];
  for (const source of scope.library.sources) {
    const document = await scope.library.read(source);
    if (!document) continue;
    const prior = priorOfFile(document.kind, source.label, question.matcher);
    const passages = [...scope.newPassagesOf(document)].map((passage) => ({
      hit: { ...passage, source: source.name, score: 0, prior },
      text: document.text.slice(passage.start, passage.end),
    }));
    files.push({ rank: found.has(source.name) ? prior + 1 : prior, passages });
  }
  return files.sort((a, b) => b.rank - a.rank).flatMap(({ passages }) => passages);
}

export async function compareAll(question: Question, scope: Scope, byWords: Hit[], tools: ResearchTools): Promise<Closeness> {
  const passages = await listPassages(question, scope, byWords);
  const scores = await compare(question, passages.map(({ text }) => text), scope, tools);
  const compared = passages.map(({ hit }, index) => ({ hit, closeness: scores[index] ?? 0 }));
  const byKey = new Map(compared.map(({ hit, closeness }) => [keyOf(hit), closeness]));
  compared.sort((a, b) => b.closeness * b.hit.prior - a.closeness * a.hit.prior);
  const nearest = compared.slice(0, MAX_NEAREST).filter(({ closeness }) => closeness > 0);
  return { nearest: nearest.map(({ hit }) => hit), of: (hit) => byKey.get(keyOf(hit)) ?? 0 };
}

/** A passage on several things is far from a question on one of them, so its sentences are compared too. */
async function compareSentences(findings: Finding[], question: Question, scope: Scope, tools: ResearchTools): Promise<number[][]> {
  const texts = findings.flatMap(({ document, sentences }) => sentences.map(({ start, end }) => document.text.slice(start, end)));
  const scores = await compare(question, texts, scope, tools);
  return findings.map(({ sentences }) => scores.splice(0, sentences.length).map((score) => score ?? 0));
}

/** Gives the findings again, best first, with their closeness and with scores that take it in. */
export async function weighMeaning(findings: Finding[], closeness: Closeness, question: Question, scope: Scope, tools: ResearchTools): Promise<Finding[]> {
  const scoreOf = (finding: Finding, near: number): number => finding.score + M.W * near * finding.prior;
  const ranked = findings.toSorted((a, b) => scoreOf(b, closeness.of(b)) - scoreOf(a, closeness.of(a)));
  const reread = await compareSentences(ranked.slice(0, MAX_REREAD), question, scope, tools);
  const weighed = ranked.map((finding, index) => {
    const own = reread[index] ?? [];
    const sentences = finding.sentences.map((each, at) => ({ ...each, score: each.score + M.SW * (own[at] ?? 0) }));
    const near = Math.max(closeness.of(finding), M.MIX * Math.max(0, ...own) + (1 - M.MIX) * closeness.of(finding));
    return { ...finding, sentences, closeness: near, score: scoreOf(finding, near) };
  });
  return weighed.sort((a, b) => b.score - a.score);
}
