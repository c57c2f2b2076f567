/** state/inbox/: written without a lock, and emptied by renaming, so that no file is read twice or removed unread. */

import { join } from 'node:path';
import { type Event, fits } from '../../schemas/index.ts';
import { createOnce } from '../base/create-once.ts';
import { moveFile, namesIn, readCache, removeTree } from '../base/disk.ts';
import { isLitter } from './layout.ts';
import { type DisplacedFile, heldIn, heldName } from './rejected.ts';

const EVENT_SUFFIX = '.event.json';

export const isEventFile = (name: string): boolean => name.endsWith(EVENT_SUFFIX);

export class Inbox {
  readonly folder: string;
  private readonly takenFolder: string;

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

  take(name: string): void {
    moveFile(join(this.folder, name), join(this.takenFolder, heldName(`inbox/${name}`)));
  }

  taken(): DisplacedFile[] {
    return heldIn(this.takenFolder);
  }

  discard({ file }: DisplacedFile): void {
    removeTree(file);
  }

  /** Events that `enqueue` has acknowledged and no cycle has finished with, whose ids start with `prefix`. */
  events(prefix = ''): Event[] {
    // Looked for in the order that they travel, so that one on the move is not missed.
    const waiting =
      prefix.length === 12 ? [prefix + EVENT_SUFFIX] : this.waiting().filter((name) => name.startsWith(prefix));
    const read = (file: string): Event[] => {
      const event = isEventFile(file) && readCache<Event>(file);
      return fits('event', event) ? [event] : [];
    };
    const events = waiting.flatMap((name) => read(join(this.folder, name)));
    events.push(...this.taken().flatMap(({ path, file }) => (path.startsWith(`inbox/${prefix}`) ? read(file) : [])));
    return [...new Map(events.map((event) => [event.id, event])).values()].sort(byArrival);
  }
}

export const byArrival = (a: Event, b: Event): number => a.received_at.localeCompare(b.received_at);
