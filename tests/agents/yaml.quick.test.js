import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { UserDocument } from '../../agents/config/document.ts';
import { setConfig } from '../../agents/config/writing.ts';
import { loadYaml } from '../../agents/config/yaml.ts';
import { scratch, writeFiles } from '../support/home.js';

const documentOf = (text, file = 'a.yaml') => new UserDocument(file, Buffer.from(text), 'bad_config');

/** Each level is written in terms of the one before it. */
function levels(count, write) {
  const lines = ['a0: &a0 { k: laugh }'];
  for (let level = 1; level <= count; level++) lines.push(`a${level}: &a${level} ${write(`*a${level - 1}`)}`);
  return lines.join('\n');
}

test.each([
  ['an alias of a value', 'a: &n 1\nb: *n', 1],
  ['an alias of a list', 'a: &n [1, [2]]\nb: *n', [1, [2]]],
  ['an alias as a key', 'a: &n key\nb: { *n : 1 }', { key: 1 }],
  ['a merge, under own keys', 'a: &n { x: 1, y: 1 }\nb: { y: 2, <<: *n }', { x: 1, y: 2 }],
  ['a list of merges', 'a: [&m { x: 1 }, &n { x: 2, y: 2 }]\nb: { <<: [*m, *n] }', { x: 1, y: 2 }],
  ['an anchor that is defined again', 'a: [&n 1, &m [*n], &n 2]\nb: [*m, *n]', [[1], 2]],
  ['an anchor that is defined again inside itself', 'a: &n [&n 1]\nb: *n', 1],
  ['a quoted <<', 'b: { "<<": 1 }', { '<<': 1 }],
  ['a merge pasted with no-break spaces', 'a: &n { x: 1 }\nb:\n\u00a0\u00a0<<:\u00a0*n', { x: 1 }],
])('%s is read', (_, text, expected) => {
  expect(loadYaml(text).b).toEqual(expected);
});

test('every alias is a copy of its own', () => {
  const { a, b, c } = loadYaml('a: &a { list: [1] }\nb: *a\nc: { <<: *a }');
  b.list.push(2);
  c.list.push(3);
  expect([a.list, b.list, c.list]).toEqual([[1], [1, 2], [1, 3]]);
});

test.each([
  ['many values', levels(9, (alias) => `[${Array(9).fill(alias)}]`), /a.yaml:6: aliases add more than/],
  ['many merges', levels(9, (alias) => `{ <<: [${Array(9).fill(alias)}] }`), /a.yaml:6: aliases add more than/],
  ['much text', `a: &a ${'x'.repeat(400_000)}\nb: [*a, *a, *a]`, /a.yaml:2: aliases add more than/],
  ['many levels', levels(40, (alias) => `[${alias}]`), /a.yaml:31: aliases nest more than 32 levels/],
  ['a cycle', 'a: &a\n  b: [*a]', /a.yaml:2: the alias \*a is inside its own anchor/],
  ['a cycle of merges', 'a: &a\n  <<: *a', /a.yaml:2: the alias \*a is inside its own anchor/],
  ['no anchor', 'a: 1\nb: *.md', /a.yaml:2: the alias \*.md has no anchor/],
  ['a merge of text', 'a: &a text\nb:\n  <<: *a', /a.yaml:3: cannot merge/],
])('aliases that make %s are refused', (_, text, message) => {
  expect(() => documentOf(text).parse()).toThrow(message);
});

