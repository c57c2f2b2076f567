/** A rejection with comments on lines. Each comment becomes a note, which every later brief has whole. */

import type { Loop } from '../../schemas/index.ts';
import type { LineComment } from '../../schemas/review.ts';
import { usageError } from '../base/errors.ts';
import { shortHash } from '../base/hashing.ts';
import { plural } from '../base/text.ts';
import { isObject } from '../base/values.ts';
import { requeue } from '../loops/lifecycle.ts';
import { asRejected, type Operation, reject, requireApprovalRequest } from '../loops/operations.ts';
import { requireLoop } from '../loops/records.ts';
import { hasStack, type StackParent } from '../loops/stack.ts';
import type { Routing } from '../policy/routing.ts';
import type { Transaction } from '../store/transaction.ts';
import { addItem } from './children.ts';

const KEY_LENGTH = 12;

const isText = (value: unknown): value is string => typeof value === 'string';

const isCount = (value: unknown): boolean => Number.isInteger(value) && Number(value) > 0;

function isComment(value: unknown): value is LineComment {
  if (!isObject(value)) return false;
  const { path, side, line, quote, text, commit = '', item = '', attempt = 1 } = value;
  const isPlace = (side === 'old' || side === 'new') && isCount(line) && isCount(attempt);
  return isPlace && [path, quote, commit, item].every(isText) && isText(text) && text.trim() !== '';
}

export function readComments(given: unknown): LineComment[] {
  if (Array.isArray(given) && given.every(isComment)) return given;
  const hint = 'Each needs a path, a side (old or new), a line’s number, its quote, and a text.';
  throw usageError('bad_request', 'The comments are not a list of comments on lines.', hint);
}

function writeNote({ path, side, line, quote, text, commit, attempt }: LineComment, latest: number): string {
  const change = commit ? `commit ${commit.slice(0, 10)}` : `attempt ${attempt ?? latest}`;
  const place = side === 'old' ? `the old line ${line}, which ${change} removes` : `line ${line} as of ${change}`;
  return [`On ${path}, ${place}:`, `> ${quote}`, ...text.trim().split('\n')].join('\n  ');
}

/** The notes are not repeated in the failure, since that part of a brief may be cut. */
function rejectWithNotes(tx: Transaction, loop: Loop, notes: string[]): void {
  const message = 'The owner rejected it. Their comments are under "From the owner".';
  requeue(tx, asRejected(loop, notes, message, tx.now), 'Rejected with comments; a new attempt follows.');
}

/** An item that is done is on the branch, and stays there. A new item, on top of the stack, mends it. */
function addMendingItem(routing: Routing, tx: Transaction, parentId: string, done: Loop, notes: string[]): void {
  const parent = requireLoop(tx, parentId);
  const { checks, settings, executor, input } = done;
  const id = `review-${parent.children.length + 1}`;
  // With the key of the item that it mends, it would be taken for done.
  const key = shortHash(`${parent.id}/${id}`).slice(0, KEY_LENGTH);
  const step = {
    id,
    text: `Meet the owner’s comments on "${done.title}"\n\nThat work is in the checkout already. Change only what the comments ask for.`,
    executor,
    input: { ...input, item: { ...Object(input.item), key } },
    checks,
    base: settings?.base,
    branch: settings?.branch,
  };
  addItem(routing, tx, parent, step, notes);
}

function requireItems({ id, stack }: StackParent, comments: LineComment[]): void {
  const stray = comments.find(({ item = '' }) => !stack.items.includes(item));
  if (!stray) return;
  const message = `The comment on ${stray.path}:${stray.line} is not on a commit of one of the items of ${id}.`;
  throw usageError('bad_request', message, 'Delete it, and enqueue that change as a task of its own.');
}

type NotesFor = (comments: LineComment[], attempt: number) => string[];

function sendToItems(
  routing: Routing,
  tx: Transaction,
  parent: StackParent,
  comments: LineComment[],
  notesFor: NotesFor,
): void {
  requireItems(parent, comments);
  const commented = parent.stack.items.filter((id) => comments.some(({ item }) => item === id));
  const notesOf = ({ id, actions }: Loop): string[] =>
    notesFor(
      comments.filter(({ item }) => item === id),
      actions,
    );
  const done = commented.filter((id) => requireLoop(tx, id).status === 'done');
  // From the top down, because an item that leaves the stack has all those above it only rebased.
  for (const id of commented.filter((each) => !done.includes(each)).reverse()) {
    const item = requireLoop(tx, id);
    rejectWithNotes(tx, item, notesOf(item));
  }
  for (const item of done.map((id) => requireLoop(tx, id))) addMendingItem(routing, tx, parent.id, item, notesOf(item));
}

/** In a stack, each comment goes to the item whose commit it is on, and the reason to each of those. */
export function rejectWithComments(routing: Routing, reason: string | undefined, comments: LineComment[]): Operation {
  if (!comments.length) return reject(reason);
  return (tx, target, { by, settings }) => {
    const { loop } = target;
    requireApprovalRequest(target);
    const notesFor: NotesFor = (own, attempt) => {
      const notes = own.map((comment) => writeNote(comment, attempt));
      return (reason ? [reason, ...notes] : notes).map(settings.secrets.redact);
    };
    tx.log('rejected', loop.id, `rejected by ${by}, with ${plural(comments.length, 'comment')} on lines`);
    if (hasStack(loop)) sendToItems(routing, tx, loop, comments, notesFor);
    else rejectWithNotes(tx, loop, notesFor(comments, loop.actions));
  };
}
