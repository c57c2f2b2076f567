import { expect, test } from 'vitest';
import { describeChange } from '../../../agents/policy/change.ts';

const numbered = (word, count) => Array.from({ length: count }, (_, index) => `${word} ${index}`).join('\n');
const FILLER = numbered('unchanged line', 40);
const page = (first, last) => `${first}\n${FILLER}\n${last}`;

test('of a long text, only the lines that differ are shown, as they were written', () => {
  const change = describeChange(page('7 views', 'Price:  10'), page('9 views', 'New\nPrice:  12'), {
    ignore: ['\\d+ views'],
  });
  expect(change).toBe('Before:\nPrice:  10\n\nAfter:\nNew\nPrice:  12');
});

test('a changed line is shown even if the same words are elsewhere in the text', () => {
  const change = describeChange(page('In stock', 'Sold out'), page('In stock', 'In stock'), { ignore: [] });
  expect(change).toBe('Before:\nSold out\n\nAfter:\nIn stock');
});

test('texts that differ in very many lines are shown from their start', () => {
  const change = describeChange(numbered('old', 20_000), numbered('new', 20_000), { ignore: [] });
  expect(change).toMatch(/^Before:\nold 0\n[^…]+…\n\nAfter:\nnew 0\n[^…]+…$/);
});
