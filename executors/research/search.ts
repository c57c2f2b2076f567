/** One search: reads the sources, and ranks their passages against the question. */
import { createHash } from 'node:crypto';
import { basename, dirname, relative } from 'node:path';
import { setImmediate as breathe } from 'node:timers/promises';
import type { Artifact } from '../../schemas/index.ts';
import { Setback } from '../contract.ts';
import { Matcher, queryTerms } from '../shared/terms.ts';
import { GENERATED, LARGEST_FILE, readDocument } from './documents.ts';
import { passagesOf } from './passages.ts';
import { type Hit, Ranking } from './ranking.ts';
import type { Document, ResearchTools } from './types.ts';

const MOST_CITATIONS = 5;
const MOST_NEWS = 20;
const FROM_DIFFERENT_FILES = 3;
/** A passage is evidence if it holds this share of the question. */
const ENOUGH = 0.45;

/** A request in only these words asks what a page says, and not about anything in particular. */
const ANY_NEWS =
  /^(news|latest|recent|today|yesterday|daily|week|weekly|morning|digest|briefing|feeds?|pages?|sites?|articles?|posts?|items?|headlines?|stories|updates?|sources?|releases?|since|last|gather|collect|report)$/i;

const fingerprint = ({ source, text }: Document, { start, end }: Pick<Hit, 'start' | 'end'>): string =>
  createHash('sha256')
    .update(
      source +
        text
          .slice(start, end)
          .replace(/^(\s*#+ .*\n(?=\s*#+ ))*/, '')
          .trim(),
    )
    .digest('base64url')
    .slice(0, 12);

export class Search {
  readonly matcher: Matcher;
  readonly ranking: Ranking;
  searched = 0;
  readLocalFiles = false;
  /** What was left out, and why. */
  readonly notes: string[] = [];
  readonly saved: Artifact[] = [];
  private readonly pages = new Map<string, Document>();
  private readonly visited = new Set<string>();
  private lastBreath = performance.now();

  constructor(
    question: string,
    private readonly tools: ResearchTools,
    /** Fingerprints of the passages of pages that earlier runs have seen. */
    readonly seen = new Set<string>(),
  ) {
    this.matcher = new Matcher(queryTerms(question));
    this.ranking = new Ranking(this.matcher);
  }

  async addPath(source: string): Promise<void> {
    const { files, cut } = await this.tools.files.list(source);
    if (cut) this.notes.push(cut);
    const isNamed = files.length === 1 && basename(files[0] ?? '') === basename(source);
    for (const file of files.filter((each) => !this.visited.has(each) && (isNamed || !GENERATED.test(each)))) {
      this.visited.add(file);
      const document = await readDocument(file, this.tools).catch(
        (error: Error) => void this.notes.push(`${file} could not be read: ${error.message}`),
      );
      if (document === null && isNamed) this.notes.push(`${file} is binary, or over ${LARGEST_FILE / 2 ** 20} MB.`);
      if (document) await this.add(document, relative(isNamed ? dirname(source) : source, file).replace(/\.\w+$/, ''));
      this.readLocalFiles = true;
    }
  }

  /** One that cannot be had is a footnote. */
  async addUrls(urls: string[]): Promise<void> {
    const { savePage } = await import('./pages.ts');
    const fetched = await Promise.allSettled(urls.map((url) => savePage(url, this.tools)));
    this.tools.signal.throwIfAborted();
    for (const [index, each] of fetched.entries()) {
      const error: Error | undefined =
        each.status === 'rejected' ? each.reason : await this.addSaved(each.value).catch((thrown) => thrown);
      if (error instanceof Setback) throw error;
      if (error) this.notes.push(`${urls[index]} could not be read: ${error.message}.`);
    }
  }

  async addSaved(artifact: Artifact): Promise<undefined> {
    const page = await (await import('./pages.ts')).readPage(artifact, this.tools);
    this.saved.push(artifact);
    this.pages.set(page.source, page);
    await this.add(page, new URL(page.source).pathname);
  }

  async document(source: string): Promise<Document | null> {
    return this.pages.get(source) ?? readDocument(source, this.tools);
  }

  /** Every passage of every page, for the next run to leave out. */
  fingerprints(): string[] {
    return [...this.pages.values()].flatMap((page) =>
      [...passagesOf(page)].map((passage) => fingerprint(page, passage)),
    );
  }

  /** Best first, and new. Without a subject to look for, the pages' own order. */
  hits(): Hit[] {
    const isNew = (hit: Hit): boolean => {
      const page = this.seen.size ? this.pages.get(hit.source) : undefined;
      return !page || !this.seen.has(fingerprint(page, hit));
    };
    if (!this.isBrowsing) return this.ranking.hits().filter(isNew).slice(0, 200);
    const inTurn = [...this.pages.values()].flatMap((page) =>
      [...passagesOf(page)].map(({ start, end }, place) => ({
        source: page.source,
        start,
        end,
        score: 1,
        coverage: 1,
        place,
      })),
    );
    return inTurn.sort((a, b) => a.place - b.place).filter(isNew);
  }

  /** What the rules would cite: the best passages, led by the best of each of a few sources. */
  shortlist(): Hit[] {
    const hits = this.hits();
    const isNews = [...this.pages.values()].some(({ isList }) => isList) && (this.isBrowsing || this.seen.size > 0);
    if (isNews) {
      const news = hits.filter(({ coverage }) => coverage >= ENOUGH);
      if (news.length > MOST_NEWS) this.notes.push(`${news.length - MOST_NEWS} more items are in the saved pages.`);
      return news.slice(0, MOST_NEWS);
    }
    if (!hits.slice(0, 10).some(({ coverage }) => coverage >= ENOUGH)) return [];
    const best = hits[0]?.score ?? 0;
    const worthy = hits.filter(({ score, coverage }) => score > 0.4 * best && coverage >= ENOUGH / 2);
    const leaders = worthy
      .filter((hit, index) => worthy.findIndex(({ source }) => source === hit.source) === index)
      .slice(0, FROM_DIFFERENT_FILES);
    return [...leaders, ...worthy.filter((hit) => !leaders.includes(hit) && hit.score > 0.75 * best)].slice(
      0,
      MOST_CITATIONS,
    );
  }

  private get isBrowsing(): boolean {
    return this.pages.size > 0 && this.matcher.terms.every(({ need, word }) => need < 1 || ANY_NEWS.test(word));
  }

  private async add(document: Document, name: string): Promise<void> {
    this.searched++;
    for (const _ of this.ranking.add(document, name)) {
      if (performance.now() - this.lastBreath < 100) continue;
      this.tools.progress(`searched ${this.searched} files`);
      await breathe();
      this.tools.signal.throwIfAborted();
      this.lastBreath = performance.now();
    }
  }
}

export async function seenBefore(artifact: Artifact | undefined, { artifacts }: ResearchTools): Promise<Set<string>> {
  const text = artifact ? await artifacts.read(artifact).then(String, () => '') : '';
  return new Set(text.split('\n').filter(Boolean));
}
