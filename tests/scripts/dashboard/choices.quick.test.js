/** What the page offers for a parent. */
import { expect, test } from 'vitest';
import { choicesFor } from '../../../scripts/dashboard/page/shared/choices.ts';

const ASKING = { id: 'a', status: 'waiting', waiting_for: 'approval', approval: { id: 'b', state: 'requested' } };
const DONE = { status: 'done' };

test.each([
  ['a task', {}, false, 'With a reason, it tries again'],
  ['a parent', { children: [DONE] }, false, undefined],
  ['a parent on the first screen', { hasSteps: true }, false, undefined],
  ['a backlog with comments', { children: [DONE] }, true, 'A reason, to go with the comments'],
])('Reject asks for a reason only if that would be read: %s', (_, fields, hasComments, field) => {
  const [, rejection] = choicesFor({ ...ASKING, ...fields }, hasComments);
  expect([rejection.operation, rejection.field, rejection.mayCancel]).toEqual(['reject', field, true]);
});

test('an open parent can be retried, with a note, only if a step of it has failed', () => {
  const parent = { id: 'a', status: 'waiting', waiting_for: 'dependency', approval: null };
  expect(choicesFor({ ...parent, children: [DONE, { status: 'failed' }] })).toMatchObject([
    { operation: 'retry', target: 'a', field: 'A note for the next attempt' },
    { operation: 'cancel' },
  ]);
  expect(choicesFor({ ...parent, children: [DONE, { status: 'running' }] })).toMatchObject([{ operation: 'cancel' }]);
});