test.each([
  ['after an alias in a mapping', 'a: &n 1\nb: *n\nc: 1\nd: 1', ['c'], 3],
  ['after an alias in a list', 'a:\n  - &n 1\n  - *n\n  - 2\n  - 3', ['a', '2'], 4],
  ['that is an alias', 'a: &n { x: 1 }\nb:\n  - 1\n  - *n', ['b', '1'], 4],
  ['inside an alias', 'a: &n\n  x: 1\n  y: 1\nb: *n', ['b', 'y'], 3],
  ['that is merged', 'a: &m\n  x: 1\nb: &n\n  x: 1\n  y: 1\nc:\n  <<: [*m, *n]', ['c', 'y'], 5],
  ['that is merged twice', 'a: &m\n  x: 1\nb: &n\n  x: 1\nc:\n  <<: [*m, *n]', ['c', 'x'], 2],
  ['that overrides a merge', 'a: &n\n  x: 1\nb:\n  <<: *n\n  x: 2', ['b', 'x'], 5],
  ['whose key was repaired', 'a: 1\nmaxAttempts: 1', ['max_attempts'], 2],
  ['that is missing', 'a: 1\nb:\n  c: 1', ['b', 'd'], 2],
])('a fault in a value %s has its line', (_, text, path, line) => {
  const document = documentOf(text);
  document.parse();
  expect(document.error({ path, message: 'wrong.', hint: '' }).message).toBe(`a.yaml:${line}: wrong.`);
});

test('a file that was pasted with its Markdown fence is refused by name', () => {
  expect(() => documentOf('```yaml\na: 1\n```\n').parse()).toThrow('a.yaml:1: it is wrapped in a Markdown code fence');
});

test('a fault in plain text is reported without reading it as YAML', () => {
  const error = documentOf('one: two: [', 'a.txt').error({ path: ['text'], message: 'wrong.', hint: '' });
  expect(error.message).toBe('a.txt:1: wrong.');
});

test('top-level x- keys hold anchors in configuration and requests, and are data elsewhere', () => {
  const request = documentOf('x-common: &c { priority: High }\n<<: *c\ntext: hi\ninput: { x-id: 1 }').as('request');
  expect(request).toEqual({ text: 'hi', priority: 'high', input: { 'x-id': 1 } });
  expect(documentOf('x-n: &n 3\nconcurrency: *n').as('policies-config').concurrency).toBe(3);
  expect(documentOf('x-id: 1').parse()).toEqual({ 'x-id': 1 });
  expect(() => documentOf('retries:\n  x-n: 1').as('policies-config')).toThrow('a.yaml:2: unknown key "x-n"');
});

describe('setConfig', () => {
  async function afterSetting(text) {
    const home = writeFiles(scratch(), { 'config/agents.yaml': text });
    await setConfig(home, 'agents', ['models', 'main'], { id: 'new' });
    return readFileSync(join(home, 'config/agents.yaml'), 'utf8');
  }

  test.each([
    ['in an empty file', '# nothing\n'],
    ['under an empty key', 'models:\n'],
    ['over an anchor', 'models:\n  main: &m { id: old }\n  b: { <<: *m, k: 1 }\n  c: *m\n'],
    ['over a value that holds an anchor', 'models:\n  main: { id: &i old }\n  b: { id: *i }\n'],
    ['inside an anchor', 'models: &all\n  b: &b { id: old }\nx-all: *all\nx-b: *b\n'],
    ['inside an alias', 'x-all: &all\n  main: { id: old }\n  b: { id: old }\nmodels: *all\n'],
    ['inside a merged key', 'x-all: &all\n  models: { b: { id: old } }\n<<: *all\n'],
    ['beside many aliases', `x-a: &a [1]\nx-b: [${Array(200).fill('*a')}]\n`],
    ['in text with no-break spaces', 'models:\n\u00a0\u00a0b: { id: old }\n'],
  ])('changes the one value and no other, %s', async (_, text) => {
    const before = loadYaml(text);
    const expected = { ...before, models: { ...before.models, main: { id: 'new' } } };
    expect(loadYaml(await afterSetting(text))).toEqual(expected);
  });

  test('keeps comments, anchors and merge keys as they were written', async () => {
    const text = '# mine\nx-base: &base\n  id: old\nmodels:\n  b:\n    <<: *base # shared\n';
    expect(await afterSetting(text)).toBe(`${text}  main: { id: new }\n`);
  });

  test('refuses a file that it cannot read, instead of replacing it', async () => {
    await expect(afterSetting(`#${'x'.repeat(2 ** 20)}`)).rejects.toThrow('at most 1 MB');
    await expect(afterSetting('a: &a [*a]')).rejects.toThrow('agents.yaml:1: the alias');
  });
});
