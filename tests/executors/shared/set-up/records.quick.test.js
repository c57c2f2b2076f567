import { expect, test } from 'vitest';
import { chooseStart, withRecord } from '../../../../executors/shared/set-up/records.ts';
import { DAY } from '../../../support/home.js';

const layer = (command, inputs = 'same') => ({ command, reads: 'everything', inputs, touched: [], products: command });
const record = (caches, layers, rest) => ({ conditions: 'now', madeAt: 0, isTrusted: true, layers, caches, ...rest });
const WANTED = { conditions: 'now', now: 0, isTrusted: false, commands: ['install', 'build'], inputsFor: () => 'same' };
const BOTH = [layer('install'), layer('build')];
const BUILT_FROM_OTHER_CODE = [layer('install'), layer('build', 'other')];
const AGENTS = { isTrusted: false };

test.each([
  ['all of a set-up whose inputs are the same', [record('a', BOTH)], {}, ['a', 2]],
  ['the steps before the first whose inputs differ', [record('a', BUILT_FROM_OTHER_CODE)], {}, ['a', 1]],
  ['no step after one that differs', [record('a', [layer('install', 'other'), layer('build')])], {}, ['a', 0]],
  ['only the caches on another machine', [record('a', BOTH)], { conditions: 'later' }, ['a', 0]],
  ['only the caches after a week', [record('a', BOTH)], { now: 8 * DAY }, ['a', 0]],
  ['an agent’s set-up for the same inputs', [record('a', []), record('b', BOTH, AGENTS)], {}, ['b', 2]],
  [
    'nothing of an agent’s set-up that also ran other code',
    [record('b', BUILT_FROM_OTHER_CODE, AGENTS)],
    {},
    [undefined, 0],
  ],
  [
    'nothing of an agent’s set-up for the owner’s commit',
    [record('b', BOTH, AGENTS)],
    { isTrusted: true },
    [undefined, 0],
  ],
  ['the owner’s set-up before an agent’s', [record('b', BOTH, AGENTS), record('a', BOTH)], {}, ['a', 2]],
])('a checkout starts from %s', (_, records, wanted, expected) => {
  const { record: chosen, layers } = chooseStart(records, { ...WANTED, ...wanted });
  expect([chosen?.caches, layers.length]).toEqual(expected);
});

test('agents’ set-ups never push out the owner’s', () => {
  let records = [record('owners', BOTH)];
  for (const name of ['a', 'b', 'c']) records = withRecord(records, record(name, [layer('install', name)], AGENTS));
  expect(records.map(({ caches }) => caches)).toEqual(['owners', 'c', 'b']);
});
