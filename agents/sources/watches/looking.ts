/** Has each watch's executor look, and turns what it found into an event. */

import { failed } from '../../../executors/contract.ts';
import type { RelatedLoop, Sighting } from '../../../executors/watching.ts';
import type { Blocked, Event, Failed, Loop, WatchPlace } from '../../../schemas/index.ts';
import { digestOf, loopId } from '../../base/hashing.ts';
import { oneLine } from '../../base/text.ts';
import { DAY } from '../../base/time.ts';
import { notify } from '../../loops/notices.ts';
import { cancelLoop } from '../../loops/outcomes.ts';
import { isUnchanged, openLoops, recordsOfKind } from '../../loops/records.ts';
import { isFromWatch, pathOfWatch } from '../../loops/watches.ts';
import { checkLimit } from '../../policy/limits.ts';
import { pickSettings } from '../../policy/task-settings.ts';
import { allows } from '../../policy/transitions.ts';
import { subjectWithoutAttempt } from '../../runtime/caller.ts';
import { workspaceFor } from '../../runtime/requirements.ts';
import { statePrefixes } from '../../store/layout.ts';
import type { Transaction } from '../../store/transaction.ts';
import { type Intake, type LoopRequest, NO_REQUESTS, type SourceEvent } from '../events.ts';
import { ALL_IS_WELL, eventOfStoppages, eventOfTrouble } from './incident.ts';
import type { Watcher } from './index.ts';

/** For something that has gone, as when its repository is deleted. */
const DAYS_BEFORE_GIVING_UP = 7;
const LONGEST_PROBLEM = 400;

/** A sighting, with the state that it was made from. */
interface Seen {
  kind: 'seen';
  place: WatchPlace;
  opener: Loop;
  open: Loop[];
  sighting: Sighting;
}

const gone = (message: string): Failed => failed({ code: 'gone', message, retryable: false });

function describeRelated({ store }: Watcher, loop: Loop): RelatedLoop {
  const { id, text, input, status } = loop;
  const hasHadAgent = recordsOfKind(store, id, 'call').some(({ kind }) => kind === 'agent');
  return { id, text, input, status, isAutomatic: isFromWatch(loop), hasHadAgent };
}

async function look(watcher: Watcher, place: WatchPlace): Promise<Seen | Failed | Blocked> {
  const { store, settings, callExecutor, activity } = watcher;
  const opener = store.loop(place.loop);
  if (!opener) return gone(`There is no loop ${place.loop}.`);
  const executor = settings.executors.get(opener.executor);
  const watching = executor?.effect?.watch;
  if (!executor || !watching) return gone(`The ${opener.executor} executor can no longer watch it.`);
  const workspace = workspaceFor(settings, opener.workspace);
  if (!workspace) return gone(`The workspace of ${opener.id} is no longer configured.`);

  const open = openLoops(store).filter(({ input }) => watching.concerns(place.detail, input));
  const watched = {
    detail: place.detail,
    opener: { text: opener.text, input: opener.input },
    open: open.map((loop) => describeRelated(watcher, loop)),
    mostInARow: settings.config.loops.pull_requests.max_rounds,
  };
  const subject = { ...subjectWithoutAttempt(`watch ${opener.id}`, workspace), untrusted: true };
  const call = { executor, subject, limit: checkLimit(settings.config.policies, 'Looking') };
  const found = await callExecutor(call, async (tools) => {
    return { kind: 'seen' as const, sighting: await watching.look(watched, workspace.path, tools) };
  });
  activity.end(subject.loop);
  return found.kind === 'seen' ? { ...found, place, opener, open } : found;
}

