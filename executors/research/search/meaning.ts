/** Joins the ranking by words with one by an embeddings model, which also finds other words and other languages. */
import type { Embeddings } from '../../capabilities/embeddings.ts';
import { medianOf } from '../../shared/median.ts';
import { UNRELATED_TEXTS } from '../../shared/unrelated-texts.ts';
import type { Finding } from './findings.ts';
import type { Scope } from './index.ts';
import { priorOfFile } from './priors.ts';
import type { Question } from './question.ts';
import type { Hit } from './ranking.ts';

/** What a closeness of 1 adds to a passage's score and to a sentence's. One that has every word scores about 2 and 1. */
const PASSAGE_WORTH = 4;
const SENTENCE_WORTH = 2;
/** How much of a passage's closeness is that of its closest sentence. */
const SENTENCE_SHARE = 0.6;
/** This many passages are found by meaning alone. */
const MAX_NEAREST = 15;
/** This many of the best passages have each of their sentences compared. */
const MAX_REREAD = 6;

interface Listed {
  hit: Hit;
  text: string;
}

const keyOf = ({ source, start }: Hit): string => `${start} ${source}`;

export class MeaningSearch {
  private readonly closenessByKey = new Map<string, number>();

  constructor(
    private readonly question: Question,
    private readonly scope: Scope,
    private readonly embeddings: Embeddings,
  ) {}

  /** The passages that are nearest in meaning and are not `known`. Each has its score from `byWords`, if it is there. */
  async findOthers(known: Hit[], byWords: Hit[]): Promise<Hit[]> {
    const listed = await this.listPassages(new Set(known.map(({ source }) => source)));
    const closenesses = await this.compare(listed.map(({ text }) => text));
    for (const [index, { hit }] of listed.entries()) this.closenessByKey.set(keyOf(hit), closenesses[index] ?? 0);
    const scored = listed.map(({ hit }, index) => ({ hit, score: (closenesses[index] ?? 0) * hit.prior }));
    const nearest = scored.sort((a, b) => b.score - a.score).slice(0, MAX_NEAREST);
    const byKey = new Map(byWords.map((hit) => [keyOf(hit), hit]));
    const others = nearest.filter(({ score }) => score > 0).map(({ hit }) => byKey.get(keyOf(hit)) ?? hit);
    return others.filter((hit) => !known.includes(hit));
  }

  /** Gives the findings again, best first, with their closeness and with scores that take it in. */
  async weigh(findings: Finding[]): Promise<Finding[]> {
    const ranked = findings.map((finding) => ({ finding, score: this.withCloseness(finding, []).score }));
    const ordered = ranked.sort((a, b) => b.score - a.score).map(({ finding }) => finding);
    // A passage on several things is far from a question on one of them, so its sentences are compared too.
    const sentences = ordered
      .slice(0, MAX_REREAD)
      .flatMap(({ document, sentences }) => sentences.map(({ start, end }) => document.text.slice(start, end)));
    const closenesses = await this.compare(sentences);
    const weighed = ordered.map((finding) =>
      this.withCloseness(finding, closenesses.splice(0, finding.sentences.length)),
    );
    return weighed.sort((a, b) => b.score - a.score);
  }

  private withCloseness(finding: Finding, ofSentences: number[]): Finding {
    const ofPassage = this.closenessByKey.get(keyOf(finding)) ?? 0;
    const closeness = ofPassage + SENTENCE_SHARE * (Math.max(ofPassage, ...ofSentences) - ofPassage);
    const sentences = finding.sentences.map((sentence, index) => ({
      ...sentence,
      score: sentence.score + SENTENCE_WORTH * (ofSentences[index] ?? 0),
    }));
    return { ...finding, sentences, closeness, score: finding.score + PASSAGE_WORTH * closeness * finding.prior };
  }

  /**
   * For each text, from 0 for an unrelated one to 1 for the question itself. Each model has a scale of cosines of its
   * own, so they are measured from those of sentences on other subjects.
   */
  private async compare(texts: string[]): Promise<number[]> {
    const { scores, problem } = await this.embeddings.compare(this.question.text, [...UNRELATED_TEXTS, ...texts]);
    this.scope.library.meaningProblem ??= problem;
    const unrelated = scores.slice(0, UNRELATED_TEXTS.length).filter((score) => score !== undefined);
    const floor = medianOf(unrelated, 1);
    const closenessOf = (score = floor): number => (score > floor ? (score - floor) / (1 - floor) : 0);
    return scores.slice(UNRELATED_TEXTS.length).map(closenessOf);
  }

  /** There may be no time to index them all, so the sources that the words found come first, and then prose. */
  private async listPassages(found: Set<string>): Promise<Listed[]> {
    const { scope } = this;
    const files: { rank: number; passages: Listed[] }[] = [];
    for (const source of scope.library.sources) {
      const document = await scope.library.read(source);
      if (!document) continue;
      const prior = priorOfFile(document.kind, source.label, this.question.matcher);
      const passages = [...scope.newPassagesOf(document)].map((passage) => ({
        hit: { ...passage, source: source.name, score: 0, prior },
        text: document.text.slice(passage.start, passage.end),
      }));
      files.push({ rank: found.has(source.name) ? prior + 1 : prior, passages });
    }
    return files.sort((a, b) => b.rank - a.rank).flatMap(({ passages }) => passages);
  }
}
