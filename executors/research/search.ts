/** One search: reads the sources, and ranks their passages against the question. */
import { basename, dirname, relative } from 'node:path';
import { setImmediate as yieldToEventLoop } from 'node:timers/promises';
import type { Artifact } from '../../schemas/index.ts';
import { Setback } from '../contract.ts';
import { messageOf } from '../shared/error-message.ts';
import { isSubject, Matcher, queryTerms } from '../shared/terms.ts';
import { readAttached } from './attachments.ts';
import { isGenerated, readFile } from './documents.ts';
import { passagesOf } from './passages.ts';
import { type Hit, Ranking } from './ranking.ts';
import { isEvidence, selectBest } from './shortlist.ts';
import type { Document, ResearchTools } from './types.ts';
import { fingerprintOf } from './web/seen.ts';

const MAX_HITS = 200;
const MAX_NEWS_ITEMS = 20;
const YIELD_INTERVAL_MS = 100;

/** A request in only these words asks what a page says, and not about anything in particular. */
const NEWS_WORDS =
  /^(news|latest|recent|today|yesterday|daily|week|weekly|morning|digest|briefing|feeds?|pages?|sites?|articles?|posts?|items?|headlines?|stories|updates?|sources?|releases?|since|last|gather|collect|report)$/i;

/** As `NEWS_WORDS`, for a file that came with the request. */
const SUMMARY_WORDS =
  /^(read|sum|tl|dr|tldr|gist|outline|main|key|points?|brief(ly)?|short|files?|documents?|docs?|pdfs?|attach(ed|ments?))$/i;

/** The first passage of every page, then the second of every page, and so on. All count as full matches. */
function interleavePassages(pages: Document[]): Hit[] {
  const numbered: { position: number; hit: Hit }[] = [];
  for (const page of pages) {
    for (const [position, { start, end }] of [...passagesOf(page)].entries()) {
      numbered.push({ position, hit: { source: page.source, start, end, score: 1, coverage: 1 } });
    }
  }
  return numbered.sort((a, b) => a.position - b.position).map(({ hit }) => hit);
}

export class Search {
  readonly matcher: Matcher;
  readonly ranking: Ranking;
  documentCount = 0;
  hasReadLocalFiles = false;
  /** What was left out, and why. */
  readonly notes: string[] = [];
  readonly savedPages: Artifact[] = [];
  /** The files that came with the request, by the name under which each is cited. */
  readonly attached = new Map<string, Document>();
  /** By URL. A local file is not kept in memory, and is read again if it is to be quoted. */
  private readonly pages = new Map<string, Document>();
  private readonly visitedFiles = new Set<string>();
  private lastYield = performance.now();

  constructor(
    question: string,
    private readonly tools: ResearchTools,
    /** Fingerprints of the passages of pages that earlier runs have read. */
    readonly seen: Set<string>,
  ) {
    this.matcher = new Matcher(queryTerms(question));
    this.ranking = new Ranking(this.matcher);
  }

  /** Adds a file, or the files in a folder. A generated file is read only if `path` is that very file. */
  async addPath(path: string): Promise<void> {
    const { files, cut } = await this.tools.files.list(path);
    if (cut) this.notes.push(cut);
    const isSingleFile = files.length === 1 && basename(files[0] ?? '') === basename(path);
    const folder = isSingleFile ? dirname(path) : path;
    for (const file of files) {
      if (this.visitedFiles.has(file)) continue;
      if (!isSingleFile && isGenerated(file)) continue;
      this.visitedFiles.add(file);
      this.hasReadLocalFiles = true;
      const document = await this.readFile(file, isSingleFile);
      if (!document) continue;
      const nameWithoutExtension = relative(folder, file).replace(/\.\w+$/, '');
      await this.addDocument(document, nameWithoutExtension);
    }
  }

  /** A file that cannot be read leaves a note, and so do a PDF's pages that have no text. */
  async addAttachment(name: string, file: Artifact): Promise<void> {
    const reading = await readAttached(name, file, this.tools);
    if ('problem' in reading) {
      this.notes.push(`${name} cannot be read: ${reading.problem}.`);
      return;
    }
    for (const omission of reading.document.omissions ?? []) this.notes.push(`${name}: ${omission}`);
    this.hasReadLocalFiles = true;
    this.attached.set(name, reading.document);
    await this.addDocument(reading.document, name.replace(/\.\w+$/, ''));
  }

