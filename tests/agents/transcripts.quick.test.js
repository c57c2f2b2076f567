import { appendFileSync, readFileSync, statSync, utimesSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { cancel } from '../../agents/api/acting.ts';
import { shortenTranscript, TranscriptFeed, transcript } from '../../agents/api/views.ts';
import { createTranscript } from '../../agents/runtime/transcript.ts';
import { importTranscript, readTranscriptFiles } from '../../agents/store/transcripts.ts';
import { applyRetention } from '../../agents/upkeep/retention.ts';
import { TranscriptRenderer } from '../../scripts/cli/render-transcript.ts';
import { createTools } from '../../scripts/mcp/tools.ts';
import { KEY, openCall } from '../support/call-context.js';
import { DAY } from '../support/home.js';

const said = (text) => ({ kind: 'said', text });
const TURN = { kind: 'tokens', tokens: { input: 1200, output: 30, cache_read: 500, cache_write: 0 } };
const fileOf = ({ home, id }, run = 1) => join(home.files.state, `artifacts/transcripts/${id}/${run}.jsonl`);

test('runs that go on side by side are shown apart, in words, and set the line of progress', async () => {
  const { home, id, context, progress } = await openCall();
  const author = context.openTranscript('first', 'author');
  const challenger = context.openTranscript('second', 'challenger');
  author.add({ kind: 'tool_call', name: 'shell', input: 'npm test\nnpm run lint' });
  challenger.add(said('Looking.\nRun 1 has ended.'));
  const numbers = Array.from({ length: 30 }, (_, index) => index + 1).join('\n');
  author.add({ kind: 'tool_result', text: numbers, failed: true });
  author.add(TURN);
  author.add(TURN);
  author.close();
  author.add(said('Too late.'));

  expect(progress).toEqual(['first: shell npm test', 'second: Looking.\nRun 1 has ended.']);
  const view = transcript(home.runtime, id);
  const text = new TranscriptRenderer(false).render(shortenTranscript(view, '--full'));
  expect(text).toMatch(/^Run 1: first, author, action 1, .*\n\d\d:\d\d:00 {2}> shell npm test\n {10}npm run lint\n/);
  expect(text).toMatch(/failed: 1\n( +\d\n){5} +\[… 18 more lines with --full …\]\n +25\n/);
  expect(text.match(/^Run \d [a-z].*/gm)).toEqual([
    'Run 1 has ended. Tokens: 2,400 in, 1,000 from the cache, 60 out.',
    'Run 2 is still going.',
  ]);
  expect(view.runs[0].entries).toHaveLength(4);
  expect(transcript(home.runtime, id, 2).runs).toMatchObject([{ number: 2, agent: 'second' }]);
  expect(() => transcript(home.runtime, id, 3)).toThrow('has no run 3: it has 2 runs');
});

test('secrets and terminal codes are not stored, and a value that becomes a secret later is not shown', async () => {
  const call = await openCall();
  const run = call.context.openTranscript('agent');
  const coloured = `${KEY.slice(0, 5)}\x1b[31m${KEY.slice(5)}\x1b]0;title\x07`;
  run.add({ kind: 'tool_call', name: 'shell', input: `echo ${coloured} later-0123456789` });
  run.add({ kind: 'output', text: `${'x'.repeat(49_990)}${KEY}${'x'.repeat(90_000)}` });
  expect(readFileSync(fileOf(call), 'utf8')).not.toMatch(/dummy|u001b/);

  call.home.files.write('.env', 'NEW_TOKEN=later-0123456789\n');
  call.home.runtime.settings.reload();
  const [toolCall, output] = call.entries();
  expect(toolCall.input).toBe('echo [redacted TEST_MODEL_KEY] [redacted NEW_TOKEN]');
  expect(output.text).toMatch(/\[… 400\d\d characters cut …\]/);
});

test('a transcript stays within its size, keeps its end, and says how much it left out', async () => {
  const call = await openCall();
  const run = call.context.openTranscript('agent');
  for (let index = 0; index < 400; index++) run.add(said(`${index} `.padEnd(90_000, 'x')));
  run.close();
  const entries = call.entries();
  const kept = entries.filter(({ kind }) => kind === 'said');
  expect(statSync(fileOf(call)).size).toBeLessThan(11 * 2 ** 20);
  expect(kept.at(-1).text).toMatch(/^399 /);
  expect(entries.filter(({ kind }) => kind === 'note').map(({ text }) => text)).toEqual([
    expect.stringContaining('at its limit'),
    `Left out here: ${400 - kept.length} entries.`,
  ]);
});

test('entries that the disk refused are counted once it takes them again', () => {
  const lines = [];
  let isFull = true;
  const append = (line) => (isFull ? undefined : lines.push(line));
  const run = createTranscript({ agent: 'a', append, clock: { now: () => 0 }, redact: String, progress() {} });
  run.add(said('one'));
  run.add(said('two'));
  isFull = false;
  run.add(said('three'));
  expect(lines.map(({ entry }) => entry.text)).toEqual(['2 entries could not be written to the disk.', 'three']);
});

test('a feed gives each entry once, waits for a line to be whole, and names damage', async () => {
  const call = await openCall();
  const feed = new TranscriptFeed(call.home.runtime, call.id);
  const news = () => feed.next().runs.flatMap(({ entries }) => entries.map(({ entry }) => entry.text));
  expect(feed.next().notes).toEqual(['No agent has run for this loop yet.']);
  const run = call.context.openTranscript('agent');
  run.add(said('one'));
  appendFileSync(fileOf(call), '{"at":');
  expect([news(), news()]).toEqual([['one'], []]);
  appendFileSync(fileOf(call), '\n');
  run.add(said('two'));
  expect(news()).toEqual([expect.stringContaining('1.jsonl is damaged'), 'two']);

  await call.home.act(call.id, cancel);
  expect([news(), feed.mayGrow]).toEqual([[], true]);
  run.close();
  expect([feed.next().runs[0].state, feed.mayGrow]).toEqual(['ended', false]);

  writeFileSync(fileOf(call, 2), 'not JSON\n');
  expect(transcript(call.home.runtime, call.id).notes).toEqual([expect.stringContaining('2.jsonl is left out')]);
});

test('a worker’s transcript is kept once, without the home’s secrets', async () => {
  const worker = await openCall();
  const run = worker.context.openTranscript('far', 'author');
  run.add(said('home-secret-0123456789'));
  run.close();
  const [sent] = readTranscriptFiles(worker.home.files.state, worker.id);

  const { home, id, context } = await openCall({}, { env: { HOME_TOKEN: 'home-secret-0123456789' } });
  const origin = { loop: id, action: 2, worker: 'attic' };
  for (const _ of [1, 2]) importTranscript(home.files.state, origin, sent, context.secrets.redact);
  expect(transcript(home.runtime, id).runs).toMatchObject([{ agent: 'far', worker: 'attic', action: 2 }]);
  expect(readTranscriptFiles(home.files.state, id)).toEqual([expect.stringContaining('[redacted HOME_TOKEN]')]);
});

test('retention removes an old transcript only once its loop has closed', async () => {
  const call = await openCall({ policies: { retention: { artifacts: '2d' } } });
  const { home, id } = call;
  call.context.openTranscript('agent').close();
  const written = new Date(home.store.clock.now());
  utimesSync(fileOf(call), written, written);
  const runsAfter = async (days) => {
    home.pass(days * DAY);
    await applyRetention(home.store, home.runtime.settings);
    return transcript(home.runtime, id).runs.length;
  };
  expect([await runsAfter(0), await runsAfter(5)]).toEqual([1, 1]);
  await home.act(id, cancel);
  expect(await runsAfter(2)).toBe(0);
});

test('an assistant gets the end of a long transcript, and is told how to get the rest', async () => {
  const { home, id, context } = await openCall();
  const run = context.openTranscript('agent');
  for (let index = 0; index < 130; index++) run.add(said(String(index)));
  const tool = createTools(home.runtime).find(({ name }) => name === 'transcript');
  const end = tool.run({ id });
  expect([end.runs[0].entries[0].entry.text, end.notes]).toEqual(['30', ['Run 1 has 30 earlier entries with `full`.']]);
  expect(tool.run({ id, full: true }).runs[0].entries).toHaveLength(130);
});
