import { expect, test } from 'vitest';
import { jsonValuesIn } from '../../../executors/shared/json.ts';

test.each([
  ['trailing commas', '{"a": [1, 2,], "b": "x,]",}', { a: [1, 2], b: 'x,]' }],
  ['a missing comma', '{"a": 1\n"b": 2}', { a: 1, b: 2 }],
  ['comments', '{"a": 1, // one\n"b": /* two */ "http://b"}', { a: 1, b: 'http://b' }],
  ['a line break in a string', '{"a": "one\ntwo"}', { a: 'one\ntwo' }],
])('a whole value with %s is repaired, alone or among prose', (_, text, value) => {
  expect(jsonValuesIn(text)).toEqual([value]);
  expect(jsonValuesIn(`Here it is:\n\`\`\`json\n${text}\n\`\`\`\nAnything else?`)).toEqual([value]);
});

test('a reply that is cut short anywhere gives no value, not even one from inside it', () => {
  const reply = '{"steps": [{"text": "close it with ] or }", "after": [1, 2]}, {"text": "}]} stop"}], "done": true}';
  expect(jsonValuesIn(reply)).toHaveLength(1);
  for (let length = 0; length < reply.length; length++) {
    expect(jsonValuesIn(reply.slice(0, length)), reply.slice(0, length)).toEqual([]);
  }
});

test.each([
  'I could not find it.',
  'yes, no',
  '[the docs]',
  'See [the docs](http://example.com), [note 1] and [1-3].',
  '- [-] skipped',
  'It has the form {"name": string}.',
])('prose gives no value: %s', (reply) => {
  expect(jsonValuesIn(reply)).toEqual([]);
});

test.each([
  ['an ellipsis', '[1, 2, ...]'],
  ['a key with no value', '{"a": }'],
  ['an unknown escape', String.raw`{"check": "grep '\d'"}`],
])('a value with %s is refused, since a repair would change what it says', (_, reply) => {
  expect(jsonValuesIn(reply)).toEqual([]);
});

test('a value that would take minutes to repair is given up, and the valid ones are kept', () => {
  expect(jsonValuesIn(`{"a": 1} [${'[1,],'.repeat(190_000)}]`)).toEqual([{ a: 1 }]);
});
