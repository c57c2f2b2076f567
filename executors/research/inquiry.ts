/** One attempt's request and sources, which both the rules and a model work from. */
import { findOverview, type Overview } from './overview.ts';
import { type SearchResult, search } from './search/index.ts';
import { type Passage, passagesOf } from './search/passages.ts';
import { parseQuestion, type Question } from './search/question.ts';
import type { Library, Source } from './sources/library.ts';
import type { Document, ResearchTools } from './types.ts';
import type { Seen } from './web/seen.ts';

export class Inquiry {
  readonly question: Question;
  private readonly results = new Map<string, SearchResult>();
  private readonly overviews = new Map<number, Promise<Overview | undefined>>();

  constructor(
    readonly text: string,
    readonly library: Library,
    readonly seen: Seen,
    readonly tools: ResearchTools,
  ) {
    this.question = parseQuestion(text);
  }

  /** The sources that the owner asked for one by one, or else the only one that there is. */
  get namedSources(): Source[] {
    const sources = this.library.sources.filter(({ kind }) => kind !== 'memory');
    return sources.length === 1 ? sources : sources.filter(({ isNamed }) => isNamed);
  }

  pages(): Promise<Document[]> {
    return this.library.readAll(this.library.sources.filter(({ kind }) => kind === 'page'));
  }

  /** Not the results of a search, which are other pages each time, and so are all new. */
  namedPages(): Promise<Document[]> {
    return this.library.readAll(this.library.sources.filter(({ kind, isNamed }) => kind === 'page' && isNamed));
  }

  /** Without those that a schedule's earlier runs have read. */
  *newPassagesOf(document: Document): Generator<Passage> {
    for (const passage of passagesOf(document)) {
      if (this.seen.hasAnythingNew(document, passage)) yield passage;
    }
  }

  /** Undefined for a question about one thing. It is worked out again only if a source has been added since. */
  overview(): Promise<Overview | undefined> {
    const sourceCount = this.library.sources.length;
    const overview = this.overviews.get(sourceCount) ?? findOverview(this);
    this.overviews.set(sourceCount, overview);
    return overview;
  }

  /** The same search is made again only if a source has been added since. */
  async search(question = this.question): Promise<SearchResult> {
    const key = `${this.library.sources.length} ${question.text}`;
    const result = this.results.get(key) ?? (await search(question, this, this.tools));
    this.results.set(key, result);
    return result;
  }
}
