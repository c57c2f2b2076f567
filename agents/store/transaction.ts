import type { Fact, SchemaName, Shapes } from '../../schemas/index.ts';
import { instant, type Zone } from '../base/time.ts';
import { type Summary, summarize } from '../policy/summary.ts';
import { asLoop, openLoopAt, pathsWithPrefix, requireFit, type StatePath, type StatePrefix } from './layout.ts';
import { type Reader, Snapshot } from './reader.ts';

/** Changes gathered in memory. They reach the disk together or not at all. */
export class Transaction extends Snapshot {
  /** The number of the entry that it will become. */
  readonly seq: number;
  /** `now`, as it is stored. */
  readonly at: string;
  readonly facts: Fact[] = [];
  /** `undefined` is a removal. */
  readonly writes = new Map<string, unknown>();
  /** Digests of files that the journal does not know, and whose content has been taken in. */
  readonly replaces = new Map<string, string>();

  constructor(
    readonly base: Reader,
    readonly now: number,
  ) {
    super();
    this.at = instant(now);
    this.seq = base.catalog.seq + 1;
  }

  override get zone(): Zone {
    return this.base.zone;
  }

  read<Name extends SchemaName>(path: StatePath<Name>): Shapes[Name] | undefined {
    if (!this.writes.has(path)) return this.base.read(path);
    // It was checked against the path's schema when it was put.
    return this.writes.get(path) as Shapes[Name] | undefined;
  }

  summaries(): Summary[] {
    const changed = new Map<string, unknown>();
    for (const [path, document] of this.writes) {
      const id = openLoopAt(path);
      if (id) changed.set(id, document);
    }
    const summaries = [...this.base.summaries()].filter(({ id }) => !changed.has(id));
    for (const document of changed.values()) {
      if (document) summaries.push(summarize(asLoop(document)));
    }
    return summaries;
  }

  paths<Name extends SchemaName>(prefix: StatePrefix<Name>): StatePath<Name>[] {
    const paths = new Set<string>(this.base.paths(prefix));
    for (const [path, document] of this.writes) {
      if (document === undefined) paths.delete(path);
      else paths.add(path);
    }
    return pathsWithPrefix(paths, prefix);
  }

  put<Name extends SchemaName>(path: StatePath<Name>, document: Shapes[Name]): void {
    this.putAny(path, document);
  }

  /** For code that moves documents without knowing their shapes. They are validated all the same. */
  putAny(path: string, document: unknown): void {
    requireFit(path, document);
    this.writes.set(path, document);
  }

  remove(path: string): void {
    if (this.base.stored(path)) this.writes.set(path, undefined);
    else this.writes.delete(path);
  }

  isEmpty(): boolean {
    return !this.writes.size && !this.facts.length;
  }

  /** Returns a function that takes back whatever is changed from here on. */
  savepoint(): () => void {
    const writes = [...this.writes];
    const factCount = this.facts.length;
    return () => {
      this.writes.clear();
      for (const [path, document] of writes) this.writes.set(path, document);
      this.facts.length = factCount;
    };
  }

  /** Adds a line to `loop log` and to the commit message. */
  log(type: string, loop: string | null, says: string): void {
    this.facts.push({ type, loop, says });
  }
}
