import { expect, test } from 'vitest';
import { withoutEscapeCodes } from '../../../executors/shared/escape-codes.ts';

test.each([
  ['colours', 'a\x1b[1;31mb\x1b[38:5:196mc\x1b[0m', 'abc'],
  ['cursor movements', '\x1b[?25l\x1b[2K\x1b[1Ga\x1b7b\x1b8\x1b[2 q', 'ab'],
  ['a title', 'a\x1b]0;my title\x07b', 'ab'],
  ['a link', '\x1b]8;;https://example.com/é\x1b\\a\x1b]8;;\x1b\\b', 'ab'],
  ['what `tput sgr0` prints', 'a\x1b(B\x1b[mb', 'ab'],
  ['a title with no end', 'a\x1b]0;title\nFAIL b\x07', 'a0;title\nFAIL b\x07'],
])('%s', (_name, output, text) => {
  expect(withoutEscapeCodes(output)).toBe(text);
});

test.each([
  ['\x1b[', '?;'],
  ['\x1b[', ' '],
  ['', '\x1b]0;'],
])('megabytes of a code that never ends do not hang it: %j, then %j', (start, part) => {
  expect(withoutEscapeCodes(`${start}${part.repeat(2 ** 21)}\nend`)).toMatch(/\nend$/);
});