function requestFor(tx: Transaction, { place, opener }: Seen, asked: NonNullable<Sighting['request']>): LoopRequest {
  const request: Event['request'] = {
    ...asked,
    ...pickSettings(opener.settings, ['timeout', 'attempts', 'budget']),
    workspace: opener.workspace ?? undefined,
    checks: opener.checks,
    agent: opener.agent ?? undefined,
    priority: opener.priority,
  };
  const id = loopId(`watch:${place.url}:${place.loop}:${place.rounds}`);
  return { event: { id, received_at: tx.at, origin: { source: 'watch', name: place.url }, request }, untrusted: true };
}

function endWatch(tx: Transaction, { url, loop }: WatchPlace, kind: 'outcome' | 'alert', text: string): Intake {
  tx.remove(pathOfWatch(url));
  tx.log('unwatched', loop, `no longer watches ${url}`);
  notify(tx, { kind, text });
  return NO_REQUESTS;
}

/** If the watch or one of its loops has moved meanwhile, the sighting is dropped. The next look finds the same again. */
function acceptSighting(tx: Transaction, seen: Seen): Intake {
  const { place, open, sighting } = seen;
  const { detail = place.detail, request, withdrawn = [], alerts = [], ending } = sighting;
  const path = pathOfWatch(place.url);
  const hasMoved = digestOf(tx.read(path) ?? null) !== digestOf(place);
  if (hasMoved || tx.control().paused || !open.every((loop) => isUnchanged(tx, loop))) return NO_REQUESTS;

  for (const { id, why } of withdrawn) {
    const loop = tx.loop(id);
    if (loop && allows(loop, 'cancel')) cancelLoop(tx, loop, why);
  }
  for (const text of alerts) notify(tx, { kind: 'alert', text });
  if (ending) return endWatch(tx, place, 'outcome', ending);
  tx.put(path, { ...place, missing_since: undefined, detail, rounds: request ? place.rounds + 1 : place.rounds });
  if (!request) tx.log('watching', place.loop, `has looked at ${place.url}`);
  return { requests: request ? [requestFor(tx, seen, request)] : [] };
}

function isGoneForGood({ store }: Watcher, { missing_since }: WatchPlace): boolean {
  return missing_since !== undefined && store.clock.now() - Date.parse(missing_since) > DAYS_BEFORE_GIVING_UP * DAY;
}

const hasNews = ({ place, sighting }: Seen): boolean =>
  place.missing_since !== undefined || Object.values(sighting).some(Boolean);

function markMissing(tx: Transaction, { url }: WatchPlace): Intake {
  const place = tx.read(pathOfWatch(url));
  if (!place || place.missing_since) return NO_REQUESTS;
  tx.put(pathOfWatch(url), { ...place, missing_since: tx.at });
  tx.log('watching', place.loop, `cannot find ${url}`);
  return NO_REQUESTS;
}

function reportTrouble({ url }: WatchPlace, { message, hint }: Failed | Blocked): SourceEvent {
  const remedies = [hint, 'It is tried again by itself, and nothing is missed meanwhile.'].filter(Boolean);
  return eventOfTrouble(`${url} cannot be watched: ${oneLine(message, LONGEST_PROBLEM)}`, remedies.join(' '));
}

export async function* lookAtAll(watcher: Watcher): AsyncIterable<SourceEvent> {
  let trouble: SourceEvent | undefined;
  for (const place of watcher.store.all(statePrefixes.watches)) {
    const found = await look(watcher, place);
    const isMissing = found.kind === 'failed' && found.code === 'gone';
    if (found.kind === 'seen') {
      if (hasNews(found)) yield { accept: (tx) => acceptSighting(tx, found) };
    } else if (isMissing && isGoneForGood(watcher, place)) {
      const text = `${place.url} is no longer watched. ${oneLine(found.message, LONGEST_PROBLEM)}`;
      yield { accept: (tx) => endWatch(tx, place, 'alert', text) };
    } else {
      if (isMissing) yield { accept: (tx) => markMissing(tx, place) };
      trouble ??= reportTrouble(place, found);
    }
  }
  yield eventOfStoppages(watcher.settings.executors);
  yield trouble ?? ALL_IS_WELL;
}
