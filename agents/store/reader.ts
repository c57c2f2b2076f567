/** Reads documents from the journal, so that a damaged or half-applied file is never what a decision rests on. */
import type { Archived, Change, Control, Entry, Loop, SchemaName, Shapes } from '../../schemas/index.ts';
import type { Summary } from '../policy/summary.ts';
import type { Catalog } from './catalog.ts';
import { FORMAT, upgrade } from './format.ts';
import type { Journal } from './journal.ts';
import type { StatePrefix } from './layout.ts';
import { isArchive, ownerOf, type StatePath, statePaths, violationsAt } from './layout.ts';

export interface Stored {
  document: unknown;
  /** That of its own file; null if it is packed in an archive. */
  digest: string | null;
  seq: number;
  /** The entry that brought it into this journal: packing a record does not change that. */
  origin: number;
  format: number;
}

/** The state at one moment: the store as it stands, or a transaction with its own changes on top. */
export abstract class Snapshot {
  abstract read<Name extends SchemaName>(place: StatePath<Name>): Shapes[Name] | undefined;
  abstract summaries(): Iterable<Summary>;
  /** The paths that start with `prefix`, among the files outside loops/ and records/, in order. */
  abstract paths<Name extends SchemaName>(prefix: StatePrefix<Name>): StatePath<Name>[];

  loop(id: string): Loop | undefined {
    return this.read(statePaths.open(id)) ?? this.read(statePaths.closed(id));
  }

  control(): Control {
    return this.read(statePaths.control) ?? { format: FORMAT, paused: false, incidents: [] };
  }

  all<Name extends SchemaName>(prefix: StatePrefix<Name>): Shapes[Name][] {
    return this.paths(prefix)
      .map((path) => this.read(path))
      .filter((document) => document !== undefined);
  }
}

const storedBy = (entry: Entry, { path, document, now }: Change): Stored => ({
  document: upgrade(path, document, entry.format),
  digest: now,
  seq: entry.seq,
  origin: entry.seq,
  format: entry.format,
});

export class Reader extends Snapshot {
  constructor(
    readonly journal: Journal,
    readonly catalog: Catalog,
  ) {
    super();
  }

  read<Name extends SchemaName>(place: StatePath<Name>): Shapes[Name] | undefined {
    const stored = this.stored(place);
    if (stored && violationsAt(place, stored.document).length) {
      throw this.journal.damage(stored.seq, `holds a ${place} that does not fit its schema`);
    }
    return stored?.document as Shapes[Name] | undefined;
  }

  summaries(): Iterable<Summary> {
    return this.catalog.loops.values();
  }

  paths<Name extends SchemaName>(prefix: StatePrefix<Name>): StatePath<Name>[] {
    return [...this.catalog.files.keys()].filter((path) => path.startsWith(prefix)).sort() as StatePath<Name>[];
  }

  stored(path: string): Stored | undefined {
    const owner = ownerOf(path);
    if (owner) return this.records(owner).get(path);
    const row = this.catalog.row(path);
    return row && this.writtenBy(row.seq, path);
  }

  /** The document as one entry wrote it. */
  writtenBy(seq: number, path: string): Stored | undefined {
    if (!Number.isInteger(seq) || seq < 1 || seq > this.catalog.seq) return undefined;
    const entry = this.journal.read(seq);
    const change = entry.changes.find((change) => change.path === path && change.now);
    return change && storedBy(entry, change);
  }

  /** Everything under records/ID/, by path, whether it is still there or has been packed. */
  records(id: string): Map<string, Stored> {
    const records = new Map<string, Stored>();
    const folder = `records/${id}/`;
    const seqs = this.catalog.recorded(id).get(id) ?? [];
    for (const entry of seqs.filter((seq) => seq <= this.catalog.seq).map((seq) => this.journal.read(seq))) {
      const before = new Map(records);
      for (const change of entry.changes) {
        if (change.path.startsWith(folder)) {
          if (change.now)
            records.set(change.path, {
              ...storedBy(entry, change),
              origin: before.get(change.path)?.origin ?? entry.seq,
            });
          else records.delete(change.path);
        } else if (isArchive(change.path) && change.now) {
          const archive = storedBy(entry, change);
          const packed = (archive.document as Archived[]).find(({ loop }) => loop.id === id);
          for (const [name, document] of Object.entries(
            packed ? { ...packed.records, 'loop.json': packed.loop } : {},
          )) {
            if (!records.get(folder + name)?.digest)
              records.set(folder + name, {
                ...archive,
                document,
                digest: null,
                origin: before.get(folder + name)?.origin ?? entry.seq,
              });
          }
        }
      }
    }
    return records;
  }

  /** The closed loops. With `since`, archives that are wholly older are not read. */
  closedLoops(since = ''): Loop[] {
    const closed = new Map<string, Loop>();
    for (const path of [...this.catalog.archives.keys()].sort().reverse()) {
      const loops = ((this.stored(path)?.document ?? []) as Archived[]).map(({ loop }) => loop);
      if (loops.every(({ moved_at }) => moved_at < since)) break;
      for (const loop of loops) if (!closed.has(loop.id)) closed.set(loop.id, loop);
    }
    for (const id of this.catalog.loose) closed.set(id, this.loop(id) as Loop);
    return [...closed.values()].filter(({ id }) => !this.catalog.loops.has(id));
  }
}
