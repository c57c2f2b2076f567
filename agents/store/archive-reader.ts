/** Reads many archives in turn. The store's own reader would keep over a hundred of them in memory. */

import type { Archived } from '../../schemas/index.ts';
import { Journal, packStart } from './journal.ts';
import { asArchive } from './layout.ts';
import { Reader } from './reader.ts';

export class ArchiveReader {
  /** It is replaced, with all that it has cached, on reaching another pack of the journal. */
  private current?: { pack: number; reader: Reader };

  constructor(private readonly store: Reader) {}

  read(path: string): Archived[] {
    const { journal, catalog } = this.store;
    const pack = packStart(catalog.archives.get(path)?.seq ?? 1);
    if (this.current?.pack !== pack) this.current = { pack, reader: new Reader(new Journal(journal.folder), catalog) };
    return asArchive(this.current.reader.stored(path)?.document ?? []);
  }
}
