/** Reads documents from the journal, so that a damaged or half-applied file is never what a decision rests on. */

import type { Change, Control, Entry, Loop, SchemaName, Shapes } from '../../schemas/index.ts';
import type { Zone } from '../base/time.ts';
import type { Summary } from '../policy/summary.ts';
import type { Catalog } from './catalog.ts';
import { FORMAT, upgrade } from './format.ts';
import type { Journal } from './journal.ts';
import {
  ARCHIVE_SERIES,
  type ArchiveSeries,
  asArchive,
  isArchive,
  ownerOf,
  pathsWithPrefix,
  type StatePath,
  type StatePrefix,
  seriesOf,
  statePaths,
  violationsAt,
} from './layout.ts';

export interface Stored {
  document: unknown;
  /** The digest of its own file. Null if it is packed in an archive. */
  digest: string | null;
  /** The entry that last wrote it. */
  seq: number;
  /** The entry that brought it into this journal: packing a record does not change that. */
  origin: number;
  /** The format that it was written in. `document` is always in the present one. */
  format: number;
}

/** The state at one moment: the store as it stands, or a transaction with its own changes on top. */
export abstract class Snapshot {
  /** The owner's, for the times that are written in words. Outside an open home it is the machine's. */
  get zone(): Zone {
    return undefined;
  }

  abstract read<Name extends SchemaName>(path: StatePath<Name>): Shapes[Name] | undefined;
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

/** One loop's records, by path. */
type Records = Map<string, Stored>;

/** A record that has a file of its own wins over its copy in an archive. */
function unpackRecords(records: Records, id: string, archive: Stored): void {
  const packed = asArchive(archive.document).find(({ loop }) => loop.id === id);
  if (!packed) return;
  for (const [name, document] of Object.entries({ ...packed.records, 'loop.json': packed.loop })) {
    const path = `records/${id}/${name}`;
    if (!records.get(path)?.digest) records.set(path, { ...archive, document, digest: null });
  }
}

/** Changes `records` as the entry changed those of the loop `id`. */
function replayEntry(records: Records, id: string, entry: Entry): void {
  const before = new Map(records);
  for (const change of entry.changes) {
    const isOwn = change.path.startsWith(`records/${id}/`);
    if (!change.now) records.delete(change.path);
    else if (isOwn) records.set(change.path, storedBy(entry, change));
    else if (isArchive(change.path)) unpackRecords(records, id, storedBy(entry, change));
  }
  for (const [path, { origin }] of before) {
    const record = records.get(path);
    if (record) record.origin = origin;
  }
}

export class Reader extends Snapshot {
  constructor(
    readonly journal: Journal,
    readonly catalog: Catalog,
  ) {
    super();
  }

  read<Name extends SchemaName>(path: StatePath<Name>): Shapes[Name] | undefined {
    const stored = this.stored(path);
    if (stored && violationsAt(path, stored.document).length) {
      throw this.journal.damage(stored.seq, `holds a ${path} that does not fit its schema`);
    }
    // It has just been checked against the schema that the path's type names.
    return stored?.document as Shapes[Name] | undefined;
  }

  summaries(): Iterable<Summary> {
    return this.catalog.loops.values();
  }

  paths<Name extends SchemaName>(prefix: StatePrefix<Name>): StatePath<Name>[] {
    return pathsWithPrefix(this.catalog.files.keys(), prefix);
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
    const change = entry.changes.find((each) => each.path === path && each.now);
    return change && storedBy(entry, change);
  }

  /** Everything under records/ID/, by path, whether it is still there or has been packed. */
  records(id: string): Map<string, Stored> {
    const records: Records = new Map();
    const seqs = this.catalog.recorded(id).get(id) ?? [];
    for (const seq of seqs) {
      // The index is shared, so it may name entries that this process has not yet taken in.
      if (seq <= this.catalog.seq) replayEntry(records, id, this.journal.read(seq));
    }
    return records;
  }

  /** The closed loops. With `since`, archives that are wholly older are not read. */
  closedLoops(since = ''): Loop[] {
    const closed = new Map<string, Loop>();
    for (const series of ARCHIVE_SERIES) {
      for (const loop of this.archivedLoops(series, since)) {
        if (!closed.has(loop.id)) closed.set(loop.id, loop);
      }
    }
    for (const id of this.catalog.loose) {
      const loop = this.loop(id);
      if (loop) closed.set(id, loop);
    }
    return [...closed.values()].filter(({ id }) => !this.catalog.loops.has(id));
  }

  /** The newest archive's come first. A loop that was reopened and closed again may be in more than one. */
  private *archivedLoops(series: ArchiveSeries, since: string): Generator<Loop> {
    const paths = [...this.catalog.archives.keys()].filter((path) => seriesOf(path) === series);
    for (const path of paths.sort().reverse()) {
      const loops = asArchive(this.stored(path)?.document ?? []).map(({ loop }) => loop);
      if (loops.every(({ moved_at }) => moved_at < since)) return;
      yield* loops;
    }
  }
}
