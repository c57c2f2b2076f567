/** state/inbox/: written without a lock, and emptied by renaming, so that no file is read twice or removed unread. */

import { join } from 'node:path';
import { type Event, fits } from '../../schemas/index.ts';
import { createOnce } from '../base/create-once.ts';
import { moveFile, namesIn, readCache, removeTree } from '../base/disk.ts';
import { isLitter } from './layout.ts';
import { type DisplacedFile, displacedName, listDisplaced } from './rejected.ts';

const EVENT_SUFFIX = '.event.json';
const ID_LENGTH = 12;

export const isEventFile = (name: string): boolean => name.endsWith(EVENT_SUFFIX);

export const byArrival = (a: Event, b: Event): number => a.received_at.localeCompare(b.received_at);

/** Undefined if the file has gone, or is not a valid event. */
function readEvent(file: string): Event | undefined {
  if (!isEventFile(file)) return undefined;
  const event = readCache<Event>(file);
  return fits('event', event) ? event : undefined;
}

export class Inbox {
  readonly folder: string;
  /** Files that a cycle has taken and not yet finished with. */
  readonly takenFolder: string;

  constructor(state: string) {
    this.folder = join(state, 'inbox');
    this.takenFolder = join(this.folder, '.taken');
  }

  /** False if an event with its id is already waiting. */
  post(event: Event): boolean {
    const content = `${JSON.stringify(event, null, 2)}\n`;
    if (!fits('event', JSON.parse(content))) throw new Error('Refused to write an event that does not fit its schema.');
    return createOnce(join(this.folder, event.id + EVENT_SUFFIX), content);
  }

  waiting(): string[] {
    return namesIn(this.folder).filter((name) => !isLitter(name));
  }

  take(name: string, now: number): void {
    moveFile(join(this.folder, name), join(this.takenFolder, displacedName(`inbox/${name}`, now)));
  }

  taken(): DisplacedFile[] {
    return listDisplaced(this.takenFolder);
  }

  count(): number {
    return this.waiting().length + this.taken().length;
  }

  discard({ file }: DisplacedFile): void {
    removeTree(file);
  }

  /** Events that `enqueue` has acknowledged and no cycle has finished with, whose ids start with `prefix`. */
  events(prefix = ''): Event[] {
    // A file moves from the inbox to .taken/, so the inbox is read first, and one that moves meanwhile is not missed.
    const waiting = this.waitingWithPrefix(prefix).map((name) => readEvent(join(this.folder, name)));
    const taken = this.taken()
      .filter(({ path }) => path.startsWith(`inbox/${prefix}`))
      .map(({ file }) => readEvent(file));
    const byId = new Map<string, Event>();
    for (const event of [...waiting, ...taken]) {
      if (event) byId.set(event.id, event);
    }
    return [...byId.values()].sort(byArrival);
  }

  /** A whole id gives the file's name without listing the folder. That file may not exist. */
  private waitingWithPrefix(prefix: string): string[] {
    if (prefix.length === ID_LENGTH) return [prefix + EVENT_SUFFIX];
    return this.waiting().filter((name) => name.startsWith(prefix));
  }
}
