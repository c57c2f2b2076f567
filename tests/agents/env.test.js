import { readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import dotenv from 'dotenv';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { parseEnv } from '../../agents/config/env.ts';
import { setEnv } from '../../agents/config/writing.ts';
import { scratch, writeFiles } from '../support/home.js';
import { SEED } from '../support/sampling.js';

const parse = (text) => parseEnv(Buffer.from(text), '.env');

test.each([
  'A=`it\'s "so"`',
  'A=` x # y ` # note',
  'A=`one\ntwo`',
  "A='one\nC=two'",
  'A="one\r\ntwo"#note',
  'A="one\\r\\ntwo\\t"',
  "A='one\\ntwo'",
  'A=one\\ntwo',
  "A='it\\'s\nso'",
  "A='it's' # note",
  'A="{"a": "b"}"',
  'A={"a": "b"}',
  'A="C:\\data\\"',
  'A=`open',
  'A=``',
  'A= # note',
  'A=\u00a0"x"',
  '  export   A  =  some words  ',
  'export=1',
  'A: value',
  '1st-name.x=1',
  'A=1\nA=2',
])('%j is read as dotenv reads it', (line) => {
  const text = `${line}\nB="last"\n`;
  expect(parse(text)).toEqual(dotenv.parse(text));
});

test.each([
  ['A=pass#word', 'pass#word'],
  ['A=#word', '#word'],
  ['A="a\\"b\\\\n\\$c"', 'a"b\\n$c'],
  ['A="ends\\\\"', 'ends\\'],
  ['A=“curly # quotes” # note', 'curly # quotes'],
])('%j keeps the meaning that dotenv would change', (line, value) => {
  expect(parse(line)).toEqual({ A: value });
});

test.each(['hunter2', 'A="hunter2', "A='hunter2\nB='x'", 'A="hunter2" more', '=hunter2', '123:hunter2', 'A="'])(
  '%j is refused with its line, and is not shown',
  (line) => {
    expect(() => parse(`Z="one\ntwo"\n${line}\n`)).toThrow(/^\.env:3: (?!.*hunter2)/);
  },
);

test('bytes that are not text are refused where they would change a value', () => {
  const withStrayByte = (text) => Buffer.concat([Buffer.from(text), Buffer.from([0xff])]);
  expect(parse(withStrayByte('A=été\n# '))).toEqual({ A: 'été' });
  expect(() => parse(withStrayByte('A=été\nB='))).toThrow(/^\.env:2: .*not UTF-8/);
  expect(() => parse(Buffer.from('A=\0\n'))).toThrow(/^\.env:1: .*zero byte/);
});

test.each([
  ['spaces', `A=x${' '.repeat(2 ** 20)}y`],
  ['escapes', `A="${'\\"'.repeat(2 ** 19)}"`],
  ['curly quotes', `A=“${'” '.repeat(2 ** 18)}x`],
  ['open backticks', 'A=`x\n'.repeat(2 ** 17)],
  ['escaped closing quotes', 'A="x\\"\n'.repeat(2 ** 17)],
])('a megabyte of %s is read', (_, text) => {
  expect(Object.keys(parse(text))).toEqual(['A']);
});

test('what setEnv writes reads back the same, and other values stay', () => {
  const home = writeFiles(scratch(), { '.env': 'B="one\nA=two"\nexport A=\'x\ny\'\nC=3' });
  const awkward = fc.constantFrom(...'"\'`\\#$nr= \t\n\r\u2028\u00a0\ufeff\ufffd“”\x1b');
  const values = fc.string({ unit: fc.oneof(awkward, awkward, fc.string({ unit: 'grapheme', maxLength: 1 })) });
  const readsBack = (value) => {
    setEnv(home, 'A', value);
    expect(parse(readFileSync(join(home, '.env')))).toEqual({ A: value, B: 'one\nA=two', C: '3' });
  };
  fc.assert(fc.property(values, readsBack), { seed: SEED, numRuns: 200 });
  expect(statSync(join(home, '.env')).mode & 0o777).toBe(0o600);
});

test.each([
  ['A=1\n', 'zero\0byte'],
  ['A=`open\n', 'closes` # it'],
])('setEnv leaves %j alone when it cannot store %j', (text, value) => {
  const home = writeFiles(scratch(), { '.env': text });
  expect(() => setEnv(home, 'B', value)).toThrow('B cannot be stored');
  expect(readFileSync(join(home, '.env'), 'utf8')).toBe(text);
});
