import { expect, test } from 'vitest';
import { decideApproval } from '../../../agents/policy/approvals.ts';

const AUTO = { approval: 'auto' };
const REQUIRED = { approval: 'required' };
const FINDING = { name: 'rule', outcome: 'review', detail: 'It changes a migration.' };
const grant = (reasons = [], hasLapsed = false) => ({ approval: { id: '1a' }, reasons, hasLapsed });

test.each([
  ['a checked result with no effect', { effect: null }, 'not_needed'],
  ['an untrusted result with no effect', { effect: null, untrusted: true }, 'not_needed'],
  ['a result with a finding and no effect', { effect: null, checks: [FINDING] }, 'needed'],
  ['an automatic effect', { effect: AUTO }, 'not_needed'],
  ['an effect that always asks', { effect: REQUIRED }, 'needed'],
  ['an automatic effect of an untrusted loop', { effect: AUTO, untrusted: true }, 'needed'],
  ['an untrusted message to the owner', { effect: { ...AUTO, recipient: 'owner' }, untrusted: true }, 'not_needed'],
  ['a message to the owner that always asks', { effect: { ...REQUIRED, recipient: 'owner' } }, 'needed'],
  ['an approved effect', { effect: REQUIRED, grant: grant() }, 'granted'],
  [
    'a finding that the owner was shown',
    { effect: AUTO, checks: [FINDING], grant: grant([FINDING.detail]) },
    'granted',
  ],
  ['a finding that came after the approval', { effect: REQUIRED, checks: [FINDING], grant: grant() }, 'needed'],
  ['a lapsed approval', { effect: REQUIRED, grant: grant([], true) }, 'expired'],
  ['a lapsed approval that is no longer called for', { effect: AUTO, grant: grant([], true) }, 'granted'],
])('%s', (_, question, kind) => {
  expect(decideApproval({ untrusted: false, checks: [], ...question }).kind).toBe(kind);
});

test('the owner is given every reason', () => {
  expect(decideApproval({ effect: AUTO, untrusted: true, checks: [FINDING] }).reasons).toEqual([
    'It changes a migration.',
    'The loop has read text from outside.',
  ]);
});
