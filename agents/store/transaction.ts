import type { Fact, Loop, SchemaName, Shapes } from '../../schemas/index.ts';
import { instant } from '../base/time.ts';
import { type Summary, summarize } from '../policy/summary.ts';
import type { StatePrefix } from './layout.ts';
import { requireFit, type StatePath } from './layout.ts';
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

  read<Name extends SchemaName>(place: StatePath<Name>): Shapes[Name] | undefined {
    return this.writes.has(place) ? (this.writes.get(place) as Shapes[Name] | undefined) : this.base.read(place);
  }

  summaries(): Summary[] {
    const changed = new Map<string, Loop | undefined>();
    for (const [path, loop] of this.writes) if (path.startsWith('loops/')) changed.set(path.slice(6, -5), loop as Loop);
    const rows = [...this.base.summaries()].filter(({ id }) => !changed.has(id));
    for (const loop of changed.values()) if (loop) rows.push(summarize(loop));
    return rows;
  }

  paths<Name extends SchemaName>(prefix: StatePrefix<Name>): StatePath<Name>[] {
    const paths = new Set([...this.base.paths(prefix), ...this.writes.keys()]);
    const removed = (path: string): boolean => this.writes.has(path) && this.writes.get(path) === undefined;
    return [...paths].filter((path) => path.startsWith(prefix) && !removed(path)).sort() as StatePath<Name>[];
  }

  put<Name extends SchemaName>(place: StatePath<Name>, document: Shapes[Name]): void {
    this.putAny(place, document);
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

  /** Returns a function that takes back whatever is changed from here on. */
  savepoint(): () => void {
    const [writes, said] = [[...this.writes], this.facts.length];
    return () => {
      this.writes.clear();
      for (const [path, document] of writes) this.writes.set(path, document);
      this.facts.length = said;
    };
  }

  /** Adds a line to `loop log` and to the commit message. */
  log(type: string, loop: string | null, says: string): void {
    this.facts.push({ type, loop, says });
  }
}
