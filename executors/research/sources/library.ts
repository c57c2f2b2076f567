/** The sources of one request. Each is read when it is first needed, and whatever could not be read is recorded. */
import { basename, dirname, relative } from 'node:path';
import type { Artifact, Workspace } from '../../../schemas/index.ts';
import { Setback } from '../../contract.ts';
import { messageOf } from '../../shared/error-message.ts';
import { isInside } from '../../shared/paths.ts';
import { nameAttachments, readAttached } from '../attachments.ts';
import { isGenerated, readFile } from '../documents.ts';
import type { Document, Reading, ResearchTools } from '../types.ts';
import { memoryDocuments } from './memories.ts';

/** Documents are kept in memory until they have this many characters in all. Any others are read again when they are needed. */
const MAX_KEPT_CHARACTERS = 64_000_000;

export interface Source {
  /** What it is cited by. */
  name: string;
  kind: 'attachment' | 'file' | 'memory' | 'page';
  /** The part of its path or URL that says what it is about. */
  label: string;
  /** The owner asked for this very source, and not only for a folder that holds it. */
  isNamed: boolean;
  /** It is in a folder that the input names, and not merely in the workspace. */
  isInNamedFolder?: boolean;
  load(): Promise<Reading>;
}

export class Library {
  readonly savedPages: Artifact[] = [];
  /** Sentences on what was left out that are not about one source. */
  readonly notes = new Set<string>();
  /** Why a search by meaning left passages out, the first time that one did. */
  meaningProblem?: string;
  /** Symbolic links, which are never followed. */
  private readonly links: string[] = [];
  private readonly byName = new Map<string, Source>();
  private readonly kept = new Map<string, Document>();
  private keptCharacters = 0;
  private readonly problems = new Map<string, Extract<Reading, { problem: string }>>();
  /** It has an entry, which may be empty, for each source that has been read. */
  private readonly omissions = new Map<string, string[]>();

  constructor(
    private readonly tools: ResearchTools,
    private readonly workspace: Workspace | null,
  ) {}

  get sources(): Source[] {
    return [...this.byName.values()];
  }

  get readCount(): number {
    return this.omissions.size;
  }

  get hasLocalSources(): boolean {
    return this.sources.some(({ kind }) => kind !== 'page');
  }

  /** What is in a folder and is not searched, as nobody would expect it to be: pictures, archives, links. */
  get skipped(): string[] {
    const binaries = this.sources.filter(({ name, isNamed }) => !isNamed && this.problems.get(name)?.isBinary);
    return [...this.links.map((link) => `${link} (a link)`), ...binaries.map(({ name }) => name)];
  }

  find(name: string): Source | undefined {
    return this.byName.get(name);
  }

  /** True too for one that has not been tried yet. */
  isReadable({ name }: Source): boolean {
    return !this.problems.has(name);
  }

  addAttachments(files: Artifact[]): void {
    for (const [name, file] of nameAttachments(files)) {
      const load = (): Promise<Reading> => readAttached(name, file, this.tools);
      this.add({ name, kind: 'attachment', label: name, isNamed: true, load });
    }
  }

  /** Adds a file, or the files in a folder. A generated file is added only if `path` is that very file. */
  async addPath(path: string, isInNamedFolder: boolean): Promise<void> {
    const { files, cut, links = [] } = await this.tools.files.list(path);
    if (cut) this.notes.add(cut);
    for (const link of links) this.links.push(this.nameOfFile(link));
    const isNamed = files.length === 1 && basename(files[0] ?? '') === basename(path);
    const folder = isNamed ? dirname(path) : path;
    for (const file of files) {
      if (!isNamed && isGenerated(file)) continue;
      const load = (): Promise<Reading> => readFile(file, this.tools).catch((error) => ({ problem: messageOf(error) }));
      this.add({
        name: this.nameOfFile(file),
        kind: 'file',
        label: relative(folder, file),
        isNamed,
        isInNamedFolder,
        load,
      });
    }
  }

  addMemories(): void {
    for (const document of memoryDocuments(this.tools)) {
      this.add({ name: document.source, kind: 'memory', label: '', isNamed: false, load: async () => ({ document }) });
    }
  }

  /** Fetches and saves the pages, all at once. It throws only for a `Setback` or an abort. */
  async addUrls(urls: string[], isNamed: boolean): Promise<void> {
    const { savePage } = await import('../web/pages.ts');
    const wanted = [...new Set(urls)].filter((url) => !this.byName.has(url));
    const downloads = wanted.map((url) => ({ url, saved: savePage(url, this.tools, (note) => this.notes.add(note)) }));
    await Promise.allSettled(downloads.map(({ saved }) => saved));
    this.tools.signal.throwIfAborted();
    for (const { url, saved } of downloads) {
      try {
        this.addSavedPage(url, await saved, isNamed);
      } catch (error) {
        if (error instanceof Setback) throw error;
        this.add({ name: url, kind: 'page', label: '', isNamed, load: async () => ({ problem: messageOf(error) }) });
      }
    }
  }

  addSavedPage(url: string, artifact: Artifact, isNamed: boolean): void {
    this.savedPages.push(artifact);
    const load = async (): Promise<Reading> => {
      const { readPage } = await import('../web/pages.ts');
      return readPage(artifact, this.tools).then(
        (document) => ({ document }),
        (error) => ({ problem: messageOf(error) }),
      );
    };
    this.add({ name: url, kind: 'page', label: new URL(url).pathname, isNamed, load });
  }

  /** Undefined if it cannot be read. `describeGaps` then says why. */
  async read({ name, load }: Source): Promise<Document | undefined> {
    if (this.kept.has(name) || this.problems.has(name)) return this.kept.get(name);
    const reading = await load();
    if ('problem' in reading) {
      this.problems.set(name, reading);
      return undefined;
    }
    const document = { ...reading.document, source: name };
    this.omissions.set(name, document.omissions ?? []);
    if (this.keptCharacters < MAX_KEPT_CHARACTERS) {
      this.keptCharacters += document.text.length;
      this.kept.set(name, document);
    }
    return document;
  }

  /** Those of the sources that can be read. */
  async readAll(sources: Source[]): Promise<Document[]> {
    const documents: Document[] = [];
    for (const source of sources) {
      const document = await this.read(source);
      if (document) documents.push(document);
    }
    return documents;
  }

  /** A sentence for each source that could not be read, and for each part that was left out of one. */
  describeGaps({ name, isNamed }: Source): string[] {
    const { problem, isBinary } = this.problems.get(name) ?? {};
    if (problem) return isBinary && !isNamed ? [] : [`${name} could not be read: ${problem.replace(/\.$/, '')}.`];
    return (this.omissions.get(name) ?? []).map((omission) => `${name}: ${omission}`);
  }

  private add(source: Source): void {
    const known = this.byName.get(source.name);
    if (known) known.isNamed ||= source.isNamed;
    else this.byName.set(source.name, source);
  }

  /** A file in the workspace is cited by its path from there, unless that is the name of an attachment. */
  private nameOfFile(path: string): string {
    if (!this.workspace || !isInside(path, this.workspace.path)) return path;
    const name = relative(this.workspace.path, path);
    return this.byName.get(name)?.kind === 'attachment' ? path : name;
  }
}