  /** A page that cannot be fetched or read leaves a note. Only a `Setback` or an abort ends the search. */
  async addUrls(urls: string[]): Promise<void> {
    const { savePage } = await import('./web/pages.ts');
    const downloads = urls.map((url) => ({ url, saved: savePage(url, this.tools) }));
    await Promise.allSettled(downloads.map(({ saved }) => saved));
    this.tools.signal.throwIfAborted();
    for (const { url, saved } of downloads) {
      try {
        await this.addSavedPage(await saved);
      } catch (error) {
        if (error instanceof Setback) throw error;
        this.notes.push(`${url} could not be read: ${messageOf(error)}.`);
      }
    }
  }

  async addSavedPage(artifact: Artifact): Promise<void> {
    const { readPage } = await import('./web/pages.ts');
    const page = await readPage(artifact, this.tools);
    this.savedPages.push(artifact);
    this.pages.set(page.source, page);
    await this.addDocument(page, new URL(page.source).pathname);
  }

  async loadDocument(source: string): Promise<Document | null> {
    const kept = this.attached.get(source) ?? this.pages.get(source);
    if (kept) return kept;
    const reading = await readFile(source, this.tools);
    return 'document' in reading ? reading.document : null;
  }

  /** Of every passage of every page, for the next run to leave out. */
  fingerprints(): string[] {
    return [...this.pages.values()].flatMap((page) =>
      [...passagesOf(page)].map((passage) => fingerprintOf(page, passage)),
    );
  }

  /** The passages that no earlier run has read, best first. With no subject to look for, in the pages' own order. */
  hits(): Hit[] {
    if (this.wantsWholePages()) return this.allPassages();
    const newHits = this.ranking.hits().filter((hit) => this.isNew(hit));
    return newHits.slice(0, MAX_HITS);
  }

  /** Every new passage of the attachments and the pages, each document's in its own order. */
  allPassages(): Hit[] {
    return interleavePassages([...this.attached.values(), ...this.pages.values()]).filter((hit) => this.isNew(hit));
  }

  /** The passages to cite if no model chooses. Leaves a note if a feed has more items than are cited. */
  shortlist(): Hit[] {
    const hits = this.hits();
    if (!this.wantsNews()) return selectBest(hits);
    const items = hits.filter(isEvidence);
    const leftOut = items.length - MAX_NEWS_ITEMS;
    if (leftOut > 0) this.notes.push(`${leftOut} more items are in the saved pages.`);
    return items.slice(0, MAX_NEWS_ITEMS);
  }

  private isNew(hit: Hit): boolean {
    const page = this.pages.get(hit.source);
    if (!page || !this.seen.size) return true;
    return !this.seen.has(fingerprintOf(page, hit));
  }

  /** Whether the request asks what the pages or attachments say, and not about anything in particular. */
  wantsWholePages(): boolean {
    const isGeneral = (word: string): boolean =>
      NEWS_WORDS.test(word) || (this.attached.size > 0 && SUMMARY_WORDS.test(word));
    const hasSubject = this.matcher.terms.some((term) => isSubject(term) && !isGeneral(term.word));
    return this.pages.size + this.attached.size > 0 && !hasSubject;
  }

  /** Whether the answer is a list of a feed's items, and not the few best passages. */
  private wantsNews(): boolean {
    const hasList = [...this.pages.values()].some(({ items }) => items);
    return hasList && (this.wantsWholePages() || this.seen.size > 0);
  }

  /** A failure leaves a note. A binary or very large file does so only if it was asked for by name. */
  private async readFile(file: string, isAskedFor: boolean): Promise<Document | null> {
    try {
      const reading = await readFile(file, this.tools);
      if ('document' in reading) return reading.document;
      if (isAskedFor || !reading.isBinary) this.notes.push(`${file} could not be read: ${reading.problem}.`);
      return null;
    } catch (error) {
      this.notes.push(`${file} could not be read: ${messageOf(error)}`);
      return null;
    }
  }

  private async addDocument(document: Document, name: string): Promise<void> {
    this.documentCount++;
    for (const _ of this.ranking.add(document, name)) {
      if (performance.now() - this.lastYield < YIELD_INTERVAL_MS) continue;
      this.tools.progress(`searched ${this.documentCount} files`);
      await yieldToEventLoop();
      this.tools.signal.throwIfAborted();
      this.lastYield = performance.now();
    }
  }
}
