import { readFileSync } from 'node:fs';
import { join, relative } from 'node:path';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { deserialize, serialize, serializeInFormat } from '../../../agents/store/file-text.ts';
import { shapeOf, statePaths } from '../../../agents/store/layout.ts';
import { filesIn, ROOT } from '../../support/home.js';
import { SEED } from '../../support/seed.js';

const STATE = join(ROOT, 'tests/fixtures/home-format-1/state');

/** Format 1 stored every field, so these are whole documents of every kind. */
const RELEASED = filesIn(STATE)
  .map((file) => relative(STATE, file))
  .filter((path) => shapeOf(path))
  .map((path) => {
    const text = readFileSync(join(STATE, path), 'utf8');
    return { path, text, document: JSON.parse(text) };
  });

const ofShape = (shape) => RELEASED.find(({ path }) => shapeOf(path) === shape);
const throughFile = (path, document) => deserialize(path, serialize(path, document));

test('every kind of document comes back whole from its file, and from a file in format 1', () => {
  expect(RELEASED.length).toBeGreaterThan(25);
  for (const { path, text, document } of RELEASED) {
    expect(throughFile(path, document), path).toEqual(document);
    expect(deserialize(path, text), path).toEqual(document);
    expect(serializeInFormat(1, path, document), path).toBe(text);
  }
});

test('a file holds no null, empty list or default setting at its top, and nothing that its path says', () => {
  for (const shape of ['loop', 'action', 'result', 'verdict', 'approval', 'receipt']) {
    const { path, document } = ofShape(shape);
    const text = serialize(path, document);
    expect(text, path).not.toMatch(/^ {2}"\w+": (null|false|\[\]|\{\})/m);
    expect(text, path).not.toMatch(/^ {2}"(loop|attempt|part)":|"remote": "origin"/m);
  }
});

test('any data that an executor or a request brings comes back as it was', () => {
  const { path, document } = ofShape('action');
  const data = fc.dictionary(fc.oneof(fc.string(), fc.constantFrom('loop', 'path', 'workspace')), fc.jsonValue());
  const property = fc.property(data, data, (input, plan) => {
    const action = JSON.parse(JSON.stringify({ ...document, input, plan }));
    expect(throughFile(path, action)).toEqual(action);
  });
  fc.assert(property, { seed: SEED, numRuns: 300 });
});

test('a value that is not the usual one is kept, however deep it lies', () => {
  const { path, document } = ofShape('action');
  const settings = { ...document.workspace.settings, path: '~/app', land: 'push', env: { CI: '1' } };
  const action = { ...document, loop: 'zzzzzzzzzzzz', workspace: { name: 'app', path: '/srv/app', settings } };
  expect(JSON.parse(serialize(path, action))).toMatchObject({ loop: 'zzzzzzzzzzzz' });
  expect(JSON.parse(serialize(path, action)).workspace).toEqual({
    name: 'app',
    path: '/srv/app',
    settings: { path: '~/app', land: 'push', env: { CI: '1' } },
  });
  expect(throughFile(path, action)).toEqual(action);
});

test('what is read from a file is written as the same bytes, though the document had undefined fields', () => {
  const { path, document } = ofShape('action');
  const settings = { ...document.workspace.settings, path: document.workspace.path, checks: undefined };
  const text = serialize(path, { ...document, local: undefined, workspace: { ...document.workspace, settings } });
  expect(serialize(path, deserialize(path, text))).toBe(text);
});

test.each([1, 20])('a value that is nested 2,500 deep, around %i numbers, is stored', (count) => {
  const { path, document } = ofShape('action');
  const nested = `${'{"a":'.repeat(2500)}${JSON.stringify(Array(count).fill(1))}${'}'.repeat(2500)}`;
  const { plan } = throughFile(path, { ...document, plan: JSON.parse(nested) });
  expect(JSON.stringify(plan)).toBe(nested);
});

test('a loop’s file does not depend on the order in which its fields were set', () => {
  const { path, document } = ofShape('loop');
  const property = fc.property(fc.shuffledSubarray(Object.entries(document), { minLength: 40 }), (fields) => {
    expect(serialize(path, { ...Object.fromEntries(fields), ...document })).toBe(serialize(path, document));
  });
  fc.assert(property, { seed: SEED, numRuns: 20 });
});

test('two documents that are read never share a list', () => {
  const { path, document } = ofShape('loop');
  throughFile(path, document).notes.push('changed');
  expect(throughFile(path, document).notes).toEqual([]);
});

test('an archive leaves out the same values, and gives them back', () => {
  const { path: loopPath, document: loop } = RELEASED.find(({ document }) => document.status === 'done');
  const folder = loopPath.replace('loop.json', '');
  const others = RELEASED.filter(({ path }) => path.startsWith(folder) && path !== loopPath);
  const records = Object.fromEntries(others.map(({ path, document }) => [path.slice(folder.length), document]));
  const path = statePaths.archive('work', 1);
  expect(serialize(path, [{ loop, records }])).not.toContain('"lease"');
  expect(throughFile(path, [{ loop, records }])).toEqual([{ loop, records }]);
});
