import { mkdtempSync, readdirSync, readFileSync, rmSync, statSync, utimesSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { DAY } from '../../../agents/base/time.ts';
import { VectorFiles } from '../../../agents/store/vectors.ts';
import { vectorOf } from '../../support/embeddings-server.js';

function unitOf(text, dimensions = 16) {
  const vector = vectorOf(text, { dimensions });
  return vector.map((number) => number / Math.hypot(...vector));
}

const TEXTS = ['rent', 'pets', 'bins'];
const QUERY = unitOf('rent and pets');
const { signal } = new AbortController();

function setUp() {
  const work = mkdtempSync(join(tmpdir(), 'vectors-'));
  onTestFinished(() => rmSync(work, { recursive: true }));
  const folder = join(work, 'vectors');
  const open = (model = 'model') => new VectorFiles(work, model, unitOf('fingerprint'));
  const files = () => readdirSync(folder).map((name) => join(folder, name));
  return {
    open,
    files,
    add: (texts, cache = open()) => texts.map((text) => cache.add(text, unitOf(text), QUERY)),
    scoresOf: (texts, cache = open()) => cache.compare(QUERY, texts, signal),
    age(days) {
      for (const file of files()) {
        const time = new Date(statSync(file).mtimeMs - days * DAY);
        utimesSync(file, time, time);
      }
    },
  };
}

test('a number takes one byte, and the cosine is kept to two places', async () => {
  const { add, scoresOf, files } = setUp();
  const exact = TEXTS.map((text) => unitOf(text).reduce((sum, number, index) => sum + number * QUERY[index], 0));
  const added = add(TEXTS);
  expect(added).toEqual(exact.map((cosine) => expect.closeTo(cosine, 2)));
  expect(await scoresOf([...TEXTS, 'other'])).toEqual([...added, undefined]);
  expect(statSync(files()[0]).size).toBe(4 * (16 + 16));
});

test('a file that is cut off or damaged at any byte gives the right score or none', async () => {
  const { add, scoresOf, files } = setUp();
  const right = add(TEXTS);
  const [file] = files();
  const whole = readFileSync(file);
  for (let at = 0; at < whole.length; at++) {
    const harmed = Math.floor(at / 32) - 1;
    writeFileSync(file, whole.subarray(0, at));
    expect(await scoresOf(TEXTS)).toEqual(right.map((score, index) => (index < harmed ? score : undefined)));
    if (harmed < 0) continue;
    writeFileSync(file, whole.with(at, whole[at] ^ 0x10));
    expect(await scoresOf(TEXTS)).toEqual(right.with(harmed, undefined));
  }
});

test('two writers at once lose nothing', async () => {
  const { add, scoresOf, open } = setUp();
  const [one, other] = [open(), open()];
  const scores = [...add(['rent'], one), ...add(['pets', 'rent'], other), ...add(['bins'], one)];
  expect(await scoresOf(['rent', 'pets', 'rent', 'bins'])).toEqual(scores);
});

test('what has not been used for 90 days is removed, whichever model made it', async () => {
  const { add, scoresOf, open, age, files } = setUp();
  add(['rent']);
  add(['pets']);
  add(['bins'], open('earlier model'));
  age(60);
  await scoresOf(['rent']);
  open().prune();
  expect(files()).toHaveLength(3);
  age(60);
  open().prune();
  expect(files()).toHaveLength(1);
  expect(await scoresOf(TEXTS)).toEqual([expect.any(Number), undefined, undefined]);
});

test('over the limit, the least recently used goes first, and never what this search has used', async () => {
  const { add, scoresOf, open, age } = setUp();
  for (const text of TEXTS) {
    add([text]);
    age(1);
  }
  const cache = open();
  await scoresOf(['rent'], cache);
  cache.prune(128);
  expect(await scoresOf(TEXTS)).toEqual([expect.any(Number), undefined, expect.any(Number)]);
  cache.prune(0);
  expect(await scoresOf(TEXTS)).toEqual([expect.any(Number), undefined, undefined]);
});
