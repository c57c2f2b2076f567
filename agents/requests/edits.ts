/** Takes in what the owner changed by hand in a loop's file. */

import type { Data, Loop } from '../../schemas/index.ts';
import { fits } from '../../schemas/index.ts';
import { asLoopError, LoopError } from '../base/errors.ts';
import { canonical } from '../base/hashing.ts';
import type { HomeSecrets } from '../base/secrets.ts';
import { oneLine } from '../base/text.ts';
import type { Present } from '../base/time.ts';
import { parseWhen } from '../base/when/index.ts';
import { UserDocument } from '../config/document.ts';
import { requeue, saveLoop } from '../loops/lifecycle.ts';
import { cancelLoop } from '../loops/outcomes.ts';
import { requireLoop } from '../loops/records.ts';
import { withoutResult } from '../policy/phase.ts';
import type { Routing } from '../policy/routing.ts';
import { chooseExecutor } from '../policy/routing.ts';
import { withoutPastDeadline } from '../policy/task-settings.ts';
import { allows, isClosed } from '../policy/transitions.ts';
import { understandRequest } from '../policy/understanding.ts';
import { titleOf } from '../policy/wording.ts';
import { fromStoredForm } from '../store/file-text.ts';
import { statePaths } from '../store/layout.ts';
import type { Store } from '../store/store.ts';
import type { Transaction } from '../store/transaction.ts';

const OWNERS_FIELDS = ['text', 'priority', 'at', 'due'] as const;
const WHAT_IS_YOURS = 'You may edit text, priority, at and due, and set status to cancelled.';
/** A loop's file can be larger than a request: it also holds a parent's steps. */
const LARGEST_BYTES = 16 * 2 ** 20;

type OwnersField = (typeof OWNERS_FIELDS)[number];

export interface Edit {
  id: string;
  changes: Partial<Pick<Loop, OwnersField>>;
  cancels: boolean;
  /** Why the file is to be kept in rejected/ all the same. */
  objection?: string;
}

/** Allows for how a person writes a time, "canceled", or an emptied text. */
function parseEditedLoop(document: UserDocument, path: string, present: Present): Loop {
  const value = fromStoredForm(path, document.parse()) as Data;
  for (const key of ['at', 'due']) {
    const words = value[key];
    try {
      if (typeof words === 'string') value[key] = words.trim() ? parseWhen(words, present) : null;
    } catch (error) {
      const { message, hint } = asLoopError(error);
      throw document.error({ path: [key], message, hint });
    }
  }
  if (/^cancel(l?ed)?$/i.test(String(value.status))) value.status = 'cancelled';
  if (typeof value.text === 'string' && !value.text.trim()) value.text = '';
  return document.as('loop', value);
}

function differingFields(before: Loop, after: Loop): string[] {
  const edited = new Map(Object.entries(after));
  const differing = Object.entries(before).filter(([key, value]) => canonical(value) !== canonical(edited.get(key)));
  return differing.map(([key]) => key);
}

/** An edit is the difference from the revision that the file names, so a stale copy undoes nothing. */
export function readEdit(store: Store, secrets: HomeSecrets, path: string, bytes: Buffer | null): Edit {
  const document = new UserDocument(`state/${path}`, bytes, 'damaged_file', LARGEST_BYTES);
  const edited = parseEditedLoop(document, path, store.present);
  const original = store.writtenBy(edited.rev, path)?.document;
  if (!fits('loop', original)) {
    const message = `state/${path} names a revision that the journal does not hold.`;
    throw new LoopError('damaged_file', message, 'New loops go through state/inbox/.');
  }
  const differing = differingFields(original, edited);
  const owners = OWNERS_FIELDS.filter((key) => differing.includes(key));
  const changes: Edit['changes'] = Object.fromEntries(owners.map((key) => [key, edited[key]]));
  if (changes.text) changes.text = secrets.redact(changes.text);
  const cancels = edited.status === 'cancelled';
  const allowed: string[] = cancels ? [...owners, 'status', 'waiting_for'] : owners;
  const undone = differing.filter((key) => !allowed.includes(key));

  const edit: Edit = { id: original.id, changes, cancels };
  if (undone.length) edit.objection = `state/${path}: the change to ${undone.join(', ')} was undone. ${WHAT_IS_YOURS}`;
  else if (!differing.length && edited.rev !== store.loop(original.id)?.rev)
    edit.objection = `state/${path} was an earlier revision, which undoes nothing.`;
  return edit;
}

/** A new text is a new request: the attempt, its result and its approval are void. */
function rewordLoop(routing: Routing, loop: Loop, oldText: string, now: number): Loop {
  const request = { ...loop.settings, text: loop.text, checks: loop.checks, agent: loop.agent, input: loop.input };
  const executor = loop.routed ? chooseExecutor(routing, request, loop.executor) : loop.executor;
  const inputFrom = (text: string): Data =>
    understandRequest(routing.executors, executor, text, { now, zone: routing.zone }, true).input;
  const reworded = {
    ...withoutResult(withoutPastDeadline(loop, now)),
    advances: undefined,
    contest: loop.contest && { ...loop.contest, entries: [] },
    title: titleOf(loop.text),
    executor,
    forgiven: loop.attempts,
    last_failure: null,
    incident: null,
  };
  const wasInputFromWords = loop.routed || canonical(inputFrom(oldText)) === canonical(loop.input);
  if (!wasInputFromWords) return reworded;
  const keptInput = executor === loop.executor ? loop.input : {};
  return { ...reworded, input: { ...keptInput, ...inputFrom(loop.text) } };
}

function obstacleToEdit(loop: Loop, isReworded: boolean, cancels: boolean): string | undefined {
  const file = `state/${statePaths.open(loop.id)}`;
  if (isClosed(loop.status)) return `The edit to ${file} came after the loop had closed.`;
  if ((cancels || isReworded) && !allows(loop, 'cancel'))
    return `The edit to ${file} came too late: its effect had been started.`;
  if (isReworded && loop.children.length) return `The text in ${file} cannot change once it has steps. Edit theirs.`;
  return undefined;
}

/** Whether the change may have made the loop ready, or given it something new to wait for. */
function affectsReadiness(loop: Loop, changed: OwnersField[]): boolean {
  if (changed.includes('text') && loop.status !== 'proposed') return true;
  return changed.includes('at') && (loop.status === 'open' || loop.waiting_for === 'time');
}

/** Returns why the edit could not be applied, if it could not. */
export function applyEdit(routing: Routing, tx: Transaction, { id, changes, cancels }: Edit): string | undefined {
  const before = requireLoop(tx, id);
  const changed = OWNERS_FIELDS.filter((key) => key in changes && changes[key] !== before[key]);
  const isNewlyCancelled = cancels && before.status !== 'cancelled';
  if (!changed.length && !isNewlyCancelled) return undefined;
  const isReworded = changed.includes('text');
  const obstacle = obstacleToEdit(before, isReworded, cancels);
  if (obstacle) return obstacle;

  for (const key of changed)
    tx.log('edited', id, `edited by hand: ${key} is now ${oneLine(String(changes[key]), 120)}`);
  const edited = { ...before, ...changes };
  const loop = isReworded ? rewordLoop(routing, edited, before.text, tx.now) : edited;
  if (cancels) cancelLoop(tx, loop, 'You cancelled it, by editing its file.');
  else if (affectsReadiness(loop, changed)) requeue(tx, loop);
  else saveLoop(tx, loop);
  return undefined;
}
