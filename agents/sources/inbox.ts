/** Turns the files in state/inbox/ into events, and sets aside those that are not requests. */
import { lstatSync, readlinkSync, realpathSync } from 'node:fs';
import { join } from 'node:path';
import { tolerating } from '../../executors/shared/system-errors.ts';
import type { Event } from '../../schemas/index.ts';
import { namesIn, readRegular } from '../base/disk.ts';
import { isHomeFailure } from '../base/errors.ts';
import { MINUTE, SECOND } from '../base/time.ts';
import { MAX_BYTES, UserDocument } from '../config/document.ts';
import { requestIn, scrubRequest, toEvent } from '../requests/checking.ts';
import { draftLoop } from '../requests/drafting.ts';
import { type Refusal, refusalOf, setAside } from '../requests/refusals.ts';
import type { Runtime } from '../runtime/runtime.ts';
import { byArrival, isEventFile } from '../store/inbox.ts';
import { type DisplacedFile, heldSince } from '../store/rejected.ts';

/** An event, and how to tell its source that it is safely stored. */
export interface Incoming {
  event: Event;
  /** When the home first had it, if that was before the event was made. */
  knownAt?: string;
  confirm(): void;
}

export const QUIET_MS = SECOND;

const UNREADABLE = ['ENOENT', 'EACCES', 'EPERM', 'ESRCH'];

/** The files that some process has open for writing. Only Linux tells. */
function beingWritten(folder: string): Set<string> {
  const [names, inside] = [new Set<string>(), `${realpathSync(folder)}/`];
  for (const pid of namesIn('/proc').filter(Number)) {
    for (const descriptor of tolerating(UNREADABLE, () => namesIn(`/proc/${pid}/fd`)) ?? []) {
      tolerating(UNREADABLE, () => {
        const link = `/proc/${pid}/fd/${descriptor}`;
        const target = readlinkSync(link);
        if (target.startsWith(inside) && lstatSync(link).mode & 0o200) names.add(target.slice(inside.length));
      });
    }
  }
  return names;
}

function isSettled(file: string): boolean {
  const stats = lstatSync(file, { throwIfNoEntry: false });
  // An editor may create a file well before it first saves.
  return !!stats && Math.abs(Date.now() - stats.mtimeMs) > (stats.size ? QUIET_MS : MINUTE);
}

function eventIn(runtime: Runtime, { path, file, tag }: DisplacedFile): Event | undefined {
  const isEvent = isEventFile(path);
  const bytes = readRegular(file, isEvent ? 16 * MAX_BYTES : MAX_BYTES);
  if (bytes === undefined) return undefined;
  const document = new UserDocument(`state/${path}`, bytes, 'bad_request', isEvent ? 16 * MAX_BYTES : MAX_BYTES);
  if (!isEvent) {
    const origin = { source: 'inbox', name: path.slice('inbox/'.length) } as const;
    return toEvent(runtime, requestIn(document), { origin, seed: tag, document });
  }
  const written = document.as('event');
  const event: Event = { ...written, request: scrubRequest(runtime, written.request), origin: { source: 'cli' } };
  document.as('loop', draftLoop(runtime, runtime.store, event));
  return event;
}

export async function readInbox(runtime: Runtime): Promise<Incoming[]> {
  const { inbox } = runtime;
  const names = inbox.waiting().sort();
  const dropped = names.filter((name) => !isEventFile(name) && isSettled(join(inbox.folder, name)));
  const open = dropped.length ? beingWritten(inbox.folder) : new Set();
  for (const name of [...names.filter(isEventFile), ...dropped]) if (!open.has(name)) inbox.take(name);

  const incoming: Incoming[] = [];
  const refusals: Refusal[] = [];
  for (const held of inbox.taken().sort((a, b) => a.path.localeCompare(b.path))) {
    try {
      const event = eventIn(runtime, held);
      const knownAt = isEventFile(held.path) ? undefined : heldSince(held);
      if (event) incoming.push({ event, knownAt, confirm: () => inbox.discard(held) });
    } catch (error) {
      if (isHomeFailure(error)) throw error;
      runtime.keepStack(error);
      refusals.push(refusalOf(held, error));
    }
  }
  await setAside(runtime, refusals);
  return incoming.sort((a, b) => byArrival(a.event, b.event));
}
