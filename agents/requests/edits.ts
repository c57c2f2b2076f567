/** Takes in what the owner changed by hand in a loop's file. */
import type { Loop } from '../../schemas/index.ts';
import { LoopError } from '../base/errors.ts';
import { canonical } from '../base/hashing.ts';
import { oneLine } from '../base/text.ts';
import { parseWhen } from '../base/time.ts';
import { UserDocument } from '../config/document.ts';
import { requeue, saveLoop } from '../loops/lifecycle.ts';
import { cancelLoop, withoutResult } from '../loops/outcomes.ts';
import { titleOf } from '../policy/routing.ts';
import { allows } from '../policy/transitions.ts';
import type { Runtime } from '../runtime/runtime.ts';
import { statePaths } from '../store/layout.ts';
import type { Transaction } from '../store/transaction.ts';
import { chooseExecutor, understand } from './drafting.ts';

const USER_FIELDS = ['text', 'priority', 'at', 'due'] as const;
const WHAT_IS_YOURS = 'You may edit text, priority, at and due, and set status to cancelled.';
/** A loop's file can be larger than a request: it also holds a parent's steps. */
const LARGEST_BYTES = 16 * 2 ** 20;

export interface Edit {
  id: string;
  changes: Partial<Pick<Loop, (typeof USER_FIELDS)[number]>>;
  cancels: boolean;
  /** Why the file is to be kept in rejected/ all the same. */
  objection?: string;
}

function parseLoop(document: UserDocument): Loop {
  const value = document.parse() as Record<string, unknown>;
  for (const key of ['at', 'due']) {
    const words = value[key];
    try {
      if (typeof words === 'string') value[key] = words.trim() ? parseWhen(words, Date.now()) : null;
    } catch (error) {
      throw document.error({ ...(error as LoopError), path: [key], message: (error as LoopError).message });
    }
  }
  if (/^cancel(l?ed)?$/i.test(String(value.status))) value.status = 'cancelled';
  if (typeof value.text === 'string' && !value.text.trim()) value.text = '';
  return document.as('loop', value);
}

/** An edit is the difference from the revision that the file names, so a stale copy undoes nothing. */
export function readEdit({ store, secrets }: Runtime, path: string, bytes: Buffer | null): Edit {
  const edited = parseLoop(new UserDocument(`state/${path}`, bytes, 'damaged_file', LARGEST_BYTES));
  const base = store.writtenBy(edited.rev, path)?.document as Loop | undefined;
  if (!base)
    throw new LoopError(
      'damaged_file',
      `state/${path} names a revision that the journal does not hold.`,
      'New loops go through state/inbox/.',
    );
  const differing = (Object.keys(base) as (keyof Loop)[]).filter(
    (key) => canonical(base[key]) !== canonical(edited[key]),
  );
  const changes = Object.fromEntries(
    USER_FIELDS.filter((key) => differing.includes(key)).map((key) => [key, edited[key]]),
  );
  if (changes.text) changes.text = secrets.redact(changes.text);
  const cancels = edited.status === 'cancelled';
  const others = differing.filter((key) => !(key in changes) && !(cancels && ['status', 'waiting_for'].includes(key)));
  const edit: Edit = { id: base.id, changes, cancels };
  if (others.length) edit.objection = `state/${path}: the change to ${others.join(', ')} was undone. ${WHAT_IS_YOURS}`;
  else if (!differing.length && edited.rev !== store.loop(base.id)?.rev)
    edit.objection = `state/${path} was an earlier revision, which undoes nothing.`;
  return edit;
}

/** A new text is a new request: the attempt, its result and its approval are void. */
function reworded(runtime: Runtime, tx: Transaction, before: Loop, loop: Loop): Loop {
  const executor = loop.routed ? chooseExecutor(runtime, loop, loop.executor) : loop.executor;
  const read = (text: string): Loop['input'] => understand(runtime, executor, text, tx.at).input;
  const fromWords = loop.routed || canonical(read(before.text)) === canonical(before.input);
  const input = fromWords ? { ...(executor === before.executor && loop.input), ...read(loop.text) } : loop.input;
  return {
    ...withoutResult(loop),
    title: titleOf(loop.text),
    executor,
    input,
    forgiven: loop.attempts,
    last_failure: null,
    incident: null,
  };
}

/** Returns why it could not be applied, if it could not. */
export function applyEdit(runtime: Runtime, tx: Transaction, { id, changes, cancels }: Edit): string | undefined {
  const before = tx.read(statePaths.open(id));
  const current = before ?? tx.loop(id);
  const changed = USER_FIELDS.filter((key) => key in changes && changes[key] !== current?.[key]);
  if (!changed.length && (!cancels || current?.status === 'cancelled')) return undefined;
  if (!before) return `The edit to state/${statePaths.open(id)} came after the loop had closed.`;
  const voids = changed.includes('text');
  if ((cancels || voids) && !allows(before, 'cancel'))
    return `The edit to state/${statePaths.open(id)} came too late: its effect had been started.`;

  if (voids && before.children.length)
    return `The text in state/${statePaths.open(id)} cannot change once it has steps. Edit theirs.`;

  for (const key of changed)
    tx.log('edited', id, `edited by hand: ${key} is now ${oneLine(String(changes[key]), 120)}`);
  const loop = voids ? reworded(runtime, tx, before, { ...before, ...changes }) : { ...before, ...changes };
  const retimed = changed.includes('at') && (loop.status === 'open' || loop.waiting_for === 'time');
  if (cancels) cancelLoop(tx, loop, 'You cancelled it, by editing its file.');
  else if ((voids && loop.status !== 'proposed') || retimed) requeue(tx, loop);
  else saveLoop(tx, loop);
  return undefined;
}
