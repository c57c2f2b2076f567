import { expect, test } from 'vitest';
import { compareInventories } from '../../../executors/code/gaming/inventory.ts';
import { runWithinLimit } from '../../../executors/shared/time-limit.ts';

function countIn(output) {
  const trial = { ran: [{ stage: 'check', finished: { output } }] };
  const [check] = compareInventories(trial, trial, { files: [] });
  return check.detail;
}

test('tests are counted in output that has colours and cursor movements', () => {
  expect(countIn('\x1b[2K\x1b[1G\x1b[2m Tests \x1b[22m \x1b[1;32m2 passed\x1b[0m')).toBe('2 ran, and 2 on the base.');
});

test('a very long malformed escape code does not stall the count', () => {
  const output = `2 passed in 0.1s\n\x1b${';#'.repeat(500_000)}`;
  expect(runWithinLimit(60_000, () => countIn(output))?.value).toBe('2 ran, and 2 on the base.');
});
