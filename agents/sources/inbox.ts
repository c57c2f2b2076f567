/** Turns the files in state/inbox/ into events, and sets aside those that are not requests. */

import { lstatSync, readlinkSync, realpathSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { tolerating } from '../../executors/shared/system-errors.ts';
import type { Event, Origin } from '../../schemas/index.ts';
import { fileAge } from '../base/clock.ts';
import { namesIn, readRegular } from '../base/disk.ts';
import { MINUTE, SECOND } from '../base/time.ts';
import { MAX_BYTES, UserDocument } from '../config/document.ts';
import { checkRequest, scrubRequest } from '../requests/checking.ts';
import { draftLoop } from '../requests/drafting.ts';
import type { LoopFinder } from '../requests/lookup.ts';
import type { FileIntake, Refusal } from '../requests/refusals.ts';
import { refusalFor, refuseFiles } from '../requests/refusals.ts';
import { requestIn } from '../requests/request-files.ts';
import type { Inbox } from '../store/inbox.ts';
import { byArrival, isEventFile } from '../store/inbox.ts';
import type { DisplacedFile } from '../store/rejected.ts';
import { displacedAt } from '../store/rejected.ts';
import type { LoopRequest, SourceEvent } from './events.ts';
import { eventFor } from './events.ts';

/** A dropped file is taken to be complete once it has not changed for this long. */
export const QUIET_MS = SECOND;

/** An event holds a request that has been checked and completed, which can be larger than the file that it came from. */
const LARGEST_EVENT_BYTES = 16 * MAX_BYTES;
const UNREADABLE = ['ENOENT', 'EACCES', 'EPERM', 'ESRCH'];
const OPEN_FOR_WRITING = 0o200;

/** The names of the folder's files that some process has open for writing. Only Linux tells. */
function namesBeingWritten(folder: string): Set<string> {
  const names = new Set<string>();
  const realFolder = realpathSync(folder);
  const pids = namesIn('/proc').filter((name) => /^\d+$/.test(name));
  for (const pid of pids) {
    for (const descriptor of tolerating(UNREADABLE, () => namesIn(`/proc/${pid}/fd`)) ?? []) {
      const link = `/proc/${pid}/fd/${descriptor}`;
      tolerating(UNREADABLE, () => {
        const target = readlinkSync(link);
        if (dirname(target) === realFolder && lstatSync(link).mode & OPEN_FOR_WRITING) names.add(basename(target));
      });
    }
  }
  return names;
}

function hasStoppedChanging(file: string): boolean {
  const stats = lstatSync(file, { throwIfNoEntry: false });
  if (!stats) return false;
  // An editor may create a file well before it first saves.
  return fileAge(stats.mtimeMs) > (stats.size ? QUIET_MS : MINUTE);
}

/** `enqueue` writes its events whole. A file that a person dropped is left until it is complete. */
function takeCompleteFiles(inbox: Inbox, now: number): void {
  const names = inbox.waiting().sort();
  const dropped = names.filter((name) => !isEventFile(name) && hasStoppedChanging(join(inbox.folder, name)));
  const unfinished = dropped.length ? namesBeingWritten(inbox.folder) : new Set();
  for (const name of [...names.filter(isEventFile), ...dropped]) {
    if (!unfinished.has(name)) inbox.take(name, now);
  }
}

/** The origin is set here, whatever the file says. Undefined if another process has dealt with the file. */
function readEventFile({ store, settings }: LoopFinder, { path, file }: DisplacedFile): LoopRequest | undefined {
  const bytes = readRegular(file, LARGEST_EVENT_BYTES);
  if (bytes === undefined) return undefined;
  const document = new UserDocument(`state/${path}`, bytes, 'bad_request', LARGEST_EVENT_BYTES);
  const written = document.as('event');
  const event: Event = { ...written, request: scrubRequest(settings, written.request), origin: { source: 'cli' } };
  // This throws if the event would make a loop that does not fit its schema.
  document.as('loop', draftLoop(settings, store, event));
  return { event };
}

function readDroppedFile(finder: LoopFinder, taken: DisplacedFile): LoopRequest | undefined {
  const bytes = readRegular(taken.file, MAX_BYTES);
  if (bytes === undefined) return undefined;
  const document = new UserDocument(`state/${taken.path}`, bytes, 'bad_request', MAX_BYTES);
  const origin: Origin = { source: 'inbox', name: taken.path.slice('inbox/'.length) };
  const knownAt = displacedAt(taken);
  return { event: checkRequest(finder, requestIn(document), { origin, seed: taken.tag, document }), knownAt };
}

/** In order of arrival. Each file stays in the inbox until its event is confirmed. */
export async function readInbox(home: LoopFinder & FileIntake): Promise<SourceEvent[]> {
  const { store, inbox, warnings } = home;
  takeCompleteFiles(inbox, store.clock.now());
  const read: { request: LoopRequest; taken: DisplacedFile }[] = [];
  const refusals: Refusal[] = [];
  for (const taken of inbox.taken().sort((a, b) => a.path.localeCompare(b.path))) {
    try {
      const request = isEventFile(taken.path) ? readEventFile(home, taken) : readDroppedFile(home, taken);
      if (request) read.push({ request, taken });
    } catch (error) {
      refusals.push(refusalFor(warnings, taken, error));
    }
  }
  await refuseFiles(home, refusals);
  read.sort((a, b) => byArrival(a.request.event, b.request.event));
  return read.map(({ request, taken }) => ({ ...eventFor(request), confirm: () => inbox.discard(taken) }));
}
