/** The closed loops in batches. Each batch is cached under a key that changes with anything that it was made from. */

import type { Archived, Loop, SchemaName, Shapes } from '../../../schemas/index.ts';
import { shortHash } from '../../base/hashing.ts';
import { loopsWithIds } from '../../loops/records.ts';
import type { Summary } from '../../policy/summary.ts';
import { ArchiveReader } from '../../store/archive-reader.ts';
import { FORMAT } from '../../store/format.ts';
import type { StatePath } from '../../store/layout.ts';
import { numberOfArchive } from '../../store/layout.ts';
import { Snapshot } from '../../store/reader.ts';
import { SearchFiles } from '../../store/search-files.ts';
import type { Store } from '../../store/store.ts';
import { closedEntryOf } from '../list.ts';
import { Batch, PART_NAMES, type PartName, type Parts, partsOf } from './batch.ts';

/** Raised with any change to what a part holds. */
const VERSION = `1.${FORMAT}`;
/** As many as are packed at once, so that packing leaves the other batches as they are. */
const LOOSE_PER_BATCH = 100;

interface Source {
  key: string;
  makeParts(): Parts;
}

/** The records as one archive has them, whatever has become of its loops since. */
class ArchiveSnapshot extends Snapshot {
  private readonly documents = new Map<string, unknown>();

  constructor(archive: Archived[]) {
    super();
    for (const { loop, records } of archive) {
      for (const [name, document] of Object.entries(records))
        this.documents.set(`records/${loop.id}/${name}`, document);
    }
  }

  read<Name extends SchemaName>(path: StatePath<Name>): Shapes[Name] | undefined {
    return this.documents.get(path) as Shapes[Name] | undefined;
  }

  summaries(): Summary[] {
    return [];
  }

  paths(): never[] {
    return [];
  }
}

const partsOfClosed = (state: Snapshot, loops: Loop[]): Parts =>
  partsOf(state, loops, (loop) => closedEntryOf(state, loop));

function archiveSource(archives: ArchiveReader, path: string, digest: string): Source {
  return {
    key: digest,
    makeParts() {
      const archive = archives.read(path);
      const loops = archive.map(({ loop }) => loop);
      return partsOfClosed(new ArchiveSnapshot(archive), loops);
    },
  };
}

/** An entry's hash covers all the entries before it, so that of the last to write these loops stands for their records. */
function looseSource(store: Store, ids: string[]): Source {
  const { catalog, journal } = store;
  const seqs = ids.flatMap((id) => catalog.recorded(id).get(id) ?? []);
  // The index of records is shared, so it may name entries that this process has not yet taken in.
  const latest = seqs.reduce((highest, seq) => (seq > highest && seq <= catalog.seq ? seq : highest), 1);
  return {
    key: shortHash([journal.read(latest).hash, ...ids].join()),
    makeParts: () => partsOfClosed(store, loopsWithIds(store, ids)),
  };
}

/** Oldest first. */
function listSources(store: Store, reader: ArchiveReader): Source[] {
  const archives = [...store.catalog.archives].sort(([a], [b]) => numberOfArchive(a) - numberOfArchive(b));
  const sources = archives.map(([path, { digest }]) => archiveSource(reader, path, digest));
  const loose = [...store.catalog.loose];
  for (let start = 0; start < loose.length; start += LOOSE_PER_BATCH) {
    sources.push(looseSource(store, loose.slice(start, start + LOOSE_PER_BATCH)));
  }
  return sources;
}

const fileNameOf = (key: string, part: PartName): string => `${VERSION}-${key}.${part}`;

class ClosedBatches {
  private readonly files: SearchFiles;
  private readonly archives: ArchiveReader;
  private batches = new Map<string, Batch>();
  /** The journal entry as of which `batches` is right. */
  private journalHash?: string | null;
  /** Where files cannot be written, this saves making a batch once for each of its parts. */
  private lastMade?: { key: string; parts: Parts };
  private isTidy = true;

  constructor(private readonly store: Store) {
    this.files = new SearchFiles(store.work);
    this.archives = new ArchiveReader(store);
  }

  current(): Batch[] {
    if (this.journalHash !== this.store.catalog.hash) {
      const batchOf = (source: Source): Batch =>
        this.batches.get(source.key) ?? new Batch((part) => this.readPart(source, part));
      this.batches = new Map(listSources(this.store, this.archives).map((source) => [source.key, batchOf(source)]));
      this.journalHash = this.store.catalog.hash;
      this.isTidy = false;
    }
    return [...this.batches.values()];
  }

  private readPart(source: Source, part: PartName): Buffer {
    if (this.lastMade?.key === source.key) return this.lastMade.parts[part];
    return this.files.read(fileNameOf(source.key, part)) ?? this.makeParts(source)[part];
  }

  private makeParts({ key, makeParts }: Source): Parts {
    const parts = makeParts();
    this.lastMade = { key, parts };
    this.removeUnusedFiles();
    for (const part of PART_NAMES) this.files.write(fileNameOf(key, part), parts[part]);
    return parts;
  }

  private removeUnusedFiles(): void {
    if (this.isTidy) return;
    const names = [...this.batches.keys()].flatMap((key) => PART_NAMES.map((part) => fileNameOf(key, part)));
    this.files.keepOnly(new Set(names));
    this.isTidy = true;
  }
}

const batchesByStore = new WeakMap<Store, ClosedBatches>();

/** Oldest first. A loop that was retried after it was packed is in more than one, and only its last copy counts. */
export function closedBatches(store: Store): Batch[] {
  const batches = batchesByStore.get(store) ?? new ClosedBatches(store);
  batchesByStore.set(store, batches);
  return batches.current();
}
